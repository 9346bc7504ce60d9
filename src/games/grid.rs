//! What all grid games share, so that each brings only its rules.

use std::marker::PhantomData;

use anyhow::Result;
use itertools::Itertools;
use serde_json::{Value, json};

use super::{Answer, Detail, NoAnswer, Options, TypedGame};
use crate::{
    puzzles::{Budget, Grid, GridPuzzle, GridSolution},
    settings::Settings,
};

pub(super) struct GridGame<P>(PhantomData<P>);

impl<P: GridPuzzle> GridGame<P> {
    pub const NEW: Self = Self(PhantomData);

    /// Clues or an answer, in a form that can be pasted back.
    fn drawing(grid: &Grid<char>) -> Vec<String> {
        let block = P::BLOCK.unwrap_or(grid.width().max(grid.height()));
        let rows =
            grid.rows().map(|row| row.chunks(block).map(|signs| signs.iter().join(" ")).join(" │ ")).collect_vec();
        let rule: String = rows[0].chars().map(|sign| if sign == '│' { '┼' } else { '─' }).collect();
        rows.chunks(block).collect_vec().join(&rule)
    }
}

impl<P: GridPuzzle> TypedGame for GridGame<P> {
    const NAME: &'static str = P::NAME;

    type Flags = ();
    type Puzzle = P;
    type Setup = ();

    fn set_up(_: &Settings, _: &Options, _: Detail) -> Result<()> {
        Ok(())
    }

    fn answer((): &(), puzzle: P, budget: &Budget) -> Result<Answer, NoAnswer> {
        Ok(match puzzle.solve_within(budget)? {
            Ok(GridSolution { grid, is_unique }) => {
                Answer::solved(json!({ "solution": grid.row_texts(), "unique": is_unique }))
                    .with_lines(Self::drawing(&grid))
                    .with_lines([if is_unique {
                        "This is the only solution."
                    } else {
                        "This is one of several solutions."
                    }
                    .into()])
            }
            Err(why) => Answer::unsolved(why, Value::Null).with_lines(Self::drawing(&puzzle.clues())),
        })
    }
}
