//! The registry, where each game's solver, adapter and arcade pages are joined up.

mod choose;
mod circuits;
mod input;
pub mod logic;
mod word_search;
mod wordtwist;

use std::{path::PathBuf, sync::Arc};

use anyhow::{Context, Result};
use itertools::Itertools;
use serde_json::{Map, Value};

use self::input::{json_texts, read_word_list};
pub use self::{
    choose::{Unfit, check_flags, plans},
    input::Content,
};
use crate::{
    arcade::Booth,
    files::{Document, PuzzleFile},
    settings::Settings,
    sites::Adapter,
};

pub const GAMES: &[&dyn Game] = &[&logic::Logic, &wordtwist::Wordtwist, &circuits::Circuits, &word_search::WordSearch];

pub trait Game: Sync {
    fn name(&self) -> &'static str;

    /// The text of `config/sites/<name>.toml`.
    fn site_config(&self) -> &'static str;

    /// Those that it takes of the flags that only some games have.
    fn flags(&self) -> &'static [&'static str];

    /// Each puzzle of a plain text.
    fn split<'a>(&self, text: &'a str) -> Vec<&'a str> {
        vec![text]
    }

    fn solver(&self, settings: &Settings, options: &Options, detail: Detail) -> Result<Solver>;

    fn plan(&self, settings: &Settings, options: &Options) -> Result<Plan>;

    fn booth(&self, settings: &Settings, options: &Options) -> Result<Booth>;

    /// A puzzle that a round read, for people to look at.
    fn exhibit(&self, puzzle: &Value) -> Option<Exhibit>;
}

pub fn find(name: &str) -> Result<&'static dyn Game> {
    let game = GAMES.iter().find(|game| game.name().eq_ignore_ascii_case(name));
    game.copied().with_context(|| {
        format!("there is no game {name:?}; choose from {}", GAMES.iter().map(|game| game.name()).join(", "))
    })
}

fn fields(object: Value) -> Map<String, Value> {
    if let Value::Object(fields) = object { fields } else { Map::new() }
}

/// What the user asked for. Each game checks the parts that apply to it.
#[derive(Debug, Clone, Default)]
pub struct Options {
    pub size: Option<String>,
    pub difficulty: Option<String>,
    pub strategy: Option<String>,
    /// Only the variants that one of these names, unless there is a size or a difficulty.
    pub variants: Vec<String>,
    pub corpus: Option<Arc<PuzzleFile>>,
    /// A word list, and whose rules score its words.
    pub words: Option<PathBuf>,
    pub scoring: Option<String>,
    pub seed: u64,
}

/// How a game is to be played.
pub struct Plan {
    pub adapter: Box<dyn Adapter>,
    /// What to ask the site for, round by round, without end.
    pub variants: Box<dyn Iterator<Item = String> + Send>,
    /// How many rounds to play if the user does not say.
    pub rounds: usize,
}

impl Plan {
    fn new(adapter: impl Adapter + 'static, variants: Vec<String>) -> Self {
        Self { adapter: Box::new(adapter), variants: Box::new(variants.into_iter().cycle()), rounds: 1 }
    }
}

/// In a table, the first row is the header.
#[derive(Debug, Default)]
pub struct Exhibit {
    pub story: String,
    pub board: Vec<Vec<String>>,
    /// For a font of even width.
    pub drawing: Vec<String>,
    pub clues: Vec<String>,
    /// The one that the round found. Empty if it found none.
    pub answer: Vec<Vec<String>>,
    pub answer_drawing: Vec<String>,
}

/// How much `solve` is to say.
#[derive(Debug, Clone, Copy)]
pub enum Detail {
    Answer,
    Explanation,
    /// Only the step after this many.
    Hint {
        after: usize,
    },
}

pub type Solver = Box<dyn Fn(&Document<'_>) -> Answer + Send + Sync>;

/// The result of `solve` for one puzzle.
pub enum Answer {
    Solved {
        /// The game's own fields of the JSON line.
        fields: Map<String, Value>,
        /// The same for people: some lines, then a table whose first row is its header.
        lines: Vec<String>,
        table: Vec<Vec<String>>,
    },
    /// With what was read, if the game shows that.
    Unsolved {
        why: String,
        fields: Map<String, Value>,
        lines: Vec<String>,
    },
    Invalid(String),
}
