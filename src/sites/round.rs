//! A round in play: what an adapter may use, and what it must tell the runner.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use parking_lot::Mutex;
use serde_json::Value;

use super::{Halt, Phase, SavedPage, Visit, countdown, stopwatch::Stopwatch};
use crate::{
    browser::BrowserError,
    ledger::{CorpusEntry, Rulings},
    vision::Picture,
};

/// A Selenium Grid ends a session that stays idle, by default for five minutes.
const KEEP_ALIVE: Duration = Duration::from_secs(5);

#[derive(Debug, Clone, PartialEq)]
pub enum Verdict {
    Won,
    /// With the site's own words.
    Lost(String),
}

/// What is known of a round so far. It outlives an adapter that is cut off.
#[derive(Debug, Default)]
pub struct Progress {
    pub variant: String,
    pub strategy: &'static str,
    /// The site has dealt a puzzle. Until then a failed round can start again.
    pub is_dealt: bool,
    /// The answer may be with the site, so a failure leaves the round unconfirmed.
    pub submitted: bool,
    pub verdict: Option<Verdict>,
    pub score: Option<i64>,
    /// The game's own figures.
    pub details: Option<Value>,
    /// What the site has said of words in earlier rounds, and in this one.
    pub known_words: Arc<Rulings>,
    pub rulings: Rulings,
    /// The picture from which the puzzle was read.
    pub picture: Option<Arc<Picture>>,
    /// The puzzle as read, as a line that `solve` takes, with the answer once there is one.
    pub puzzle: Option<Value>,
    /// The same, if it is one for the corpus.
    pub corpus_entry: Option<CorpusEntry>,
    /// From a dry run: a screenshot marked with the clicks that it did not make.
    pub marked: Option<Vec<u8>>,
    pub stopwatch: Stopwatch,
}

impl Progress {
    pub fn add_to_puzzle(&mut self, field: &str, value: impl Into<Value>) {
        if let Some(puzzle) = &mut self.puzzle {
            puzzle[field] = value.into();
        }
    }
}

pub struct Round<'a> {
    pub site: &'a Visit<'a>,
    /// Stop once the puzzle is solved, and enter nothing.
    pub dry_run: bool,
    pub progress: &'a mut Progress,
    /// What the adapter has added to the round's deadline.
    pub extra_time: &'a Mutex<Duration>,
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
        self.begin(SavedPage::BOARD).await
    }

    /// The same for a game of turns, which is replayed from its last page and not from this one.
    pub async fn begin_turns(&mut self) -> Result<(), Halt> {
        self.begin("start").await
    }

    async fn begin(&mut self, stage: &str) -> Result<(), Halt> {
        self.progress.is_dealt = true;
        self.site.trail.capture(self.site.page, stage).await?;
        self.phase(Phase::Read);
        Ok(())
    }

    /// Adds to the round's deadline what the site's own clock, advert or slowness needs.
    pub fn allow(&self, time: Duration) {
        *self.extra_time.lock() += time;
    }

    /// Takes back what was allowed and not needed.
    pub fn give_back(&self, time: Duration) {
        let mut extra = self.extra_time.lock();
        *extra = extra.saturating_sub(time);
    }

    /// Reads a picture off the async threads, and keeps it for a snapshot.
    pub async fn look<T: Send + 'static>(
        &mut self,
        picture: Picture,
        reader: impl FnOnce(&Picture) -> T + Send + 'static,
    ) -> Result<T, Halt> {
        let picture = Arc::clone(self.progress.picture.insert(Arc::new(picture)));
        let reading = tokio::task::spawn_blocking(move || reader(&picture)).await;
        reading.map_err(|error| Halt::Page(format!("reading the picture failed: {error}")))
    }

    /// Runs a solver off the async threads.
    pub async fn solve<T: Send + 'static>(&mut self, solver: impl FnOnce() -> T + Send + 'static) -> Result<T, Halt> {
        self.phase(Phase::Solve);
        tokio::task::spawn_blocking(solver).await.map_err(|error| Halt::Unsolved(format!("the solver failed: {error}")))
    }

    /// Begins entering an answer, or ends a dry run with `findings` and the screenshot that `marked` takes.
    pub async fn begin_entry(
        &mut self,
        findings: String,
        marked: impl Future<Output = Result<Vec<u8>, BrowserError>>,
    ) -> Result<(), Halt> {
        if self.dry_run {
            self.progress.marked = Some(marked.await?);
            return Err(Halt::DryRunOver(findings));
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
