//! Reads digits.

use itertools::Itertools;

use super::{glyphs::digits_along, plane::Plane, quantile};

/// Ink differs from its paper by at least this much.
const FAINTEST: u8 = 70;

/// The least chance at which a digit is believed.
const SURE: f32 = 0.5;

/// The digits of the tallest line, each with its chance. Each value says how much a pixel is like ink.
pub(super) fn digits(Plane { width, height, values }: Plane) -> Vec<(u8, f32)> {
    let paper = quantile(values.iter().step_by(3).map(|&value| f32::from(value)), 0.3) as u8;
    let ink = Plane { width, height, values: values.iter().map(|value| value.saturating_sub(paper)).collect() };
    let darkest = ink.values.iter().copied().max().unwrap_or(0);
    let is_dark = |x: usize, y: usize| ink.values[y * width + x] > (darkest / 2).max(FAINTEST);

    let lines = (0..height).chunk_by(|&y| (0..width).any(|x| is_dark(x, y)));
    let lines = lines.into_iter().filter(|(has_ink, _)| *has_ink).map(|(_, rows)| rows.collect_vec());
    let Some(rows) = lines.max_by_key(Vec::len).filter(|rows| rows.len() * 3 > height) else { return Vec::new() };
    let columns = (0..width).filter(|&x| rows.iter().any(|&y| is_dark(x, y)));
    let Some((left, right)) = columns.minmax().into_option() else { return Vec::new() };
    let size = rows.len() as f32;
    let readings = digits_along(&ink, (left as f32, rows[0] as f32 + size / 2.0), (right + 1 - left) as f32, size);
    // A digit is seen at a few points in a row, and no two digits are as near as that.
    let is_peak = |&(at, &(_, chance)): &(usize, &(u8, f32))| {
        let near = readings.iter().enumerate().take(at + 4).skip(at.saturating_sub(3));
        chance > SURE && near.into_iter().all(|(other, &(_, own))| (own, other) <= (chance, at))
    };
    readings.iter().enumerate().filter(is_peak).map(|(_, &reading)| reading).collect()
}
