//! One dealt puzzle, and its secret.

use std::{
    collections::HashMap,
    fmt,
    time::{Duration, Instant},
};

use itertools::iproduct;

use crate::puzzles::logic::{Assignment, Item, Puzzle, Size};

pub(super) struct Deal {
    pub id: String,
    pub puzzle: Puzzle,
    pub story: String,
    pub secret: Assignment,
    /// Salts the page's hash.
    pub magic: u32,
    /// Proves a right answer to the results page.
    pub token: String,
    pub started: Option<Instant>,
    pub took: Option<Duration>,
}

/// A row's item and a column's item. Displayed, it is the cell's id, such as `A2C1`.
#[derive(Clone, Copy)]
pub(super) struct Cell(Item, Item);

impl fmt::Display for Cell {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        [self.0, self.1].iter().try_for_each(|item| write!(formatter, "{}{}", letter(item.category), item.index + 1))
    }
}

pub(super) fn letter(category: usize) -> char {
    ('A'..).nth(category).unwrap_or('?')
}

impl Deal {
    /// Each category down the side of the grid, with the categories that it meets across the top.
    pub fn bands(&self) -> Vec<(usize, std::ops::Range<usize>)> {
        let count = self.puzzle.categories().len();
        std::iter::once((0, 1..count)).chain((2..count).rev().map(|side| (side, 1..side))).collect()
    }

    /// Block by block, and row by row within each.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let size = self.puzzle.items_per_category();
        self.bands().into_iter().flat_map(move |(side, tops)| {
            iproduct!(tops, 0..size, 0..size)
                .map(move |(top, row, column)| Cell(Item::new(side, row), Item::new(top, column)))
        })
    }

    /// The cells in the first category's rows, which are all that an answer needs.
    pub fn answer_cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let size = Size::of(&self.puzzle);
        self.cells().take(size.marks() * size.items)
    }

    fn is_true(&self, Cell(row, column): Cell) -> bool {
        self.secret.together(row, column)
    }

    pub fn digest(&self) -> String {
        let digits: String = self.answer_cells().map(|cell| if self.is_true(cell) { '1' } else { '0' }).collect();
        format!("{:x}", md5::compute(format!("{digits}{}", self.magic)))
    }

    /// The cells whose mark is wrong. A mark is `true` for O.
    pub fn errors(&self, marks: &HashMap<String, bool>) -> Vec<String> {
        let is_wrong = |cell: &Cell| marks.get(&cell.to_string()).is_some_and(|&mark| mark != self.is_true(*cell));
        self.cells().filter(is_wrong).map(|cell| cell.to_string()).collect()
    }

    /// A cell that the answer needs an O in, and that lacks it.
    pub fn missing(&self, marks: &HashMap<String, bool>) -> Option<Cell> {
        self.answer_cells().find(|&cell| self.is_true(cell) && marks.get(&cell.to_string()) != Some(&true))
    }
}
