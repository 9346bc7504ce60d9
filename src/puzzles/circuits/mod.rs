//! Circuits, also known as Net: turn the tiles so that they form one network, with no loop and no loose end.
//!
//! ```
//! use puzzlehand::puzzles::circuits::Board;
//!
//! let solution = Board::parse("3x1:2a2")?.solve()?;
//! assert_eq!((solution.board().to_string().as_str(), solution.turns()), ("3x1:154", 5));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod drawing;
pub(crate) mod generate;
mod groups;
mod network;
mod search;
mod shape;
#[cfg(test)]
mod tests;
mod text;

pub use board::Board;
pub(crate) use board::{Side, Tile};

/// A board with its tiles turned right.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Solution {
    board: Board,
    clicks: Vec<u8>,
}

impl Solution {
    /// The solved board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The fewest clockwise quarter turns for each tile, row by row.
    pub fn clicks(&self) -> &[u8] {
        &self.clicks
    }

    /// The sum of [`Self::clicks`].
    pub fn turns(&self) -> usize {
        self.clicks.iter().copied().map(usize::from).sum()
    }
}

/// Why a board was not solved.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unsolved {
    /// There is no solution, for this reason.
    #[error("the board has no solution: {0}")]
    Impossible(String),
    /// The search reached its limit.
    #[error("the search gave up, and the board may have no solution")]
    GaveUp,
}
