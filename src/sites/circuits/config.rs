//! `config/sites/circuits.toml`.

use std::time::Duration;

use serde::Deserialize;

use super::markup::Markup;
use crate::{
    browser::{Pace, Selector},
    settings::seconds,
    sites::{
        config::{Paces, SiteConfig, SiteOptions},
        round::{Phrases, VerdictSelector},
    },
};

pub type Config = SiteConfig<Options, Selectors>;

impl SiteOptions for Options {
    const GAME: &str = "circuits";
}

#[derive(Debug, Clone, Deserialize)]
pub struct Options {
    pub entry: String,
    pub start_loads_page: bool,
    pub sizes: Vec<Size>,
    pub paces: Paces<Pace>,
    #[serde(deserialize_with = "seconds")]
    pub self_submit: Duration,
    #[serde(flatten)]
    pub phrases: Phrases,
    pub markup: Markup,
}

#[derive(Debug, Clone, Deserialize)]
pub struct Size {
    pub name: String,
    pub value: String,
}

impl std::fmt::Display for Size {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&self.name)
    }
}

#[derive(Debug, Clone, Deserialize)]
pub struct Selectors {
    pub size: Selector,
    pub create: Selector,
    pub start: Selector,
    pub board: Selector,
    pub submit: Selector,
    pub results: VerdictSelector,
    pub tiles: Selector,
}

impl Config {
    pub fn sizes(&self) -> Vec<Size> {
        self.options.sizes.clone()
    }

    pub(super) fn reads_markup(&self) -> bool {
        !self.selectors.tiles.is_empty()
    }
}
