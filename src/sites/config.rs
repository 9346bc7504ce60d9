//! What every site config has, and how its selectors are loaded.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use regex::{Regex, RegexBuilder};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Map, Value, json};

use crate::{address::Address, browser::Selector, settings::Settings};

#[derive(Debug, Clone, Deserialize)]
pub struct Site {
    pub address: Address,
    /// Everything that a round requests, relative to the address.
    pub paths: Vec<String>,
    /// The conduct rules apply.
    #[serde(skip)]
    pub is_paced: bool,
}

impl Site {
    pub fn load(settings: &Settings, game: &str) -> Result<Self> {
        let site: Self = settings.site(game)?;
        Ok(Self::new(site.address, site.paths, settings))
    }

    pub fn new(address: Address, paths: Vec<String>, settings: &Settings) -> Self {
        Self { is_paced: settings.conduct.always || !address.is_loopback(), address, paths }
    }

    /// All of a game's selectors, by name.
    pub fn selectors(settings: &Settings, game: &str) -> Result<Vec<(String, Selector)>> {
        Ok(selectors::<BTreeMap<_, _>>(settings, game)?.into_iter().collect())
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
pub(super) struct Pattern(Regex);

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
pub(super) struct Paces<T>(pub Vec<T>);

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
