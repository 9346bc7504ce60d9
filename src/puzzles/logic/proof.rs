//! Decides whether the clues, as they were read, prove one answer.
//!
//! A well-made puzzle has exactly one solution. So if every clue is read, only the ways of reading them that leave
//! exactly one can be right, and they must agree on it.
//!
//! Leaving out a true clue cannot make an answer wrong. But what is left need not have one solution, so then a way that
//! leaves several may be the right one, and there is no answer.

use std::ops::ControlFlow;

use itertools::Itertools;

use super::{
    Assignment, Constraint, QuotedClue, Unsolved,
    doubt::{self, Readings},
    reader::{Clue, Trust},
    solver::{OutOfGuesses, Solutions, Solver},
};
use crate::puzzles::{Budget, Cancelled};

static LEFT_OUT: Constraint = Constraint::Nothing;

/// The one solution, and the constraints that leave only it: one for each clue.
pub(super) struct Proof<'a> {
    pub answer: Assignment,
    pub constraints: Vec<&'a Constraint>,
    pub basis: Basis,
}

/// Which clues an attempt goes by.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Basis {
    /// All, each read in full.
    Whole,
    /// Those that are read at all, and need no more than this trust.
    Part(Trust),
}

impl Basis {
    pub fn takes(self, clue: &Clue) -> bool {
        clue.is_read() && !matches!(self, Self::Part(most) if clue.trust > most)
    }
}

