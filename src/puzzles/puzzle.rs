//! What the puzzles of all games have in common.

use std::fmt::Display;

use fastrand::Rng;
use serde_json::Value;

use super::{Budget, Cancelled, Cell, Grid, ParseError};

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

    /// Files that its game takes, for the test that damages them.
    #[cfg(test)]
    fn samples() -> Vec<String>;
}

/// A puzzle that is answered with a sign in each cell. This is all that a grid game needs of its rules.
pub(crate) trait GridPuzzle: Puzzle + Clone + Send + Sync + 'static {
    /// The game's.
    const NAME: &'static str;

    /// The side of the blocks that a drawing rules off, if it has any.
    const BLOCK: Option<usize> = None;

    type Variant: Copy + PartialEq + Display + Send + Sync + 'static;

    fn variants() -> Vec<Self::Variant>;

    /// A puzzle with exactly one solution.
    fn generate(variant: Self::Variant, rng: &mut Rng) -> Self;

    /// From a board on a page: the text in each cell, and the groups of cells that its walls enclose.
    fn from_board(texts: &Grid<String>, regions: &[Vec<Cell>]) -> Result<Self, ParseError>;

    /// What the board shows at the start, with `.` for an empty cell. An answer has the same size.
    fn clues(&self) -> Grid<char>;

    fn to_json(&self) -> Value;

    fn solve_within(&self, budget: &Budget) -> Result<Result<GridSolution, Impossible>, Cancelled>;

    /// Whether an answer is whole and obeys the rules. It judges the solver, so it shares no code with it.
    fn check(&self, answer: &Grid<char>) -> bool;
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct GridSolution {
    pub grid: Grid<char>,
    /// It has been shown that there is no other.
    pub is_unique: bool,
}

/// With the reason.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[error("the puzzle has no solution: {0}")]
pub(crate) struct Impossible(pub String);
