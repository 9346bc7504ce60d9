//! A round in play: what an adapter may use, and what it must tell the runner.

use std::time::{Duration, Instant};

use super::{Halt, Phase, Visit, countdown, stopwatch::Stopwatch};
use crate::ledger::Specimen;

/// A Selenium Grid ends a session that stays idle for minutes.
const KEEP_ALIVE: Duration = Duration::from_secs(30);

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
    /// The answer may be with the site, so a failure leaves the round unconfirmed.
    pub submitted: bool,
    pub verdict: Option<Verdict>,
    /// The puzzle, if it is one for the corpus.
    pub specimen: Option<Specimen>,
    pub stopwatch: Stopwatch,
}

impl Progress {
    pub fn new(variant: String, strategy: &'static str) -> Self {
        Self { variant, strategy, submitted: false, verdict: None, specimen: None, stopwatch: Stopwatch::start() }
    }
}

pub struct Round<'a> {
    pub site: &'a Visit<'a>,
    /// The conduct rules apply, so answers are held.
    pub holds: bool,
    /// Stop once the puzzle is solved, and enter nothing.
    pub dry_run: bool,
    pub progress: &'a mut Progress,
}

impl Round<'_> {
    pub fn phase(&mut self, phase: Phase) {
        self.progress.stopwatch.switch(phase);
    }

    /// Runs a solver off the async threads.
    pub async fn solve<T: Send + 'static>(&mut self, solver: impl FnOnce() -> T + Send + 'static) -> Result<T, Halt> {
        self.phase(Phase::Solve);
        tokio::task::spawn_blocking(solver).await.map_err(|error| Halt::Unsolved(format!("the solver failed: {error}")))
    }

    /// Begins entering an answer, or ends a dry run with `findings`.
    pub fn begin_entry(&mut self, findings: impl FnOnce() -> String) -> Result<(), Halt> {
        if self.dry_run {
            return Err(Halt::Rehearsed(findings()));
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
                if let Err(error) = self.site.page.url().await {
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
