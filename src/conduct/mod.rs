//! Good manners on other people's sites: one round at a time, pauses, and staying away when told.

mod download;
mod private;
mod proxy;
mod robots;

use std::{collections::HashMap, fs::File, path::PathBuf, sync::Arc, time::Duration};

use anyhow::{Context, Result};
use jiff::Timestamp;

pub use self::{download::download, private::allowed_places, proxy::Proxy, robots::Robots};
use crate::{
    address::Address,
    ledger::{Ledger, Pause},
    owner,
    settings::{ConductSettings, Settings},
    sites::{Halt, Refusal, Site, countdown},
};

const LOCK_POLL: Duration = Duration::from_millis(200);

pub struct Conduct {
    settings: ConductSettings,
    /// The least time between two visits.
    spacing: Duration,
    /// The longest wait for other runs to leave a host.
    patience: Duration,
    locks: PathBuf,
    /// By origin.
    robots: HashMap<String, Arc<Robots>>,
}

/// The right to visit a host. No other process has it meanwhile.
pub struct Turn {
    host: String,
    _lock: File,
    /// Set if the site is paused for longer than we wait, so that the round must not be played.
    refusal: Option<String>,
    pub crawl_delay: Duration,
    pub robots: Option<Arc<Robots>>,
}

impl Conduct {
    pub fn new(settings: &Settings, spacing: Duration) -> Result<Self> {
        Ok(Self {
            settings: settings.conduct.clone(),
            spacing,
            patience: settings.deadlines.turn,
            locks: settings.data_dir()?.join("hosts"),
            robots: HashMap::new(),
        })
    }

    pub fn with_patience(self, patience: Duration) -> Self {
        Self { patience, ..self }
    }

    /// Makes some plain requests under all the rules. They are given the pause to keep between them.
    /// Also says whether the site is now paused for longer than a run waits.
    pub async fn visit<T>(
        &mut self,
        ledger: &Ledger,
        http: &reqwest::Client,
        site: &Site,
        requests: impl AsyncFnOnce(Duration) -> Result<T, Halt>,
    ) -> Result<(Result<T, Halt>, bool)> {
        let (turn, halt) = self.take_turn(ledger, http, site).await?;
        let result = match halt {
            None => requests(turn.as_ref().map_or(Duration::ZERO, |turn| self.spacing.max(turn.crawl_delay))).await,
            Some(halt) => Err(halt),
        };
        let refusal = result.as_ref().err().and_then(Halt::refusal);
        let is_paused = turn.map_or(Ok(false), |turn| self.pause(ledger, &turn, refusal))?;
        Ok((result, is_paused))
    }

    /// Waits for the site's turn, if the rules apply to it. Also says why it must not be visited, if so.
    pub async fn take_turn(
        &mut self,
        ledger: &Ledger,
        http: &reqwest::Client,
        site: &Site,
    ) -> Result<(Option<Turn>, Option<Halt>)> {
        if !site.is_paced {
            return Ok((None, None));
        }
        let mut turn = self.wait_for_turn(ledger, &site.address).await?;
        // Stored now too, so that a run that is killed still leaves a pause behind.
        ledger.all_at_once(|| self.pause(ledger, &turn, None))?;
        let halt = self.ask_leave(http, site, &mut turn).await.err();
        Ok((Some(turn), halt))
    }

    /// Waits until no other run is on this host and its pause is over.
    async fn wait_for_turn(&self, ledger: &Ledger, address: &Address) -> Result<Turn> {
        let host = address.0.host_str().unwrap_or_default().to_owned();
        let mut turn =
            Turn { _lock: self.lock(&host).await?, host, refusal: None, crawl_delay: Duration::ZERO, robots: None };
        let Some(Pause { until, refusal }) = ledger.pause_of(&turn.host)? else { return Ok(turn) };
        let left = Duration::try_from(until.duration_since(Timestamp::now())).unwrap_or_default();
        match refusal {
            None if left <= self.settings.request_pause => tokio::time::sleep(left).await,
            None => countdown(left, &format!("pausing between rounds on {} (setting conduct.pause)", turn.host)).await,
            Some(reason) if left <= self.settings.longest_wait => {
                countdown(left, &format!("waiting, because {reason}")).await
            }
            Some(reason) => turn.refusal = Some(format!("{} is paused until {until:.0}, because {reason}", turn.host)),
        }
        Ok(turn)
    }

    /// Whoever is next in line holds a second lock, so that a run that never rests cannot keep its turn.
    async fn lock(&self, host: &str) -> Result<File> {
        let mut has_said = false;
        let mut take = async |name: &str| loop {
            if let Some(lock) = owner::try_lock(&self.locks.join(format!("{host}.{name}")))? {
                return anyhow::Ok(lock);
            }
            if !std::mem::replace(&mut has_said, true) {
                tracing::info!("waiting for another run to finish its round on {host}");
            }
            tokio::time::sleep(LOCK_POLL).await;
        };
        let queue = async {
            let _next_in_line = take("next").await?;
            take("lock").await
        };
        let seconds = self.patience.as_secs_f64();
        let locked = tokio::time::timeout(self.patience, queue).await;
        locked.ok().with_context(|| format!("other runs kept {host} busy for {seconds} s (setting deadlines.turn)"))?
    }

    pub fn pause_of(ledger: &Ledger, address: &Address) -> Result<Option<Pause>> {
        ledger.pause_of(address.0.host_str().unwrap_or_default())
    }

    /// Checks that the round may go ahead, and notes how slowly.
    async fn ask_leave(&mut self, http: &reqwest::Client, site: &Site, turn: &mut Turn) -> Result<(), Halt> {
        if let Some(reason) = turn.refusal.clone() {
            return Err(Halt::Blocked(Refusal::firm(reason)));
        }
        let origin = site.address.origin();
        if !self.robots.get(&origin).is_some_and(|robots| robots.is_fresh()) {
            self.robots.insert(origin.clone(), Robots::fetch(http, site).await?.into());
        }
        turn.crawl_delay = turn.robots.insert(Arc::clone(&self.robots[&origin])).delay_for(site)?;
        Ok(())
    }

    /// Starts the pause that follows a visit. Says whether it is too long for this run to wait out.
    pub fn pause(&self, ledger: &Ledger, turn: &Turn, refusal: Option<&Refusal>) -> Result<bool> {
        if turn.refusal.is_some() {
            return Ok(true);
        }
        let asked = refusal.map(|refusal| refusal.retry_after.unwrap_or(self.settings.blocked_pause));
        let usual = self.spacing.max(turn.crawl_delay);
        let until = Timestamp::now().checked_add(asked.unwrap_or_default().max(usual)).unwrap_or(Timestamp::MAX);
        let refusal = refusal.filter(|_| asked > Some(usual)).map(|refusal| refusal.reason.clone());
        let is_long = refusal.is_some() && asked > Some(self.settings.longest_wait);
        if is_long {
            tracing::warn!("{} is paused until {until:.0}", turn.host);
        }
        ledger.pause(&turn.host, &Pause { until, refusal })?;
        Ok(is_long)
    }
}
