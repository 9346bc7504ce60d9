//! The registry, where each game's solver, player and arcade pages are joined up.

mod answer;
mod booger;
mod calculator;
mod choose;
mod circuits;
mod cryptograms;
pub mod grid;
mod guessing;
mod gumball;
mod input;
pub mod logic;
mod minesweeper;
mod notation;
mod options;
pub mod page;
mod picnic;
mod ringers;
mod screen;
mod skribbl;
mod squardle;
#[cfg(test)]
mod tests;
mod twenty48;
mod typed;
mod unreadable;
mod wacky;
mod word_lists;
mod word_search;
mod wordle;
mod wordtwist;

use anyhow::{Context, Result};
use itertools::Itertools;
use serde_json::Value;

pub use self::{
    answer::{Answer, Paint, PuzzleView, Tile},
    choose::{NotOffered, arcade_pages, check_flags, plans},
    guessing::{Demonstration, Guessing, Survey},
    input::{Content, pieces},
    notation::{NOTATIONS, recognise},
    options::Options,
    unreadable::Unreadable,
};
use self::{
    grid::grid_game,
    options::{FlagSet, flags},
    typed::{NoAnswer, TypedGame},
    word_lists::{dictionary, read_word_list},
};
use crate::{
    arcade::GamePages,
    files::Document,
    puzzles::{self, Budget, drawing::Drawings},
    settings::Settings,
    sites::{self, Player, Rotation},
};

pub const GAMES: &[&dyn Game] = &[
    &logic::Logic,
    &wordtwist::Wordtwist,
    &circuits::Circuits,
    &word_search::WordSearch,
    &wordle::Wordle,
    &squardle::Squardle,
    &calculator::Calculator,
    &gumball::Gumball,
    &picnic::Picnic,
    &wacky::Wacky,
    &booger::Booger,
    &grid_game!(puzzles::sudoku::Sudoku, "sudoku", "Sudoku"),
    &grid_game!(puzzles::campsites::Campsites, "campsites", "Campsites"),
    &grid_game!(puzzles::star_battle::StarBattle, "star-battle", "Star Battle"),
    &grid_game!(puzzles::numbergrids::Numbergrids, "numbergrids", "Numbergrids", names_sides: true),
    &grid_game!(puzzles::calcudoku::Calcudoku, "calcudoku", "Calcudoku"),
    &grid_game!(puzzles::lasergrids::Lasergrids, "lasergrids", "Lasergrids"),
    &grid_game!(puzzles::numberlinks::Numberlinks, "numberlinks", "Numberlinks"),
    &grid_game!(puzzles::vectors::Vectors, "vectors", "Vectors"),
    &cryptograms::Cryptograms,
    &twenty48::Twenty48,
    &minesweeper::Minesweeper,
];

const FOR_SOLVE_ONLY: &[&dyn Solvable] = &[&ringers::Ringers, &skribbl::Skribbl];

/// What `solve` needs of a game, whatever its types. Each has it by being a [`TypedGame`].
pub trait Solvable: Sync {
    fn name(&self) -> &'static str;

    /// By its name or its common one, in any letter case.
    fn is_called(&self, name: &str) -> bool;

    /// For the flags that only some games have.
    fn takes(&self, flag: &str) -> bool;

    /// Each puzzle of a plain text.
    fn split<'a>(&self, text: &'a str) -> Vec<&'a str>;

    /// For a game whose puzzles can be typed as arguments: whether one that looks like a flag is part of a puzzle.
    fn argument_test(&self) -> Option<fn(&str) -> bool>;

    fn solver(&self, settings: &Settings, options: &Options, detail: Detail) -> Result<Solver>;

    /// `play` is as for [`puzzles::Puzzle::draw`]. The puzzle of a picture is that in it.
    fn draw(&self, document: &Document<'_>, play: &Value) -> Option<Drawings>;

    fn guessing(&self) -> Option<&dyn Guessing>;

    /// A new puzzle, in place of an answer.
    fn generate(&self, size: &str, options: &Options) -> Result<Answer>;

    #[cfg(test)]
    fn samples(&self) -> Vec<String>;
}

/// A game that is played in a browser too.
pub trait Game: Solvable {
    /// The text of `config/sites/<name>.toml`.
    fn site_config(&self) -> &'static str;

    /// Whether `--live` plays it when no game is named.
    fn is_live_by_default(&self) -> bool {
        false
    }

    /// Why there is no live site, for a game whose site config has no address.
    fn why_not_live(&self) -> &'static str {
        "its site config has no address"
    }

    fn plan(&self, settings: &Settings, options: &Options) -> Result<Plan>;

    fn arcade_pages(&self, settings: &Settings, options: &Options) -> Result<GamePages>;

    /// A puzzle that a round read, for people to look at.
    fn view(&self, puzzle: &Value) -> Option<PuzzleView>;
}

pub fn solvables() -> impl Iterator<Item = &'static dyn Solvable> {
    GAMES.iter().map(|&game| game as &dyn Solvable).chain(FOR_SOLVE_ONLY.iter().copied())
}

pub fn find(name: &str) -> Result<&'static dyn Game> {
    let game = GAMES.iter().find(|game| game.is_called(name));
    game.copied().with_context(|| match find_solvable(name) {
        Ok(game) => format!("{0} is not played in a browser; try `puzzlehand solve {0}`", game.name()),
        Err(_) => format!("there is no game {name:?}; choose from {}", GAMES.iter().map(|game| game.name()).join(", ")),
    })
}

/// The name under which the ledger has a game's rounds.
pub fn recorded_name(name: &str) -> Result<&'static str> {
    if name.eq_ignore_ascii_case(page::UNKNOWN) { Ok(page::UNKNOWN) } else { find(name).map(|game| game.name()) }
}

/// Each site config that is shipped, by its name.
pub fn site_configs() -> Vec<(&'static str, &'static str)> {
    GAMES.iter().map(|game| (game.name(), game.site_config())).chain([sites::page::Config::SHIPPED]).collect()
}

pub fn find_solvable(name: &str) -> Result<&'static dyn Solvable> {
    solvables().find(|game| game.is_called(name)).with_context(|| {
        format!("there is no game {name:?}; choose from {}", solvables().map(Solvable::name).join(", "))
    })
}

/// How a game is to be played.
pub struct Plan {
    pub rotation: Box<dyn Rotation>,
    /// How many rounds to play if the user does not say.
    pub rounds: usize,
}

impl Plan {
    fn new<P: Player + 'static>(player: P, variants: Vec<P::Variant>) -> Self {
        Self { rotation: sites::rotation(player, variants), rounds: 1 }
    }
}

/// How much `solve` is to say.
#[derive(Debug, Clone, Copy)]
pub enum Detail {
    /// Only the JSON will be read, so a drawing may be left out.
    Fields,
    Answer,
    Explanation,
    /// Only the step after this many.
    Hint {
        after: usize,
    },
}

pub type Solver = Box<dyn Fn(&Document<'_>, &Budget) -> Answer + Send + Sync>;
