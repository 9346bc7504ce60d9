//! Settles what the reader left open, by what makes the puzzle work.
//!
//! A well-made puzzle has exactly one solution. So among all the ways of reading its doubtful
//! clues, only those that leave exactly one can be right, and they must agree on it.

use std::{borrow::Cow, ops::ControlFlow};

use itertools::Itertools;

use super::{
    Assignment, Heuristics, Puzzle, QuotedClue, Unsolved,
    constraint::Constraint,
    reader::{self, Reading},
    solver::{OutOfGuesses, Solutions, Solver},
};
use crate::puzzles::{Budget, Cancelled};

/// Past this many partial readings of one puzzle, the doubt is reported instead of searched.
const MAX_TRIALS: usize = 20_000;

/// A puzzle, and everything that each of its clues may mean.
pub(super) struct Readings<'a> {
    /// With a last category of positions, if the clues speak of a row that the grid lacks.
    pub puzzle: Cow<'a, Puzzle>,
    pub clues: Vec<Vec<Reading>>,
}

/// The one solution, and the constraints that leave only it: one for each clue.
pub(super) struct Proof<'a> {
    pub answer: Assignment,
    pub constraints: Vec<&'a Constraint>,
}

impl<'a> Readings<'a> {
    pub fn new(puzzle: &'a Puzzle, heuristics: &Heuristics) -> Self {
        let clues = reader::read(puzzle, heuristics, false);
        if clues.iter().any(Vec::is_empty) && reader::lacks_positions(puzzle, heuristics) {
            let placed = puzzle.with_positions();
            return Self { clues: reader::read(&placed, heuristics, false), puzzle: Cow::Owned(placed) };
        }
        Self { puzzle: Cow::Borrowed(puzzle), clues }
    }

    /// With known directions doubted too, and unstated offsets tried at every size. For the learner.
    pub fn exploring(puzzle: &'a Puzzle, heuristics: &Heuristics) -> Self {
        Self { puzzle: Cow::Borrowed(puzzle), clues: reader::read(puzzle, heuristics, true) }
    }

    pub fn solver(&self) -> Solver {
        Solver::new(self.puzzle.categories().len(), self.puzzle.items_per_category())
    }

    pub fn prove(&self, budget: &Budget) -> Result<Result<Proof<'_>, Unsolved>, Cancelled> {
        budget.unless_spent(self.prove_with(self.solver().within(budget)))
    }

    fn prove_with(&self, mut solver: Solver) -> Result<Proof<'_>, Unsolved> {
        let clues_with = |test: fn(usize) -> bool| {
            QuotedClue::all(&self.puzzle, self.clues.iter().positions(|clue| test(clue.len())))
        };
        if self.clues.iter().any(Vec::is_empty) {
            return Err(Unsolved::Unreadable(clues_with(|count| count == 0)));
        }
        let sure = self
            .clues
            .iter()
            .enumerate()
            .filter_map(|(index, clue)| Some((index, &clue.iter().exactly_one().ok()?.constraint)))
            .collect_vec();
        let constraints = sure.iter().map(|&(_, constraint)| constraint).collect_vec();
        let is_sure = sure.len() == self.clues.len();
        match solver.solve(&constraints)? {
            Solutions::None => {
                Err(Unsolved::Contradictory(QuotedClue::all(&self.puzzle, smallest_conflict(&mut solver, sure))))
            }
            Solutions::Unique(answer) if is_sure => Ok(Proof { answer, constraints }),
            Solutions::Several if is_sure => Err(Unsolved::Ambiguous),
            _ => self.agreed_proof(&mut solver)?.ok_or_else(|| Unsolved::Doubtful(clues_with(|count| count > 1))),
        }
    }

    fn agreed_proof(&self, solver: &mut Solver) -> Result<Option<Proof<'_>>, OutOfGuesses> {
        let mut first: Option<Proof<'_>> = None;
        let all_agree = self.for_each_way(solver, |solver, way| {
            let constraints = constraints(way);
            match (solver.solve(&constraints)?, &first) {
                (Solutions::Unique(answer), None) => first = Some(Proof { answer, constraints }),
                (Solutions::Unique(answer), Some(first)) if answer != first.answer => {
                    return Ok(ControlFlow::Break(()));
                }
                _ => {}
            }
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(first.filter(|_| all_agree))
    }

    /// Visits each consistent way of reading the readable clues, in clue order. Says whether it saw all.
    pub fn for_each_way<'s>(
        &'s self,
        solver: &mut Solver,
        mut visit: impl FnMut(&mut Solver, &[&'s Reading]) -> Result<ControlFlow<()>, OutOfGuesses>,
    ) -> Result<bool, OutOfGuesses> {
        let sure = self.clues.iter().map(|clue| clue.iter().exactly_one().ok()).collect_vec();
        let mut stack = vec![sure];
        for _ in 0..MAX_TRIALS {
            let Some(way) = stack.pop() else { return Ok(true) };
            let chosen = way.iter().copied().flatten().collect_vec();
            let Some(open) =
                way.iter().zip(&self.clues).position(|(choice, clue)| choice.is_none() && !clue.is_empty())
            else {
                if visit(solver, &chosen)?.is_break() {
                    return Ok(false);
                }
                continue;
            };
            if solver.deduce(&constraints(&chosen))?.is_none() {
                continue;
            }
            for reading in self.clues[open]
                .iter()
                .rev()
                .filter(|reading| !chosen.iter().any(|other| other.conflicts_with(reading)))
            {
                let mut next = way.clone();
                next[open] = Some(reading);
                stack.push(next);
            }
        }
        Ok(false)
    }
}

pub(super) fn constraints<'a>(way: &[&'a Reading]) -> Vec<&'a Constraint> {
    way.iter().map(|reading| &reading.constraint).collect()
}

impl From<OutOfGuesses> for Unsolved {
    fn from(_: OutOfGuesses) -> Self {
        Self::TooHard
    }
}

/// Drops each clue that the contradiction can do without, and returns the indices of the rest.
fn smallest_conflict(solver: &mut Solver, mut clues: Vec<(usize, &Constraint)>) -> Vec<usize> {
    for place in (0..clues.len()).rev() {
        let dropped = clues.remove(place);
        if solver.solve(&clues.iter().map(|&(_, constraint)| constraint).collect_vec()) != Ok(Solutions::None) {
            clues.insert(place, dropped);
        }
    }
    clues.into_iter().map(|(index, _)| index).collect()
}
