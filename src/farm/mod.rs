//! Runs rounds. Whatever every game needs happens here, once: what to play next, browsers,
//! deadlines, retries, conduct, snapshots, alerts and the record.

mod activity;
mod alerts;
mod daemon;
mod notice;
mod outcome;
mod recovery;
mod schedule;
mod seat;
pub mod snapshot;
mod stop;
mod tries;
mod worker;

use anyhow::Result;

pub use self::{
    activity::WorkerStatus,
    alerts::Notifier,
    daemon::{Farm, GameStatus, Orders, Status},
    notice::Notice,
    recovery::move_in,
    stop::Stop,
    worker::{Attempt, Rehearsal, Worker},
};
use crate::{
    browser::Network,
    games::Plan,
    ledger::Target,
    settings::Settings,
    sites::{Adapter, Site, http},
};

/// A game, at the place where it is to be played.
pub struct Venue {
    pub game: &'static str,
    pub target: Target,
    pub site: Site,
    adapter: Box<dyn Adapter>,
    /// For the few requests that do not go through the browser.
    http: reqwest::Client,
}

/// One game, ready to play.
pub struct Engagement {
    pub venue: Venue,
    pub variants: Box<dyn Iterator<Item = String> + Send>,
    pub default_rounds: usize,
}

impl Engagement {
    pub fn new(game: &'static str, target: Target, site: Site, plan: Plan, settings: &Settings) -> Result<Self> {
        let http = http::builder(&site.address, settings);
        let http = if target == Target::Arcade { http.no_proxy() } else { http }.build()?;
        let venue = Venue { game, target, site, adapter: plan.adapter, http };
        Ok(Self { venue, variants: plan.variants, default_rounds: plan.rounds })
    }
}

impl Venue {
    fn network(&self) -> Network {
        match self.site.address.0.host() {
            _ if self.site.is_paced => Network::Declared,
            Some(host) if self.target == Target::Arcade => Network::Only(host.to_owned()),
            _ => Network::Plain,
        }
    }
}
