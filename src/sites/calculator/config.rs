//! `config/sites/calculator.toml`.

use std::num::NonZeroU16;

use serde::Deserialize;

use crate::{
    browser::Selector,
    sites::{
        config::{Pattern, SiteConfig, SiteOptions},
        round::VerdictSelector,
    },
};

pub type Config = SiteConfig<Options, Selectors>;

impl SiteOptions for Options {
    const GAME: &str = "calculator";
}

#[derive(Debug, Clone, Deserialize)]
pub struct Options {
    pub entry: String,
    levels: NonZeroU16,
    pub hold_ms: u64,
    pub other_keys: Pattern,
}

#[derive(Debug, Clone, Deserialize)]
pub struct Selectors {
    pub level: Selector,
    pub moves: Selector,
    pub goal: Selector,
    pub places: Selector,
    pub portal_in: Selector,
    pub portal_out: Selector,
    pub keys: Selector,
    pub won: VerdictSelector,
    pub lost: VerdictSelector,
}

impl Config {
    pub fn levels(&self) -> usize {
        self.options.levels.get().into()
    }
}
