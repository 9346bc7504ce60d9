//! The guesses that a measure likes best: of them all if there is time, or else of those that hill climbing finds.

use std::{mem::take, ops::ControlFlow};

use fastrand::Rng;
use itertools::Itertools;

use super::{
    Code, Rules,
    guesses::Guesses,
    measure::Measure,
    table::{Table, won},
};

/// How many changes a climb tries, for each digit.
const STEPS: usize = 24;

/// More climbing than this seldom finds anything new.
const MOST_STEPS: usize = 100_000;

/// How many candidates are scored as places to climb from.
const STARTS: usize = 64;

/// The work of scoring one guess. A unit takes about a nanosecond.
pub(super) fn work_per_guess(rules: &Rules, candidates: usize) -> usize {
    24 + 3 * rules.digits() + candidates * (14 + rules.digits()) / 16 + candidates.min(won(rules).into())
}

/// In order of preference: the lowest score, then a guess that can be right, then the lowest code.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Scored {
    pub score: u64,
    pub is_wrong: bool,
    pub guess: Code,
}

pub(super) struct Shortlist<'a> {
    rules: &'a Rules,
    candidates: &'a [Code],
    pub table: Table,
    measure: Measure,
    /// By the size of a class.
    weights: Vec<u64>,
    /// By class. All zero between guesses.
    sizes: [u16; 256],
    /// The score of a wrong guess that tells every candidate apart.
    perfect: u64,
    kept: Vec<Scored>,
    /// Higher scores are not kept.
    pub cutoff: u64,
    /// The lowest score so far, kept or not.
    pub lowest: u64,
    pub work: usize,
}

impl<'a> Shortlist<'a> {
    /// There are from 2 to 65,535 candidates, in order.
    pub fn new(rules: &'a Rules, candidates: &'a [Code], measure: Measure) -> Self {
        let weights = (0..=candidates.len()).map(|size| measure.weight(rules, size)).collect_vec();
        Self {
            rules,
            candidates,
            table: Table::new(rules, candidates),
            measure,
            perfect: candidates.iter().fold(0, |score, _| measure.join(score, weights[1])),
            weights,
            sizes: [0; 256],
            kept: Vec::new(),
            cutoff: u64::MAX,
            lowest: u64::MAX,
            work: 500 + candidates.len() * (20 + 8 * rules.digits()),
        }
    }

    /// Scores about `tries` guesses, or all of them if there are no more. Only the best `length` are sure to be kept.
    pub fn fill(&mut self, guesses: &Guesses, tries: usize, length: usize) {
        if guesses.count() <= tries {
            let _ = self.try_all(guesses, length);
        } else if self.try_candidates(self.candidates.len().div_ceil(STARTS)).is_continue() {
            let _ = self.climb(guesses, tries.min(MOST_STEPS));
        }
    }

    /// Breaks at a guess that tells them all apart, since none is better.
    pub fn try_candidates(&mut self, stride: usize) -> ControlFlow<()> {
        self.candidates.iter().step_by(stride).try_for_each(|guess| self.offer(guess).map_continue(drop))
    }

    /// The best first.
    pub fn best(&mut self, length: usize) -> &[Scored] {
        self.kept.sort_unstable();
        // Among many candidates, guesses that score the same are nearly always mirror images.
        let drops_ties = length != usize::MAX && self.candidates.len() > 24;
        self.kept.dedup_by(|next, kept| next == kept || drops_ties && next.score == kept.score);
        self.kept.truncate(length);
        &self.kept
    }

    fn try_all(&mut self, guesses: &Guesses, length: usize) -> ControlFlow<()> {
        if self.candidates.len() <= won(self.rules).into() {
            self.try_candidates(1)?;
        }
        guesses.visit(&mut |guess| {
            if self.kept.len() / 4 > length
                && let Some(last) = self.best(length).get(length - 1)
            {
                self.cutoff = last.score;
            }
            self.offer(guess).map_continue(drop)
        })
    }

    /// From each of the best candidates in turn, taking any step that is no worse.
    fn climb(&mut self, guesses: &Guesses, tries: usize) -> ControlFlow<()> {
        let (mut rng, steps) = (Rng::with_seed(0), STEPS * self.rules.digits());
        let starts = self.best(usize::MAX).to_vec();
        for &Scored { mut score, mut guess, .. } in starts.iter().cycle().take(tries.div_ceil(steps)) {
            for _ in 0..steps {
                let next = guesses.near(guess, &mut rng);
                if next != guess {
                    self.cutoff = score;
                    let next_score = self.offer(&next)?;
                    if next_score <= score {
                        (guess, score) = (next, next_score);
                    }
                }
            }
        }
        ControlFlow::Continue(())
    }

    fn offer(&mut self, guess: &Code) -> ControlFlow<(), u64> {
        let (won, classes) = (usize::from(won(self.rules)), self.table.classes(guess));
        for &class in classes {
            self.sizes[usize::from(class)] += 1;
        }
        let is_wrong = take(&mut self.sizes[won]) == 0;
        let add = |score, size: &mut u16| self.measure.join(score, self.weights[usize::from(take(size))]);
        let score = match classes.len() < won {
            true => classes.iter().fold(0, |score, &class| add(score, &mut self.sizes[usize::from(class)])),
            false => self.sizes[..won].iter_mut().fold(0, add),
        };
        self.work += work_per_guess(self.rules, classes.len());
        self.lowest = self.lowest.min(score);
        let is_useless = is_wrong && score == self.weights[classes.len()] && classes.iter().all_equal();
        if score <= self.cutoff && !is_useless {
            self.work += 60;
            self.kept.push(Scored { score, is_wrong, guess: *guess });
        }
        let whole = if is_wrong { score } else { self.measure.join(score, self.weights[1]) };
        if whole == self.perfect { ControlFlow::Break(()) } else { ControlFlow::Continue(score) }
    }
}