impl Readings<'_> {
    pub fn prove(&self, budget: &Budget) -> Result<Result<Proof<'_>, Unsolved>, Cancelled> {
        budget.unless_spent(self.prove_with(&mut self.solver().within(budget)))
    }

    fn prove_with(&self, solver: &mut Solver) -> Result<Proof<'_>, Unsolved> {
        let has = |trust| self.clues.iter().any(|clue| clue.trust == trust);
        let failure = match self.clues.iter().all(Clue::is_whole).then(|| self.attempt(solver, Basis::Whole)) {
            None => Unsolved::Unreadable(self.quoted(|clue| !clue.is_whole())),
            // A clue that was not firmly read may be a red herring.
            Some(Err(why @ (Unsolved::Contradictory(_) | Unsolved::Doubtful(_))))
                if has(Trust::Assumed) || has(Trust::Guessed) =>
            {
                why
            }
            Some(result) => return result,
        };
        match self.attempt(solver, Basis::Part(Trust::Firm)) {
            Err(Unsolved::Ambiguous | Unsolved::Doubtful(_)) => {}
            Err(Unsolved::TooHard) => return Err(failure),
            Ok(proof) if self.clues.iter().any(|clue| clue.is_plain() && !is_borne_out(clue, &proof)) => {
                return Err(failure);
            }
            result => return result,
        }
        has(Trust::Assumed).then(|| self.attempt(solver, Basis::Part(Trust::Assumed)).ok()).flatten().ok_or(failure)
    }

    fn quoted(&self, test: impl Fn(&Clue) -> bool) -> Vec<QuotedClue> {
        QuotedClue::all(&self.puzzle, self.clues.iter().positions(test))
    }

    /// The clues that have only one reading, by index.
    pub fn sure(&self, basis: Basis) -> Vec<(usize, &Constraint)> {
        let taken = self.clues.iter().enumerate().filter(|(_, clue)| basis.takes(clue));
        taken.filter_map(|(index, clue)| Some((index, &clue.readings.iter().exactly_one().ok()?.constraint))).collect()
    }

    fn attempt(&self, solver: &mut Solver, basis: Basis) -> Result<Proof<'_>, Unsolved> {
        let sure = self.sure(basis);
        let constraints = sure.iter().map(|&(_, constraint)| constraint).collect_vec();
        let is_in_doubt = |clue: &Clue| basis.takes(clue) && clue.readings.len() > 1;
        let is_sure = !self.clues.iter().any(is_in_doubt);
        let (answer, taken) = match solver.solve(&constraints)? {
            Solutions::None => {
                return Err(Unsolved::Contradictory(QuotedClue::all(&self.puzzle, smallest_conflict(solver, sure))));
            }
            Solutions::Unique(answer) if is_sure => (answer, constraints),
            Solutions::Several if is_sure => return Err(Unsolved::Ambiguous),
            _ => self.agreed(solver, basis)?.ok_or_else(|| Unsolved::Doubtful(self.quoted(is_in_doubt)))?,
        };
        let mut taken = taken.into_iter();
        let constraints =
            self.clues.iter().map(|clue| basis.takes(clue).then(|| taken.next()).flatten().unwrap_or(&LEFT_OUT));
        Ok(Proof { answer, constraints: constraints.collect(), basis })
    }

    fn agreed(
        &self,
        solver: &mut Solver,
        basis: Basis,
    ) -> Result<Option<(Assignment, Vec<&Constraint>)>, OutOfGuesses> {
        let mut first = None;
        let all_agree = self.for_each_way(solver, basis, |solver, way| {
            let constraints = doubt::constraints(way);
            Ok(match (solver.solve(&constraints)?, &first) {
                (Solutions::Unique(answer), None) => {
                    first = Some((answer, constraints));
                    ControlFlow::Continue(())
                }
                (Solutions::Unique(answer), Some((first, _))) if answer != *first => ControlFlow::Break(()),
                (Solutions::Several, _) if basis != Basis::Whole => ControlFlow::Break(()),
                _ => ControlFlow::Continue(()),
            })
        })?;
        Ok(first.filter(|_| all_agree))
    }

    /// The clues that an answer does not rest on in full, by index. One that was left out for want of trust does not
    /// count if the answer bears it out.
    pub fn unread(&self, proof: &Proof<'_>) -> Vec<usize> {
        let holds = |clue: &Clue| proof.basis.takes(clue) || clue.trust == Trust::Assumed && is_borne_out(clue, proof);
        self.clues.iter().positions(|clue| !clue.is_whole() || !holds(clue)).collect()
    }

    /// The clues whose unknown words were taken for "goes with", and where the opposite would solve too, by index.
    pub fn assumed(&self, proof: &Proof<'_>, solver: &mut Solver) -> Vec<usize> {
        let words = |index: usize| &self.clues[index].unknown_words;
        let candidates = (0..self.clues.len()).filter(|&index| !words(index).is_empty()).collect_vec();
        let mut solves_with = |turned: &[(usize, Constraint)]| {
            let mut constraints = proof.constraints.clone();
            turned.iter().for_each(|(index, constraint)| constraints[*index] = constraint);
            match solver.solve(&constraints) {
                Ok(Solutions::None) => false,
                Ok(Solutions::Several) => proof.basis != Basis::Whole,
                Ok(Solutions::Unique(_)) | Err(OutOfGuesses) => true,
            }
        };
        let is_assumed = |&index: &usize| {
            let alike = candidates.iter().filter(|&&other| words(other) == words(index));
            let together =
                alike.filter_map(|&other| Some((other, opposites(proof.constraints[other]).pop()?))).collect_vec();
            let own = opposites(proof.constraints[index]);
            !own.is_empty()
                && (own.into_iter().any(|opposite| solves_with(&[(index, opposite)]))
                    || together.len() > 1 && solves_with(&together))
        };
        candidates.iter().copied().filter(is_assumed).collect()
    }
}

fn is_borne_out(clue: &Clue, proof: &Proof<'_>) -> bool {
    clue.readings.iter().any(|reading| proof.answer.satisfies(&reading.constraint))
}

/// Each way to turn one "is" or "is not" of a constraint round.
fn opposites(constraint: &Constraint) -> Vec<Constraint> {
    match constraint {
        Constraint::Same(..) | Constraint::Different(..) => vec![constraint.clone().negated()],
        Constraint::Count(count) => {
            let turned = count
                .parts
                .iter()
                .enumerate()
                .flat_map(|(place, part)| opposites(part).into_iter().map(move |part| (place, part)));
            let with = |(place, part): (usize, Constraint)| {
                let mut count = count.clone();
                count.parts[place] = part;
                Constraint::Count(count)
            };
            turned.map(with).collect()
        }
        _ => Vec::new(),
    }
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
