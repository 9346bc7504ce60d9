//! Good manners on other people's sites: one round at a time, pauses, and staying away when told.

mod robots;

use std::{
    collections::HashMap,
    fs::{File, TryLockError},
    path::PathBuf,
    time::Duration,
};

use anyhow::{Context, Result};
use jiff::Timestamp;

use self::robots::Robots;
use crate::{
    address::Address,
    ledger::{Ledger, Pause},
    settings::{ConductSettings, Settings},
    sites::{Halt, Refusal, Site, countdown},
};

const LOCK_POLL: Duration = Duration::from_millis(200);

pub struct Conduct {
    settings: ConductSettings,
    /// The least time between two visits.
    spacing: Duration,
    locks: PathBuf,
    /// By origin.
    robots: HashMap<String, Robots>,
}

/// The right to visit a host. No other process has it meanwhile.
pub struct Turn {
    host: String,
    _lock: File,
    /// Set if the site is paused for longer than we wait, so that the round must not be played.
    pub refusal: Option<String>,
    pub crawl_delay: Duration,
}

impl Conduct {
    pub fn new(settings: &Settings, spacing: Duration) -> Result<Self> {
        Ok(Self {
            settings: settings.conduct.clone(),
            spacing,
            locks: settings.data_dir()?.join("hosts"),
            robots: HashMap::new(),
        })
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
        if !self.applies_to(&site.address) {
            return Ok((requests(Duration::ZERO).await, false));
        }
        let mut turn = self.wait_for_turn(ledger, &site.address).await?;
        let result = match self.ask_leave(http, site, &mut turn).await {
            Ok(()) => requests(self.spacing.max(turn.crawl_delay)).await,
            Err(halt) => Err(halt),
        };
        let is_paused = self.pause(ledger, &turn, result.as_ref().err().and_then(Halt::refusal))?;
        Ok((result, is_paused))
    }

    pub fn applies_to(&self, address: &Address) -> bool {
        self.settings.always || !address.is_loopback()
    }

    /// Waits until no other run is on this host and its pause is over.
    pub async fn wait_for_turn(&self, ledger: &Ledger, address: &Address) -> Result<Turn> {
        let host = address.0.host_str().unwrap_or_default().to_owned();
        let mut turn = Turn { _lock: self.lock(&host).await?, host, refusal: None, crawl_delay: Duration::ZERO };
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

    async fn lock(&self, host: &str) -> Result<File> {
        let path = self.locks.join(format!("{host}.lock"));
        let file = std::fs::create_dir_all(&self.locks).and_then(|()| File::create(&path));
        let file = file.with_context(|| format!("cannot write {}", path.display()))?;
        let mut has_said = false;
        loop {
            match file.try_lock() {
                Ok(()) => return Ok(file),
                Err(TryLockError::Error(error)) => {
                    return Err(error).with_context(|| format!("cannot lock {}", path.display()));
                }
                Err(TryLockError::WouldBlock) if !std::mem::replace(&mut has_said, true) => {
                    tracing::info!("waiting for another run to finish its round on {host}");
                }
                Err(TryLockError::WouldBlock) => tokio::time::sleep(LOCK_POLL).await,
            }
        }
    }

    /// Checks that the round may go ahead, and notes how slowly.
    pub async fn ask_leave(&mut self, http: &reqwest::Client, site: &Site, turn: &mut Turn) -> Result<(), Halt> {
        if let Some(reason) = turn.refusal.clone() {
            return Err(Halt::Blocked(Refusal { reason, retry_after: None }));
        }
        let origin = site.address.0.origin().ascii_serialization();
        if !self.robots.get(&origin).is_some_and(Robots::is_fresh) {
            self.robots.insert(origin.clone(), Robots::fetch(http, site).await?);
        }
        turn.crawl_delay = self.robots[&origin].permit(site)?;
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
