//! Settles what the reader left open, by what makes the puzzle work.
//!
//! A well-made puzzle has exactly one solution. So among all the ways of reading its doubtful
//! clues, only those that leave exactly one can be right, and they must agree on it.

use itertools::Itertools;

use super::{
    Assignment, Heuristics, Puzzle, QuotedClue, Unsolved,
    constraint::Constraint,
    reader::{self, Reading},
    solver::{OutOfGuesses, Solutions, Solver},
};

/// Past this many partial readings of one puzzle, the doubt is reported instead of searched.
const MAX_TRIALS: usize = 20_000;

pub(super) fn solve(puzzle: &Puzzle, heuristics: &Heuristics) -> Result<Assignment, Unsolved> {
    let readings = reader::read(puzzle, heuristics);
    let clues_where =
        |test: fn(usize) -> bool| QuotedClue::all(puzzle, readings.iter().positions(|clue| test(clue.len())));
    if readings.iter().any(Vec::is_empty) {
        return Err(Unsolved::Unreadable(clues_where(|count| count == 0)));
    }
    let mut solver = Solver::new(puzzle.categories().len(), puzzle.items_per_category());
    let (sure, doubtful): (Vec<_>, Vec<_>) = readings.iter().enumerate().partition(|(_, clue)| clue.len() == 1);
    let sure: Vec<_> = sure.into_iter().map(|(index, clue)| (index, &clue[0].constraint)).collect();
    let constraints = sure.iter().map(|&(_, constraint)| constraint).collect_vec();

    match solver.solve(&constraints)? {
        Solutions::None => Err(Unsolved::Contradictory(QuotedClue::all(puzzle, smallest_conflict(&mut solver, sure)))),
        Solutions::Unique(assignment) if doubtful.is_empty() => Ok(assignment),
        Solutions::Several if doubtful.is_empty() => Err(Unsolved::Ambiguous),
        _ => {
            let open = doubtful.iter().map(|(_, clue)| &clue[..]).collect_vec();
            let mut trial = Trial { solver, constraints, chosen: Vec::new(), answers: Vec::new(), trials: 0 };
            trial.explore(&open)?;
            let answer = trial.answers.into_iter().exactly_one().ok().filter(|_| trial.trials <= MAX_TRIALS);
            answer.ok_or_else(|| Unsolved::Doubtful(clues_where(|count| count > 1)))
        }
    }
}

impl From<OutOfGuesses> for Unsolved {
    fn from(_: OutOfGuesses) -> Self {
        Self::TooHard
    }
}

struct Trial<'a> {
    solver: Solver,
    constraints: Vec<&'a Constraint>,
    chosen: Vec<&'a Reading>,
    /// The distinct unique solutions met so far.
    answers: Vec<Assignment>,
    trials: usize,
}

impl<'a> Trial<'a> {
    fn explore(&mut self, open: &[&'a [Reading]]) -> Result<(), OutOfGuesses> {
        self.trials += 1;
        if self.answers.len() > 1 || self.trials > MAX_TRIALS {
            return Ok(());
        }
        let Some((readings, rest)) = open.split_first() else {
            if let Solutions::Unique(answer) = self.solver.solve(&self.constraints)?
                && !self.answers.contains(&answer)
            {
                self.answers.push(answer);
            }
            return Ok(());
        };
        for reading in *readings {
            if self.chosen.iter().any(|chosen| chosen.conflicts_with(reading)) {
                continue;
            }
            self.chosen.push(reading);
            self.constraints.push(&reading.constraint);
            if self.solver.deduce(&self.constraints)?.is_some() {
                self.explore(rest)?;
            }
            self.constraints.pop();
            self.chosen.pop();
        }
        Ok(())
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
