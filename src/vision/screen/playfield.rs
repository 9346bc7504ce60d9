//! Looking at a picture in a game's own units.

use std::ops::Range;

use itertools::{Itertools, iproduct};

use crate::vision::{Area, Colour, Picture, Rect, Spot, digits::digits, plane::Plane, read_text};

pub(super) const WHOLE: Rect = [0.0, 0.0, 1200.0, 900.0];

/// Below this many pixels to a unit, nothing can be read.
const SMALLEST_SCALE: f32 = 0.3;

/// How far the scales across and down may differ.
const MOST_STRETCH: f32 = 1.06;

const MOST_CANDIDATES: usize = 4;

/// A large patch of some colours, which has a known place on the playfield.
pub(super) struct Landmark {
    pub has: fn(Colour) -> bool,
    pub place: Rect,
    /// Thin lines of other colours may cross it.
    pub is_ruled: bool,
}

/// Where the playfield is in a picture.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Transform {
    origin: Spot,
    scale: Spot,
}

impl Transform {
    pub fn pixel(self, (x, y): Spot) -> Spot {
        (self.origin.0 + x * self.scale.0, self.origin.1 + y * self.scale.1)
    }
}

#[derive(Clone, Copy)]
pub struct Playfield<'a> {
    pub picture: &'a Picture,
    pub transform: Transform,
}

impl<'a> Playfield<'a> {
    /// Where the playfield may be, the likeliest first. A wallpaper can have the landmark's colour too.
    pub(super) fn candidates(picture: &'a Picture, landmark: &Landmark) -> impl Iterator<Item = Self> + use<'a> {
        let reach = if landmark.is_ruled { picture.area().width().div_ceil(300) } else { 0 };
        let [left, top, right, bottom] = landmark.place;
        picture.groups(landmark.has, reach).take(MOST_CANDIDATES).filter_map(move |found| {
            let scale = (found.width() as f32 / (right - left), found.height() as f32 / (bottom - top));
            let origin = (found.left as f32 - left * scale.0, found.top as f32 - top * scale.1);
            let is_likely =
                scale.0 >= SMALLEST_SCALE && (1.0 / MOST_STRETCH..MOST_STRETCH).contains(&(scale.0 / scale.1));
            is_likely.then_some(Self { picture, transform: Transform { origin, scale } })
        })
    }

    pub fn at(&self, spot: Spot) -> Colour {
        self.picture.at(self.transform.pixel(spot))
    }

    /// At so many points across and down, row by row.
    pub(super) fn samples(
        &self,
        [left, top, right, bottom]: Rect,
        across: usize,
        down: usize,
    ) -> impl Iterator<Item = Colour> {
        let step = ((right - left) / across as f32, (bottom - top) / down as f32);
        let spot = move |(y, x): (usize, usize)| (left + (x as f32 + 0.5) * step.0, top + (y as f32 + 0.5) * step.1);
        iproduct!(0..down, 0..across).map(move |point| self.at(spot(point)))
    }

    /// How much of a rectangle passes a test, from 0 to 1.
    pub fn share(&self, rect: Rect, test: impl Fn(Colour) -> bool) -> f32 {
        const SIDE: usize = 12;
        self.samples(rect, SIDE, SIDE).filter(|&colour| test(colour)).count() as f32 / (SIDE * SIDE) as f32
    }

    /// The stretches along an axis, 0 for across or 1 for down, in which a test is passed for at least `depth` the other way.
    pub(super) fn runs(&self, rect: Rect, axis: usize, depth: f32, test: fn(Colour) -> bool) -> Vec<Range<f32>> {
        let (start, length, breadth) = (rect[axis], rect[axis + 2] - rect[axis], rect[3 - axis] - rect[1 - axis]);
        let points = (breadth as usize).clamp(1, 100);
        let passes = |&step: &usize| {
            let mut line = rect;
            (line[axis], line[axis + 2]) = (start + step as f32, start + step as f32 + 1.0);
            let (across, down) = if axis == 0 { (1, points) } else { (points, 1) };
            self.samples(line, across, down).filter(|&colour| test(colour)).count() as f32 * breadth
                >= depth * points as f32
        };
        let steps = (0..length as usize).filter(passes).map(|step| step..step + 1);
        let runs =
            steps.coalesce(|one, next| if one.end == next.start { Ok(one.start..next.end) } else { Err((one, next)) });
        runs.map(|run| start + run.start as f32..start + run.end as f32).collect()
    }

    /// From the first of those stretches to the last, both ways.
    pub(super) fn bounds(&self, rect: Rect, depth: f32, test: fn(Colour) -> bool) -> Option<Rect> {
        let [across, down] = [0, 1].map(|axis| self.runs(rect, axis, depth, test));
        Some([across.first()?.start, down.first()?.start, across.last()?.end, down.last()?.end])
    }

    /// The mean colours of a rectangle that is cut into so many parts each way.
    pub(super) fn thumbnail(&self, rect: Rect, side: usize) -> Vec<[f32; 3]> {
        const FINENESS: usize = 6;
        let mut means = vec![[0.0; 3]; side * side];
        for (at, Colour(channels)) in self.samples(rect, side * FINENESS, side * FINENESS).enumerate() {
            let mean = &mut means[at / (side * FINENESS * FINENESS) * side + at / FINENESS % side];
            mean.iter_mut().zip(channels).for_each(|(mean, own)| *mean += f32::from(own) / FINENESS.pow(2) as f32);
        }
        means
    }

    /// A number in dark digits. Other signs, such as a colon, are passed over.
    pub fn number(&self, rect: Rect) -> Option<u32> {
        self.digits(rect, |colour| !Colour::luma(colour))
            .iter()
            .try_fold(None, |number: Option<u32>, &(digit, _)| {
                number.unwrap_or(0).checked_mul(10)?.checked_add(digit.into()).map(Some)
            })?
    }

    /// The one digit in a rectangle, by a measure of how much a colour is ink.
    pub(super) fn digit(&self, rect: Rect, inkiness: fn(Colour) -> u8) -> Option<u8> {
        self.digits(rect, inkiness).into_iter().max_by(|one, other| one.1.total_cmp(&other.1)).map(|(digit, _)| digit)
    }

    fn digits(&self, rect: Rect, inkiness: fn(Colour) -> u8) -> Vec<(u8, f32)> {
        let (width, height) = ((rect[2] - rect[0]) as usize, (rect[3] - rect[1]) as usize);
        digits(Plane { width, height, values: self.samples(rect, width, height).map(inkiness).collect() })
    }

    /// The letters of each line of dark text, as capitals.
    pub fn text(&self, [left, top, right, bottom]: Rect) -> Vec<String> {
        let [(left, top), (right, bottom)] = [(left, top), (right, bottom)].map(|spot| self.transform.pixel(spot));
        let area = Area::around(
            ((left + right) / 2.0, (top + bottom) / 2.0),
            ((right - left).abs() / 2.0, (bottom - top).abs() / 2.0),
        );
        let part = self.picture.crop(area);
        if part.area().width().min(part.area().height()) == 0 { Vec::new() } else { read_text(&part) }
    }
}
