//! Rules, text forms, solvers and generators. Pure: no async, no I/O, no browser.

pub mod booger;
mod budget;
pub mod calculator;
pub mod circuits;
mod conflict;
mod dictionary;
mod error;
mod familiar;
mod grid;
pub mod gumball;
pub(crate) mod json;
pub mod logic;
pub mod picnic;
mod puzzle;
pub mod ringers;
pub mod skribbl;
pub mod squardle;
pub(crate) mod sudoku;
mod typed;
pub mod wacky;
pub mod word_search;
pub mod wordle;
pub mod wordtwist;

pub(crate) use budget::{Budget, Cancelled};
pub use conflict::Conflict;
pub use dictionary::Dictionary;
pub use error::ParseError;
pub(crate) use grid::Grid;
pub(crate) use puzzle::{GridPuzzle, GridSolution, Impossible, Puzzle};
use typed::{quoted, typed_grid, typed_lines};

/// A row and a column, each counted from 0.
pub type Cell = (usize, usize);
