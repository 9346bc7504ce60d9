//! The ways to choose a guess.

use itertools::Itertools;

use super::{
    search::{Search, Spent},
    table::{Answer, Table},
    word::{Row, Word},
};
use crate::puzzles::Budget;

/// With more answers than this, trying every guess would take minutes.
const MOST_TO_PROVE: usize = 400;

/// And with more than this, even the narrower searches are slow, and seldom find a plan that is sure to win.
const MOST_TO_SEARCH: usize = 3500;

/// How many guesses the narrower searches try in each position.
const WIDTHS: [usize; 3] = [12, 3, 1];

/// How many codes a search may look at before it gives way to a narrower one: a few seconds' work.
const EFFORT: u64 = 8_000_000_000;

/// How many times as much it is worth to find any plan that is sure to win.
const OVERTIME: u64 = 3;

/// How a guess is chosen.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, strum::Display, strum::EnumString, strum::EnumIter, strum::IntoStaticStr,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[non_exhaustive]
pub enum Strategy {
    /// The fewest guesses on average, while sure to win within six.
    #[default]
    Optimal,
    /// The most information.
    Entropy,
    /// The fewest answers left in the worst case.
    Minimax,
    /// Any word that is still possible.
    Random,
}

/// What there is to choose from.
pub(super) struct Choice<'a> {
    /// In alphabetical order. There is at least one.
    pub answers: &'a [Word],
    pub guesses: &'a [Word],
    pub guesses_left: u8,
    pub is_hard: bool,
    /// Once it is spent, any guess may come out.
    pub budget: &'a Budget,
}

impl Choice<'_> {
    /// With whether no other guess can be better.
    pub fn optimal(&self) -> (Word, bool) {
        self.optimal_with(EFFORT)
    }

    pub fn optimal_with(&self, effort: u64) -> (Word, bool) {
        if self.answers.len() > MOST_TO_SEARCH {
            return (self.most_informative(), false);
        }
        let search = |width| Search::new(self.answers, self.guesses, self.is_hard, width).within(self.budget);
        let mut full = (self.answers.len() <= MOST_TO_PROVE).then(|| search(usize::MAX));
        let mut prove = |effort| full.as_mut().map_or(Err(Spent), |full| full.best(self.guesses_left, effort));
        let guess = match prove(effort) {
            Ok(plan) => plan.map(|plan| (plan.guess, true)),
            Err(Spent) if self.budget.is_spent() => None,
            Err(Spent) => {
                let narrow = WIDTHS.into_iter().find_map(|width| search(width).best(self.guesses_left, effort).ok());
                // A narrow search can miss the only guesses that are sure to win, so the full one goes on.
                (narrow.flatten().map(|plan| (plan.guess, false)))
                    .or_else(|| Some((prove(OVERTIME * effort).ok()??.guess, true)))
            }
        };
        guess.unwrap_or_else(|| (self.most_wins().1, false))
    }

    pub fn most_informative(&self) -> Word {
        let spread =
            (0..=self.answers.len()).map(|size| (size as f64 * (size.max(1) as f64).log2() * 1e6) as u64).collect_vec();
        self.ranked(|sizes| sizes.iter().map(|&size| spread[usize::from(size)]).sum())[0]
    }

    pub fn safest(&self) -> Word {
        self.ranked(|sizes| sizes.iter().copied().max().unwrap_or(0).into())[0]
    }

    /// For when some answers will be missed: how many can still be won, and with which guess.
    fn most_wins(&self) -> (usize, Word) {
        if self.guesses_left == 1 || self.answers.len() <= 2 || self.budget.is_spent() {
            return (self.answers.len().min(self.guesses_left.into()), self.answers[0]);
        }
        let wins_after = |guess: Word| {
            let others = self.answers.iter().copied().filter(|&answer| answer != guess);
            let classes = others.into_group_map_by(|&answer| Row::of(guess, answer));
            let wins = classes.iter().map(|(row, answers)| {
                let guesses = self.guesses.iter().copied().filter(|&word| !self.is_hard || row.allows(word));
                let guesses = if self.guesses_left > 2 && answers.len() > 2 { guesses.collect() } else { Vec::new() };
                Choice { answers, guesses: &guesses, guesses_left: self.guesses_left - 1, ..*self }.most_wins().0
            });
            wins.sum::<usize>() + usize::from(self.answers.contains(&guess))
        };
        let by_classes = self.ranked(|sizes| sizes.iter().filter(|&&size| size == 0).count() as u64);
        // With two guesses left, each class is one win, so the first is the best.
        let tried = by_classes.into_iter().take(if self.guesses_left == 2 { 1 } else { WIDTHS[1] }).rev();
        tried.map(|guess| (wins_after(guess), guess)).max_by_key(|&(wins, _)| wins).unwrap_or((1, self.answers[0]))
    }

    /// The guesses by a score of their classes' sizes, lowest first. A possible answer wins a tie.
    fn ranked(&self, score: impl Fn(&[u16]) -> u64) -> Vec<Word> {
        let scored = self.guesses.chunks(256).flat_map(|guesses| {
            let (table, mut sizes) = (Table::new(guesses.to_vec(), self.answers), vec![[0; 256]; guesses.len()]);
            for answer in 0..self.answers.len() as Answer {
                table.codes(answer).iter().zip(&mut sizes).for_each(|(&code, sizes)| sizes[usize::from(code)] += 1);
            }
            guesses
                .iter()
                .zip(sizes)
                .map(|(&guess, sizes)| (score(&sizes), self.answers.binary_search(&guess).is_err(), guess))
        });
        scored.sorted_unstable().map(|(.., guess)| guess).collect()
    }
}
