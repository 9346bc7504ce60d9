//! Where a board's cells are and what each shows, whether a page has them as elements or as pixels.
//!
//! Each way of finding cells has a file here: by elements that are known to be cells, by like boxes among others, by ruled lines, by marks that stand in rows and
//! columns, and by dividing a known rectangle.

mod boxes;
mod elements;
mod even;
mod lattice;
mod ruled;
#[cfg(test)]
mod tests;

use std::ops::Deref;

use itertools::{Itertools, iproduct};

pub use self::even::EvenCells;
pub(super) use self::{
    boxes::{lattices, may_be_cell},
    lattice::Lattice,
};
use super::{Area, Colour, Picture, Rect, Spot, digits::digits, quantile, rect};
use crate::puzzles::{Cell, Clues, Grid};

#[derive(Debug, Clone, PartialEq)]
pub struct Board(Grid<SeenCell>);

#[derive(Debug, Clone, Default, PartialEq)]
pub struct SeenCell {
    pub rect: Rect,
    pub text: String,
    /// Of its ground.
    pub colour: Option<Colour>,
    /// Whether a heavier line than usual parts it from the cell on its right, and from the one below.
    pub walls: [bool; 2],
    /// Its place among the elements that the board was found in. `None` in a picture.
    pub element: Option<usize>,
}

impl SeenCell {
    pub fn middle(&self) -> Spot {
        rect::middle(self.rect)
    }

    /// The mean of its width and its height.
    pub fn side(&self) -> f32 {
        (self.rect[2] - self.rect[0] + self.rect[3] - self.rect[1]) / 2.0
    }

    pub fn area(&self) -> Area {
        Area::of(self.rect)
    }
}

impl Deref for Board {
    type Target = Grid<SeenCell>;

    fn deref(&self) -> &Grid<SeenCell> {
        &self.0
    }
}

impl Board {
    pub(super) fn of_rects(rects: &Grid<Rect>) -> Self {
        Self(rects.map(|&rect| SeenCell { rect, ..SeenCell::default() }))
    }

    /// A cell's ground is told from its corners, which neither a sign in the middle nor a line to a side reaches.
    fn with_colours(self, picture: &Picture) -> Self {
        Self(self.map(|cell| {
            let ((x, y), reach) = (cell.middle(), 0.33 * cell.side());
            let corners = iproduct!([-reach, reach], [-reach, reach]).map(|(dx, dy)| picture.at((x + dx, y + dy)));
            let corners = corners.collect_vec();
            let median = |channel: usize| quantile(corners.iter().map(|corner| f32::from(corner.0[channel])), 0.5);
            SeenCell { colour: Some(Colour([0, 1, 2].map(|channel| median(channel) as u8))), ..cell.clone() }
        }))
    }

    /// Reads each cell's digits, and the walls, in the picture that it was found in.
    pub fn with_digits(self, picture: &Picture) -> Self {
        let read = |cell: &SeenCell| {
            let inner = picture.crop(Area::around(cell.middle(), (0.38 * cell.side(), 0.38 * cell.side())));
            let ground = cell.colour.map_or(u8::MAX, Colour::luma);
            let ink = inner.plane(move |colour| Colour::luma(colour).abs_diff(ground));
            SeenCell { text: digits(ink).iter().map(|(digit, _)| digit).join(""), ..cell.clone() }
        };
        Self(self.map(read)).with_walls(0.25, |cell, next, axis| {
            let reach = (0.12 * cell.side()).ceil() as i32;
            let is_line = |&step: &i32| {
                let mut spot = <[f32; 2]>::from(cell.middle());
                spot[axis] = next.rect[axis] + step as f32;
                [cell, next].iter().flat_map(|own| own.colour).all(|ground| !picture.at(spot.into()).is_like(ground))
            };
            (-reach..=reach).filter(is_line).count() as f32
        })
    }

    /// `thickness` is that of the line between a cell and the next, across for axis 0 and down for 1. The usual
    /// line is the one that `thin_share` of them do not exceed, which allows for some that are measured too thin.
    fn with_walls(mut self, thin_share: f32, thickness: impl Fn(&SeenCell, &SeenCell, usize) -> f32) -> Self {
        let lines = iproduct!(self.cells(), 0..2).filter_map(|(cell @ (row, column), axis)| {
            let next = (row + axis, column + 1 - axis);
            (next.0 < self.height() && next.1 < self.width())
                .then(|| (cell, axis, thickness(&self[cell], &self[next], axis)))
        });
        let lines = lines.collect_vec();
        if !lines.is_empty() {
            let usual = quantile(lines.iter().map(|&(.., own)| own), thin_share);
            for (cell, axis, own) in lines {
                self.0[cell].walls[axis] = own >= (usual + 1.0).max(usual * 1.5);
            }
        }
        self
    }

    /// By its texts and its walls alone.
    pub fn clues(&self) -> Clues {
        Clues { regions: self.walled_regions(), ..Clues::in_cells(self.map(|cell| cell.text.clone())) }
    }

    /// The groups of cells that its walls enclose.
    pub fn walled_regions(&self) -> Vec<Vec<Cell>> {
        self.regions(|one, other| !self[one.min(other)].walls[usize::from(one.0 != other.0)])
    }
}
