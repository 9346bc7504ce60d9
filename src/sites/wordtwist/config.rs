//! `config/sites/wordtwist.toml`.

use std::{collections::BTreeMap, path::PathBuf, time::Duration};

use serde::Deserialize;

use crate::{
    browser::Selector,
    puzzles::wordtwist::Board,
    settings::{list, optional, seconds},
    sites::{
        config::{Paces, Pattern, SiteConfig, SiteOptions},
        saved,
    },
};

pub type Config = SiteConfig<Options, Selectors>;

impl SiteOptions for Options {
    const GAME: &str = "wordtwist";
}

#[derive(Debug, Clone, Deserialize)]
pub struct Options {
    #[serde(deserialize_with = "optional")]
    words: Option<PathBuf>,
    #[serde(deserialize_with = "list")]
    pub board_data: Vec<String>,
    pub paces: Paces<Pace>,
    #[serde(deserialize_with = "seconds")]
    pub margin: Duration,
    pub patterns: Patterns,
    pub sizes: BTreeMap<String, Size>,
}

#[derive(Debug, Clone, Copy, Deserialize)]
pub struct Pace {
    #[serde(default)]
    pub word_ms: u64,
    #[serde(default)]
    pub key_ms: u64,
}

#[derive(Debug, Clone, Deserialize)]
pub struct Patterns {
    pub accepted: Pattern,
    pub refused: Pattern,
    pub score: Pattern,
    pub clock: Pattern,
}

#[derive(Debug, Clone, Deserialize)]
pub struct Size {
    /// Its key in the config.
    #[serde(skip)]
    name: String,
    pub entry: String,
    #[serde(deserialize_with = "seconds")]
    pub clock: Duration,
}

impl std::fmt::Display for Size {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&self.name)
    }
}

#[derive(Debug, Clone, Deserialize)]
pub struct Selectors {
    pub board_link: Selector,
    pub frame: Selector,
    pub board_id: Selector,
    pub load_error: Selector,
    pub start: Selector,
    pub tiles: Selector,
    pub field: Selector,
    pub replies: Selector,
    pub finish: Selector,
    pub confirm: Selector,
    pub results: Selector,
}

impl Config {
    pub fn sizes(&self) -> Vec<Size> {
        self.options.sizes.iter().map(|(name, size)| Size { name: name.clone(), ..size.clone() }).collect()
    }

    pub fn word_list(&self) -> Option<&std::path::Path> {
        self.options.words.as_deref()
    }

    /// A page may show a record too, so of its scores this is the one that is nearest to our own count.
    pub(super) fn score_near(&self, count: i64, text: &str) -> Option<i64> {
        let scores = self.options.patterns.score.captures_iter(text);
        let scores = scores.filter_map(|found| found.get(1)?.as_str().replace(',', "").parse().ok());
        scores.min_by_key(|&score: &i64| score.abs_diff(count))
    }

    pub fn read_saved_page(&self, html: &str) -> Result<Board, String> {
        let tiles = saved::select(html, &self.selectors.tiles, |tile| tile.text().collect::<String>())?;
        super::square(&tiles).ok_or_else(|| format!("{} does not hold a square of letters", self.selectors.tiles))
    }
}
