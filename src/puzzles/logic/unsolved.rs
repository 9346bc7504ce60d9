//! Why a puzzle got no answer.

use std::fmt;

use itertools::Itertools;

use super::Puzzle;

/// A clue that a message points to.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct QuotedClue {
    /// Its place in the puzzle, from 1.
    pub number: usize,
    /// Its words.
    pub text: String,
}

impl QuotedClue {
    pub(super) fn all(puzzle: &Puzzle, indices: impl IntoIterator<Item = usize>) -> Vec<Self> {
        let quote = |index: usize| Self { number: index + 1, text: puzzle.clues()[index].clone() };
        indices.into_iter().map(quote).collect()
    }
}

impl fmt::Display for QuotedClue {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "clue {} (\"{}\")", self.number, self.text)
    }
}

/// Why a puzzle got no answer.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unsolved {
    /// These clues fit no known form or name something that is not a label, and the others are too few.
    #[error("cannot read {}: a label or the wording is unknown (a clue can also be written as a formula)", listed(.0))]
    Unreadable(Vec<QuotedClue>),
    /// These clues cannot all be true.
    #[error("the clues contradict each other: no answer satisfies {}", listed(.0))]
    Contradictory(Vec<QuotedClue>),
    /// Every clue was read, and more than one answer satisfies them.
    #[error("the clues allow more than one solution; is one missing?")]
    Ambiguous,
    /// These clues can be read in several ways, and the puzzle does not settle which.
    #[error("in doubt about {}: the possible readings do not lead to one answer", listed(.0))]
    Doubtful(Vec<QuotedClue>),
    /// The search passed its limit.
    #[error("the puzzle needs more search than the solver's limit allows")]
    TooHard,
}

fn listed(clues: &[QuotedClue]) -> String {
    clues.iter().join(" and ")
}
