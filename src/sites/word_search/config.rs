//! `config/sites/word-search.toml`.

use std::time::Duration;

use serde::Deserialize;

use crate::{
    browser::{Pace, Selector},
    puzzles::word_search::Difficulty,
    settings::seconds,
    sites::{
        config::{Paces, SiteConfig, SiteOptions},
        round::Phrases,
    },
    vision::Colour,
};

pub type Config = SiteConfig<Options, Selectors>;

impl SiteOptions for Options {
    const GAME: &str = "word-search";
}

#[derive(Debug, Clone, Deserialize)]
pub struct Options {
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
    #[serde(flatten)]
    pub phrases: Phrases,
    pub colours: Colours,
    pub menu: Layout,
}

#[derive(Debug, Clone, Copy, Deserialize)]
pub struct Colours {
    pub play: Colour,
    pub chosen: Colour,
    pub panel: Colour,
    pub home: Colour,
}

#[derive(Debug, Clone, Deserialize)]
pub struct Layout {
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
pub struct Selectors {
    pub frame: Selector,
    pub proceed: Selector,
}
