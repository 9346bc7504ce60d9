//! What a worker is doing, for the dashboard.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use jiff::Timestamp;
use parking_lot::{Mutex, MutexGuard};
use serde::{Deserialize, Serialize};

use super::GameSite;
use crate::{
    human,
    settings::Settings,
    sites::{Frame, Onlooker, Phase},
};

/// Someone who has asked for a picture is taken to be looking for this long.
const ATTENTION: Duration = Duration::from_secs(4);
const FRAME_EVERY: Duration = Duration::from_secs(1);

/// Play goes on for this many times as long as a picture took, before the next.
const PLAY_PER_FRAME: u32 = 13;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, strum::IntoStaticStr)]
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
    pub(super) fn is_open_ended(self) -> bool {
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

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct WorkerStatus {
    pub doing: Doing,
    pub since: Timestamp,
    /// When that will end, if it is known.
    pub until: Option<Timestamp>,
    pub game: Option<String>,
    pub variant: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub page: Option<String>,
}

impl WorkerStatus {
    fn idle() -> Self {
        Self { doing: Doing::Idle, since: Timestamp::now(), until: None, game: None, variant: None, page: None }
    }

    /// Its page, or else its game.
    pub fn subject(&self) -> Option<&str> {
        self.page.as_deref().or(self.game.as_deref())
    }

    /// As "logic 3x4 easy: holding the answer, 80 s left".
    pub fn words(&self) -> String {
        let round = self.subject().map(|subject| format!("{subject} {}", self.variant.as_deref().unwrap_or_default()));
        let time = match self.until.filter(|&until| until > Timestamp::now() && until < Timestamp::MAX) {
            Some(until) if self.doing == Doing::Idle => format!(", next round in {}", human::distance(until)),
            Some(until) => format!(", {} left", human::distance(until)),
            None if self.has_lasted(Duration::from_secs(5)) => format!(" for {}", human::distance(self.since)),
            None => String::new(),
        };
        format!("{}{}{time}", round.map(|round| format!("{}: ", round.trim())).unwrap_or_default(), self.doing.words())
    }

    /// A worker is stuck at one step, or all that have work are waiting in vain for a Grid.
    pub(super) fn trouble(workers: &[Self], settings: &Settings) -> Option<String> {
        let deadlines = &settings.deadlines;
        let longest_step =
            2 * (deadlines.round + deadlines.start + settings.person_wait() + settings.conduct.longest_hold());
        let is_stuck = |worker: &Self| !worker.doing.is_open_ended() && worker.has_lasted(longest_step);
        let stuck = workers.iter().position(is_stuck);
        let stuck = stuck.map(|index| format!("worker {} is stuck: {}", index + 1, workers[index].words()));
        let waiting = Self::all_wait_for_grid(workers).filter(|latest| latest.has_lasted(deadlines.turn));
        stuck.or(waiting.map(|own| format!("the Grid has had room for no worker for {}", human::distance(own.since))))
    }

    /// If all that have work do, the one that began to last.
    pub(super) fn all_wait_for_grid(workers: &[Self]) -> Option<&Self> {
        let busy = || workers.iter().filter(|worker| worker.doing != Doing::Idle);
        busy().max_by_key(|worker| worker.since).filter(|_| busy().all(|worker| worker.doing == Doing::WaitingForGrid))
    }

    fn has_lasted(&self, limit: Duration) -> bool {
        Timestamp::now().duration_since(self.since).unsigned_abs() > limit
    }
}

#[derive(Default)]
struct LiveView {
    asked: Option<Instant>,
    next: Option<Instant>,
    latest: Option<(Timestamp, Frame)>,
}

impl LiveView {
    fn is_watched(&self) -> bool {
        self.asked.is_some_and(|asked| asked.elapsed() < ATTENTION)
    }
}

#[derive(Clone)]
pub struct Activity {
    status: Arc<Mutex<WorkerStatus>>,
    view: Arc<Mutex<LiveView>>,
}

impl Activity {
    pub(super) fn new() -> Self {
        Self { status: Arc::new(Mutex::new(WorkerStatus::idle())), view: Arc::default() }
    }

    pub fn status(&self) -> MutexGuard<'_, WorkerStatus> {
        self.status.lock()
    }

    pub(super) fn begin_round(&self, game_site: &GameSite, variant: &str) {
        let (game, variant, page) = (Some(game_site.game.to_owned()), Some(variant.to_owned()), game_site.page());
        *self.status() = WorkerStatus { doing: Doing::WaitingForTurn, game, variant, page, ..WorkerStatus::idle() };
    }

    pub(super) fn set(&self, doing: Doing) {
        let mut status = self.status();
        (status.doing, status.since, status.until) = (doing, Timestamp::now(), None);
        if doing == Doing::Idle {
            *status = WorkerStatus::idle();
        }
    }

    /// Has pictures of the browser taken for a while, and says when the latest was.
    pub fn watch(&self) -> Option<Timestamp> {
        let mut view = self.view.lock();
        view.asked = Some(Instant::now());
        view.latest.as_ref().map(|&(time, _)| time)
    }

    /// For when there is no more play to hold up.
    pub(super) fn want_frame_now(&self) {
        self.watch();
        self.view.lock().next = None;
    }

    pub fn frame(&self) -> Option<Frame> {
        self.view.lock().latest.as_ref().map(|(_, frame)| frame.clone())
    }
}

impl Onlooker for Activity {
    fn begin(&self, phase: Phase, length: Option<Duration>) {
        self.set(phase.into());
        self.status().until = length.and_then(|length| Timestamp::now().checked_add(length).ok());
    }

    fn wants_frame(&self) -> bool {
        let mut view = self.view.lock();
        // Whoever looks next must not be shown a round of long ago.
        if view.asked.is_some_and(|asked| asked.elapsed() > 3 * ATTENTION) {
            *view = LiveView::default();
        }
        view.is_watched() && view.next.is_none_or(|next| next <= Instant::now())
    }

    fn show(&self, frame: Option<Frame>, cost: Duration) {
        let mut view = self.view.lock();
        view.next = Some(Instant::now() + FRAME_EVERY.max(cost * PLAY_PER_FRAME));
        view.latest = frame.map(|frame| (Timestamp::now(), frame)).or(view.latest.take());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_picture_is_wanted_only_while_someone_looks_and_the_last_is_paid_for() {
        let activity = Activity::new();
        assert!(!activity.wants_frame());
        assert!(activity.watch().is_none() && activity.wants_frame());
        activity.show(Some(Frame::Screenshot(Vec::new())), Duration::from_secs(60));
        assert!(activity.watch().is_some() && !activity.wants_frame());
        activity.want_frame_now();
        assert!(activity.wants_frame());
        activity.view.lock().asked = Instant::now().checked_sub(4 * ATTENTION);
        assert!(!activity.wants_frame() && activity.frame().is_none());
    }
}
