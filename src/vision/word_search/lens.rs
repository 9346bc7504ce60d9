//! Ways to make a picture ready for reading.

use super::grain::Noise;
use crate::vision::{Area, Colour, Picture, Spot, plane::Plane, quantile};

/// A larger picture is shrunk to at most this, each way.
const WORKING_SIDE: usize = 2400;

/// Faint print is made this dark, but no more than this many times as dark as it was.
pub(super) const FULL_INK: f32 = 170.0;
const MOST_GAIN: f32 = 5.0;

/// Ways to tell ink from paper: dark letters under any highlight, coloured letters, and light ones.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum View {
    Dark,
    Coloured,
    Light,
}

impl View {
    pub const ALL: [Self; 3] = [Self::Dark, Self::Coloured, Self::Light];
}

/// How a picture was made ready for reading.
#[derive(Debug, Clone, Copy)]
pub(super) struct Lens {
    pub view: View,
    /// Rows that slope down by this many radians are made level.
    pub slope: f32,
}

/// A picture in each view, at its working size.
pub(super) struct Views {
    shrink: usize,
    planes: [Plane; 3],
}

impl Views {
    pub fn of(picture: &Picture) -> Self {
        let shrink = picture.area().width().max(picture.area().height()).div_ceil(WORKING_SIDE);
        let shrunk = |plane: Plane| {
            let size = (plane.width.div_ceil(shrink), plane.height.div_ceil(shrink));
            if shrink > 1 { plane.resample((0.0, 0.0), shrink as f32, size) } else { plane }
        };
        let luma = shrunk(picture.plane(Colour::luma));
        let noise = Noise::of(&luma);
        let [dark, luma] = [shrunk(picture.plane(Colour::brightest_channel)), luma].map(|plane| noise.cleared(plane));
        let light = Plane { values: luma.values.iter().map(|value| !value).collect(), ..luma };
        Self { shrink, planes: [dark, luma, light] }
    }

    /// Those that show something of their own. A grey picture has no coloured letters.
    pub fn distinct(&self) -> impl Iterator<Item = View> {
        let is_grey = self.planes[View::Dark as usize].values == self.planes[View::Coloured as usize].values;
        View::ALL.into_iter().filter(move |&view| !(is_grey && view == View::Coloured))
    }

    pub fn longest_side(&self) -> usize {
        self.planes[0].width.max(self.planes[0].height)
    }

    /// The strokes that are up to twice `reach` wide.
    pub fn ink(&self, lens: Lens, reach: usize) -> Plane {
        let ink = at_full_strength(self.planes[lens.view as usize].ink(reach));
        if lens.slope == 0.0 {
            return ink;
        }
        let turn = Turn::new(&ink, lens.slope);
        let (width, height) = turn.size;
        let mut values = Vec::with_capacity(width * height);
        for y in 0..height {
            let spots = (0..width).map(|x| turn.undo((x as f32 + 0.5, y as f32 + 0.5)));
            values.extend(spots.map(|(x, y)| ink.between(x, y) as u8));
        }
        Plane { width, height, values }
    }

    /// An upright area of the same size, where the picture has what the lens shows at `area`.
    pub fn in_picture(&self, lens: Lens, area: Area) -> Area {
        let middle = Turn::new(&self.planes[0], lens.slope).undo(area.middle());
        Area::around(middle, (area.width() as f32 / 2.0, area.height() as f32 / 2.0)).scaled(self.shrink)
    }
}

/// Most of a picture is paper, so what most of it has is grain.
fn at_full_strength(mut ink: Plane) -> Plane {
    const SAMPLES: usize = 20_000;
    let samples = ink.values.iter().step_by((ink.values.len() / SAMPLES) | 1).map(|&own| f32::from(own));
    let [paper, print] = [0.5, 0.998].map(|share| quantile(samples.clone(), share));
    let gain = (FULL_INK / (print - paper).max(1.0)).clamp(1.0, MOST_GAIN);
    if paper > 0.0 || gain > 1.0 {
        let levels: [u8; 256] = std::array::from_fn(|own| ((own as f32 - paper) * gain) as u8);
        ink.values.iter_mut().for_each(|own| *own = levels[usize::from(*own)]);
    }
    ink
}

/// Of a plane about its middle, into one with room for its corners.
struct Turn {
    sine: f32,
    cosine: f32,
    old_middle: Spot,
    size: (usize, usize),
}

impl Turn {
    fn new(plane: &Plane, slope: f32) -> Self {
        let ((sine, cosine), width, height) = (slope.sin_cos(), plane.width as f32, plane.height as f32);
        let side = |own: f32, other: f32| (own * cosine + other * sine.abs()) as usize;
        Self { sine, cosine, old_middle: (width / 2.0, height / 2.0), size: (side(width, height), side(height, width)) }
    }

    fn undo(&self, (x, y): Spot) -> Spot {
        let (x, y) = (x - self.size.0 as f32 / 2.0, y - self.size.1 as f32 / 2.0);
        (self.old_middle.0 + x * self.cosine - y * self.sine, self.old_middle.1 + x * self.sine + y * self.cosine)
    }
}
