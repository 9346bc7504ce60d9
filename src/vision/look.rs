//! How a cell looks, in few enough numbers to compare it with others and with itself a moment ago.

use itertools::{Itertools, iproduct};

use super::{Area, Colour, Picture};

/// A look has this many samples each way.
const SIDE: usize = 8;

/// How far a sample may be off in what is still the same drawing.
const NOISE: u8 = 5;

/// How far from the ground a pixel of a figure is.
const CONTRAST: u8 = 36;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Look {
    /// Mean colours over the whole cell, row by row.
    samples: Vec<Colour>,
    /// The commonest colour of its middle.
    pub ground: Colour,
    /// The share of its middle that has another colour.
    pub figure: f32,
}

impl Look {
    pub(super) fn of(picture: &Picture, whole: Area, middle: Area) -> Self {
        let (whole, ground) = (whole.within(picture.area()), picture.commonest_colour(middle));
        let sample = |(row, column): (usize, usize)| {
            let [left, right] = [column, column + 1].map(|step| whole.left + step * whole.width() / SIDE);
            let [top, bottom] = [row, row + 1].map(|step| whole.top + step * whole.height() / SIDE);
            picture.mean_colour(Area { left, top, right: right.max(left + 1), bottom: bottom.max(top + 1) })
        };
        let apart = picture.colours(middle).filter(|own| own.distance(ground) > CONTRAST).count();
        let figure = apart as f32 / (middle.width() * middle.height()).max(1) as f32;
        Self { samples: iproduct!(0..SIDE, 0..SIDE).map(sample).collect(), ground, figure }
    }

    /// The share of the whole cell that is not as in another look, however slightly.
    pub fn change(&self, other: &Self) -> f32 {
        let pairs = self.samples.iter().zip(&other.samples);
        pairs.filter(|(own, other)| own.distance(**other) > NOISE).count() as f32 / (SIDE * SIDE) as f32
    }

    /// The mean difference in colour, without the rim, where a page may show which cell is chosen.
    pub fn distance(&self, other: &Self) -> f32 {
        let inner = iproduct!(1..SIDE - 1, 1..SIDE - 1).map(|(row, column)| row * SIDE + column).collect_vec();
        let distance = |&at: &usize| Some(f32::from(self.samples.get(at)?.distance(*other.samples.get(at)?)));
        inner.iter().filter_map(distance).sum::<f32>() / inner.len() as f32
    }

    pub fn is_like(&self, other: &Self) -> bool {
        self.distance(other) < 1.5
    }
}
