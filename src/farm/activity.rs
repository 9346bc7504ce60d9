//! What a worker is doing, for the dashboard.

use std::{sync::Arc, time::Duration};

use jiff::Timestamp;
use parking_lot::{Mutex, MutexGuard};
use serde::Serialize;

use crate::{settings::Settings, sites::Phase};

#[derive(Debug, Clone, Copy, PartialEq, Serialize, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Doing {
    Idle,
    WaitingForTurn,
    WaitingForGrid,
    StartingBrowser,
    Opening,
    Reading,
    Solving,
    Entering,
    Holding,
    AwaitingVerdict,
}

impl Doing {
    pub fn words(self) -> &'static str {
        match self {
            Self::Idle => "idle",
            Self::WaitingForTurn => "waiting for its turn on the site",
            Self::WaitingForGrid => "waiting for room on the Grid",
            Self::StartingBrowser => "starting a browser",
            Self::Opening => "opening the puzzle",
            Self::Reading => "reading",
            Self::Solving => "solving",
            Self::Entering => "entering the answer",
            Self::Holding => "holding the answer",
            Self::AwaitingVerdict => "waiting for the verdict",
        }
    }

    /// It depends on others, so it may rightly last any time.
    fn is_open_ended(self) -> bool {
        matches!(self, Self::Idle | Self::WaitingForTurn | Self::WaitingForGrid)
    }
}

impl From<Phase> for Doing {
    fn from(phase: Phase) -> Self {
        match phase {
            Phase::Open => Self::Opening,
            Phase::Read => Self::Reading,
            Phase::Solve => Self::Solving,
            Phase::Enter => Self::Entering,
            Phase::Hold => Self::Holding,
            Phase::Wait => Self::AwaitingVerdict,
        }
    }
}

#[derive(Debug, Clone, Serialize)]
pub struct WorkerStatus {
    pub doing: Doing,
    pub since: Timestamp,
    pub game: Option<&'static str>,
    pub variant: Option<String>,
}

impl WorkerStatus {
    /// No worker is stuck at one step, and not all that have work are waiting in vain for a Grid.
    pub(super) fn all_healthy(workers: &[Self], settings: &Settings) -> bool {
        let deadlines = &settings.deadlines;
        let longest_step =
            2 * (deadlines.round + deadlines.start + settings.person_wait() + settings.conduct.longest_hold());
        let is_stuck = |worker: &Self| !worker.doing.is_open_ended() && worker.has_lasted(longest_step);
        let mut busy = workers.iter().filter(|worker| worker.doing != Doing::Idle).peekable();
        let lacks_grid = busy.peek().is_some()
            && busy.all(|worker| worker.doing == Doing::WaitingForGrid && worker.has_lasted(deadlines.turn));
        !workers.iter().any(is_stuck) && !lacks_grid
    }

    fn has_lasted(&self, limit: Duration) -> bool {
        Timestamp::now().duration_since(self.since).unsigned_abs() > limit
    }
}

#[derive(Debug, Clone)]
pub(super) struct Activity(Arc<Mutex<WorkerStatus>>);

impl Activity {
    pub fn new() -> Self {
        Self(Arc::new(Mutex::new(WorkerStatus {
            doing: Doing::Idle,
            since: Timestamp::now(),
            game: None,
            variant: None,
        })))
    }

    pub fn status(&self) -> MutexGuard<'_, WorkerStatus> {
        self.0.lock()
    }

    pub fn begin(&self, game: &'static str, variant: &str) {
        let (game, variant) = (Some(game), Some(variant.to_owned()));
        *self.status() = WorkerStatus { doing: Doing::WaitingForTurn, since: Timestamp::now(), game, variant };
    }

    pub fn set(&self, doing: Doing) {
        let mut status = self.status();
        (status.doing, status.since) = (doing, Timestamp::now());
        if doing == Doing::Idle {
            (status.game, status.variant) = (None, None);
        }
    }
}
