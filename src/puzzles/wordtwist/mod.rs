//! Wordtwist and Boggle: words that run along touching tiles, using no tile twice.
//!
//! ```
//! use puzzlehand::puzzles::{Dictionary, wordtwist::{Board, Scoring}};
//!
//! let board = Board::parse("QuIT\nAES\nXXX")?;
//! let words = board.solve(&Dictionary::new(["quiet", "tie", "sat"]), Scoring::Wordtwist);
//! assert_eq!((words[0].word.as_str(), words[0].points, words[0].path.len()), ("QUIET", 4, 4));
//! assert_eq!(words.len(), 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod layout;
mod score;
mod search;
#[cfg(test)]
mod tests;

pub use board::Board;
pub(crate) use search::rank;

use super::Cell;

/// Which game's rules apply.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[non_exhaustive]
pub enum Scoring {
    /// A word has 3 letters or more, or 4 from 5x5 up. It scores its length less one, which is the
    /// least that the site gives: it adds a bonus for rarity. A bare Q may stand for Q or for QU.
    #[default]
    Wordtwist,
    /// A word has 3 letters or more, and scores 1, 1, 2, 3, 5 or 11. Q always stands for QU.
    Boggle,
}

impl Scoring {
    /// For a word of this many letters, on a board of this many tiles. 0 if it is too short.
    pub(crate) fn points(self, letters: usize, tiles: usize) -> u32 {
        match (self, letters) {
            (_, ..3) | (Self::Wordtwist, 3) if letters < 3 || tiles >= 25 => 0,
            (Self::Wordtwist, _) => letters as u32 - 1,
            (Self::Boggle, ..5) => 1,
            (Self::Boggle, 5) => 2,
            (Self::Boggle, 6) => 3,
            (Self::Boggle, 7) => 5,
            (Self::Boggle, _) => 11,
        }
    }
}

/// A word on a board.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Word {
    /// In capitals.
    pub word: String,
    /// What it scores.
    pub points: u32,
    /// One way to trace it, tile by tile.
    pub path: Vec<Cell>,
}
