//! What a reading takes some words to mean, where the vocabulary does not say.
//!
//! A puzzle's clues must all assume the same. The learner counts which assumptions work.

use crate::puzzles::logic::{constraint::close, heuristics::Unit};

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Assumption {
    /// One of `words` puts the first item at the larger value, or the smaller, on the scale described.
    Direction {
        words: String,
        context: String,
        larger: bool,
        has_than: bool,
    },
    Negation {
        pattern: String,
        negates: bool,
    },
    Unit {
        word: String,
        unit: Unit,
    },
    /// These words are an offset all by themselves.
    Offset {
        words: String,
        size: Unit,
    },
    /// "Left of" and "between" leave nothing between the items, or they leave that open.
    Adjacent {
        words: String,
        adjacent: bool,
    },
}

impl Assumption {
    pub fn is_about(&self, word: &str) -> bool {
        let (Self::Direction { words, .. }
        | Self::Negation { pattern: words, .. }
        | Self::Unit { word: words, .. }
        | Self::Offset { words, .. }
        | Self::Adjacent { words, .. }) = self;
        words.split(['|', ' ']).any(|own| own == word)
    }

    pub fn conflicts_with(&self, other: &Self) -> bool {
        match (self, other) {
            (
                Self::Direction { words, context, larger, .. },
                Self::Direction { words: other_words, context: other_context, larger: other, .. },
            ) => words == other_words && context == other_context && larger != other,
            (
                Self::Negation { pattern: words, negates: way },
                Self::Negation { pattern: other_words, negates: other },
            )
            | (Self::Adjacent { words, adjacent: way }, Self::Adjacent { words: other_words, adjacent: other }) => {
                words == other_words && way != other
            }
            (Self::Unit { word: words, unit: size }, Self::Unit { word: other_words, unit: other })
            | (Self::Offset { words, size }, Self::Offset { words: other_words, size: other }) => {
                words == other_words && !(size.measures == other.measures && close(size.size, other.size))
            }
            _ => false,
        }
    }
}
