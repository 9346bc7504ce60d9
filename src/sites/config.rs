//! Loading a site config, and the kinds of value that several have.

use anyhow::{Context, Result};
use regex::{Regex, RegexBuilder};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Map, Value, json};

use crate::{browser::Pace, settings::Settings};

/// A game's site config.
#[derive(Debug, Clone)]
pub struct SiteConfig<Options, Selectors> {
    pub(super) options: Options,
    pub(super) selectors: Selectors,
}

/// The part of a site config that is not its selectors.
pub trait SiteOptions: DeserializeOwned {
    const GAME: &str;
}

impl<Options: SiteOptions, Selectors: DeserializeOwned> SiteConfig<Options, Selectors> {
    pub fn load(settings: &Settings) -> Result<Self> {
        Ok(Self { options: settings.site(Options::GAME)?, selectors: selectors(settings, Options::GAME)? })
    }
}

/// Reads a game's `[selectors]` into a struct of selectors, each knowing its own setting.
pub(super) fn selectors<T: DeserializeOwned>(settings: &Settings, game: &str) -> Result<T> {
    let table: Map<String, Value> = settings.site(&format!("{game}.selectors"))?;
    let named = table.into_iter().map(|(name, value)| {
        let choices = match value {
            Value::Array(_) => value,
            _ if value == "" => json!([]),
            _ => json!([value]),
        };
        let selector = json!({ "choices": choices, "setting": format!("sites.{game}.selectors.{name}") });
        (name, selector)
    });
    serde_json::from_value(Value::Object(named.collect()))
        .with_context(|| format!("each of sites.{game}.selectors must be a CSS selector or a list of them"))
}

/// A regular expression from a site config. Letter case does not matter to it.
#[derive(Debug, Clone, Deserialize)]
#[serde(try_from = "String")]
pub struct Pattern(Regex);

impl TryFrom<String> for Pattern {
    type Error = regex::Error;

    fn try_from(text: String) -> Result<Self, regex::Error> {
        RegexBuilder::new(&text).case_insensitive(true).build().map(Self)
    }
}

impl std::ops::Deref for Pattern {
    type Target = Regex;

    fn deref(&self) -> &Regex {
        &self.0
    }
}

/// Speeds of input, from the quickest. There is at least one.
#[derive(Debug, Clone, Deserialize)]
#[serde(try_from = "Vec<T>")]
pub struct Paces<T>(pub Vec<T>);

impl<T> TryFrom<Vec<T>> for Paces<T> {
    type Error = &'static str;

    fn try_from(paces: Vec<T>) -> Result<Self, Self::Error> {
        if paces.is_empty() { Err("`paces` needs at least one pace") } else { Ok(Self(paces)) }
    }
}

impl Paces<u32> {
    /// Where a config gives only the pause after each key.
    pub fn of_keys(&self) -> Paces<Pace> {
        Paces(self.0.iter().map(|&key_ms| Pace { key_ms, ..Pace::default() }).collect())
    }
}

impl<T: Copy> Paces<T> {
    /// After this many setbacks.
    pub fn after(&self, setbacks: usize) -> T {
        self.0[setbacks.min(self.0.len() - 1)]
    }
}
