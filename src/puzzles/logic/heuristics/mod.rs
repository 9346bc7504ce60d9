//! The files in `heuristics/`, compiled: the form of clues, and what their words mean.

mod define;
pub(crate) mod file;
pub(super) mod forms;
mod grammar;
pub(super) mod meaning;
mod names;
pub(super) mod outline;
mod pattern;
mod phrases;
mod sieve;
mod spellings;
pub(super) mod split;
pub(super) mod template;
#[cfg(test)]
mod tests;
mod vocabulary;
mod word_map;
mod words;

use std::sync::{Arc, LazyLock};

pub(crate) use file::VocabularyFile;
use forms::LearnedForms;
pub(crate) use grammar::{Form, FormKind, Grammar, Subject};
use itertools::Itertools;
pub(crate) use names::SHORTEST_STEM;
pub(crate) use outline::Outline;
use outline::Outliner;
pub(crate) use vocabulary::{Comparative, Direction, Polarity, Unit, Vocabulary};
pub(crate) use words::Word;

#[derive(Debug, thiserror::Error)]
pub(crate) enum HeuristicsError {
    #[error(transparent)]
    Toml(#[from] toml::de::Error),
    #[error(transparent)]
    Regex(#[from] regex::Error),
    #[error(transparent)]
    Sieve(#[from] aho_corasick::BuildError),
    #[error("it has format {0}, from a newer puzzlehand than this one")]
    Newer(i64),
    #[error("the form '{0}' must list each `@` once under `mentions`, and have as many as its kind takes")]
    Mentions(String),
}

#[derive(Debug)]
pub(crate) struct Heuristics {
    pub(super) grammar: Arc<Grammar>,
    pub(super) vocabulary: Vocabulary,
    /// One for each learned file, in the order in which they are tried.
    pub(super) forms: Vec<LearnedForms>,
    outliner: Outliner,
}

impl Heuristics {
    pub const GRAMMAR: &str = include_str!("../../../../heuristics/grammar.toml");
    pub const LEARNED: &str = include_str!("../../../../heuristics/learned.toml");
    pub const LEXICON: &str = include_str!("../../../../heuristics/lexicon.toml");

    /// Of the `learned` files, the earlier counts for more. If the first stands alone, nothing else is used.
    pub fn new(
        grammar: Arc<Grammar>,
        learned: &[&VocabularyFile],
        lexicon: &VocabularyFile,
    ) -> Result<Self, HeuristicsError> {
        let none = VocabularyFile::default();
        let (grammar, learned, lexicon) = match learned {
            [first, ..] if first.stands_alone => (Grammar::blank().into(), &learned[..1], &none),
            _ => (grammar, learned, lexicon),
        };
        let vocabulary = Vocabulary::new(learned, lexicon, &grammar.negations)?;
        let forms = learned.iter().map(|file| LearnedForms::new(file)).try_collect()?;
        Ok(Self { outliner: Outliner::new(&grammar, &vocabulary)?, forms, vocabulary, grammar })
    }

    pub fn shipped() -> &'static Self {
        static SHIPPED: LazyLock<Heuristics> = LazyLock::new(|| {
            let compile = || {
                let lexicon = VocabularyFile::parse(Heuristics::LEXICON)?;
                Heuristics::new(Grammar::parse(Heuristics::GRAMMAR)?.into(), &[VocabularyFile::shipped()], &lexicon)
            };
            compile().expect("the shipped heuristics are valid")
        });
        &SHIPPED
    }

    /// The same grammar, with one learned file and no lexicon.
    pub fn with_only(&self, learned: &VocabularyFile) -> Result<Self, HeuristicsError> {
        Self::new(Arc::clone(&self.grammar), &[learned], &VocabularyFile::default())
    }
}
