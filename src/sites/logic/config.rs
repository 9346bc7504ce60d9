//! `config/sites/logic.toml`.

use std::collections::HashMap;

use anyhow::Result;
use serde::Deserialize;

use crate::{browser::Selector, puzzles::logic::Strategy, settings::Settings, sites::config::selectors};

#[derive(Debug, Clone)]
pub struct Config {
    pub(super) options: Options,
    pub(super) selectors: Selectors,
    pub strategy: Strategy,
}

#[derive(Debug, Clone, Deserialize)]
pub(super) struct Options {
    pub entry: String,
    pub results: String,
    pub check_hash: bool,
    pub click_pause_ms: u64,
    pub slow_click_pause_ms: u64,
    pub sizes: HashMap<String, String>,
    pub difficulties: HashMap<String, String>,
}

#[derive(Debug, Clone, Deserialize)]
pub(super) struct Selectors {
    pub size: Selector,
    pub difficulty: Selector,
    pub create: Selector,
    pub start: Selector,
    pub grid: Selector,
    pub category_names: Selector,
    pub first_category_items: Selector,
    pub clues: Selector,
    pub story: Selector,
    pub marked_true: Selector,
    pub marked_false: Selector,
    pub answers_tab: Selector,
    pub submit: Selector,
    pub right: Selector,
    pub wrong: Selector,
}

impl Config {
    pub fn load(settings: &Settings) -> Result<Self> {
        Ok(Self {
            options: settings.site("logic")?,
            selectors: selectors(settings, "logic")?,
            strategy: Strategy::default(),
        })
    }

    pub fn with_strategy(self, strategy: Strategy) -> Self {
        Self { strategy, ..self }
    }
}
