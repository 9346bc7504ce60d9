//! `config/sites/page.toml`

use std::{collections::BTreeMap, time::Duration};

use anyhow::Result;
use itertools::Itertools;
use serde::Deserialize;

use crate::{
    browser::Pace,
    settings::{Settings, list, seconds},
    sites::{
        config::{Paces, Pattern},
        round::Phrases,
    },
    vision::Scene,
};

/// A longer line may mention any game.
const LONGEST_HEADING: usize = 16;

#[derive(Clone, Deserialize)]
pub struct Config {
    pub(super) paces: Paces<Pace>,
    #[serde(deserialize_with = "seconds")]
    pub(super) silence: Duration,
    pub(super) tallest_window: u32,
    #[serde(flatten)]
    pub(super) phrases: Phrases,
    pub(super) wrong_words: Labels,
    pub(super) retry_words: Labels,
    pub(super) refusal_words: Labels,
    pub(super) goal: Pattern,
    names: BTreeMap<String, Labels>,
    pub(super) labels: ControlLabels,
}

#[derive(Clone, Deserialize)]
pub(super) struct ControlLabels {
    pub close: Labels,
    pub begin: Labels,
    pub start: Labels,
    pub anywhere: Labels,
    pub check: Labels,
    pub enter: Labels,
    pub erase: Labels,
    pub tool: Labels,
    pub flag_mode: Labels,
    pub name: Labels,
    pub never: Labels,
    pub allowed: Labels,
    pub doubtful: Labels,
}

#[derive(Clone, Default, Deserialize)]
pub(super) struct Labels(#[serde(deserialize_with = "list")] pub Vec<String>);

impl Config {
    /// Its place among the site configs, and its text.
    pub const SHIPPED: (&str, &str) = ("page", include_str!("../../../config/sites/page.toml"));

    pub fn load(settings: &Settings) -> Result<Self> {
        settings.site(Self::SHIPPED.0)
    }

    /// The games that a page mentions by name.
    pub(super) fn games_named(&self, scene: &Scene) -> Vec<&str> {
        let lines =
            scene.lines().into_iter().map(|line| line.text).filter(|text| text.split(' ').count() <= LONGEST_HEADING);
        let text = [scene.title.clone(), scene.path.clone()].into_iter().chain(lines).join(" | ");
        // A name may be run together with others, as in "MySudoku".
        let (small, words) = (text.to_lowercase(), plain(&text));
        let has = |name: &String| {
            if name.len() > 5 || !name.is_ascii() {
                small.contains(&name.to_lowercase()) || has_words(&words, &plain(name))
            } else {
                has_words(&words, name)
            }
        };
        self.names.iter().filter(|(_, names)| names.0.iter().any(has)).map(|(game, _)| game.as_str()).collect()
    }
}

impl Labels {
    pub fn of(label: &str) -> Self {
        Self(vec![label.to_owned()])
    }

    /// The place of the one that a text is.
    pub fn place_of(&self, text: &str) -> Option<usize> {
        let text = plain(text);
        self.0.iter().position(|label| plain(label) == text && !text.is_empty())
    }

    /// The place of the first that a text has, as whole words.
    pub fn place_in(&self, text: &str) -> Option<usize> {
        let text = plain(text);
        self.0.iter().position(|label| has_words(&text, &plain(label)))
    }
}

/// Its words in small letters, or else its signs if it has no word.
pub(super) fn plain(text: &str) -> String {
    let small = text.to_lowercase().replace(['\'', '’'], "").replace('×', "x");
    let words = small.split(|sign: char| !sign.is_alphanumeric()).filter(|word| !word.is_empty()).join(" ");
    if words.is_empty() { small.trim().trim_end_matches('\u{fe0f}').to_owned() } else { words }
}

fn has_words(text: &str, words: &str) -> bool {
    !words.is_empty() && format!(" {text} ").contains(&format!(" {words} "))
}
