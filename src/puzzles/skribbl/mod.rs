//! skribbl, its like, and hangman: which words fit a pattern with blanks in it.
//!
//! ```
//! use puzzlehand::puzzles::skribbl::{Clues, Prompts};
//!
//! let guesses = Clues::new("-um-k=n")?.solve(&Prompts::english());
//! assert_eq!(guesses.candidates[0], "pumpkin");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod clues;
mod pattern;
mod prompts;
#[cfg(test)]
mod tests;
mod text;

pub use clues::{Clues, Guesses};
pub use prompts::Prompts;
