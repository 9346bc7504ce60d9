//! Rules, text forms, solvers and generators. Pure: no async, no I/O, no browser.

mod bits;
pub mod booger;
mod budget;
pub(crate) mod calcudoku;
pub mod calculator;
pub(crate) mod campsites;
pub mod circuits;
mod conflict;
pub(crate) mod cryptograms;
mod dictionary;
pub(crate) mod drawing;
mod engine;
mod error;
mod familiar;
mod grid;
mod grid_game;
pub mod gumball;
pub(crate) mod json;
pub(crate) mod lasergrids;
pub mod logic;
pub(crate) mod minesweeper;
pub(crate) mod numbergrids;
pub(crate) mod numberlinks;
pub mod picnic;
mod puzzle;
pub mod ringers;
pub mod skribbl;
pub mod squardle;
pub(crate) mod star_battle;
pub(crate) mod sudoku;
#[cfg(test)]
#[path = "../template/rules.rs"]
pub(crate) mod template;
pub(crate) mod twenty48;
mod typed;
pub(crate) mod vectors;
pub mod wacky;
pub mod word_search;
pub mod wordle;
pub mod wordtwist;

use bits::members;
pub(crate) use budget::{Budget, Cancelled};
pub use conflict::Conflict;
pub use dictionary::Dictionary;
pub use error::ParseError;
pub(crate) use grid::Grid;
pub(crate) use grid_game::{Clues, GridPuzzle, GridSolution, NoSolution, ToEnter, Variant};
pub(crate) use puzzle::Puzzle;
use typed::{quoted, typed_grid, typed_lines};

/// A row and a column, each counted from 0.
pub type Cell = (usize, usize);
