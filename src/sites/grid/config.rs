//! What the site configs of Puzzle Baron's grid games have.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::Deserialize;

use crate::{
    browser::{Pace, Selector},
    settings::Settings,
    sites::{
        config::{Paces, selectors},
        round::{Phrases, VerdictSelector},
    },
};

#[derive(Debug, Clone)]
pub struct Config {
    pub(super) options: Options,
    pub(super) selectors: Selectors,
}

#[derive(Debug, Clone, Deserialize)]
pub(super) struct Options {
    /// The first page for each variant.
    pub entries: BTreeMap<String, String>,
    pub input: Vec<Input>,
    pub paces: Paces<Pace>,
    #[serde(flatten)]
    pub phrases: Phrases,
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
    pub start: Selector,
    pub cells: Selector,
    pub board: Selector,
    pub submit: Selector,
    pub won: VerdictSelector,
    pub results: VerdictSelector,
}

impl Config {
    pub fn load(settings: &Settings, game: &str) -> Result<Self> {
        Ok(Self { options: settings.site(game)?, selectors: selectors(settings, game)? })
    }
}
