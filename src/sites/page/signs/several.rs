//! A Sudoku with several solutions, of which its page may take only one.

use itertools::Itertools;

use crate::puzzles::{Budget, Cell, Clues, Grid, GridPuzzle, sudoku::Sudoku};

/// With `.` for an empty cell. `None` also for the board of another game.
fn solve(givens: &Grid<char>) -> Option<(Grid<char>, bool)> {
    let solution = Sudoku::from_clues(&Clues::of_signs(givens)).ok()?.search(&Budget::full()).ok()?;
    Some((solution.grid, solution.is_unique == Some(true)))
}

/// Each cell that may have more than one digit, with a solution for each of them.
pub(super) fn open_cells(givens: &Grid<char>) -> impl Iterator<Item = (Cell, Vec<Grid<char>>)> {
    let has_several = givens.cells_with('.').count() <= 64 && solve(givens).is_some_and(|(_, is_unique)| !is_unique);
    let solutions = |cell: Cell| {
        let with = |digit| givens.map_cells(|own, &sign| if own == cell { digit } else { sign });
        (cell, ('1'..='9').filter_map(|digit| Some(solve(&with(digit))?.0)).collect_vec())
    };
    givens.cells_with('.').filter(move |_| has_several).map(solutions).filter(|(_, solutions)| solutions.len() > 1)
}
