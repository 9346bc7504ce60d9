//! The files in `heuristics/`, compiled: the form of clues, and what their words mean.

mod define;
pub(crate) mod file;
mod grammar;
mod outline;
mod pattern;
mod phrases;
mod sieve;
mod spellings;
#[cfg(test)]
mod tests;
mod vocabulary;
mod word_map;
mod words;

use std::sync::{Arc, LazyLock};

pub(crate) use file::VocabularyFile;
pub(crate) use grammar::{Form, FormKind, Grammar, Subject};
pub(crate) use outline::Outline;
use outline::Outliner;
pub(crate) use vocabulary::{Comparative, Direction, Polarity, SHORTEST_STEM, Unit, Vocabulary};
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
}

#[derive(Debug)]
pub(crate) struct Heuristics {
    pub(super) grammar: Arc<Grammar>,
    pub(super) vocabulary: Vocabulary,
    outliner: Outliner,
    lexicon: VocabularyFile,
}

impl Heuristics {
    pub const GRAMMAR: &str = include_str!("../../../../heuristics/grammar.toml");
    pub const LEARNED: &str = include_str!("../../../../heuristics/learned.toml");
    pub const LEXICON: &str = include_str!("../../../../heuristics/lexicon.toml");

    pub fn new(
        grammar: Arc<Grammar>,
        learned: &VocabularyFile,
        lexicon: VocabularyFile,
    ) -> Result<Self, HeuristicsError> {
        let vocabulary = Vocabulary::new(learned, &lexicon, &grammar.negations)?;
        Ok(Self { outliner: Outliner::new(&grammar, &vocabulary)?, vocabulary, grammar, lexicon })
    }

    pub fn shipped() -> &'static Self {
        static SHIPPED: LazyLock<Heuristics> = LazyLock::new(|| {
            let compile = || {
                let (learned, lexicon) =
                    (VocabularyFile::parse(Heuristics::LEARNED)?, VocabularyFile::parse(Heuristics::LEXICON)?);
                Heuristics::new(Grammar::parse(Heuristics::GRAMMAR)?.into(), &learned, lexicon)
            };
            compile().expect("the shipped heuristics are valid")
        });
        &SHIPPED
    }

    /// The same grammar and lexicon, with another learned file.
    pub fn with_learned(&self, learned: &VocabularyFile) -> Result<Self, HeuristicsError> {
        Self::new(Arc::clone(&self.grammar), learned, self.lexicon.clone())
    }

    /// The same grammar, with a learned file and no lexicon.
    pub fn with_only(&self, learned: &VocabularyFile) -> Result<Self, HeuristicsError> {
        Self::new(Arc::clone(&self.grammar), learned, VocabularyFile::default())
    }
}
