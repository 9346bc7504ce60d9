//! The guess that loses the fewest games, and then takes the fewest guesses in all.
//!
//! A set of n secrets costs n for the next guess, plus what each class of equal feedback costs after it. A guess is
//! dropped as soon as the bounds on its classes add up to the best cost so far. The first search follows one guess in
//! each position. Each later one is wider, until the last tries every guess or the effort is spent.

use std::cmp::Reverse;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{
    Code, Rules,
    guesses::Guesses,
    measure::{LOSS, Measure, UNLIMITED, after, branches, floor},
    shortlist::{Shortlist, work_per_guess},
    table::{Table, won},
};
use crate::puzzles::Budget;

/// The width that tries every guess.
const FULL: usize = usize::MAX;

/// How many guesses each search tries for the next move. It tries a quarter as many for the move after.
const WIDTHS: [usize; 5] = [1, 4, 16, 64, FULL];

/// How many guesses are scored to find the one that the narrowest search follows.
const TRIES: usize = 400;

/// A full search of more guesses than this would not get far, and its lists would be large.
const MOST_GUESSES: usize = 200_000;

/// How much work a move may take.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    /// Once there is a plan that always wins.
    pub safe: usize,
    /// Until then.
    pub at_risk: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub guess: Code,
    /// Guesses over all the secrets, and `LOSS` for each that takes too many.
    pub cost: u64,
}

/// The search has used up its effort, or its budget.
struct Spent;

/// What is known of a position.
#[derive(Clone, Copy)]
struct Known {
    /// The best so far.
    plan: Option<Plan>,
    /// A search of `width` finds nothing cheaper.
    least: u64,
    width: usize,
}

#[derive(Clone, Copy)]
struct Position<'a> {
    /// Places among the candidates, in order.
    secrets: &'a [u16],
    left: u8,
    /// A bit for each symbol of the guesses so far.
    played: u64,
}

pub(super) struct Search<'a> {
    rules: &'a Rules,
    candidates: &'a [Code],
    effort: Effort,
    budget: &'a Budget,
    /// Which of the two efforts applies.
    limit: usize,
    work: usize,
    /// By the guesses left.
    known: FxHashMap<u8, FxHashMap<Box<[u16]>, Known>>,
}

impl<'a> Search<'a> {
    /// There are from 3 to 65,535 candidates, in order.
    pub fn new(rules: &'a Rules, candidates: &'a [Code], effort: Effort, budget: &'a Budget) -> Self {
        Self { rules, candidates, effort, budget, limit: effort.at_risk, work: 0, known: FxHashMap::default() }
    }

    /// With whether it is proven the best. There is none if even the narrowest search takes too long.
    pub fn best(mut self, left: u8, played: u64) -> Option<(Plan, bool)> {
        let secrets = &(0..self.candidates.len() as u16).collect_vec();
        let position = Position { secrets, left, played };
        let _ = WIDTHS.into_iter().try_for_each(|width| self.cost(position, width, u64::MAX).map(drop));
        let Known { plan, least, .. } = self.recall(position, FULL);
        plan.map(|plan| (plan, plan.cost == least))
    }

    /// The cost of the best plan found, if that is below `bound`. Otherwise, a bound on it that is no lower.
    fn cost(&mut self, position: Position, width: usize, bound: u64) -> Result<u64, Spent> {
        let Position { secrets, left, played } = position;
        if left == 0 {
            let lost = secrets.len() as u64 * LOSS;
            return Ok(lost + self.cost(Position { left: UNLIMITED, ..position }, width, bound.saturating_sub(lost))?);
        }
        let mut known = self.recall(position, width);
        if secrets.len() <= 2 || known.least >= bound || known.plan.is_some_and(|plan| plan.cost == known.least) {
            return Ok(known.least);
        }
        let codes = secrets.iter().map(|&secret| self.candidates[usize::from(secret)]).collect_vec();
        if let Some(plan) = self.obvious(&codes, left) {
            self.record(position, Known { plan: Some(plan), least: plan.cost, width: FULL });
            return Ok(plan.cost);
        }

        let (count, guesses) = (secrets.len() as u64, Guesses::new(self.rules, &codes, played));
        let mut bound = known.plan.map_or(bound, |plan| plan.cost.min(bound));
        let (measure, tries) = match width {
            FULL if guesses.count() > MOST_GUESSES => return Err(Spent),
            FULL => (Measure::Floor(after(left)), guesses.count()),
            _ => (Measure::Estimate(after(left)), TRIES * width),
        };
        if self.work + tries.min(guesses.count()) * work_per_guess(self.rules, codes.len()) > self.limit {
            return Err(Spent);
        }
        let mut list = Shortlist::new(self.rules, &codes, measure);
        if width == FULL {
            list.cutoff = bound.saturating_sub(count + 1);
        }
        list.fill(&guesses, tries, width);
        self.work += list.work;

        // A bound on every guess so far, and on those past the cutoff.
        let mut least = if width == FULL { bound.max(count + list.lowest) } else { u64::MAX };
        for option in list.best(width).to_vec() {
            if width == FULL && count + option.score >= bound {
                break;
            }
            let cost = self.cost_after(position, option.guess, &mut list.table, width, bound)?;
            least = least.min(cost);
            if cost < bound {
                (bound, known.plan) = (cost, Some(Plan { guess: option.guess, cost }));
                self.record(position, known);
                if secrets.len() == self.candidates.len() && cost < LOSS {
                    self.limit = self.effort.safe;
                }
            }
        }
        known.least = known.plan.map_or(least, |plan| plan.cost.min(least));
        self.record(position, Known { width, ..known });
        Ok(known.least)
    }

