//! How far print is turned: to the angle at which its ink falls into the sharpest rows and columns.

use itertools::Itertools;

use crate::vision::plane::Plane;

/// Much further, and the diagonals of a grid would pass for its rows.
const MOST_DEGREES: i16 = 38;
const STEPS_PER_DEGREE: i16 = 2;

/// Dots of ink that tell enough, and how dark each must be.
const MOST_DOTS: usize = 8000;
const FAINTEST: u8 = 80;

/// In radians down to the right.
pub(super) fn slope_of(ink: &Plane) -> f32 {
    let dots = ink.values.iter().positions(|&own| own >= FAINTEST).collect_vec();
    let mut rng = fastrand::Rng::with_seed(0);
    // Whole pixels would line up by themselves.
    let mut spot = |dot: usize| ((dot % ink.width) as f32 + rng.f32(), (dot / ink.width) as f32 + rng.f32());
    let spots = dots.iter().step_by(dots.len() / MOST_DOTS + 1).map(|&dot| spot(dot)).collect_vec();
    let reach = (ink.width + ink.height) as f32;
    let sharpness = |slope: f32| {
        const BANDS: usize = 1200;
        let ((sine, cosine), mut counts) = (slope.sin_cos(), [[0_i64; BANDS]; 2]);
        for (x, y) in &spots {
            for (counts, place) in counts.iter_mut().zip([x * cosine + y * sine, y * cosine - x * sine]) {
                counts[((place / reach + 1.0) / 2.0 * (BANDS - 1) as f32) as usize] += 1;
            }
        }
        counts.as_flattened().windows(4).map(|near| (near[0] + near[1] - near[2] - near[3]).pow(2)).sum::<i64>()
    };
    let steps = (-MOST_DEGREES * STEPS_PER_DEGREE..=MOST_DEGREES * STEPS_PER_DEGREE).map(f32::from);
    let slopes = steps.map(|step| (step / f32::from(STEPS_PER_DEGREE)).to_radians());
    slopes.max_by_key(|&slope| sharpness(slope)).unwrap_or(0.0)
}
