//! `config/sites/circuits.toml`.

use std::time::Duration;

use anyhow::{Result, ensure};
use serde::Deserialize;

use super::markup::Markup;
use crate::{
    browser::{Pace, Selector},
    settings::{Settings, list, seconds},
    sites::config::selectors,
};

#[derive(Debug, Clone)]
pub struct Config {
    pub(super) options: Options,
    pub(super) selectors: Selectors,
}

#[derive(Debug, Clone, Deserialize)]
pub(super) struct Options {
    pub entry: String,
    pub start_loads_page: bool,
    pub sizes: Vec<Size>,
    pub paces: Vec<Pace>,
    #[serde(deserialize_with = "seconds")]
    pub self_submit: Duration,
    #[serde(deserialize_with = "list")]
    pub won_words: Vec<String>,
    #[serde(deserialize_with = "list")]
    pub lost_words: Vec<String>,
    pub markup: Markup,
}

#[derive(Debug, Clone, Deserialize)]
pub(super) struct Size {
    pub name: String,
    pub value: String,
}

#[derive(Debug, Clone, Deserialize)]
pub(super) struct Selectors {
    pub size: Selector,
    pub create: Selector,
    pub start: Selector,
    pub board: Selector,
    pub submit: Selector,
    pub results: Selector,
    pub tiles: Selector,
}

impl Config {
    pub fn load(settings: &Settings) -> Result<Self> {
        let config = Self { options: settings.site("circuits")?, selectors: selectors(settings, "circuits")? };
        ensure!(!config.options.paces.is_empty(), "sites.circuits.paces needs at least one pace");
        Ok(config)
    }

    pub fn sizes(&self) -> Vec<String> {
        self.options.sizes.iter().map(|size| size.name.clone()).collect()
    }

    pub(super) fn reads_markup(&self) -> bool {
        !self.selectors.tiles.is_empty()
    }
}
