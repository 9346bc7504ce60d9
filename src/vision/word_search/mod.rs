//! Reads a word search: its grid, and the bank of words beside or below it.

mod bank;
mod candidate;
mod columns;
mod fits;
mod grain;
mod grid;
mod lens;
mod matching;
mod slope;
mod step;

pub use self::{
    bank::{BankEntry, is_heading},
    grid::LetterGrid,
};
use self::{lens::Views, matching::is_english};
use super::Picture;
use crate::puzzles::{Cell, ParseError, word_search::Puzzle};

/// Why what was read is no puzzle.
#[derive(Debug, thiserror::Error)]
pub enum Misread {
    #[error("the grid is ragged: there is no letter in row {}, column {}", .0.0 + 1, .0.1 + 1)]
    Gap(Cell),
    #[error("the picture's edge cuts through the list of words; give it with --words")]
    BankIsCut,
    #[error(transparent)]
    Invalid(#[from] ParseError),
}

/// A word search as it was read.
#[derive(Debug)]
pub struct SeenPuzzle {
    /// With what the bank has taught of its letters.
    pub grid: LetterGrid,
    /// Only those in dark letters. Cool Math strikes a found word out in white.
    pub bank: Vec<BankEntry>,
    is_bank_cut: bool,
}

impl SeenPuzzle {
    /// `words` stand for the bank, which is then not looked for. `None` if there is no grid.
    pub fn new(picture: &Picture, words: Option<&[String]>) -> Option<Self> {
        let views = Views::of(picture);
        let mut grid = LetterGrid::read(&views)?;
        let bank = match words {
            Some(words) => bank::given(words, &mut grid),
            None => bank::read(&views, &mut grid),
        };
        // One word at the edge may be a close crop, and so may whole English words.
        let is_at_edge = |entry: &&BankEntry| entry.area.left <= 1 || entry.area.right + 2 >= picture.area().right;
        let stumps = bank.iter().filter(is_at_edge).filter(|entry| !is_english(&entry.word));
        Some(Self { is_bank_cut: words.is_none() && stumps.count() > 1, grid, bank })
    }

    pub fn puzzle(&self) -> Result<Puzzle, Misread> {
        if let Some(cell) = self.grid.first_gap() {
            return Err(Misread::Gap(cell));
        } else if self.is_bank_cut {
            return Err(Misread::BankIsCut);
        }
        let words: Vec<_> = self.bank.iter().map(|entry| &entry.word).collect();
        Ok(Puzzle::new(&self.grid.rows(), &words)?)
    }
}