    /// A candidate that leaves at most one pair: no wrong guess can do better.
    fn obvious(&mut self, codes: &[Code], left: u8) -> Option<Plan> {
        if codes.len() > branches(self.rules) + 1 {
            return None;
        }
        let mut list = Shortlist::new(self.rules, codes, Measure::Floor(after(left)));
        let _ = list.try_candidates(1);
        self.work += list.work;
        let best = list.best(1)[0];
        let plan = Plan { guess: best.guess, cost: codes.len() as u64 + best.score };
        (plan.cost <= floor(self.rules, codes.len(), left) + 1).then_some(plan)
    }

    /// As `cost`, with the next guess given.
    fn cost_after(
        &mut self,
        position: Position,
        guess: Code,
        table: &mut Table,
        width: usize,
        bound: u64,
    ) -> Result<u64, Spent> {
        self.work += 600 + 24 * position.secrets.len();
        if self.work > self.limit || self.budget.is_spent() {
            return Err(Spent);
        }
        let (left, played) = (after(position.left), position.played | guess.symbol_set());
        let width = if width == FULL { FULL } else { width.div_ceil(4) };
        let (sorted, ends) = by_class(position.secrets, table.classes(&guess), won(self.rules));
        let classes = ends.windows(2).map(|ends| &sorted[ends[0]..ends[1]]).filter(|secrets| !secrets.is_empty());
        let classes = classes.map(|secrets| Position { secrets, left, played });
        let mut classes = classes.map(|class| (class, self.recall(class, width).least)).collect_vec();
        classes.sort_by_key(|(class, _)| Reverse(class.secrets.len()));
        let mut total = position.secrets.len() as u64 + classes.iter().map(|(_, least)| least).sum::<u64>();
        // A glance at each class raises its bound, which often saves searching any of them.
        for is_glance in [true, false].into_iter().skip(usize::from(width != FULL)) {
            for (class, least) in classes.iter_mut().filter(|(class, _)| class.secrets.len() > 2) {
                if total >= bound {
                    return Ok(total);
                }
                total -= *least;
                let glance = floor(self.rules, class.secrets.len(), left) + 1;
                *least = self.cost(*class, width, if is_glance { glance } else { bound - total })?;
                total += *least;
            }
        }
        Ok(total)
    }

    fn recall(&self, Position { secrets, left, .. }: Position, width: usize) -> Known {
        let unknown = || Known { plan: None, least: floor(self.rules, secrets.len(), left), width: FULL };
        match self.known.get(&left).filter(|_| secrets.len() > 2).and_then(|known| known.get(secrets)) {
            Some(&known) if known.width >= width => known,
            known => Known { plan: known.and_then(|known| known.plan), ..unknown() },
        }
    }

    fn record(&mut self, position: Position, known: Known) {
        self.work += 200;
        self.known.entry(position.left).or_default().insert(position.secrets.into(), known);
    }
}

/// The secrets sorted by class, and where each class up to the winning one starts.
fn by_class(secrets: &[u16], classes: &[u8], won: u8) -> (Vec<u16>, Vec<usize>) {
    let (mut sorted, mut starts) = (vec![0; secrets.len()], vec![0; usize::from(won) + 1]);
    classes.iter().for_each(|&class| starts[usize::from(class)] += 1);
    (1..starts.len()).for_each(|class| starts[class] += starts[class - 1]);
    for (&secret, &class) in secrets.iter().zip(classes).rev() {
        starts[usize::from(class)] -= 1;
        sorted[starts[usize::from(class)]] = secret;
    }
    (sorted, starts)
}
