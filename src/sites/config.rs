//! What every site config has, and how its selectors are loaded.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use regex::{Regex, RegexBuilder};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Map, Value, json};

use crate::{
    address::Address,
    browser::Selector,
    settings::{Settings, list, optional},
};

#[derive(Debug, Clone)]
pub struct Site {
    pub address: Address,
    /// Everything that a round requests, relative to the address.
    pub paths: Vec<String>,
    /// The conduct rules apply.
    pub is_paced: bool,
    /// It has one puzzle a day.
    pub is_daily: bool,
}

#[derive(Deserialize)]
struct Common {
    #[serde(deserialize_with = "optional")]
    address: Option<Address>,
    #[serde(deserialize_with = "list")]
    paths: Vec<String>,
    #[serde(default)]
    once_a_day: bool,
}

impl Site {
    /// `None` if the game has no site of its own.
    pub fn live(settings: &Settings, game: &str) -> Result<Option<Self>> {
        let Common { address, paths, once_a_day } = settings.site(game)?;
        Ok(address.map(|address| Self { is_daily: once_a_day, ..Self::new(address, paths, settings) }))
    }

    /// A game's pages at another address.
    pub fn at(address: Address, settings: &Settings, game: &str) -> Result<Self> {
        Ok(Self::new(address, settings.site::<Common>(game)?.paths, settings))
    }

    pub fn new(address: Address, paths: Vec<String>, settings: &Settings) -> Self {
        Self { is_paced: settings.conduct.always || !address.is_loopback(), address, paths, is_daily: false }
    }

    /// All of a game's selectors, by name.
    pub fn selectors(settings: &Settings, game: &str) -> Result<Vec<(String, Selector)>> {
        Ok(selectors::<BTreeMap<_, _>>(settings, game)?.into_iter().collect())
    }
}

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

impl<T: Copy> Paces<T> {
    /// After this many setbacks.
    pub fn after(&self, setbacks: usize) -> T {
        self.0[setbacks.min(self.0.len() - 1)]
    }
}
