//! Wordle: find a word of five letters in six guesses, by the colours that each guess gets.
//!
//! ```
//! use puzzlehand::puzzles::wordle::{Lists, Player, parse_history};
//!
//! let history = parse_history("salet .y.y.\ncrane .gg.g")?;
//! let advice = Player::new(Lists::original().clone()).advise(&history)?;
//! assert!(advice.remaining.contains(&"grape".parse()?));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod adviser;
pub(crate) mod any_length;
mod foreign;
mod lists;
mod player;
mod search;
mod strategy;
mod table;
#[cfg(test)]
mod tests;
mod text;
mod word;

pub(crate) use adviser::Adviser;
pub(crate) use foreign::ForeignGame;
pub use lists::Lists;
pub use player::{Advice, Player};
pub use strategy::Strategy;
pub use text::parse_history;
pub(crate) use text::{MAX_ROWS, parse_any_history};
pub use word::{Colour, Colours, Row, Word};

/// How many guesses a game allows.
pub const ROWS: usize = 6;
