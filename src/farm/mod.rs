//! Runs rounds. Whatever every game needs happens here, once: what to play next, browsers,
//! deadlines, retries, conduct, snapshots, alerts and the record.

mod activity;
mod alerts;
mod daemon;
mod kept_browser;
mod notice;
mod outcome;
mod recovery;
mod schedule;
pub mod snapshot;
mod stop;
mod tries;
mod worker;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::Result;

pub use self::{
    activity::WorkerStatus,
    alerts::Notifier,
    daemon::{Farm, GameStatus, Orders, Status},
    notice::Notice,
    recovery::open_data_folder,
    stop::Stop,
    worker::{Attempt, DryRun, Worker},
};
use crate::{
    browser::Network,
    games::Plan,
    ledger::{Filter, Target},
    settings::Settings,
    sites::{Rotation, Site, http},
};

/// A game, at the place where it is to be played.
pub struct GameSite {
    pub game: &'static str,
    pub target: Target,
    pub site: Site,
    /// The section of the settings that says when a farm plays it.
    pub section: String,
    /// How many rounds to play if the user does not say.
    pub default_rounds: usize,
    rotation: Box<dyn Rotation>,
    rounds_begun: AtomicUsize,
    /// For the few requests that do not go through the browser.
    http: reqwest::Client,
}

impl GameSite {
    pub fn new(game: &'static str, target: Target, site: Site, plan: Plan, settings: &Settings) -> Result<Self> {
        let http = http::builder(&site.address, settings);
        let http = if target == Target::Arcade { http.no_proxy() } else { http }.build()?;
        let Plan { rotation, rounds: default_rounds } = plan;
        Ok(Self {
            game,
            target,
            site,
            section: format!("games.{game}"),
            default_rounds,
            rotation,
            rounds_begun: 0.into(),
            http,
        })
    }

    /// The address, if that is all that is known of it.
    pub fn page(&self) -> Option<String> {
        (self.target == Target::Page).then(|| self.site.address.to_string())
    }

    /// What its streak and its words are kept under: its page, or else its game.
    pub fn subject(&self) -> String {
        self.page().unwrap_or(self.game.to_owned())
    }

    /// For its own rounds.
    fn filter(&self) -> Filter {
        match self.page() {
            page @ Some(_) => Filter { page, target: Some(self.target), ..Filter::default() },
            None => Filter::of(self.game, self.target),
        }
    }

    /// The next round's place in the rotation of variants.
    fn next_in_rotation(&self) -> usize {
        self.rounds_begun.fetch_add(1, Relaxed)
    }

    fn network(&self) -> Network {
        match self.site.address.0.host() {
            _ if self.site.is_paced => Network::Declared,
            Some(host) if self.target == Target::Arcade => Network::Only(host.to_owned()),
            _ => Network::Plain,
        }
    }
}
