//! A round in play: what an adapter may use, and what it must tell the runner.

use std::time::{Duration, Instant};

use serde_json::Value;

use super::{Halt, Phase, Stage, Visit, countdown, stopwatch::Stopwatch};
use crate::{browser::Selector, ledger::Specimen};

/// A Selenium Grid ends a session that stays idle, by default for five minutes.
const KEEP_ALIVE: Duration = Duration::from_secs(5);

#[derive(Debug, Clone, PartialEq)]
pub enum Verdict {
    Won,
    /// With the site's own words.
    Lost(String),
}

/// What is known of a round so far. It outlives an adapter that is cut off.
#[derive(Debug)]
pub struct Progress {
    pub variant: String,
    pub strategy: &'static str,
    /// The site has dealt a puzzle. Until then a failed round can start again.
    pub is_dealt: bool,
    /// The answer may be with the site, so a failure leaves the round unconfirmed.
    pub submitted: bool,
    pub verdict: Option<Verdict>,
    /// The puzzle as read, as a line that `solve` takes, with the answer once there is one.
    pub puzzle: Option<Value>,
    /// The same, if it is one for the corpus.
    pub specimen: Option<Specimen>,
    /// From a dry run: a screenshot marked with the clicks that it did not make.
    pub marked: Option<Vec<u8>>,
    pub stopwatch: Stopwatch,
}

impl Progress {
    pub fn new(variant: String, strategy: &'static str) -> Self {
        Self {
            variant,
            strategy,
            is_dealt: false,
            submitted: false,
            verdict: None,
            puzzle: None,
            specimen: None,
            marked: None,
            stopwatch: Stopwatch::start(),
        }
    }
}

pub struct Round<'a> {
    pub site: &'a Visit<'a>,
    /// Stop once the puzzle is solved, and enter nothing.
    pub dry_run: bool,
    pub progress: &'a mut Progress,
    /// Is told each new phase.
    pub announce: &'a (dyn Fn(Phase) + Sync),
}

impl Round<'_> {
    pub fn phase(&mut self, phase: Phase) {
        self.progress.stopwatch.switch(phase);
        (self.announce)(phase);
    }

    /// Begins reading a puzzle that is now on the page.
    pub async fn begin_reading(&mut self) -> Result<(), Halt> {
        self.progress.is_dealt = true;
        self.site.trail.capture(self.site.page, Stage::BOARD).await?;
        self.phase(Phase::Read);
        Ok(())
    }

    /// Runs a solver off the async threads.
    pub async fn solve<T: Send + 'static>(&mut self, solver: impl FnOnce() -> T + Send + 'static) -> Result<T, Halt> {
        self.phase(Phase::Solve);
        tokio::task::spawn_blocking(solver).await.map_err(|error| Halt::Unsolved(format!("the solver failed: {error}")))
    }

    /// Begins entering an answer, or ends a dry run with `findings` and a picture of the `clicks`.
    pub async fn begin_entry(&mut self, findings: String, clicks: &[Selector]) -> Result<(), Halt> {
        if self.dry_run {
            self.progress.marked = Some(self.site.page.screenshot_marking(clicks).await?);
            return Err(Halt::Rehearsed(findings));
        }
        self.phase(Phase::Enter);
        Ok(())
    }

    /// Waits until a puzzle whose clock began at `started` is unlikely to take a person's record.
    /// `bulk` runs from 0 for the site's smallest board to 1 for its largest.
    pub async fn hold(&mut self, started: Instant, bulk: f64) -> Result<(), Halt> {
        let conduct = &self.site.settings.conduct;
        let bulk = bulk.clamp(0.0, 1.0);
        let length = conduct.hold_smallest.mul_f64(1.0 - bulk) + conduct.hold_largest.mul_f64(bulk);
        self.phase(Phase::Hold);
        let why =
            "holding the answer, to spare people's records (settings conduct.hold_smallest and conduct.hold_largest)";
        let keep_alive = async {
            loop {
                tokio::time::sleep(KEEP_ALIVE).await;
                if let Err(error) = self.site.page.arrival().await {
                    return error;
                }
            }
        };
        tokio::select! {
            () = countdown(length.saturating_sub(started.elapsed()), why) => {}
            error = keep_alive => return Err(error.into()),
        }
        self.phase(Phase::Enter);
        Ok(())
    }
}
