//! `config/sites/wordtwist.toml`.

use std::{collections::BTreeMap, path::PathBuf, time::Duration};

use serde::Deserialize;

use crate::{
    browser::{Pace, Selector},
    puzzles::wordtwist::Board,
    settings::{list, optional, seconds},
    sites::{
        PageError,
        config::{Paces, Pattern, SiteConfig, SiteOptions},
        round::{Phrases, Signs, VerdictSelector},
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
    #[serde(flatten)]
    phrases: Phrases,
    pub sizes: BTreeMap<String, Size>,
}

#[derive(Debug, Clone, Deserialize)]
pub struct Patterns {
    pub accepted: Pattern,
    pub refused: Pattern,
    pub score: Pattern,
    pub clock: Pattern,
    result: Pattern,
    pub final_score: Pattern,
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
    pub results: VerdictSelector,
}

impl Config {
    pub fn sizes(&self) -> Vec<Size> {
        self.options.sizes.iter().map(|(name, size)| Size { name: name.clone(), ..size.clone() }).collect()
    }

    pub fn word_list(&self) -> Option<&std::path::Path> {
        self.options.words.as_deref()
    }

    pub(super) fn signs(&self) -> Signs<'_> {
        let (results, options) = (&self.selectors.results, &self.options);
        let (proof, text) = (Some(&options.patterns.result), Some((results, &options.phrases)));
        Signs { won: Some(results), proof, text, ignores_alerts: true, ..Signs::default() }
    }

    pub fn read_saved_page(&self, html: &str) -> Result<Board, PageError> {
        let tiles = saved::select(html, &self.selectors.tiles, |tile| tile.text().collect::<String>())?;
        let unlike = || PageError::Unexpected(format!("{} does not hold a square of letters", self.selectors.tiles));
        super::square(&tiles).ok_or_else(unlike)
    }
}
