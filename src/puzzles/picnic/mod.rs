//! Picnic: a trail of ants that grows with each food, and must not meet a wall or itself.
//!
//! ```
//! use puzzlehand::puzzles::picnic::{Board, Direction, Planner};
//!
//! let board: Board = ">H../..../.F../....".parse()?;
//! let mut planner = Planner::default();
//! assert_eq!(planner.steer(&board), Some(Direction::Down));
//! assert!(planner.is_safe());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod cycle;
mod planner;
#[cfg(test)]
mod tests;
mod text;

pub use board::{Board, Direction, Patch};
pub use planner::{Planner, Strategy};

pub(crate) const DIFFICULTIES: [&str; 3] = ["easy", "medium", "hard"];
