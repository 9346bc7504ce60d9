//! A worker's browser: started when it is needed, kept warm, and replaced when it is old or unwell.

use std::{
    pin::pin,
    time::{Duration, Instant},
};

use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;

use super::activity::{Activity, Doing};
use crate::{
    browser::{Browser, BrowserError, Launch, Network},
    owner::Owner,
    settings::Settings,
    sites::Halt,
};

/// A session that is being made on a remote server can be ended only once it exists.
const START_GRACE: Duration = Duration::from_secs(4);
const GRID_POLL: Duration = Duration::from_secs(1);
const PULSE_DEADLINE: Duration = Duration::from_secs(2);

pub(super) struct KeptBrowser<'a> {
    settings: &'a Settings,
    owner: &'a Owner,
    pub activity: Activity,
    /// The longest wait for a full Grid.
    pub patience: Duration,
    browser: Option<Browser>,
    uses: u32,
}

impl<'a> KeptBrowser<'a> {
    pub fn new(settings: &'a Settings, owner: &'a Owner) -> Self {
        Self { settings, owner, activity: Activity::new(), patience: settings.deadlines.turn, browser: None, uses: 0 }
    }

    pub fn current(&self) -> Option<&Browser> {
        self.browser.as_ref()
    }

    /// Readies a browser for one more round.
    pub async fn prepare(&mut self, network: &Network, stop: &CancellationToken) -> Result<(), Halt> {
        if self.uses >= self.settings.browser.rounds || self.current().is_some_and(|old| old.network() != network) {
            self.close().await;
        }
        if self.browser.is_none() {
            self.browser = Some(self.start(network, stop).await?);
        }
        self.uses += 1;
        Ok(())
    }

    async fn start(&self, network: &Network, stop: &CancellationToken) -> Result<Browser, Halt> {
        let (launch, since) = (Launch { settings: self.settings, owner: self.owner, network }, Instant::now());
        let mut retries = 1..self.settings.retries.tries.get();
        self.activity.set(Doing::StartingBrowser);
        loop {
            let mut start = pin!(launch.start());
            let Some(started) = stop.run_until_cancelled(&mut start).await else {
                if self.settings.browser.webdriver.is_some()
                    && let Ok(Ok(browser)) = timeout(START_GRACE, start).await
                {
                    browser.close().await;
                }
                return Err(Halt::Interrupted);
            };
            let why = match started {
                Err(BrowserError::NoRoom(why)) => why,
                // A browser can be killed as it starts, as by a machine that is short of memory.
                Err(_) if retries.next().is_some() => continue,
                started => return Ok(started?),
            };
            if since.elapsed() >= self.patience {
                let seconds = self.patience.as_secs_f64();
                return Err(BrowserError::Start(format!("{why}, after {seconds} s (setting deadlines.turn)")).into());
            }
            if self.activity.status().doing != Doing::WaitingForGrid {
                tracing::info!("waiting, because {why}");
                self.activity.set(Doing::WaitingForGrid);
            }
            stop.run_until_cancelled(sleep(GRID_POLL)).await.ok_or(Halt::Interrupted)?;
        }
    }

    /// Closes a browser that misbehaved in this way, or that does not answer since.
    pub async fn examine(&mut self, halt: &Halt) {
        let has_misbehaved =
            matches!(halt, Halt::Browser(error) if error.is_breakdown()) || matches!(halt, Halt::Overdue);
        let Some(browser) = self.current().filter(|_| !has_misbehaved) else { return self.close().await };
        let pulse = async {
            browser.page().leave_frames().await?;
            browser.page().arrival().await
        };
        let is_well = timeout(PULSE_DEADLINE, pulse).await.is_ok_and(|beat| beat.is_ok());
        if !is_well {
            self.close().await;
        }
    }

    pub async fn close(&mut self) {
        self.uses = 0;
        if let Some(browser) = self.browser.take() {
            browser.close().await;
        }
    }
}
