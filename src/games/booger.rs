//! Booger Gets an A.

use anyhow::Result;
use serde_json::{Value, json};

use super::{Answer, Detail, Exhibit, Game, Options, Plan, Solvable, Solver, choose, json_count, json_texts, screen};
use crate::{
    arcade::{self, GamePages, Quirks},
    files::Document,
    puzzles::booger::Board,
    settings::Settings,
    sites::{booger::BoogerPlayer, screen::Config},
    vision::screen::{
        SeenGame,
        booger::{Blackboard, read},
    },
};

pub struct Booger;

impl Solvable for Booger {
    fn name(&self) -> &'static str {
        "booger"
    }

    fn flags(&self) -> &'static [&'static str] {
        &["level"]
    }

    fn solver(&self, _: &Settings, _: &Options, _: Detail) -> Result<Solver> {
        Ok(Box::new(|document| match document {
            Document::Picture(file) => screen::answer_picture(file, "Booger Gets an A", read, answer_blackboard),
            _ => board(document).map_or_else(Answer::Invalid, |board| answer(&board, board.rows())),
        }))
    }
}

impl Game for Booger {
    fn site_config(&self) -> &'static str {
        include_str!("../../config/sites/booger.toml")
    }

    fn why_not_live(&self) -> &'static str {
        screen::WHY_NOT_LIVE
    }

    fn plan(&self, settings: &Settings, options: &Options) -> Result<Plan> {
        let config = Config::load(settings, self.name())?;
        let variants = choose::levels(self.name(), config.levels(settings)?, options)?;
        Ok(Plan::new(BoogerPlayer { config }, variants))
    }

    fn arcade_pages(&self, settings: &Settings, options: &Options) -> Result<GamePages> {
        Ok(arcade::screen::BOOGER.pages(options.seed, Quirks::new(&settings.arcade)?))
    }

    fn exhibit(&self, puzzle: &Value) -> Option<Exhibit> {
        let (rows, board) = (json_texts(puzzle, "grid").ok()?, board(&Document::Json(puzzle.clone())).ok()?);
        Some(Exhibit {
            story: format!("The last sum that was read: {}", board.target),
            drawing: screen::drawing(&rows, &[]),
            answer_drawing: board.solve().map(|cells| screen::drawing(&rows, &cells)).unwrap_or_default(),
            ..Exhibit::default()
        })
    }
}

fn board(document: &Document<'_>) -> Result<Board, String> {
    let Document::Json(json) = document else { return screen::read_grid(document, str::parse) };
    let target = json_count(json, "target")?.ok_or("`target` must be a whole number")?;
    screen::read_grid(document, |grid| Board::from_grid(grid, target.try_into().unwrap_or(u32::MAX)))
}

fn answer_blackboard(SeenGame { board: seen, .. }: &SeenGame<Blackboard>) -> Result<Answer, String> {
    let answer = match seen.target {
        Some(target) => answer(&Board::new(seen.stacks.clone(), target).map_err(|why| why.to_string())?, seen.rows()),
        None => Answer::unsolved("no target shows in the thought bubble", json!({ "grid": seen.rows() })),
    };
    Ok(answer.with_fields(json!({ "sums_left": seen.sums_left, "picked": seen.picked() })))
}

fn answer(board: &Board, rows: Vec<String>) -> Answer {
    let (target, cells) = (board.target, board.solve());
    let drawing = screen::drawing(&rows, cells.as_deref().unwrap_or_default());
    let read = json!({ "grid": rows, "target": target });
    let Some(cells) = cells else {
        return Answer::unsolved(format!("no tiles make {target}; wait for a row"), read).with_lines(drawing);
    };
    let advice = format!("For {target}, click the tiles in brackets.");
    Answer::solved(read).with_fields(json!({ "clicks": cells })).with_lines(drawing).with_lines([advice])
}
