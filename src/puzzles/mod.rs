//! Rules, text forms, solvers and generators. Pure: no async, no I/O, no browser.

pub mod booger;
mod budget;
pub mod calculator;
pub mod circuits;
mod conflict;
mod dictionary;
mod familiar;
mod grid;
pub mod gumball;
pub mod logic;
pub mod picnic;
pub mod ringers;
pub mod skribbl;
pub mod squardle;
mod typed;
pub mod wacky;
pub mod word_search;
pub mod wordle;
pub mod wordtwist;

pub(crate) use budget::{Budget, Cancelled};
pub use conflict::Conflict;
pub use dictionary::Dictionary;
pub(crate) use grid::Grid;
use typed::{quoted, typed_grid, typed_lines};

/// A row and a column, each counted from 0.
pub type Cell = (usize, usize);

/// Why some text is not a puzzle, in words for the person who gave it.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParseError(pub(crate) String);
