//! Clears a picture of specks and of a camera's grain. A clean one is left alone, since either costs some sharpness.

use itertools::iproduct;

use crate::vision::{plane::Plane, quantile};

/// Only this many pixels each way are looked at, to judge a picture.
const SAMPLES: usize = 100;

/// A speck differs by this much from all around it, and a speckled picture has one in this many pixels.
const SPECK: u8 = 16;
const PIXELS_PER_SPECK: usize = 700;

/// In a grainy picture, most pixels differ by this much from the next.
const GRAIN: f32 = 3.0;

#[derive(Clone, Copy)]
pub(super) struct Noise {
    has_specks: bool,
    has_grain: bool,
}

impl Noise {
    pub fn of(plane: &Plane) -> Self {
        let along = |end: usize| (1..end.saturating_sub(1)).step_by(end.div_ceil(SAMPLES));
        let samples =
            Vec::from_iter(iproduct!(along(plane.height), along(plane.width)).map(|(y, x)| around(plane, x, y)));
        let is_speck = |(own, others): &&(u8, [u8; 8])| {
            [u8::saturating_sub, |own, other: u8| other.saturating_sub(own)]
                .iter()
                .any(|excess| others.iter().all(|&other| excess(*own, other) >= SPECK))
        };
        let steps = samples.iter().map(|(own, others)| f32::from(own.abs_diff(others[0])));
        let has_grain = quantile(steps.chain([0.0]), 0.5) >= GRAIN;
        Self { has_specks: samples.iter().filter(is_speck).count() * PIXELS_PER_SPECK > samples.len(), has_grain }
    }

    pub fn cleared(self, mut plane: Plane) -> Plane {
        if self.has_specks && !self.has_grain {
            // A pixel of the thinnest stroke still has two like it.
            plane = filtered(&plane, |own, mut others| {
                others.sort_unstable();
                own.clamp(others[1], others[6])
            });
        }
        if self.has_grain || self.has_specks {
            plane = filtered(&plane, |own, others| {
                let sum = |values: &[u8]| values.iter().map(|&own| u16::from(own)).sum::<u16>();
                ((6 * u16::from(own) + 2 * sum(&others[..4]) + sum(&others[4..]) / 2) / 16) as u8
            });
        }
        plane
    }
}

/// A pixel that is not at the edge, with those at its sides and then those at its corners.
fn around(plane: &Plane, x: usize, y: usize) -> (u8, [u8; 8]) {
    let (at, down) = (y * plane.width + x, plane.width);
    let places = [at - 1, at + 1, at - down, at + down, at - down - 1, at - down + 1, at + down - 1, at + down + 1];
    (plane.values[at], places.map(|place| plane.values[place]))
}

fn filtered(plane: &Plane, filter: impl Fn(u8, [u8; 8]) -> u8) -> Plane {
    let mut result = plane.clone();
    for (y, x) in iproduct!(1..plane.height - 1, 1..plane.width - 1) {
        let (own, others) = around(plane, x, y);
        result.values[y * plane.width + x] = filter(own, others);
    }
    result
}
