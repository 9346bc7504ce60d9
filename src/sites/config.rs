//! What every site config has, and how its selectors are loaded.

use anyhow::{Context, Result};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Map, Value, json};

use crate::{address::Address, settings::Settings};

#[derive(Debug, Clone, Deserialize)]
pub struct Site {
    pub address: Address,
    /// Everything that a round requests, relative to the address.
    pub paths: Vec<String>,
}

/// Reads a game's `[selectors]` into a struct of selectors, each knowing its own setting.
pub(super) fn selectors<T: DeserializeOwned>(settings: &Settings, game: &str) -> Result<T> {
    let table: Map<String, Value> = settings.site(&format!("{game}.selectors"))?;
    let named = table.into_iter().map(|(name, value)| {
        let choices = if value.is_array() { value } else { json!([value]) };
        let selector = json!({ "choices": choices, "setting": format!("sites.{game}.selectors.{name}") });
        (name, selector)
    });
    serde_json::from_value(Value::Object(named.collect()))
        .with_context(|| format!("each of sites.{game}.selectors must be a CSS selector or a list of them"))
}
