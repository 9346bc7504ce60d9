//! Sums with rectangles.

use super::{Area, Rect, Spot};

pub fn middle([left, top, right, bottom]: Rect) -> Spot {
    ((left + right) / 2.0, (top + bottom) / 2.0)
}

/// Its width and its height.
pub fn size([left, top, right, bottom]: Rect) -> Spot {
    (right - left, bottom - top)
}

pub fn around((x, y): Spot, (width, height): Spot) -> Rect {
    [x - width / 2.0, y - height / 2.0, x + width / 2.0, y + height / 2.0]
}

/// About its middle.
pub fn scaled(rect: Rect, factor: f32) -> Rect {
    around(middle(rect), (size(rect).0 * factor, size(rect).1 * factor))
}

/// By so much on each side.
pub fn grown([left, top, right, bottom]: Rect, by: f32) -> Rect {
    [left - by, top - by, right + by, bottom + by]
}

pub fn moved([left, top, right, bottom]: Rect, (across, down): Spot) -> Rect {
    [left + across, top + down, right + across, bottom + down]
}

pub fn contains([left, top, right, bottom]: Rect, (x, y): Spot) -> bool {
    (left..right).contains(&x) && (top..bottom).contains(&y)
}

pub fn overlap(one: Rect, other: Rect) -> bool {
    (0..2).all(|axis| one[axis] < other[axis + 2] && other[axis] < one[axis + 2])
}

/// The least that holds both.
pub fn joined(one: Rect, other: Rect) -> Rect {
    std::array::from_fn(|side| if side < 2 { one[side].min(other[side]) } else { one[side].max(other[side]) })
}

/// Between their middles.
pub fn distance(one: Rect, other: Rect) -> f32 {
    (middle(one).0 - middle(other).0).hypot(middle(one).1 - middle(other).1)
}

impl Area {
    /// What lies left of 0 or above it is cut off.
    pub fn of(rect: Rect) -> Self {
        let [left, top, right, bottom] = rect.map(|edge| edge.round() as usize);
        Self { left, top, right: right.max(left), bottom: bottom.max(top) }
    }

    pub fn rect(self) -> Rect {
        [self.left, self.top, self.right, self.bottom].map(|edge| edge as f32)
    }
}
