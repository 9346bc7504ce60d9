//! Runs rounds. Whatever every game needs happens here, once: what to play next, browsers,
//! deadlines, retries, conduct, snapshots, alerts and the record.

mod activity;
mod alerts;
mod daemon;
mod kept_browser;
mod notice;
mod outcome;
mod recovery;
mod report;
mod roster;
mod schedule;
pub mod snapshot;
mod status;
pub mod steering;
mod stop;
mod trial;
mod tries;
mod worker;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::Result;
use jiff::ZonedDateTime;
use url::Url;

pub use self::{
    activity::{Activity, WorkerStatus},
    alerts::{Notifier, Ping},
    daemon::{Farm, Orders},
    notice::Notice,
    recovery::open_data_folder,
    report::{Report, Row, Tone},
    status::{GameStatus, Status},
    stop::Stop,
    trial::Trial,
    worker::{Attempt, DryRun, Worker},
};
use crate::{
    address::Address,
    browser::Network,
    games::{self, Plan},
    ledger::{Filter, Kind, Ledger, Target},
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

    /// With no game, it plays whichever the page has.
    pub fn of_page(url: &Url, game: Option<&'static str>, section: &str, settings: &Settings) -> Result<Self> {
        let site = Site::new(Address(url.clone()), vec![url.to_string()], settings);
        let plan = games::page::plan(url, game, settings)?;
        let own = Self::new(game.unwrap_or(games::page::UNKNOWN), Target::Page, site, plan, settings)?;
        Ok(Self { section: section.to_owned(), ..own })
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
        Filter::of_subject(&Kind { game: self.game.to_owned(), target: self.target, page: self.page() })
    }

    /// In any process.
    pub fn played_today(&self, ledger: &Ledger) -> Result<u32> {
        ledger.count_rounds(&self.today()?)
    }

    fn today(&self) -> Result<Filter> {
        Ok(Filter { since: Some(ZonedDateTime::now().start_of_day()?.timestamp()), ..self.filter() })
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
