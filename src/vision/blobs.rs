//! Rectangles, and the groups of touching pixels that they bound.

use std::ops::Range;

use super::{Spot, plane::Plane};

/// The right and bottom edges are just outside it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Area {
    pub left: usize,
    pub top: usize,
    pub right: usize,
    pub bottom: usize,
}

impl Plane {
    pub fn darkest_in(&self, area: Area) -> u8 {
        let rows = (area.top..area.bottom).map(|y| &self.values[y * self.width..][area.left..area.right]);
        rows.flatten().copied().max().unwrap_or(0)
    }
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

/// The least area that holds some others. There must be one.
pub(super) fn bounds(areas: &[Area]) -> Area {
    areas.iter().copied().fold(areas[0], Area::with)
}

pub(super) struct Blob {
    pub area: Area,
    pub pixels: usize,
}

/// Of the pixels that are not 0. They touch at their corners too.
pub(super) fn blobs(mask: Plane) -> Vec<Blob> {
    each_run(mask, |_, _, _| {})
}

/// The same. `take` is given each run of pixels: its blob's place, its row and its columns.
pub(super) fn each_run(mask: Plane, mut take: impl FnMut(usize, usize, Range<usize>)) -> Vec<Blob> {
    let Plane { width, height, values: mut mask } = mask;
    let (mut blobs, mut seeds, mut from) = (Vec::new(), Vec::new(), 0);
    while let Some(skipped) = first_set(&mask[from..]) {
        from += skipped;
        let (x, y) = (from % width, from / width);
        let mut blob = Blob { area: Area { left: x, top: y, right: x + 1, bottom: y + 1 }, pixels: 0 };
        seeds.push((x, y));
        while let Some((x, y)) = seeds.pop() {
            let row = &mut mask[y * width..][..width];
            if row[x] == 0 {
                continue;
            }
            let left = row[..x].iter().rposition(|&own| own == 0).map_or(0, |gap| gap + 1);
            let right = row[x..].iter().position(|&own| own == 0).map_or(width, |gap| x + gap);
            row[left..right].fill(0);
            blob.area = blob.area.with(Area { left, top: y, right, bottom: y + 1 });
            blob.pixels += right - left;
            take(blobs.len(), y, left..right);
            for y in [y.wrapping_sub(1), y + 1].into_iter().filter(|&y| y < height) {
                let (row, start) = (&mask[y * width..], left.saturating_sub(1));
                let run_starts =
                    (start..(right + 1).min(width)).filter(|&x| row[x] != 0 && (x == start || row[x - 1] == 0));
                seeds.extend(run_starts.map(|x| (x, y)));
            }
        }
        blobs.push(blob);
    }
    blobs
}

/// Most of a mask is empty, and is passed over in long strides.
fn first_set(mask: &[u8]) -> Option<usize> {
    const STRIDE: usize = 32;
    let empty = STRIDE * mask.as_chunks().0.iter().take_while(|&&pixels| pixels == [0; STRIDE]).count();
    mask[empty..].iter().position(|&own| own != 0).map(|more| empty + more)
}

/// The separate marks of some ink. A pixel must be fairly dark beside the darkest within `reach`.
pub(super) fn marks(ink: &Plane, reach: usize) -> Vec<Area> {
    const FAINTEST: u8 = 32;
    let mut mask = ink.clone().spread(reach, u8::max);
    let pixels = mask.values.iter_mut().zip(&ink.values);
    pixels.for_each(|(darkest, &own)| *darkest = u8::from(own >= FAINTEST.max(*darkest / 8 * 3)));
    blobs(mask).into_iter().map(|blob| blob.area).collect()
}
