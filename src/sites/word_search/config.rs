//! `config/sites/word-search.toml`.

use std::time::Duration;

use anyhow::Result;
use serde::Deserialize;

use crate::{
    browser::{Pace, Selector},
    puzzles::word_search::Difficulty,
    settings::{Settings, list, seconds},
    sites::config::{Paces, selectors},
    vision::Colour,
};

#[derive(Debug, Clone)]
pub struct Config {
    pub(super) options: Options,
    pub(super) selectors: Selectors,
}

#[derive(Debug, Clone, Deserialize)]
pub(super) struct Options {
    pub entry: String,
    #[serde(deserialize_with = "seconds")]
    pub pre_roll: Duration,
    #[serde(deserialize_with = "seconds")]
    pub load: Duration,
    #[serde(deserialize_with = "seconds")]
    pub settle: Duration,
    #[serde(deserialize_with = "seconds")]
    pub dialog_delay: Duration,
    pub gates: Vec<[f32; 2]>,
    pub paces: Paces<Pace>,
    pub guesses: usize,
    #[serde(deserialize_with = "seconds")]
    pub guess_time: Duration,
    #[serde(deserialize_with = "list")]
    pub won_words: Vec<String>,
    #[serde(deserialize_with = "list")]
    pub lost_words: Vec<String>,
    pub colours: Colours,
    pub menu: Layout,
}

#[derive(Debug, Clone, Copy, Deserialize)]
pub(super) struct Colours {
    pub play: Colour,
    pub chosen: Colour,
    pub panel: Colour,
    pub home: Colour,
}

#[derive(Debug, Clone, Deserialize)]
pub(super) struct Layout {
    easy: [f32; 2],
    medium: [f32; 2],
    hard: [f32; 2],
    maniac: [f32; 2],
    pub switches_off: Vec<[f32; 2]>,
}

impl Layout {
    pub fn place_of(&self, difficulty: Difficulty) -> [f32; 2] {
        [self.easy, self.medium, self.hard, self.maniac][difficulty as usize]
    }
}

#[derive(Debug, Clone, Deserialize)]
pub(super) struct Selectors {
    pub frame: Selector,
    pub proceed: Selector,
}

impl Config {
    pub fn load(settings: &Settings) -> Result<Self> {
        Ok(Self { options: settings.site("word-search")?, selectors: selectors(settings, "word-search")? })
    }
}
