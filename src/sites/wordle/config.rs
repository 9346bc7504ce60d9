//! `config/sites/wordle.toml`.

use std::time::Duration;

use serde::Deserialize;

use crate::{
    browser::Selector,
    settings::{list, seconds},
    sites::config::{Paces, Pattern, SiteConfig, SiteOptions},
};

pub type Config = SiteConfig<Options, Selectors>;

impl SiteOptions for Options {
    const GAME: &str = "wordle";
}

#[derive(Debug, Clone, Deserialize)]
pub struct Options {
    #[serde(deserialize_with = "list")]
    pub paths: Vec<String>,
    #[serde(deserialize_with = "seconds")]
    pub advert: Duration,
    pub paces: Paces<u32>,
    #[serde(deserialize_with = "list")]
    pub state_attributes: Vec<String>,
    #[serde(deserialize_with = "list")]
    pub green: Vec<String>,
    #[serde(deserialize_with = "list")]
    pub yellow: Vec<String>,
    #[serde(deserialize_with = "list")]
    pub grey: Vec<String>,
    pub letter_attribute: String,
    pub patterns: Patterns,
}

#[derive(Debug, Clone, Deserialize)]
pub struct Patterns {
    pub unknown_word: Pattern,
    pub hard_mode: Pattern,
}

#[derive(Debug, Clone, Deserialize)]
pub struct Selectors {
    pub gates: Selector,
    pub played: Selector,
    pub tiles: Selector,
    pub turning: Selector,
    pub toasts: Selector,
}
