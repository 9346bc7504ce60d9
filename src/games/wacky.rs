//! Where's Wacky.

use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;
use serde_json::{Value, json};

use super::{
    Answer, Detail, Game, NoAnswer, Options, Plan, PuzzleView, TypedGame, Unreadable, choose,
    screen::{self, LevelFlag},
};
use crate::{
    arcade::{self, GamePages, Quirks},
    puzzles::{
        Budget, Grid, ParseError, Puzzle,
        drawing::{Drawing, Drawings, tint},
        json,
        wacky::{Memory, parse_rows},
    },
    settings::Settings,
    sites::{screen::Config, wacky::WackyPlayer},
    vision::screen::{
        SeenGame,
        wacky::{Card, Table, read},
    },
};

pub struct Wacky;

pub(super) struct Rows(Vec<String>);

impl Puzzle for Rows {
    fn from_text(text: &str) -> Result<Self, ParseError> {
        parse_rows(text).map(Self)
    }

    fn from_json(json: &Value) -> Result<Self, ParseError> {
        json::grid(json, Self::from_text)
    }

    fn draw(&self, play: &Value) -> Option<Drawings> {
        let dealt = Grid::of_rows(&self.0)?;
        let cards = |caption: &str, faces: &Grid<char>| {
            let names = faces.values().iter().filter(|face| !"?.".contains(**face)).unique().collect_vec();
            let card = |cell, face| match names.iter().position(|&name| name == face) {
                Some(index) => (tint(index), (index + 1).to_string()),
                None if dealt.get(cell) == Some(&'.') => ("", String::new()),
                None => ("dark", String::new()),
            };
            Drawing::of_tiles(caption, &Grid::from_fn(faces.width(), faces.height(), |cell| card(cell, &faces[cell])))
        };
        let (puzzle, clicks) = (cards("The cards; a blank one lies face down", &dealt), json::cells(play, "clicks"));
        let answer = match json::signs(play, "faces") {
            Some(mut faces) => {
                let last = json::cells(play, "last_turn").into_iter().filter(|_| play["won"] == true);
                last.filter(|&cell| faces.get(cell) == Some(&'?'))
                    .collect_vec()
                    .into_iter()
                    .for_each(|cell| faces[cell] = '+');
                Some(cards("The two cards of each pair have one number and one colour", &faces))
            }
            None => screen::ringed(&puzzle, "Turn what is ringed", &clicks),
        };
        Some(Drawings { puzzle, answer })
    }

    #[cfg(test)]
    fn samples() -> Vec<String> {
        vec![r#"{"grid": ["?A.", ["B", 1, "A"]]}"#.into()]
    }
}

impl TypedGame for Wacky {
    const NAME: &'static str = "wacky";

    type Flags = LevelFlag;
    type Puzzle = Rows;
    type Setup = ();

    fn set_up(_: &Settings, _: &Options, _: Detail) -> Result<Self::Setup> {
        Ok(())
    }

    fn answer((): &(), Rows(rows): Rows, _: &Budget) -> Result<Answer, NoAnswer> {
        Ok(answer(&rows))
    }

    fn answer_picture((): &Self::Setup, file: &[u8], _: &Budget) -> Result<Answer, NoAnswer> {
        screen::answer_picture(file, "Where's Wacky", read, answer_table)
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
        let config = Config::load(settings, Self::NAME)?;
        let variants = choose::levels(Self::NAME, config.levels(settings)?, Self::flags(options).level, options)?;
        let turn = Duration::from_millis(settings.site::<u16>("wacky.turn_ms")?.into());
        Ok(Plan::new(WackyPlayer { config, turn }, variants))
    }

    fn arcade_pages(&self, settings: &Settings, options: &Options) -> Result<GamePages> {
        Ok(arcade::screen::WACKY.pages(options.seed, Quirks::new(&settings.arcade)?))
    }

    fn view(&self, puzzle: &Value) -> Option<PuzzleView> {
        let rows = json::texts(puzzle, "grid").ok()?;
        let faces = json::texts(puzzle, "faces").map(|faces| screen::drawing(&faces, &[]));
        Some(PuzzleView {
            drawing: screen::drawing(&rows, &[]),
            answer_drawing: faces.unwrap_or_default(),
            ..PuzzleView::default()
        })
    }
}

fn answer_table(SeenGame { level, board: table, .. }: &SeenGame<Table>) -> Result<Answer, NoAnswer> {
    // A turn shows two, and those of the turn before may still be on their way back.
    if table.cards.values().filter(|card| **card != Card::Down).count() > 4 {
        let why = format!("the cards do not lie as those of level {} do", level.unwrap_or(0));
        return Err(Unreadable::because(why).into());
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
