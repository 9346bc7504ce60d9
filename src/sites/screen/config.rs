//! What the screen games' site configs share.

use std::{num::NonZeroU16, sync::Arc, time::Duration};

use anyhow::{Result, ensure};
use serde::Deserialize;

use crate::{
    browser::{Pace, Selector},
    settings::{Settings, seconds},
    sites::{
        config::{Paces, selectors},
        round::Phrases,
    },
    vision::{Colour, Rect},
};

#[derive(Debug, Clone)]
pub struct Config {
    pub(super) game: &'static str,
    pub(super) options: Arc<Options>,
    pub(super) frame: Selector,
}

#[derive(Debug, Deserialize)]
pub(super) struct Options {
    pub query: String,
    pub rectangle: Rect,
    pub gates: Vec<[f32; 2]>,
    #[serde(deserialize_with = "seconds")]
    pub load: Duration,
    pub paces: Paces<Pace>,
    pub banner: Banner,
}

#[derive(Debug, Deserialize)]
pub(super) struct Banner {
    pub place: Rect,
    pub colour: Colour,
    #[serde(flatten)]
    pub phrases: Phrases,
}

#[derive(Deserialize)]
struct Selectors {
    frame: Selector,
}

impl Config {
    pub fn load(settings: &Settings, game: &'static str) -> Result<Self> {
        let (options, Selectors { frame }): (Options, _) = (settings.site(game)?, selectors(settings, game)?);
        let is_within = |[left, top, right, bottom]: Rect, width: f32, height: f32| {
            0.0 <= left && left < right && right <= width && 0.0 <= top && top < bottom && bottom <= height
        };
        ensure!(
            is_within(options.rectangle, 1.0, 1.0),
            "sites.{game}.rectangle must be left, top, right and bottom, from 0 to 1"
        );
        ensure!(
            is_within(options.banner.place, 1200.0, 900.0),
            "sites.{game}.banner.place must be a part of 1200 by 900"
        );
        Ok(Self { game, options: Arc::new(options), frame })
    }

    /// For a game that has levels.
    pub fn levels(&self, settings: &Settings) -> Result<usize> {
        Ok(settings.site::<NonZeroU16>(&format!("{}.levels", self.game))?.get().into())
    }
}
