//! Operation Gumball, which is Mastermind: find a code by how many of each guess's symbols are right and in place.
//!
//! ```
//! use puzzlehand::puzzles::gumball::{Player, Rules, Strategy, parse_turns};
//!
//! let player = Player::new(Rules::new(4, 6, true, None)?, Strategy::Best);
//! let advice = player.advise(&parse_turns("0011 1 0\n0233 0 1\n2415 1 2\n0351 1 1")?)?;
//! assert_eq!(advice.guess.to_string(), "2521");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod alphabet;
mod code;
mod guesses;
mod measure;
mod player;
mod rules;
mod search;
mod shortlist;
mod strategy;
mod table;
#[cfg(test)]
mod tests;
mod text;

pub(crate) use alphabet::Alphabet;
pub use code::{Code, Feedback, Turn};
pub use player::{Advice, Player};
pub use rules::Rules;
pub use strategy::Strategy;
pub(crate) use text::MAX_TURNS;
pub use text::parse_turns;

/// How many levels a game of Operation Gumball has.
pub const LEVELS: usize = 30;
