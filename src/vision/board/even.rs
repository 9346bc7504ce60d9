//! Evenly spaced cells, in a picture or on a playfield.

use itertools::iproduct;

use super::Board;
use crate::{
    puzzles::{Cell, Grid},
    vision::{Rect, Spot},
};

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct EvenCells {
    pub corner: Spot,
    pub pitch: Spot,
    pub columns: usize,
    pub rows: usize,
}

impl EvenCells {
    /// As many cells of about this size as fill a rectangle.
    pub fn filling([left, top, right, bottom]: Rect, side: f32) -> Option<Self> {
        let [columns, rows] = [right - left, bottom - top].map(|length| (length / side).round() as usize);
        let pitch = ((right - left) / columns as f32, (bottom - top) / rows as f32);
        (columns * rows > 0).then_some(Self { corner: (left, top), pitch, columns, rows })
    }

    pub(super) fn board(&self) -> Board {
        Board::of_rects(&Grid::from_fn(self.columns, self.rows, |cell| self.part(cell, [0.0, 0.0, 1.0, 1.0])))
    }

    /// Row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        iproduct!(0..self.rows, 0..self.columns)
    }

    pub fn middle(&self, cell: Cell) -> Spot {
        let [x, y, ..] = self.part(cell, [0.5; 4]);
        (x, y)
    }

    /// A part of a cell, whose edges are given from 0 to 1.
    pub fn part(&self, (row, column): Cell, [left, top, right, bottom]: Rect) -> Rect {
        let x = |share: f32| self.corner.0 + (column as f32 + share) * self.pitch.0;
        let y = |share: f32| self.corner.1 + (row as f32 + share) * self.pitch.1;
        [x(left), y(top), x(right), y(bottom)]
    }
}
