//! The ways to choose a guess.

use fastrand::Rng;
use itertools::Itertools;

use super::{
    Code, Rules,
    guesses::Guesses,
    measure::{Measure, after},
    search::{Effort, Search},
    shortlist::{Scored, Shortlist, work_per_guess},
    table::{Table, won},
};
use crate::puzzles::Budget;

/// The most work that a search takes: about a third of a second.
const EFFORT: usize = 250_000_000;

/// A position gets all of that if it comes up in one game of this many, and a rarer one gets its share.
const COMMON: usize = 6;

/// The same, while a game may be lost.
const COMMON_AT_RISK: usize = 400;

/// With more candidates than this, planning ahead takes too long.
const MOST_TO_PLAN: usize = 3000;

/// With too many candidates to score every guess, the finalists are chosen on a sample of this many.
const SAMPLE: usize = 3000;

const FINALISTS: usize = 24;

/// How a guess is chosen. Where there is no time to score every guess, each takes the best that it finds.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, strum::Display, strum::EnumString, strum::EnumIter, strum::IntoStaticStr,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[non_exhaustive]
pub enum Strategy {
    /// The least chance of running out of guesses, and then the fewest on average.
    #[default]
    Best,
    /// The fewest secrets left in the worst case.
    Knuth,
    /// The most information.
    Entropy,
}

/// What there is to choose from.
pub(super) struct Choice<'a> {
    pub rules: &'a Rules,
    /// In order. There is at least one.
    pub candidates: &'a [Code],
    pub left: u8,
    /// A bit for each symbol of the guesses so far.
    pub played: u64,
    /// Once it is spent, any guess may come out.
    pub budget: &'a Budget,
}

impl Choice<'_> {
    /// With whether no other guess can be better.
    pub fn by(&self, strategy: Strategy) -> (Code, bool) {
        let choice = match strategy {
            _ if self.candidates.len() <= 2 => (self.candidates[0], true),
            Strategy::Best => self.best(),
            Strategy::Knuth => (self.greedy(Measure::Largest, EFFORT / 2), false),
            Strategy::Entropy => (self.greedy(Measure::Entropy, EFFORT / 2), false),
        };
        if self.rules.is_strict && !self.rules.allows(choice.0) {
            (self.among_secrets(strategy), false)
        } else {
            choice
        }
    }

    /// The best of as many candidates and other secrets as there is time to score.
    fn among_secrets(&self, strategy: Strategy) -> Code {
        let (count, mut rng) = ((EFFORT / 8 / self.candidates.len()).min(2 * SAMPLE), Rng::with_seed(0));
        let guesses =
            [self.candidates, &self.rules.codes()].map(|codes| rng.choose_multiple(codes.iter().copied(), count));
        let finalists = guesses.concat().into_iter().map(|guess| Scored { score: 0, is_wrong: true, guess });
        self.winner(
            &finalists.collect_vec(),
            if strategy == Strategy::Knuth { Measure::Largest } else { Measure::Entropy },
        )
    }

    fn best(&self) -> (Code, bool) {
        if let Some(opener) = self.opener() {
            return (opener, false);
        }
        let share = |games| (EFFORT / self.rules.count()).saturating_mul(games * self.candidates.len()).min(EFFORT);
        let effort = Effort { safe: share(COMMON), at_risk: share(COMMON_AT_RISK) };
        let search = (self.candidates.len() <= MOST_TO_PLAN)
            .then(|| Search::new(self.rules, self.candidates, effort, self.budget));
        match search.and_then(|search| search.best(self.left, self.played)) {
            Some((plan, is_proven)) => (plan.guess, is_proven),
            None if self.budget.is_spent() => (self.candidates[0], false),
            None => (self.greedy(Measure::Estimate(after(self.left)), effort.safe.min(EFFORT / 3)), false),
        }
    }

    /// Looking one guess ahead prefers 01234, but over all the secrets 00123 is quicker and loses half as many.
    fn opener(&self) -> Option<Code> {
        let shape = (self.rules.digits(), self.rules.symbols(), self.rules.repeats());
        Code::new(&[0, 0, 1, 2, 3]).filter(|_| self.played == 0 && shape == (5, 10, true))
    }

    /// Looks one guess ahead.
    fn greedy(&self, measure: Measure, effort: usize) -> Code {
        let Self { rules, candidates, .. } = *self;
        let (guesses, mut rng) = (Guesses::new(rules, candidates, self.played), Rng::with_seed(0));
        let is_quick = guesses.count().saturating_mul(work_per_guess(rules, candidates.len())) <= effort;
        let size = if is_quick { u16::MAX.into() } else { SAMPLE };
        // One from each stretch, at random: a fixed stride would fall in step with the last digits.
        let stretches = candidates.chunks(candidates.len().div_ceil(size));
        let sample = stretches.map(|codes| codes[rng.u32(..codes.len() as u32) as usize]).collect_vec();
        let mut list = Shortlist::new(rules, &sample, measure);
        let length = if sample.len() < candidates.len() { FINALISTS } else { 1 };
        list.fill(&guesses, effort / work_per_guess(rules, sample.len()), length);
        match list.best(length) {
            [only] => only.guess,
            finalists => self.winner(finalists, measure),
        }
    }

    /// Scores them again, on every candidate.
    fn winner(&self, finalists: &[Scored], measure: Measure) -> Code {
        let mut sizes = vec![[0; 256]; finalists.len()];
        for codes in self.candidates.chunks(256) {
            let mut table = Table::new(self.rules, codes);
            for (finalist, sizes) in finalists.iter().zip(&mut sizes) {
                table.classes(&finalist.guess).iter().for_each(|&class| sizes[usize::from(class)] += 1);
            }
        }
        let won = usize::from(won(self.rules));
        let scored = finalists.iter().zip(sizes).map(|(finalist, sizes)| {
            let score =
                sizes[..won].iter().fold(0, |score, &size| measure.join(score, measure.weight(self.rules, size)));
            Scored { score, is_wrong: sizes[won] == 0, guess: finalist.guess }
        });
        scored.min().unwrap_or(finalists[0]).guess
    }
}
