//! 2048.

use anyhow::Result;
use itertools::Itertools;
use serde_json::{Value, json};

use super::{Answer, Detail, Game, NoAnswer, Options, Plan, PuzzleView, TypedGame, choose, page};
use crate::{
    arcade::{GamePages, Quirks, zoo},
    puzzles::{Budget, Puzzle, twenty48::Board},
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
        Ok(Answer::solved(json!({ "move": slide.to_string() }))
            .with_lines([format!("Slide {slide}:")])
            .with_lines(drawing(board.after(slide))))
    }
}

fn drawing(board: Board) -> Vec<String> {
    let tiles = board.tiles().map(|&tile| if tile == 0 { ".".to_owned() } else { tile.to_string() });
    tiles.rows().map(|row| row.iter().map(|tile| format!("{tile:>5}")).join(" ")).collect()
}

impl Game for Twenty48 {
    fn site_config(&self) -> &'static str {
        include_str!("../../config/sites/2048.toml")
    }

    fn why_not_live(&self) -> &'static str {
        page::WHY_NOT_LIVE
    }

    fn plan(&self, settings: &Settings, options: &Options) -> Result<Plan> {
        page::plan_for_site(Self::NAME, choose::variants(Self::NAME, vec!["4x4".into()], None, options)?, settings)
    }

    fn arcade_pages(&self, settings: &Settings, options: &Options) -> Result<GamePages> {
        Ok(zoo::plain_pages(
            Self::NAME,
            "2048",
            options.seed,
            Quirks::new(&settings.arcade)?,
            settings.arcade.goal_tile,
        ))
    }

    fn view(&self, json: &Value) -> Option<PuzzleView> {
        Some(PuzzleView { drawing: drawing(Board::from_json(json).ok()?), ..PuzzleView::default() })
    }
}
