//! One round, written once:
//!
//! ```text
//! open → find the board → read → solve → [ enter → read back → mend ]* → hold → commit → verdict
//! ```
//!
//! The types carry that order. A player is handed one [`Opening`], and gives it up for a [`Dealt`] once there is a
//! puzzle. It gives that up to [`Round::submit`], which commits once, or to [`Entry::of_turns`]. It must return a
//! [`Verdict`], which only the watcher behind those two can make.

mod entry;
#[cfg(test)]
pub(super) mod fake;
mod fill;
mod onlooker;
mod progress;
mod signs;
mod stopwatch;
mod submit;
#[cfg(test)]
mod tests;
mod verdict;

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use parking_lot::Mutex;

pub use self::{
    entry::{End, Entry, Sight, View},
    fill::{ECHO, Goal, Move},
    onlooker::{Frame, Onlooker, show_page},
    progress::{Notes, Progress, Step},
    signs::{Phrases, Signs, VerdictSelector, reads_as},
    stopwatch::Phase,
    submit::{Submission, SubmitButton},
    verdict::{Said, Verdict},
};
use super::{Halt, SavedPage, Visit, countdown};
use crate::{
    ledger::Rulings,
    puzzles::{Budget, Cancelled},
    vision::{Picture, scene::Survey},
};

/// A Selenium Grid ends a session that stays idle, by default for five minutes.
const KEEP_ALIVE: Duration = Duration::from_secs(5);
const HOLD_POLL: Duration = Duration::from_millis(500);

/// A round that has no puzzle yet.
pub struct Opening(());

/// A round that has a puzzle, of which nothing is entered yet.
pub struct Dealt {
    at: Instant,
}

/// What the runner lends a player.
pub struct Round<'a> {
    pub site: &'a Visit<'a>,
    /// What the site has said of words in earlier rounds.
    pub known_words: Arc<Rulings>,
    progress: &'a mut Progress,
    runner: Runner<'a>,
}

/// How a round is run.
#[derive(Clone, Copy)]
pub struct Runner<'a> {
    /// Stop once the puzzle is solved, and enter nothing.
    pub dry_run: bool,
    /// What has been added to the round's deadline.
    pub extra_time: &'a Mutex<Duration>,
    pub onlooker: Option<&'a dyn Onlooker>,
}

impl<'a> Round<'a> {
    pub fn new(
        site: &'a Visit<'a>,
        known_words: Arc<Rulings>,
        progress: &'a mut Progress,
        runner: Runner<'a>,
    ) -> (Self, Opening) {
        (Self { site, known_words, progress, runner }, Opening(()))
    }

    pub fn notes(&mut self) -> &mut Notes {
        &mut self.progress.notes
    }

    /// The last that was read for the puzzle.
    pub fn picture(&self) -> Option<&Picture> {
        self.progress.picture()
    }

    /// For a snapshot.
    pub fn keep_survey(&mut self, survey: Survey) {
        self.progress.survey = Some(survey);
    }

    pub fn keep_findings(&mut self, marked: Picture) {
        self.progress.findings = Some(marked);
    }

    pub fn time_since_opening(&self) -> Duration {
        self.progress.stopwatch.since_opening()
    }

    pub fn phase(&mut self, phase: Phase) {
        self.phase_of_length(phase, None);
    }

    fn phase_of_length(&mut self, phase: Phase, length: Option<Duration>) {
        self.progress.stopwatch.switch(phase);
        self.runner.onlooker.inspect(|onlooker| onlooker.begin(phase, length));
    }

    /// For whoever watches. The page must be at rest, with no clock that matters.
    pub async fn show_page(&self) {
        if let Some(onlooker) = self.runner.onlooker {
            self.allow(show_page(self.site.page, onlooker).await);
        }
    }

    /// The same for a game that cannot wait: it shows the picture that was last read.
    pub fn show_picture(&self) {
        if let Some(onlooker) = self.runner.onlooker.filter(|onlooker| onlooker.wants_frame()) {
            onlooker.show(self.progress.picture.clone().map(Frame::Seen), Duration::ZERO);
        }
    }

    /// The site has dealt a puzzle, whose clock now runs. From here on the round is not tried again.
    pub fn deal(&mut self, _: Opening) -> Dealt {
        self.progress.step = Step::Dealt;
        Dealt { at: Instant::now() }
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
        self.site.trail.capture(self.site.page, stage).await?;
        self.phase(Phase::Read);
        Ok(())
    }

    /// Adds to the round's deadline what the site's own clock, advert or slowness needs.
    pub fn allow(&self, time: Duration) {
        *self.runner.extra_time.lock() += time;
    }

    /// Takes back what was allowed and not needed.
    pub fn give_back(&self, time: Duration) {
        let mut extra = self.runner.extra_time.lock();
        *extra = extra.saturating_sub(time);
    }

    /// Reads a picture off the async threads, and keeps it for a snapshot.
    pub async fn read_picture<T: Send + 'static>(
        &mut self,
        picture: Arc<Picture>,
        reader: impl FnOnce(&Picture) -> T + Send + 'static,
    ) -> Result<T, Halt> {
        self.progress.picture = Some(Arc::clone(&picture));
        read_off_thread(move || reader(&picture)).await
    }

    /// Runs a solver off the async threads. Its budget ends with the round, however that does.
    pub async fn solve<T: Send + 'static>(
        &mut self,
        solver: impl FnOnce(&Budget) -> Result<T, Cancelled> + Send + 'static,
    ) -> Result<T, Halt> {
        self.phase(Phase::Solve);
        let (budget, _until_dropped) = Budget::cancellable();
        let solved = tokio::task::spawn_blocking(move || solver(&budget)).await;
        solved
            .map_err(|error| Halt::Unsolved(format!("the solver failed: {error}")))?
            .map_err(|Cancelled| Halt::Overdue)
    }

    /// Waits until a puzzle whose clock began at `started` is unlikely to take a person's record.
    /// `bulk` runs from 0 for the site's smallest board to 1 for its largest.
    async fn hold(&mut self, started: Instant, bulk: f64) -> Result<(), Halt> {
        let conduct = &self.site.settings.conduct;
        let bulk = bulk.clamp(0.0, 1.0);
        let length = conduct.hold_smallest.mul_f64(1.0 - bulk) + conduct.hold_largest.mul_f64(bulk);
        let left = length.saturating_sub(started.elapsed());
        self.phase_of_length(Phase::Hold, Some(left));
        let why =
            "holding the answer, to spare people's records (settings conduct.hold_smallest and conduct.hold_largest)";
        let keep_alive = async {
            let mut last_call = Instant::now();
            loop {
                tokio::time::sleep(HOLD_POLL).await;
                self.show_page().await;
                if last_call.elapsed() >= KEEP_ALIVE {
                    last_call = Instant::now();
                    if let Err(error) = self.site.page.arrival().await {
                        return error;
                    }
                }
            }
        };
        tokio::select! {
            () = countdown(left, why) => {}
            error = keep_alive => return Err(error.into()),
        }
        self.phase(Phase::Enter);
        Ok(())
    }
}

/// For a picture that no snapshot needs.
pub async fn read_off_thread<T: Send + 'static>(reader: impl FnOnce() -> T + Send + 'static) -> Result<T, Halt> {
    tokio::task::spawn_blocking(reader)
        .await
        .map_err(|error| Halt::Page(format!("reading the picture failed: {error}")))
}
