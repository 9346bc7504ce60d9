//! What the puzzles of all games have in common.

use serde_json::Value;

use super::{ParseError, drawing::Drawings};

/// One puzzle, or one position of a game, as people and programs write it.
pub(crate) trait Puzzle: Sized {
    /// If puzzles can be typed as arguments: whether one that looks like a flag is part of a puzzle.
    const ARGUMENT_TEST: Option<fn(&str) -> bool> = None;

    fn from_text(text: &str) -> Result<Self, ParseError>;

    fn from_json(json: &Value) -> Result<Self, ParseError>;

    /// Each puzzle of a plain text.
    fn split(text: &str) -> Vec<&str> {
        vec![text]
    }

    /// `play` has the fields of its answer, from `solve` or from a round. A round that was won has `won`.
    fn draw(&self, _play: &Value) -> Option<Drawings> {
        None
    }

    /// Files that its game takes, for the test that damages them.
    #[cfg(test)]
    fn samples() -> Vec<String>;
}
