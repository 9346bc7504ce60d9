//! The next guess after any history, and whole games.

use std::{collections::BTreeMap, hash::BuildHasher};

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxBuildHasher;

use super::{Colours, Lists, ROWS, Row, Strategy, Word, strategy::Choice};
use crate::puzzles::{Budget, Cancelled, Conflict};

/// Proven the best on the original lists, in both modes, by Alex Selby.
const SALET: Word = Word(*b"salet");

/// A way to play.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Player {
    /// The words that it knows.
    pub lists: Lists,
    /// How it chooses.
    pub strategy: Strategy,
    /// Every guess keeps the greens in place, and uses the yellows.
    pub is_hard: bool,
    /// The first guess, in place of its own choice.
    pub opener: Option<Word>,
    /// For the random strategy.
    pub seed: u64,
}

/// What to guess next.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Advice {
    /// The word to play.
    pub guess: Word,
    /// The words that can still be the answer, in alphabetical order.
    pub remaining: Vec<Word>,
    /// No listed answer fits, so those are from the list of guesses.
    pub is_beyond_answers: bool,
    /// A full search has shown that no guess is better.
    pub is_proven: bool,
}

impl Player {
    /// Plays optimally, in normal mode.
    pub fn new(lists: Lists) -> Self {
        Self { lists, strategy: Strategy::default(), is_hard: false, opener: None, seed: 0 }
    }

    /// The history may have any guesses, and more rows than six.
    pub fn advise(&self, history: &[Row]) -> Result<Advice, Conflict> {
        Budget::in_full(|budget| self.advise_within(history, budget))
    }

    pub(crate) fn advise_within(
        &self,
        history: &[Row],
        budget: &Budget,
    ) -> Result<Result<Advice, Conflict>, Cancelled> {
        budget.unless_spent(self.advice(history, budget))
    }

    fn advice(&self, history: &[Row], budget: &Budget) -> Result<Advice, Conflict> {
        let (remaining, is_beyond_answers) = match fitting(self.lists.answers(), history).collect_vec() {
            answers if answers.is_empty() => (self.other_answers(history)?, true),
            answers => (answers, false),
        };
        let (guess, is_proven) = self.choose(history, &remaining, is_beyond_answers, budget);
        Ok(Advice { guess, remaining, is_beyond_answers, is_proven })
    }

    /// The rows up to the win, however many that takes. They stop short if the secret is in neither list.
    pub fn play(&self, secret: Word) -> Vec<Row> {
        let mut rows: Vec<Row> = Vec::new();
        while rows.last().is_none_or(|row| row.colours != Colours::WON)
            && let Ok(advice) = self.advise(&rows)
        {
            rows.push(Row::of(advice.guess, secret));
        }
        rows
    }

    /// Plays against each secret, and counts the games of each length. Those that it cannot finish have length 0.
    pub fn survey(&self, secrets: &[Word]) -> BTreeMap<usize, usize> {
        self.lengths(&[], secrets).into_iter().counts().into_iter().collect()
    }

    /// Games that have gone alike so far share each search.
    fn lengths(&self, history: &[Row], secrets: &[Word]) -> Vec<usize> {
        let Ok(Advice { guess, .. }) = self.advise(history) else { return vec![0; secrets.len()] };
        let classes = secrets.iter().copied().into_group_map_by(|&secret| Row::of(guess, secret));
        let lengths = classes.into_par_iter().flat_map_iter(|(row, secrets)| match row.colours {
            Colours::WON => vec![history.len() + 1; secrets.len()],
            _ => self.lengths(&[history, &[row]].concat(), &secrets),
        });
        lengths.collect()
    }

    fn other_answers(&self, history: &[Row]) -> Result<Vec<Word>, Conflict> {
        match fitting(self.lists.guesses(), history).collect_vec() {
            words if words.is_empty() => Err(Conflict::among(history, "word", "row", |rows| {
                fitting(self.lists.guesses(), rows).next().is_some()
            })),
            words => Ok(words),
        }
    }

    fn choose(&self, history: &[Row], remaining: &[Word], is_beyond_answers: bool, budget: &Budget) -> (Word, bool) {
        let is_usual = || self.strategy == Strategy::Optimal && self.lists == *Lists::original();
        if let Some(opener) = history.is_empty().then(|| self.opener.or_else(|| is_usual().then_some(SALET))).flatten()
        {
            return (opener, false);
        }
        // A third of the guesses are plurals, which games hardly ever take for an answer.
        let singulars = remaining.iter().copied().filter(|Word(word)| word[4] != b's' || word[3] == b's').collect_vec();
        let answers = if is_beyond_answers && !singulars.is_empty() { &singulars } else { remaining };
        // Past the sixth row, the game is one with rows to spare.
        let guesses_left = if history.len() < ROWS { ROWS - history.len() } else { ROWS } as u8;
        let is_allowed = |&word: &Word| !self.is_hard || history.iter().all(|row| row.allows(word));
        let guesses = &self.lists.guesses().iter().copied().filter(is_allowed).collect_vec();
        let choice = Choice { answers, guesses, guesses_left, is_hard: self.is_hard, budget };
        let (guess, is_proven) = match self.strategy {
            Strategy::Random => {
                let mut rng = fastrand::Rng::with_seed(FxBuildHasher.hash_one((self.seed, history)));
                (answers[rng.usize(..answers.len())], false)
            }
            _ if answers.len() <= 2 || guesses_left == 1 => (answers[0], true),
            Strategy::Optimal => choice.optimal(),
            Strategy::Entropy => (choice.most_informative(), false),
            Strategy::Minimax => (choice.safest(), false),
        };
        (guess, is_proven && answers.len() == remaining.len())
    }
}

fn fitting(words: &[Word], history: &[Row]) -> impl Iterator<Item = Word> {
    words.iter().copied().filter(|&word| history.iter().all(|row| row.fits(word)))
}
