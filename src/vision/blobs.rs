//! Rectangles, and the groups of touching pixels that they bound.

use super::{Spot, plane::Plane};

/// The right and bottom edges are just outside it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Area {
    pub left: usize,
    pub top: usize,
    pub right: usize,
    pub bottom: usize,
}

impl Area {
    pub fn around((x, y): Spot, (across, down): Spot) -> Self {
        let [left, top, right, bottom] = [x - across, y - down, x + across, y + down].map(|edge| edge.round() as usize);
        Self { left, top, right, bottom }
    }

    pub fn width(self) -> usize {
        self.right - self.left
    }

    pub fn height(self) -> usize {
        self.bottom - self.top
    }

    pub fn middle(self) -> Spot {
        ((self.left + self.right) as f32 / 2.0, (self.top + self.bottom) as f32 / 2.0)
    }

    pub fn contains(self, (x, y): Spot) -> bool {
        (self.left as f32..self.right as f32).contains(&x) && (self.top as f32..self.bottom as f32).contains(&y)
    }

    /// The least that holds both.
    pub fn with(self, other: Self) -> Self {
        let (left, top) = (self.left.min(other.left), self.top.min(other.top));
        Self { left, top, right: self.right.max(other.right), bottom: self.bottom.max(other.bottom) }
    }

    /// The part inside `bounds`, which may be empty.
    pub fn within(self, bounds: Self) -> Self {
        let [left, right] = [self.left, self.right].map(|x| x.clamp(bounds.left, bounds.right));
        let [top, bottom] = [self.top, self.bottom].map(|y| y.clamp(bounds.top, bounds.bottom));
        Self { left, top, right, bottom }
    }

    pub(super) fn scaled(self, factor: usize) -> Self {
        Self {
            left: self.left * factor,
            top: self.top * factor,
            right: self.right * factor,
            bottom: self.bottom * factor,
        }
    }
}

pub(super) struct Blob {
    pub area: Area,
    pub pixels: usize,
}

/// Pixels touch at their corners too.
pub(super) fn blobs(width: usize, mut mask: Vec<bool>) -> Vec<Blob> {
    let (mut blobs, mut seeds, mut from) = (Vec::new(), Vec::new(), 0);
    while let Some(skipped) = mask[from..].iter().position(|&is_set| is_set) {
        from += skipped;
        let (x, y) = (from % width, from / width);
        let mut blob = Blob { area: Area { left: x, top: y, right: x + 1, bottom: y + 1 }, pixels: 0 };
        seeds.push((x, y));
        while let Some((x, y)) = seeds.pop() {
            let row = &mut mask[y * width..][..width];
            if !row[x] {
                continue;
            }
            let left = row[..x].iter().rposition(|is_set| !is_set).map_or(0, |gap| gap + 1);
            let right = row[x..].iter().position(|is_set| !is_set).map_or(width, |gap| x + gap);
            row[left..right].fill(false);
            blob.area = blob.area.with(Area { left, top: y, right, bottom: y + 1 });
            blob.pixels += right - left;
            for y in [y.wrapping_sub(1), y + 1].into_iter().filter(|&y| y < mask.len() / width) {
                let (row, start) = (&mask[y * width..], left.saturating_sub(1));
                let run_starts = (start..(right + 1).min(width)).filter(|&x| row[x] && (x == start || !row[x - 1]));
                seeds.extend(run_starts.map(|x| (x, y)));
            }
        }
        blobs.push(blob);
    }
    blobs
}

/// The separate marks of some ink. A pixel must be fairly dark beside the darkest within `reach`.
pub(super) fn marks(ink: &Plane, reach: usize) -> Vec<Area> {
    const FAINTEST: u8 = 32;
    let darkest = ink.spread(reach, u8::max);
    let mask = ink.values.iter().zip(darkest.values).map(|(&own, darkest)| own >= FAINTEST.max(darkest / 8 * 3));
    blobs(ink.width, mask.collect()).into_iter().map(|blob| blob.area).collect()
}
