//! Squardle: six crossing words, where each guess is laid in a row and a column at once.
//!
//! ```
//! use puzzlehand::puzzles::{squardle::{Board, Player, Standing, Strategy}, wordle::Lists};
//!
//! let secret = Board::generate(Lists::original(), 1).ok_or("no board")?;
//! let turns = Player::new(Lists::original(), Strategy::Lookahead).play(&secret);
//! assert_eq!(Standing::after(&turns).line, None);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod boards;
mod finish;
mod plan;
mod player;
mod sample;
#[cfg(test)]
mod tests;
mod text;
mod turn;

pub use board::{Board, Line};
pub(crate) use player::MAX_TURNS;
pub use player::{Advice, Player, Strategy};
pub use text::{parse_hints, parse_turns};
pub use turn::{Hint, Standing, Turn};

pub use super::wordle::Word;
