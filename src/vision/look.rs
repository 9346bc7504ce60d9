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
    /// The share of its middle's width or height that the figure spans.
    pub span: f32,
    /// The figure is two strokes from corner to corner.
    pub is_cross: bool,
}

impl Look {
    pub(super) fn of(picture: &Picture, whole: Area, middle: Area) -> Self {
        let (whole, ground) = (whole.within(picture.area()), picture.commonest_colour(middle));
        let sample = |(row, column): (usize, usize)| {
            let [left, right] = [column, column + 1].map(|step| whole.left + step * whole.width() / SIDE);
            let [top, bottom] = [row, row + 1].map(|step| whole.top + step * whole.height() / SIDE);
            picture.mean_colour(Area { left, top, right: right.max(left + 1), bottom: bottom.max(top + 1) })
        };
        let middle = middle.within(picture.area());
        let apart = picture.colours(middle).positions(|own| own.distance(ground) > CONTRAST);
        let spots = apart.map(|at| [at % middle.width(), at / middle.width()].map(|own| own as f32)).collect_vec();
        let [across, down] =
            [0, 1].map(|axis| spots.iter().map(|spot| spot[axis]).minmax().into_option().unwrap_or_default());
        // From the figure's middle, where 1 is its edge.
        let away = |own: f32, (first, last): (f32, f32)| (2.0 * (own - first) / (last - first).max(1.0) - 1.0).abs();
        let count =
            |test: fn(f32, f32) -> bool| spots.iter().filter(|[x, y]| test(away(*x, across), away(*y, down))).count();
        Self {
            samples: iproduct!(0..SIDE, 0..SIDE).map(sample).collect(),
            ground,
            figure: spots.len() as f32 / (middle.width() * middle.height()).max(1) as f32,
            span: ((across.1 - across.0) / middle.width().max(1) as f32)
                .max((down.1 - down.0) / middle.height().max(1) as f32),
            is_cross: count(|x, y| x.min(y) < 0.2 && x.max(y) > 0.7) * 50 < spots.len()
                && count(|x, y| x.min(y) > 0.5) * 6 > spots.len(),
        }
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
