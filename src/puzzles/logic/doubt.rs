//! Everything that a puzzle's clues may mean, and the ways of choosing one reading for each.

use std::{borrow::Cow, ops::ControlFlow};

use itertools::Itertools;

use super::{
    Constraint, Heuristics, Puzzle,
    proof::Basis,
    reader::{self, Clue, Reading},
    solver::{OutOfGuesses, Solver},
};

/// Past this many partial readings of one puzzle, the doubt is reported instead of searched.
const MAX_TRIALS: usize = 20_000;

pub(super) struct Readings<'a> {
    /// With a last category of positions, if the clues speak of a row that the grid lacks.
    pub puzzle: Cow<'a, Puzzle>,
    pub clues: Vec<Clue>,
}

impl<'a> Readings<'a> {
    pub fn new(puzzle: &'a Puzzle, heuristics: &Heuristics) -> Self {
        let clues = reader::read(puzzle, heuristics, false);
        let gaps = |clues: &[Clue]| {
            clues.iter().map(|clue| usize::from(!clue.is_read()) + usize::from(!clue.is_whole())).sum::<usize>()
        };
        if gaps(&clues) > 0 && reader::lacks_positions(puzzle, heuristics) {
            let placed = puzzle.with_positions();
            let placed_clues = reader::read(&placed, heuristics, false);
            if gaps(&placed_clues) < gaps(&clues) {
                return Self { clues: placed_clues, puzzle: Cow::Owned(placed) };
            }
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

    /// Visits each consistent way of reading the clues of a basis, in clue order. Says whether it saw all.
    pub fn for_each_way<'s>(
        &'s self,
        solver: &mut Solver,
        basis: Basis,
        mut visit: impl FnMut(&mut Solver, &[&'s Reading]) -> Result<ControlFlow<()>, OutOfGuesses>,
    ) -> Result<bool, OutOfGuesses> {
        let clues = self.clues.iter().filter(|clue| basis.takes(clue)).collect_vec();
        let mut stack = vec![clues.iter().map(|clue| clue.readings.iter().exactly_one().ok()).collect_vec()];
        for _ in 0..MAX_TRIALS {
            let Some(way) = stack.pop() else { return Ok(true) };
            let chosen = way.iter().copied().flatten().collect_vec();
            let Some(open) = way.iter().position(Option::is_none) else {
                if visit(solver, &chosen)?.is_break() {
                    return Ok(false);
                }
                continue;
            };
            if solver.deduce(&constraints(&chosen))?.is_none() {
                continue;
            }
            let readings = clues[open].readings.iter().rev();
            for reading in readings.filter(|reading| !chosen.iter().any(|other| other.conflicts_with(reading))) {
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
