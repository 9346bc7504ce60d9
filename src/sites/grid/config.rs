//! What the site configs of Puzzle Baron's grid games have. Each leaves out what its game has no use for.

use std::{collections::BTreeMap, time::Duration};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::{
    browser::{Pace, Selector},
    puzzles::Variant,
    settings::{Settings, seconds},
    sites::{
        Halt,
        config::{Paces, selectors},
        round::{Phrases, VerdictSelector},
    },
};

#[derive(Debug, Clone)]
pub struct Config {
    pub(super) game: &'static str,
    pub(super) options: Options,
    pub(super) selectors: Selectors,
}

#[derive(Debug, Clone, Deserialize)]
pub(super) struct Options {
    #[serde(flatten)]
    pub way_in: WayIn,
    #[serde(default)]
    pub input: Vec<Input>,
    /// For a page that wants the other cells marked as empty.
    pub empty_input: Option<Vec<Input>>,
    pub paces: Paces<Pace>,
    /// Zero for a page that is known to have a button.
    #[serde(default, deserialize_with = "seconds")]
    pub self_submit: Duration,
    #[serde(default)]
    pub may_have_several_solutions: bool,
    /// The class of a cell that has a clue with no text, and that clue.
    #[serde(default)]
    pub clue_classes: Vec<ClueClass>,
    /// With a number from 1 after it, this class says which of the `walls` a cell has.
    #[serde(default)]
    pub wall_class: String,
    #[serde(default)]
    pub walls: Vec<String>,
    #[serde(flatten)]
    pub phrases: Phrases,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct WayIn {
    /// The first page, with the site's values in place of `{size}` and `{difficulty}`.
    entry: String,
    /// Or else one for each variant.
    entries: BTreeMap<String, String>,
    sizes: BTreeMap<String, Value>,
    difficulties: BTreeMap<String, Value>,
}

/// What a site calls a size or a difficulty.
#[derive(Debug, Clone, Deserialize)]
#[serde(untagged)]
enum Value {
    Number(u32),
    Text(String),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct ClueClass {
    pub class: String,
    pub clue: String,
}

/// One step in getting a sign into a cell.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Input {
    Click,
    RightClick,
    Type,
    Enter,
}

#[derive(Debug, Clone, Deserialize)]
pub(super) struct Selectors {
    #[serde(default)]
    pub size: Selector,
    #[serde(default)]
    pub difficulty: Selector,
    #[serde(default)]
    pub create: Selector,
    pub start: Selector,
    pub cells: Selector,
    #[serde(default)]
    pub board: Selector,
    #[serde(default)]
    pub row_clues: Selector,
    #[serde(default)]
    pub column_clues: Selector,
    #[serde(default)]
    pub caption: Selector,
    pub submit: Selector,
    pub won: Option<VerdictSelector>,
    pub results: VerdictSelector,
}

impl Config {
    pub fn load(settings: &Settings, game: &'static str) -> Result<Self> {
        Ok(Self { game, options: settings.site(game)?, selectors: selectors(settings, game)? })
    }

    /// A variant's first page, and the site's values for its size and its difficulty.
    pub(super) fn way_to(&self, variant: Variant) -> Result<(String, [String; 2]), Halt> {
        let WayIn { entry, entries, sizes, difficulties } = &self.options.way_in;
        let value = |values: &BTreeMap<_, _>, name: Option<&str>| match values.get(name.unwrap_or_default()) {
            Some(Value::Number(number)) => number.to_string(),
            Some(Value::Text(text)) => text.clone(),
            None => String::new(),
        };
        let values = [value(sizes, variant.size_name().as_deref()), value(difficulties, variant.difficulty)];
        match entries.get(&variant.to_string()).unwrap_or(entry) {
            entry if entry.is_empty() => Err(Halt::Page(format!("sites.{} has no entry for {variant}", self.game))),
            entry => Ok((entry.replace("{size}", &values[0]).replace("{difficulty}", &values[1]), values)),
        }
    }
}
