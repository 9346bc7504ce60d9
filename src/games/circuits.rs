//! Puzzle Baron's Circuits.

use anyhow::Result;
use itertools::Itertools;
use serde_json::{Value, json};

use super::{Answer, Detail, Exhibit, Game, Options, Plan, Solvable, Solver, choose};
use crate::{
    arcade::{self, GamePages, Quirks},
    files::Document,
    puzzles::circuits::Board,
    settings::Settings,
    sites::circuits::{CircuitsPlayer, Config},
    vision::{self, Picture},
};

pub struct Circuits;

impl Solvable for Circuits {
    fn name(&self) -> &'static str {
        "circuits"
    }

    fn flags(&self) -> &'static [&'static str] {
        &["size"]
    }

    fn split<'a>(&self, text: &'a str) -> Vec<&'a str> {
        Board::split_ids(text)
    }

    fn solver(&self, settings: &Settings, _: &Options, _: Detail) -> Result<Solver> {
        let config = Config::load(settings)?;
        Ok(Box::new(move |document| {
            let board = match document {
                Document::Json(json) => board_in(json, "board"),
                Document::Plain(text) => Board::parse(text).map_err(|why| why.to_string()),
                Document::Html(html) => config.read_saved_page(html),
                Document::Picture(file) => Picture::decode(file).and_then(|picture| {
                    Ok(vision::circuits::read(&picture).ok_or("there is no Circuits board in this picture")?.board)
                }),
                other => Err(other.why_unfit()),
            };
            let doubt =
                if matches!(document, Document::Picture(_)) { "; does the picture show all of it?" } else { "" };
            board.map_or_else(Answer::Invalid, |board| answer(&board, doubt))
        }))
    }
}

impl Game for Circuits {
    fn site_config(&self) -> &'static str {
        include_str!("../../config/sites/circuits.toml")
    }

    fn is_live_by_default(&self) -> bool {
        true
    }

    fn plan(&self, settings: &Settings, options: &Options) -> Result<Plan> {
        let config = Config::load(settings)?;
        let variants = choose::variants(self.name(), config.sizes(), options.size.as_deref(), options)?;
        Ok(Plan::new(CircuitsPlayer { config }, variants))
    }

    fn arcade_pages(&self, settings: &Settings, options: &Options) -> Result<GamePages> {
        Ok(arcade::circuits::pages(options.seed, Quirks::new(&settings.arcade)?))
    }

    fn exhibit(&self, puzzle: &Value) -> Option<Exhibit> {
        let [board, solution] =
            ["board", "solution"].map(|field| board_in(puzzle, field).ok().map(|board| board.drawing()));
        Some(Exhibit { drawing: board?, answer_drawing: solution.unwrap_or_default(), ..Exhibit::default() })
    }
}

fn board_in(json: &Value, field: &str) -> Result<Board, String> {
    let id = json[field].as_str().ok_or_else(|| format!("`{field}` must be a Net game ID, such as \"3x1:2a2\""))?;
    Board::parse(id).map_err(|why| why.to_string())
}

/// `doubt` is added to the reason why there is no solution.
fn answer(board: &Board, doubt: &str) -> Answer {
    let read = json!({ "board": board.to_string() });
    let solution = match board.solve() {
        Ok(solution) => solution,
        Err(why) => return Answer::unsolved(format!("{why}{doubt}"), read).with_lines(board.drawing()),
    };
    let (goal, turns, clicks) =
        (solution.board(), solution.turns(), solution.clicks().chunks(board.width()).collect_vec());
    let digit = |&clicks: &u8| if clicks == 0 { '.' } else { char::from(b'0' + clicks) };
    let rows = itertools::izip!(board.drawing(), &clicks, goal.drawing());
    let rows =
        rows.map(|(before, clicks, after)| format!("{before}   {}   {after}", clicks.iter().map(digit).join("")));
    Answer::solved(read)
        .with_fields(json!({ "solution": goal.to_string(), "turns": turns, "clicks": clicks }))
        .with_lines([format!("The board, each tile's clockwise turns ({turns} in all), and the solution:")])
        .with_lines(rows)
}
