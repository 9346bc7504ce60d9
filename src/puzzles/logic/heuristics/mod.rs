//! The files in `heuristics/`, compiled: the form of clues, and what their words mean.

mod grammar;
mod pattern;
mod vocabulary;

use std::sync::LazyLock;

pub(crate) use grammar::{Form, FormKind, Grammar, Subject, Word};
pub(crate) use vocabulary::{Comparative, Direction, Polarity, Unit, Vocabulary};

#[derive(Debug, thiserror::Error)]
pub(crate) enum HeuristicsError {
    #[error(transparent)]
    Toml(#[from] toml::de::Error),
    #[error(transparent)]
    Regex(#[from] regex::Error),
}

#[derive(Debug)]
pub(crate) struct Heuristics {
    pub(super) grammar: Grammar,
    pub(super) vocabulary: Vocabulary,
}

impl Heuristics {
    pub const GRAMMAR: &str = include_str!("../../../../heuristics/grammar.toml");
    pub const VOCABULARY: &str = include_str!("../../../../heuristics/vocabulary.toml");

    pub fn new(grammar: &str, vocabulary: &str) -> Result<Self, HeuristicsError> {
        Ok(Self {
            grammar: pattern::from_toml(grammar)?,
            vocabulary: Vocabulary::new(pattern::from_toml(vocabulary)?)?,
        })
    }

    pub fn shipped() -> &'static Self {
        static SHIPPED: LazyLock<Heuristics> = LazyLock::new(|| {
            Heuristics::new(Heuristics::GRAMMAR, Heuristics::VOCABULARY).expect("the shipped heuristics are valid")
        });
        &SHIPPED
    }
}
