//! Runs rounds. Whatever every game needs happens here, once: browsers, deadlines, conduct,
//! evidence and the record.

mod evidence;
mod worker;

use anyhow::Result;
use tokio::signal::unix::{SignalKind, signal};
use tokio_util::sync::CancellationToken;

pub use self::worker::Worker;
use crate::{
    ledger::Target,
    settings::Settings,
    sites::{Adapter, Site, http},
};

/// A game, at the place where it is to be played.
pub struct Venue {
    pub game: &'static str,
    pub target: Target,
    pub site: Site,
    pub adapter: Box<dyn Adapter>,
    /// For the few requests that do not go through the browser.
    http: reqwest::Client,
}

impl Venue {
    pub fn new(
        game: &'static str,
        target: Target,
        site: Site,
        adapter: Box<dyn Adapter>,
        settings: &Settings,
    ) -> Result<Self> {
        let http = http::client(&site.address, settings)?;
        Ok(Self { game, target, site, adapter, http })
    }
}

/// A token that SIGINT, SIGTERM and SIGHUP cancel, instead of ending the program on the spot.
pub fn stop_on_signals() -> Result<CancellationToken> {
    let stop = CancellationToken::new();
    for kind in [SignalKind::interrupt(), SignalKind::terminate(), SignalKind::hangup()] {
        let (mut signals, stop) = (signal(kind)?, stop.clone());
        tokio::spawn(async move {
            signals.recv().await;
            stop.cancel();
        });
    }
    Ok(stop)
}
