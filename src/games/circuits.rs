//! Puzzle Baron's Circuits.

use anyhow::Result;
use itertools::Itertools;
use serde_json::{Value, json};

use super::{Answer, Detail, Game, NoAnswer, Options, Plan, PuzzleView, TypedGame, Unreadable, choose, flags};
use crate::{
    arcade::{self, GamePages, Quirks},
    puzzles::{
        Budget, ParseError, Puzzle,
        circuits::{Board, Solution, Unsolved},
        drawing::Drawings,
        json,
    },
    settings::Settings,
    sites::circuits::{CircuitsPlayer, Config},
    vision::{self, Picture},
};

pub struct Circuits;

flags! {
    struct Flags { size: Option<String> = "size" }
}

impl Puzzle for Board {
    const ARGUMENT_TEST: Option<fn(&str) -> bool> = Some(|_| false);

    fn from_text(text: &str) -> Result<Self, ParseError> {
        Self::parse(text)
    }

    fn from_json(json: &Value) -> Result<Self, ParseError> {
        board_in(json, "board")
    }

    fn split(text: &str) -> Vec<&str> {
        Self::split_ids(text)
    }

    fn draw(&self, play: &Value) -> Option<Drawings> {
        let answer = board_in(play, "solution").ok().map(|goal| goal.pipes("Every pipe joined", "entered"));
        Some(Drawings { puzzle: self.pipes("The pipes as they were dealt", "grey"), answer })
    }

    #[cfg(test)]
    fn samples() -> Vec<String> {
        [r#"{"board": "3x1:2a2"}"#, "<i>end</i><i>end rotate(90deg)</i>", "Mine\n3x1:2\na2\n2x1:11"]
            .map(String::from)
            .into()
    }
}

impl TypedGame for Circuits {
    const NAME: &'static str = "circuits";
    const OTHER_NAME: Option<&'static str> = Some("net");

    type Flags = Flags;
    type Puzzle = Board;
    type Setup = Config;

    fn set_up(settings: &Settings, _: &Options, _: Detail) -> Result<Self::Setup> {
        Config::load(settings)
    }

    fn answer(_: &Config, board: Board, budget: &Budget) -> Result<Answer, NoAnswer> {
        Ok(answer(&board, board.solve_within(budget)?, ""))
    }

    fn read_page(config: &Self::Setup, html: &str) -> Result<Board, Unreadable> {
        config.read_saved_page(html).map_err(Unreadable::because)
    }

    fn answer_picture(_: &Self::Setup, file: &[u8], budget: &Budget) -> Result<Answer, NoAnswer> {
        let seen = vision::circuits::read(&Picture::decode(file).map_err(Unreadable::because)?);
        let board = seen.ok_or_else(|| Unreadable::because("there is no Circuits board in this picture"))?.board;
        Ok(answer(&board, board.solve_within(budget)?, "; does the picture show all of it?"))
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
        let variants = choose::variants(Self::NAME, config.sizes(), Self::flags(options).size.as_deref(), options)?;
        Ok(Plan::new(CircuitsPlayer { config }, variants))
    }

    fn arcade_pages(&self, settings: &Settings, options: &Options) -> Result<GamePages> {
        Ok(arcade::circuits::pages(options.seed, Quirks::new(&settings.arcade)?))
    }

    fn view(&self, puzzle: &Value) -> Option<PuzzleView> {
        let [board, solution] =
            ["board", "solution"].map(|field| board_in(puzzle, field).ok().map(|board| board.drawing()));
        Some(PuzzleView { drawing: board?, answer_drawing: solution.unwrap_or_default(), ..PuzzleView::default() })
    }
}

fn board_in(json: &Value, field: &str) -> Result<Board, ParseError> {
    Board::parse(json[field].as_str().ok_or_else(|| json::must_be(field, r#"a Net game ID, such as "3x1:2a2""#))?)
}

/// `doubt` is added to the reason why there is no solution.
fn answer(board: &Board, found: Result<Solution, Unsolved>, doubt: &str) -> Answer {
    let read = json!({ "board": board.to_string() });
    let solution = match found {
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
