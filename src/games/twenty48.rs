//! 2048.

use anyhow::Result;
use itertools::Itertools;
use serde_json::{Value, json};

use super::{Answer, Detail, NoAnswer, Options, TypedGame};
use crate::{
    puzzles::{Budget, twenty48::Board},
    settings::Settings,
};

pub struct Twenty48;

impl TypedGame for Twenty48 {
    const NAME: &'static str = "2048";

    type Flags = ();
    type Puzzle = Board;
    type Setup = ();

    fn set_up(_: &Settings, _: &Options, _: Detail) -> Result<()> {
        Ok(())
    }

    fn answer(_: &(), board: Board, _: &Budget) -> Result<Answer, NoAnswer> {
        let Some(slide) = board.best_slide() else { return Ok(Answer::unsolved("no tile can move", Value::Null)) };
        let after = board.after(slide).tiles().map(|&tile| if tile == 0 { ".".to_owned() } else { tile.to_string() });
        let rows = after.rows().map(|row| row.iter().map(|tile| format!("{tile:>5}")).join(" "));
        Ok(Answer::solved(json!({ "move": slide.to_string() }))
            .with_lines([format!("Slide {slide}:")])
            .with_lines(rows))
    }
}
