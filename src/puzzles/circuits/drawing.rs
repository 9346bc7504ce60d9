//! A board as pipes.

use super::{Board, Side};
use crate::puzzles::drawing::{Colour, Drawing, middle};

impl Board {
    pub(crate) fn pipes(&self, caption: &str, colour: Colour) -> Drawing {
        let mut drawing = Drawing::new(caption);
        let tiles =
            || self.tiles.iter().enumerate().map(|(index, tile)| ((index / self.width, index % self.width), tile));
        tiles().for_each(|(cell, _)| drawing.square(cell, "paper"));
        for (cell, tile) in tiles() {
            let (x, y) = middle(cell);
            let ends = [(x + 0.5, y), (x, y - 0.5), (x - 0.5, y), (x, y + 0.5)];
            let wired = Side::ALL.into_iter().zip(ends).filter(|&(side, _)| tile.has(side));
            drawing.line(wired.flat_map(|(_, end)| [(x, y), end]), 0.2, colour);
            if tile.0.count_ones() == 1 {
                drawing.disc((x, y), 0.5, colour);
            }
        }
        drawing
    }
}
