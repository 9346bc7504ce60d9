//! What all grid games share, so that each brings only its rules.

use std::marker::PhantomData;

use anyhow::Result;
use itertools::Itertools;
use serde_json::{Value, json};

use super::{Answer, Detail, Game, NoAnswer, Options, Plan, PuzzleView, TypedGame, Unreadable, choose, flags};
use crate::{
    arcade::{self, GamePages, Quirks, grid::Skin},
    puzzles::{Budget, Grid, GridPuzzle, GridSolution, json},
    settings::Settings,
    sites::grid::{Config, GridPlayer},
};

pub(super) struct GridGame<P> {
    pub site_config: &'static str,
    pub skin: Skin,
    pub rules: PhantomData<P>,
}

/// Joins the rules of a game with the site config and the skin that have its name.
macro_rules! grid_game {
    ($rules:ty, $name:literal, $title:literal) => {
        $crate::games::grid::GridGame::<$rules> {
            site_config: include_str!(concat!("../../config/sites/", $name, ".toml")),
            skin: $crate::arcade::grid::Skin {
                title: $title,
                script: include_str!(concat!("../arcade/grid/skins/", $name, ".js")),
                style: include_str!(concat!("../arcade/grid/skins/", $name, ".css")),
            },
            rules: std::marker::PhantomData,
        }
    };
}
pub(super) use grid_game;

flags! {
    struct Flags { difficulty: Option<String> = "difficulty" }
}

impl<P: GridPuzzle> GridGame<P> {
    /// Clues or an answer, in a form that can be pasted back.
    fn drawing(grid: &Grid<char>) -> Vec<String> {
        let block = P::BLOCK.unwrap_or(grid.width().max(grid.height()));
        let rows =
            grid.rows().map(|row| row.chunks(block).map(|signs| signs.iter().join(" ")).join(" │ ")).collect_vec();
        let rule: String = rows[0].chars().map(|sign| if sign == '│' { '┼' } else { '─' }).collect();
        rows.chunks(block).collect_vec().join(&rule)
    }
}

impl<P: GridPuzzle> TypedGame for GridGame<P> {
    const NAME: &'static str = P::NAME;

    type Flags = Flags;
    type Puzzle = P;
    type Setup = Config;

    fn set_up(settings: &Settings, _: &Options, _: Detail) -> Result<Config> {
        Config::load(settings, P::NAME)
    }

    fn read_page(config: &Config, html: &str) -> Result<P, Unreadable> {
        config.read_saved_page(html).map_err(Unreadable::because)
    }

    fn answer(_: &Config, puzzle: P, budget: &Budget) -> Result<Answer, NoAnswer> {
        Ok(match puzzle.solve_within(budget)? {
            Ok(GridSolution { grid, is_unique }) => {
                Answer::solved(json!({ "solution": grid.row_texts(), "unique": is_unique }))
                    .with_lines(Self::drawing(&grid))
                    .with_lines([if is_unique {
                        "This is the only solution."
                    } else {
                        "This is one of several solutions."
                    }
                    .into()])
            }
            Err(why) => Answer::unsolved(why, Value::Null).with_lines(Self::drawing(&puzzle.clues())),
        })
    }
}

impl<P: GridPuzzle> Game for GridGame<P> {
    fn site_config(&self) -> &'static str {
        self.site_config
    }

    fn plan(&self, settings: &Settings, options: &Options) -> Result<Plan> {
        let variants = choose::variants(P::NAME, P::variants(), Self::flags(options).difficulty.as_deref(), options)?;
        Ok(Plan::new(GridPlayer::<P>::new(Config::load(settings, P::NAME)?), variants))
    }

    fn arcade_pages(&self, settings: &Settings, options: &Options) -> Result<GamePages> {
        Ok(arcade::grid::pages::<P>(options.seed, Quirks::new(&settings.arcade)?, self.skin))
    }

    fn view(&self, puzzle: &Value) -> Option<PuzzleView> {
        let clues = P::from_json(puzzle).ok()?.clues();
        let signs = json::texts(puzzle, "solution").unwrap_or_default().concat().chars().collect();
        let answer = Grid::new(clues.width(), signs).filter(|answer| answer.height() == clues.height());
        let answer_drawing = answer.as_ref().map(Self::drawing).unwrap_or_default();
        Some(PuzzleView { drawing: Self::drawing(&clues), answer_drawing, ..PuzzleView::default() })
    }
}
