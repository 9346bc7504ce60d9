//! Where's Wacky.

use std::time::Duration;

use anyhow::Result;
use serde_json::{Value, json};

use super::{Answer, Detail, Exhibit, Game, Options, Plan, Solvable, Solver, choose, json_texts, screen};
use crate::{
    arcade::{self, GamePages, Quirks},
    files::Document,
    puzzles::wacky::{Memory, parse_rows},
    settings::Settings,
    sites::{screen::Config, wacky::WackyPlayer},
    vision::screen::{
        SeenGame,
        wacky::{Card, Table, read},
    },
};

pub struct Wacky;

impl Solvable for Wacky {
    fn name(&self) -> &'static str {
        "wacky"
    }

    fn flags(&self) -> &'static [&'static str] {
        &["level"]
    }

    fn solver(&self, _: &Settings, _: &Options, _: Detail) -> Result<Solver> {
        Ok(Box::new(|document| match document {
            Document::Picture(file) => screen::answer_picture(file, "Where's Wacky", read, answer_table),
            _ => screen::read_grid(document, parse_rows).map_or_else(Answer::Invalid, |rows| answer(&rows)),
        }))
    }
}

impl Game for Wacky {
    fn site_config(&self) -> &'static str {
        include_str!("../../config/sites/wacky.toml")
    }

    fn why_not_live(&self) -> &'static str {
        screen::WHY_NOT_LIVE
    }

    fn plan(&self, settings: &Settings, options: &Options) -> Result<Plan> {
        let config = Config::load(settings, self.name())?;
        let variants = choose::levels(self.name(), config.levels(settings)?, options)?;
        let turn = Duration::from_millis(settings.site::<u16>("wacky.turn_ms")?.into());
        Ok(Plan::new(WackyPlayer { config, turn }, variants))
    }

    fn arcade_pages(&self, settings: &Settings, options: &Options) -> Result<GamePages> {
        Ok(arcade::screen::WACKY.pages(options.seed, Quirks::new(&settings.arcade)?))
    }

    fn exhibit(&self, puzzle: &Value) -> Option<Exhibit> {
        let rows = json_texts(puzzle, "grid").ok()?;
        let faces = json_texts(puzzle, "faces").map(|faces| screen::drawing(&faces, &[]));
        Some(Exhibit {
            drawing: screen::drawing(&rows, &[]),
            answer_drawing: faces.unwrap_or_default(),
            ..Exhibit::default()
        })
    }
}

fn answer_table(SeenGame { level, board: table, .. }: &SeenGame<Table>) -> Result<Answer, String> {
    // A turn shows two, and those of the turn before may still be on their way back.
    if table.cards.values().filter(|card| **card != Card::Down).count() > 4 {
        return Err(format!("the cards do not lie as those of level {} do", level.unwrap_or(0)));
    }
    Ok(answer(&table.rows()))
}

fn answer(rows: &[String]) -> Answer {
    let memory = Memory::of_rows(rows);
    let (cells, advice) = match (memory.pair(), memory.first()) {
        (Some(pair), _) => (pair.to_vec(), "Turn the pair in brackets."),
        (None, Some(cell)) => {
            (vec![cell], "Turn the card in brackets. Then turn its partner if you have seen it, or else a new card.")
        }
        (None, None) => return Answer::unsolved("no pair and no unseen card is left", json!({ "grid": rows })),
    };
    Answer::solved(json!({ "grid": rows, "clicks": cells }))
        .with_lines(screen::drawing(rows, &cells))
        .with_lines([advice.to_owned()])
}
