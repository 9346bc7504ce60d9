//! The next guess after any history, and whole games.

use std::collections::BTreeMap;

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{
    Code, Feedback, Rules, Strategy, Turn,
    measure::UNLIMITED,
    strategy::Choice,
    table::{Table, class_of},
};
use crate::puzzles::{Budget, Cancelled, Conflict};

/// How many candidates advice lists.
const LISTED: usize = 20;

/// A way to play a game.
#[derive(Debug, Clone)]
pub struct Player {
    rules: Rules,
    strategy: Strategy,
}

/// What to guess next.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Advice {
    /// The code to play.
    pub guess: Code,
    /// How many codes can still be the secret.
    pub remaining: usize,
    /// The first 20 of them.
    pub candidates: Vec<Code>,
    /// It has been shown that no guess is better.
    pub is_proven: bool,
}

impl Player {
    /// Does no work until it is asked.
    pub fn new(rules: Rules, strategy: Strategy) -> Self {
        Self { rules, strategy }
    }

    /// The history may have any guesses, and more than the budget. Nothing fits a turn that [`Rules::check`] refuses.
    pub fn advise(&self, history: &[Turn]) -> Result<Advice, Conflict> {
        Budget::in_full(|budget| self.advise_within(history, budget))
    }

    pub(crate) fn advise_within(
        &self,
        history: &[Turn],
        budget: &Budget,
    ) -> Result<Result<Advice, Conflict>, Cancelled> {
        budget.unless_spent(self.advice(history, budget))
    }

    fn advice(&self, history: &[Turn], budget: &Budget) -> Result<Advice, Conflict> {
        let candidates = self.fitting(history, budget)?;
        let (guess, is_proven) = self.choose(history, &candidates, budget);
        let listed = candidates.iter().take(LISTED).map(|&code| self.rules.alphabet.write(code)).collect();
        Ok(Advice {
            guess: self.rules.alphabet.write(guess),
            remaining: candidates.len(),
            candidates: listed,
            is_proven,
        })
    }

    /// The turns up to the win, however many that takes. There are none if the rules do not allow the secret.
    pub fn play(&self, secret: Code) -> Vec<Turn> {
        let (mut turns, mut candidates) = (Vec::new(), self.rules.codes());
        while self.rules.allows(secret) && !turns.last().is_some_and(Turn::is_won) {
            let turn = Turn::of(self.choose(&turns, &candidates, &Budget::full()).0, secret);
            candidates.retain(|&code| Turn::of(turn.guess, code) == turn);
            turns.push(turn);
        }
        turns
    }

    /// Plays against each secret, and counts the games of each length. Those that the rules do not allow have length 0.
    pub fn survey(&self, secrets: &[Code]) -> BTreeMap<usize, usize> {
        let (allowed, others): (Vec<_>, Vec<_>) = secrets.iter().partition(|&&secret| self.rules.allows(secret));
        let lengths = self.lengths(&[], self.rules.codes(), allowed);
        lengths.into_iter().chain(others.iter().map(|_| 0)).counts().into_iter().collect()
    }

    /// Games that have gone alike so far share each search.
    fn lengths(&self, history: &[Turn], candidates: Vec<Code>, secrets: Vec<Code>) -> Vec<usize> {
        let (guess, _) = self.choose(history, &candidates, &Budget::full());
        let classes = |codes: Vec<Code>| codes.into_iter().into_group_map_by(|&code| Feedback::of(guess, code));
        let mut candidates = classes(candidates);
        let games = classes(secrets).into_iter().map(|(feedback, secrets)| {
            (Turn { guess, feedback }, candidates.remove(&feedback).unwrap_or_default(), secrets)
        });
        let lengths =
            games.collect_vec().into_par_iter().flat_map_iter(|(turn, candidates, secrets)| match turn.is_won() {
                true => vec![history.len() + 1; secrets.len()],
                false => self.lengths(&[history, &[turn]].concat(), candidates, secrets),
            });
        lengths.collect()
    }

    fn choose(&self, history: &[Turn], candidates: &[Code], budget: &Budget) -> (Code, bool) {
        let left = self.rules.budget().and_then(|allowed| u8::try_from(allowed.checked_sub(history.len())?).ok());
        let left = left.filter(|&left| left > 0).unwrap_or(UNLIMITED);
        let played = history.iter().fold(0, |set, turn| set | self.rules.alphabet.read(turn.guess).symbol_set());
        Choice { rules: &self.rules, candidates, left, played, budget }.by(self.strategy)
    }

    fn fitting(&self, history: &[Turn], budget: &Budget) -> Result<Vec<Code>, Conflict> {
        let mut codes = self.rules.codes();
        // A bit for each code that fits each turn, since naming a conflict tries many sets of turns.
        let words = codes.len().div_ceil(64);
        let mut fits: FxHashMap<Turn, Vec<u64>> = history.iter().map(|&turn| (turn, vec![0; words])).collect();
        let sound = fits.iter_mut().filter(|(turn, _)| self.is_sound(turn));
        let mut sound = sound.map(|(turn, bits)| (turn, self.rules.alphabet.read(turn.guess), bits)).collect_vec();
        for (word, codes) in codes.chunks(64).enumerate().take_while(|_| !budget.is_spent()) {
            let mut table = Table::new(&self.rules, codes);
            for (turn, guess, bits) in &mut sound {
                let (wanted, classes) = (class_of(&self.rules, turn.feedback), table.classes(guess));
                bits[word] = classes.iter().rfold(0, |bits, &class| bits << 1 | u64::from(class == wanted));
            }
        }
        let fitting = |turns: &[Turn]| {
            let mut all = vec![u64::MAX; words];
            turns.iter().unique().for_each(|turn| all.iter_mut().zip(&fits[turn]).for_each(|(all, bits)| *all &= bits));
            all
        };
        let (all, mut indices) = (fitting(history), 0..);
        codes.retain(|_| indices.next().is_some_and(|index| all[index / 64] >> (index % 64) & 1 == 1));
        match codes.is_empty() {
            true => Err(Conflict::among(history, "code", "turn", |turns| fitting(turns).iter().any(|&bits| bits != 0))),
            false => Ok(codes),
        }
    }

    /// With two symbols, reds come in pairs, and an odd count could pass for another class.
    fn is_sound(&self, turn: &Turn) -> bool {
        self.rules.check(turn).is_ok() && (self.rules.symbols() > 2 || turn.feedback.misplaced.is_multiple_of(2))
    }
}
