//! Where a game is played, and under which rules.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::Deserialize;

use super::config::selectors;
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
    /// What a user should know before a round on it.
    pub caution: Option<String>,
}

#[derive(Deserialize)]
struct Common {
    #[serde(deserialize_with = "optional")]
    address: Option<Address>,
    #[serde(deserialize_with = "list")]
    paths: Vec<String>,
    #[serde(default)]
    once_a_day: bool,
    #[serde(default, deserialize_with = "optional")]
    caution: Option<String>,
}

impl Site {
    /// `None` if the game has no site of its own.
    pub fn live(settings: &Settings, game: &str) -> Result<Option<Self>> {
        let Common { address, paths, once_a_day, caution } = settings.site(game)?;
        Ok(address.map(|address| Self { is_daily: once_a_day, caution, ..Self::new(address, paths, settings) }))
    }

    /// A game's pages at another address.
    pub fn at(address: Address, settings: &Settings, game: &str) -> Result<Self> {
        Ok(Self::new(address, settings.site::<Common>(game)?.paths, settings))
    }

    pub fn new(address: Address, paths: Vec<String>, settings: &Settings) -> Self {
        Self {
            is_paced: settings.conduct.always || !address.is_loopback(),
            address,
            paths,
            is_daily: false,
            caution: None,
        }
    }

    /// All of a game's selectors, by name.
    pub fn selectors(settings: &Settings, game: &str) -> Result<Vec<(String, Selector)>> {
        Ok(selectors::<BTreeMap<_, _>>(settings, game)?.into_iter().collect())
    }
}
