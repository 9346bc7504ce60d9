//! Ways to make a picture ready for reading.

use std::borrow::Cow;

use crate::vision::{Colour, Picture, plane::Plane};

/// A larger picture is shrunk to at most this, each way.
const WORKING_SIDE: usize = 2400;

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
    pub shrink: usize,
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
        let (dark, luma) = (shrunk(picture.plane(Colour::brightest_channel)), picture.plane(Colour::luma));
        let light = shrunk(Plane { values: luma.values.iter().map(|value| !value).collect(), ..luma });
        Self { shrink, planes: [dark, shrunk(luma), light] }
    }

    /// One for each view that shows something of its own. A grey picture has no coloured letters.
    pub fn level_lenses(&self) -> impl Iterator<Item = Lens> {
        let is_grey = self.planes[View::Dark as usize].values == self.planes[View::Coloured as usize].values;
        let views = View::ALL.into_iter().filter(move |&view| !(is_grey && view == View::Coloured));
        views.map(|view| Lens { view, shrink: self.shrink, slope: 0.0 })
    }

    /// Dark letters on light.
    pub fn through(&self, lens: Lens) -> Cow<'_, Plane> {
        let plane = &self.planes[lens.view as usize];
        if lens.slope == 0.0 { Cow::Borrowed(plane) } else { Cow::Owned(turned(plane, lens.slope)) }
    }
}

/// About its middle, so that rows which sloped down by this many radians are level.
fn turned(plane: &Plane, slope: f32) -> Plane {
    let ((sine, cosine), middle) = (slope.sin_cos(), (plane.width as f32 / 2.0, plane.height as f32 / 2.0));
    let mut values = Vec::with_capacity(plane.values.len());
    for y in (0..plane.height as i32).map(|y| y as f32 - middle.1) {
        values.extend(
            (0..plane.width as i32)
                .map(|x| x as f32 - middle.0)
                .map(|x| plane.between(middle.0 + x * cosine - y * sine, middle.1 + x * sine + y * cosine) as u8),
        );
    }
    Plane { values, ..*plane }
}
