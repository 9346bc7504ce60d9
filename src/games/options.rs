//! What the user asked for.

use std::{fmt::Display, path::PathBuf, str::FromStr, sync::Arc};

use super::Unfit;
use crate::{files::PuzzleFile, human};

/// Each game checks the parts that apply to it.
#[derive(Debug, Clone, Default)]
pub struct Options {
    pub size: Option<String>,
    pub difficulty: Option<String>,
    pub level: Option<usize>,
    pub is_hard: bool,
    pub strategy: Option<String>,
    /// Only the variants that one of these names, unless a flag names one.
    pub variants: Vec<String>,
    pub corpus: Option<Arc<PuzzleFile>>,
    /// A word list, and whose rules score its words.
    pub words: Option<PathBuf>,
    pub scoring: Option<String>,
    /// A guessing game's word lists, and its first guess.
    pub answers: Option<PathBuf>,
    pub guesses: Option<PathBuf>,
    pub opener: Option<String>,
    /// The rules of a Mastermind.
    pub digits: Option<usize>,
    pub symbols: Option<usize>,
    pub has_no_repeats: bool,
    pub budget: Option<usize>,
    /// Guesses at a pattern.
    pub wrong: Vec<String>,
    pub close: Vec<String>,
    pub is_hangman: bool,
    /// Where to draw the puzzle.
    pub svg: Option<PathBuf>,
    pub seed: u64,
}

impl Options {
    /// The flags that were given, of those that only some games have.
    pub fn flags(&self) -> impl Iterator<Item = &'static str> + use<> {
        let flags = [
            ("size", self.size.is_some()),
            ("difficulty", self.difficulty.is_some()),
            ("level", self.level.is_some()),
            ("hard", self.is_hard),
            ("strategy", self.strategy.is_some()),
            ("corpus", self.corpus.is_some()),
            ("words", self.words.is_some()),
            ("scoring", self.scoring.is_some()),
            ("answers", self.answers.is_some()),
            ("guesses", self.guesses.is_some()),
            ("opener", self.opener.is_some()),
            ("digits", self.digits.is_some()),
            ("symbols", self.symbols.is_some()),
            ("no-repeats", self.has_no_repeats),
            ("budget", self.budget.is_some()),
            ("wrong", !self.wrong.is_empty()),
            ("close", !self.close.is_empty()),
            ("hangman", self.is_hangman),
            ("svg", self.svg.is_some()),
        ];
        flags.into_iter().filter_map(|(flag, is_given)| is_given.then_some(flag))
    }

    pub(super) fn strategy<T>(&self, game: &str) -> Result<T, Unfit>
    where
        T: Default + FromStr + strum::IntoEnumIterator + Display,
    {
        let parse =
            |name| human::choice(name).map_err(|names| Unfit(format!("{game} has no strategy {name:?}; {names}")));
        self.strategy.as_deref().map_or(Ok(T::default()), parse)
    }
}
