//! A board as shapes, from which the dashboard makes SVG. Lengths are given in cells, and kept in hundredths of one.

use itertools::Itertools;

use super::{Cell, Grid};

/// Across and down.
pub(crate) type Point = (f32, f32);

/// A class of the dashboard's style sheet, which gives a shape its colours.
pub(crate) type Colour = &'static str;

const TINTS: [Colour; 10] = ["tint0", "tint1", "tint2", "tint3", "tint4", "tint5", "tint6", "tint7", "tint8", "tint9"];

/// How wide a sign is, for its height.
const SIGN_WIDTH: f32 = 0.7;

pub(crate) struct Drawings {
    pub puzzle: Drawing,
    pub answer: Option<Drawing>,
}

#[derive(Debug, Clone)]
pub(crate) struct Drawing {
    /// Says in words what it shows.
    pub caption: String,
    pub shapes: Vec<(Colour, Shape)>,
    /// Left, top, right and bottom.
    bounds: [i32; 4],
}

#[derive(Debug, Clone)]
pub(crate) enum Shape {
    Box {
        x: i32,
        y: i32,
        width: i32,
        height: i32,
        corner: i32,
    },
    /// With no width, it is closed and filled.
    Line {
        points: String,
        width: i32,
    },
    Text {
        x: i32,
        y: i32,
        size: i32,
        text: String,
        side: Anchor,
    },
}

/// Where a text is, from its point.
#[derive(Debug, Clone, Copy, PartialEq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Anchor {
    Around,
    Left,
    /// Turned, to be read upwards.
    Above,
}

impl Anchor {
    pub fn is_turned(self) -> bool {
        self == Self::Above
    }
}

/// One of some colours that are easy to tell apart.
pub(crate) fn tint(index: usize) -> Colour {
    TINTS[index % TINTS.len()]
}

pub(crate) fn middle((row, column): Cell) -> Point {
    (column as f32 + 0.5, row as f32 + 0.5)
}

fn hundredths(length: f32) -> i32 {
    (length * 100.0).round() as i32
}

impl Drawing {
    pub fn new(caption: impl Into<String>) -> Self {
        Self { caption: caption.into(), shapes: Vec::new(), bounds: [0; 4] }
    }

    /// A cell with no colour is left out.
    pub fn of_tiles(caption: impl Into<String>, tiles: &Grid<(Colour, String)>) -> Self {
        let mut drawing = Self::new(caption);
        let tiles = tiles.iter().filter(|(_, (colour, _))| !colour.is_empty());
        tiles.for_each(|(cell, (colour, text))| drawing.tile(middle(cell), 1.0, colour, text));
        drawing
    }

    pub fn captioned(&self, caption: impl Into<String>) -> Self {
        Self { caption: caption.into(), ..self.clone() }
    }

    /// Left, top, width and height, with a margin.
    pub fn frame(&self) -> [i32; 4] {
        let [left, top, right, bottom] = self.bounds;
        [left - 8, top - 8, right - left + 16, bottom - top + 16]
    }

    pub fn block(&mut self, (x, y): Point, (width, height): Point, corner: f32, colour: Colour) {
        let (x, y) = (x - width / 2.0, y - height / 2.0);
        self.reach([(x, y), (x + width, y + height)]);
        let [x, y, width, height, corner] = [x, y, width, height, corner].map(hundredths);
        self.shapes.push((colour, Shape::Box { x, y, width, height, corner }));
    }

    /// One that touches its neighbours.
    pub fn square(&mut self, cell: Cell, colour: Colour) {
        self.block(middle(cell), (1.0, 1.0), 0.0, colour);
    }

    pub fn disc(&mut self, point: Point, width: f32, colour: Colour) {
        self.block(point, (width, width), width / 2.0, colour);
    }

    /// One that stands apart from its neighbours, with a text that is made to fit it.
    pub fn tile(&mut self, point: Point, width: f32, colour: Colour, text: &str) {
        self.block(point, (width - 0.1, 0.9), 0.12, colour);
        let size = ((width - 0.22) / (SIGN_WIDTH * text.chars().count() as f32)).min(0.52);
        self.text(point, size, Anchor::Around, colour, text);
    }

    pub fn sign(&mut self, cell: Cell, colour: Colour, text: &str) {
        self.text(middle(cell), if text.chars().count() > 2 { 0.4 } else { 0.58 }, Anchor::Around, colour, text);
    }

    /// `colour` is that of what it stands on.
    pub fn text(&mut self, point @ (x, y): Point, size: f32, side: Anchor, colour: Colour, text: &str) {
        if text.is_empty() {
            return;
        }
        let length = SIGN_WIDTH * size * text.chars().count() as f32;
        self.reach(match side {
            Anchor::Around => [(x - length / 2.0, y - size / 2.0), (x + length / 2.0, y + size / 2.0)],
            Anchor::Left => [(x - length, y), point],
            Anchor::Above => [(x, y - length), point],
        });
        let [x, y, size] = [x, y, size].map(hundredths);
        self.shapes.push((colour, Shape::Text { x, y, size, text: text.to_owned(), side }));
    }

    pub fn line(&mut self, points: impl IntoIterator<Item = Point>, width: f32, colour: Colour) {
        let points = points.into_iter().collect_vec();
        self.reach(points.iter().copied());
        let points = points.iter().map(|&(x, y)| format!("{},{}", hundredths(x), hundredths(y))).join(" ");
        self.shapes.push((colour, Shape::Line { points, width: hundredths(width) }));
    }

    /// A filled shape, with its corners measured from a cell's middle.
    pub fn figure(&mut self, cell: Cell, corners: impl IntoIterator<Item = Point>, colour: Colour) {
        let (x, y) = middle(cell);
        self.line(corners.into_iter().map(|(across, down)| (x + across, y + down)), 0.0, colour);
    }

    /// Around the board, and between cells that have different owners.
    pub fn walls<T: PartialEq>(&mut self, owners: &Grid<T>) {
        for (cell, owner) in owners.iter() {
            let (x, y) = middle(cell);
            let corners = [(x - 0.5, y - 0.5), (x + 0.5, y - 0.5), (x + 0.5, y + 0.5), (x - 0.5, y + 0.5)];
            for side in (0..4).filter(|&side| owners.beside(cell, side).is_none_or(|other| owners[other] != *owner)) {
                self.line([corners[side], corners[(side + 1) % 4]], 0.07, "dark");
            }
        }
    }

    fn reach(&mut self, points: impl IntoIterator<Item = Point>) {
        for [x, y] in points.into_iter().map(|(x, y)| [x, y].map(hundredths)) {
            let [left, top, right, bottom] = self.bounds;
            self.bounds = [left.min(x), top.min(y), right.max(x), bottom.max(y)];
        }
    }
}
