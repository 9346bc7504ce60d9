//! `config/sites/squardle.toml`.

use serde::Deserialize;

use crate::{
    browser::Selector,
    settings::list,
    sites::{
        config::{Paces, Pattern, SiteConfig, SiteOptions},
        round::VerdictSelector,
    },
};

pub type Config = SiteConfig<Options, Selectors>;

impl SiteOptions for Options {
    const GAME: &str = "squardle";
}

#[derive(Debug, Clone, Deserialize)]
pub struct Options {
    #[serde(deserialize_with = "list")]
    pub paths: Vec<String>,
    pub start: String,
    pub paces: Paces<u32>,
    pub backspace_ms: u64,
    pub patterns: Patterns,
}

#[derive(Debug, Clone, Deserialize)]
pub struct Patterns {
    pub place: Pattern,
    pub picture: Pattern,
}

#[derive(Debug, Clone, Deserialize)]
pub struct Selectors {
    pub board: Selector,
    pub hints: Selector,
    pub letters: Selector,
    pub won: VerdictSelector,
    pub lost: VerdictSelector,
}
