//! Minesweeper.

use anyhow::Result;
use itertools::Itertools;
use serde_json::{Value, json};

use super::{Answer, Detail, NoAnswer, Options, TypedGame};
use crate::{
    human,
    puzzles::{
        Budget,
        minesweeper::{Advice, Field},
    },
    settings::Settings,
};

pub struct Minesweeper;

impl TypedGame for Minesweeper {
    const NAME: &'static str = "minesweeper";

    type Flags = ();
    type Puzzle = Field;
    type Setup = ();

    fn set_up(_: &Settings, _: &Options, _: Detail) -> Result<()> {
        Ok(())
    }

    fn answer(_: &(), field: Field, budget: &Budget) -> Result<Answer, NoAnswer> {
        let Advice { safe, mines, guess } = match budget.unless_spent(field.advise(budget))? {
            Ok(advice) => advice,
            Err(why) => return Ok(Answer::unsolved(why, Value::Null)),
        };
        let mut signs = field.numbers.map(|number| number.map_or('.', |number| char::from(b'0' + number)));
        for (cells, sign) in [(&safe[..], 'o'), (&mines, '*'), (guess.map(|own| own.0).as_slice(), '?')] {
            cells.iter().for_each(|&cell| signs[cell] = sign);
        }
        let remark = match guess {
            Some((_, chance)) => {
                format!("No cell is safe. The one marked ? is a mine in {} of all cases.", human::percent(chance))
            }
            None if safe.is_empty() => "Only mines are left, so the game is won.".to_owned(),
            None => "Each o is safe, and each * is a mine.".to_owned(),
        };
        let fields =
            json!({ "safe": safe, "mines": mines, "guess": guess.map(|own| own.0), "risk": guess.map(|own| own.1) });
        Ok(Answer::solved(fields).with_lines(signs.rows().map(|row| row.iter().join(" "))).with_lines([remark]))
    }
}
