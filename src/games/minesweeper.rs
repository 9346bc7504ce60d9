//! Minesweeper.

use anyhow::Result;
use itertools::Itertools;
use serde_json::{Value, json};

use super::{Answer, Detail, Game, NoAnswer, Options, Plan, PuzzleView, TypedGame, choose, flags, page};
use crate::{
    arcade::{GamePages, Quirks, zoo},
    human,
    puzzles::{
        Budget, Grid, Puzzle,
        minesweeper::{Advice, Field},
    },
    settings::Settings,
};

pub struct Minesweeper;

flags! {
    struct Flags {
        size: Option<String> = "size",
    }
}

impl TypedGame for Minesweeper {
    const NAME: &'static str = "minesweeper";

    type Flags = Flags;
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
        let mut signs = field.signs();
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
        Ok(Answer::solved(fields).with_lines(drawing(&signs)).with_lines([remark]))
    }
}

fn drawing(signs: &Grid<char>) -> Vec<String> {
    signs.rows().map(|row| row.iter().join(" ")).collect()
}

impl Game for Minesweeper {
    fn site_config(&self) -> &'static str {
        include_str!("../../config/sites/minesweeper.toml")
    }

    fn why_not_live(&self) -> &'static str {
        page::WHY_NOT_LIVE
    }

    fn plan(&self, settings: &Settings, options: &Options) -> Result<Plan> {
        let (all, size) = (zoo::FIELDS.map(|(name, _)| name.to_owned()).into(), Self::flags(options).size);
        page::plan_for_site(Self::NAME, choose::variants(Self::NAME, all, size.as_deref(), options)?, settings)
    }

    fn arcade_pages(&self, settings: &Settings, options: &Options) -> Result<GamePages> {
        Ok(zoo::plain_pages(
            Self::NAME,
            "Minesweeper",
            options.seed,
            Quirks::new(&settings.arcade)?,
            settings.arcade.goal_tile,
        ))
    }

    fn view(&self, json: &Value) -> Option<PuzzleView> {
        Some(PuzzleView { drawing: drawing(&Field::from_json(json).ok()?.signs()), ..PuzzleView::default() })
    }
}
