//! Finds solutions by propagation over bit sets, and searches only when that is stuck.
//!
//! The search goes on past the first solution, so "unique" is proved and not assumed.

mod blame;
mod matching;
mod pairings;
mod propagate;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;

use itertools::Itertools;

pub(crate) use pairings::{Contradiction, Pairings};
pub(crate) use propagate::apply;

use self::{blame::Blame, pairings::Deduction};
use super::{Assignment, Constraint};
use crate::puzzles::Budget;

/// How many solutions some constraints have.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Solutions {
    None,
    Unique(Assignment),
    Several,
}

/// The search used up its allowance of guesses or of work, or its budget.
#[derive(Debug, PartialEq)]
pub(crate) struct OutOfGuesses;

/// Solves constraint sets of one size, within one shared allowance of work.
pub(crate) struct Solver {
    blank: Pairings,
    guesses_left: usize,
    work_left: usize,
    budget: Budget,
}

impl Solver {
    /// A few seconds of [`Pairings::work`].
    const WORK: usize = 3_000_000_000;

    const FIRST_PATIENCE: usize = 32;

    pub fn new(categories: usize, size: usize) -> Self {
        Self {
            blank: Pairings::new(categories, size),
            guesses_left: usize::MAX,
            work_left: Self::WORK,
            budget: Budget::full(),
        }
    }

    pub fn within(self, budget: &Budget) -> Self {
        Self { budget: budget.clone(), ..self }
    }

    pub fn limited_to(self, guesses: usize) -> Self {
        Self { guesses_left: guesses, ..self }
    }

    /// One bad early guess can cost more than the whole proof, so the search starts again now and
    /// then, with more patience and with what it has learned about which items are hard.
    pub fn solve(&mut self, constraints: &[&Constraint]) -> Result<Solutions, OutOfGuesses> {
        let mut blame = Blame::new(&self.blank, constraints);
        let mut found: Vec<Assignment> = Vec::new();
        let mut dead_ends = Self::FIRST_PATIENCE;
        let mut note = |answer| {
            if !found.contains(&answer) {
                found.push(answer);
            }
            if found.len() > 1 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        while !self.search(constraints, &mut blame, dead_ends, &mut note)? {
            dead_ends += dead_ends / 2;
        }
        Ok(match found.into_iter().at_most_one() {
            Ok(None) => Solutions::None,
            Ok(Some(answer)) => Solutions::Unique(answer),
            Err(_) => Solutions::Several,
        })
    }

    /// The grid as far as propagation alone fills it, unless that meets a contradiction.
    pub fn deduce(&mut self, constraints: &[&Constraint]) -> Result<Option<Pairings>, OutOfGuesses> {
        let mut grid = self.blank.clone();
        Ok(self.follow_guess(&mut grid, constraints, &[])?.is_ok().then_some(grid))
    }

    /// Propagates, and pays for it.
    fn follow_guess(
        &mut self,
        grid: &mut Pairings,
        constraints: &[&Constraint],
        axes: &[usize],
    ) -> Result<Deduction, OutOfGuesses> {
        self.guesses_left = self.guesses_left.checked_sub(1).ok_or(OutOfGuesses)?;
        grid.work += 400 + grid.categories().pow(2) * grid.size();
        loop {
            let deduction = propagate(grid, constraints, axes);
            let work_left = self.work_left.checked_sub(std::mem::take(&mut grid.work));
            self.work_left = work_left.unwrap_or(0);
            if work_left.is_none() || self.budget.is_spent() {
                return Err(OutOfGuesses);
            } else if deduction.is_err() || grid.is_settled() {
                return Ok(deduction);
            }
        }
    }

    /// Visits each solution once.
    pub fn for_each_solution(
        &mut self,
        constraints: &[&Constraint],
        visit: impl FnMut(Assignment) -> ControlFlow<()>,
    ) -> Result<(), OutOfGuesses> {
        self.search(constraints, &mut Blame::new(&self.blank, constraints), usize::MAX, visit).map(drop)
    }

    /// Says whether it finished within `dead_ends`.
    fn search(
        &mut self,
        constraints: &[&Constraint],
        blame: &mut Blame,
        mut dead_ends: usize,
        mut visit: impl FnMut(Assignment) -> ControlFlow<()>,
    ) -> Result<bool, OutOfGuesses> {
        // Placing every item on one category settles all the others, and the compared ones prune best.
        let mut axes = Vec::new();
        for axis in constraints.iter().filter_map(|constraint| constraint.axis()) {
            axes.extend((!axes.contains(&axis)).then_some(axis));
        }
        axes.extend(axes.is_empty().then_some(0));
        let mut stack = vec![(self.blank.clone(), None)];
        while let Some((mut grid, guessed)) = stack.pop() {
            if let Err(Contradiction(stuck)) = self.follow_guess(&mut grid, constraints, &axes)? {
                blame.add(guessed.into_iter().flatten().chain([stuck]));
                dead_ends -= 1;
                if dead_ends == 0 {
                    return Ok(false);
                }
                continue;
            }
            let Some((item, partner)) = blame.best_guess(&grid, &axes) else {
                let assignment = grid.assignment();
                debug_assert!(constraints.iter().all(|constraint| assignment.satisfies(constraint)));
                if visit(assignment).is_break() {
                    break;
                }
                continue;
            };
            let mut without = grid.clone();
            if without.separate(item, partner).is_ok() {
                stack.push((without, Some([item, partner])));
            }
            if grid.join(item, partner).is_ok() {
                stack.push((grid, Some([item, partner])));
            }
        }
        Ok(true)
    }
}

/// One pass. It also counts items against places on the `axes`, which pays only when all else is stuck.
fn propagate(grid: &mut Pairings, constraints: &[&Constraint], axes: &[usize]) -> Deduction {
    grid.settle()?;
    constraints.iter().try_for_each(|constraint| apply(constraint, grid))?;
    if grid.is_settled() && !axes.is_empty() && !grid.is_complete() {
        for (side, &axis) in (0..grid.categories()).cartesian_product(axes).filter(|(side, axis)| side != *axis) {
            matching::prune(grid, side, axis)?;
        }
    }
    Ok(())
}
