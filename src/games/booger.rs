//! Booger Gets an A.

use anyhow::Result;
use serde_json::{Value, json};

use super::{
    Answer, Detail, Game, NoAnswer, Options, Plan, PuzzleView, TypedGame, choose,
    screen::{self, LevelFlag},
};
use crate::{
    arcade::{self, GamePages, Quirks},
    puzzles::{
        Budget, Grid, ParseError, Puzzle,
        booger::Board,
        drawing::{Drawing, Drawings, tint},
        json,
    },
    settings::Settings,
    sites::{booger::BoogerPlayer, screen::Config},
    vision::screen::{
        SeenGame,
        booger::{Blackboard, read},
    },
};

pub struct Booger;

impl Puzzle for Board {
    fn from_text(text: &str) -> Result<Self, ParseError> {
        text.parse()
    }

    fn from_json(json: &Value) -> Result<Self, ParseError> {
        let target = json::count(json, "target")?.ok_or_else(|| json::must_be("target", "a whole number"))?;
        json::grid(json, |grid| Self::from_grid(grid, target.try_into().unwrap_or(u32::MAX)))
    }

    fn draw(&self, play: &Value) -> Option<Drawings> {
        let tile = |sign: &char| match sign.to_digit(10) {
            Some(value) => (tint(value as usize), sign.to_string()),
            None => ("paper", String::new()),
        };
        let tiles = json::signs(play, "grid").or(Grid::of_rows(&self.rows()))?.map(tile);
        let puzzle = Drawing::of_tiles(format!("The tiles, with {} to make", self.target), &tiles);
        let clicks = Some(json::cells(play, "clicks")).filter(|cells| !cells.is_empty()).or_else(|| self.solve());
        let answer =
            screen::ringed(&puzzle, &format!("The ringed tiles make {}", self.target), &clicks.unwrap_or_default());
        Some(Drawings { puzzle, answer })
    }

    #[cfg(test)]
    fn samples() -> Vec<String> {
        vec![r#"{"target": 5, "grid": ["2..", [2, 3, 5]]}"#.into()]
    }
}

impl TypedGame for Booger {
    const NAME: &'static str = "booger";

    type Flags = LevelFlag;
    type Puzzle = Board;
    type Setup = ();

    fn set_up(_: &Settings, _: &Options, _: Detail) -> Result<Self::Setup> {
        Ok(())
    }

    fn answer((): &(), board: Board, _: &Budget) -> Result<Answer, NoAnswer> {
        Ok(answer(&board, board.rows()))
    }

    fn answer_picture((): &Self::Setup, file: &[u8], _: &Budget) -> Result<Answer, NoAnswer> {
        screen::answer_picture(file, "Booger Gets an A", read, answer_blackboard)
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
        let config = Config::load(settings, Self::NAME)?;
        let variants = choose::levels(Self::NAME, config.levels(settings)?, Self::flags(options).level, options)?;
        Ok(Plan::new(BoogerPlayer { config }, variants))
    }

    fn arcade_pages(&self, settings: &Settings, options: &Options) -> Result<GamePages> {
        Ok(arcade::screen::BOOGER.pages(options.seed, Quirks::new(&settings.arcade)?))
    }

    fn view(&self, puzzle: &Value) -> Option<PuzzleView> {
        let (rows, board) = (json::texts(puzzle, "grid").ok()?, Board::from_json(puzzle).ok()?);
        Some(PuzzleView {
            story: format!("The last sum that was read: {}", board.target),
            drawing: screen::drawing(&rows, &[]),
            answer_drawing: board.solve().map(|cells| screen::drawing(&rows, &cells)).unwrap_or_default(),
            ..PuzzleView::default()
        })
    }
}

fn answer_blackboard(SeenGame { board: seen, .. }: &SeenGame<Blackboard>) -> Result<Answer, NoAnswer> {
    let answer = match seen.target {
        Some(target) => answer(&Board::new(seen.stacks.clone(), target)?, seen.rows()),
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
