//! Plays rounds one after another in a warm browser, and turns whatever happens into a record.

mod keep;
mod rehearsal;

use std::{pin::pin, time::Duration};

use anyhow::Result;
use jiff::{Timestamp, ZonedDateTime};
use tokio::time::timeout;

pub use self::rehearsal::Rehearsal;
use super::{
    Stop, Venue,
    activity::{Activity, Doing},
    outcome,
    seat::Seat,
    tries::Tries,
};
use crate::{
    browser::{BrowserError, ConsoleMark},
    conduct::{Conduct, Turn},
    ledger::{Filter, Ledger, Outcome, RoundRecord, Streak, Timings},
    owner::Owner,
    settings::Settings,
    sites::{Halt, Progress, Trail},
};

/// What came of setting out to play a round.
pub enum Attempt {
    Played(Box<Played>),
    /// The site's one puzzle of the day is done. Nothing is recorded.
    AlreadyPlayed,
    /// The program was stopped before the round began.
    Stopped,
}

pub struct Played {
    pub record: RoundRecord,
    /// With this round counted.
    pub streak: Streak,
    pub lacks_browser: bool,
    pub lacks_site: bool,
    /// The site has told us to stay away for longer than a run waits.
    pub is_paused: bool,
    /// How long a refusal asks us to wait, where no conduct rules see to that.
    pub rest: Duration,
}

/// All that must be had before a round can begin.
struct Admission {
    turn: Option<Turn>,
    /// Why there is no leave to play, or no browser.
    halt: Option<Halt>,
    console: Option<ConsoleMark>,
}

pub struct Worker<'a> {
    settings: &'a Settings,
    ledger: &'a Ledger,
    owner: &'a Owner,
    stop: &'a Stop,
    conduct: Conduct,
    seat: Seat<'a>,
}

impl<'a> Worker<'a> {
    pub fn new(settings: &'a Settings, ledger: &'a Ledger, owner: &'a Owner, stop: &'a Stop) -> Result<Self> {
        let conduct = Conduct::new(settings, settings.conduct.pause)?;
        Ok(Self { settings, ledger, owner, stop, conduct, seat: Seat::new(settings, owner) })
    }

    /// A daemon's worker shows what it is doing, and waits for a host or a Grid however long that takes.
    pub(super) fn in_daemon(mut self, activity: Activity) -> Self {
        (self.seat.activity, self.seat.patience) = (activity, Duration::MAX);
        Self { conduct: self.conduct.with_patience(Duration::MAX), ..self }
    }

    /// Plays a round and records it.
    pub async fn play(&mut self, venue: &Venue, variant: String) -> Result<Attempt> {
        if self.has_played_today(venue)? {
            return Ok(Attempt::AlreadyPlayed);
        }
        let Some(mut admission) = self.admit(venue, &variant).await? else { return Ok(Attempt::Stopped) };
        // Another run may have played it while we waited for our turn.
        if self.has_played_today(venue)? {
            self.tidy_up(None).await;
            return Ok(Attempt::AlreadyPlayed);
        }
        let mut record = RoundRecord {
            id: 0,
            game: venue.game.to_owned(),
            target: venue.target,
            variant,
            strategy: venue.adapter.strategy().to_owned(),
            started_at: Timestamp::from_second(Timestamp::now().as_second())?,
            outcome: Outcome::Interrupted,
            reason: None,
            score: None,
            details: None,
            ms: Timings::default(),
        };
        let flight = self.ledger.take_off(&self.owner.id, &record)?;

        let trail = Trail::new(&venue.site.address, Vec::new());
        let mut progress = self.progress(venue, record.variant.clone())?;
        let halt = self.run(venue, &mut admission, &trail, &mut progress, false).await;
        if matches!(halt, Some(Halt::AlreadyPlayed)) {
            self.ledger.all_at_once(|| self.ledger.land(flight).and_then(|()| self.begin_pause(&admission, None)))?;
            self.tidy_up(None).await;
            return Ok(Attempt::AlreadyPlayed);
        }
        record.ms = progress.stopwatch.stop();
        (record.outcome, record.reason) = outcome::judge(&progress, halt.as_ref());
        (record.variant, record.strategy) = (progress.variant.clone(), progress.strategy.to_owned());
        (record.score, record.details) = (progress.score, progress.details.take());
        let snapshot = match self.deserves_snapshot(&record, halt.as_ref())? {
            true => Some(self.take_snapshot(&admission, &trail, &progress).await.0),
            false => None,
        };
        record.reason = record.reason.map(|reason| trail.without_secrets(&reason));

        let is_paused = self.ledger.all_at_once(|| {
            self.ledger.land(flight)?;
            self.store(&mut record, progress, snapshot)?;
            self.begin_pause(&admission, halt.as_ref())
        })?;
        self.tidy_up(halt.as_ref()).await;

        let conduct = &self.settings.conduct;
        let refusal = halt.as_ref().and_then(Halt::refusal).filter(|_| !venue.site.is_paced);
        Ok(Attempt::Played(Box::new(Played {
            record,
            streak: self.ledger.streak(venue.game, venue.target)?,
            lacks_browser: matches!(halt, Some(Halt::Browser(BrowserError::Start(_)))),
            lacks_site: matches!(halt, Some(Halt::Unreachable(_))),
            is_paused,
            rest: refusal.map_or(Duration::ZERO, |refusal| {
                refusal.retry_after.unwrap_or(conduct.local_pause).min(conduct.longest_wait)
            }),
        })))
    }

    pub(super) fn has_browser(&self) -> bool {
        self.seat.browser().is_some()
    }

    pub async fn close_browser(&mut self) {
        self.seat.close().await;
    }

    /// A new browser has no memory of today's game, so the ledger is asked too.
    fn has_played_today(&self, venue: &Venue) -> Result<bool> {
        let since = Some(ZonedDateTime::now().start_of_day()?.timestamp());
        let count = |outcome| {
            self.ledger.count_rounds(&Filter { since, outcome: Some(outcome), ..Filter::of(venue.game, venue.target) })
        };
        Ok(venue.site.is_daily && count(Outcome::Won)? + count(Outcome::Lost)? > 0)
    }

    fn progress(&self, venue: &Venue, variant: String) -> Result<Progress> {
        let known_words = self.ledger.rulings(venue.game, venue.target)?.into();
        Ok(Progress { variant, strategy: venue.adapter.strategy(), known_words, ..Progress::default() })
    }

    /// `None` if the program was stopped meanwhile.
    async fn admit(&mut self, venue: &Venue, variant: &str) -> Result<Option<Admission>> {
        self.seat.activity.begin(venue.game, variant);
        let finish = &self.stop.finish;
        let mut wait = pin!(finish.run_until_cancelled(self.conduct.take_turn(self.ledger, &venue.http, &venue.site)));
        let leave = match timeout(self.settings.farm.idle, &mut wait).await {
            Ok(leave) => leave,
            Err(_) => {
                // The run that has the turn may be waiting for our slot on a Grid.
                self.seat.close().await;
                wait.await
            }
        };
        let Some(leave) = leave else { return Ok(None) };
        let (turn, mut halt) = leave?;
        if halt.is_none() {
            halt = self.seat.prepare(&venue.network(), finish).await.err();
        }
        let console = self.seat.browser().map(|browser| browser.console_mark());
        Ok((!finish.is_cancelled()).then_some(Admission { turn, halt, console }))
    }

    async fn run(
        &mut self,
        venue: &Venue,
        admission: &mut Admission,
        trail: &Trail,
        progress: &mut Progress,
        dry_run: bool,
    ) -> Option<Halt> {
        if let Some(halt) = admission.halt.take() {
            // Whatever page the browser holds is an earlier round's.
            self.seat.close().await;
            return Some(halt);
        }
        let crawl_delay = admission.turn.as_ref().map_or(Duration::ZERO, |turn| turn.crawl_delay);
        let tries = Tries { settings: self.settings, venue, stop: self.stop, trail, crawl_delay, dry_run };
        tries.run(&mut self.seat, progress).await.err()
    }

    /// Says whether the pause is too long for a run to wait out.
    fn begin_pause(&self, admission: &Admission, halt: Option<&Halt>) -> Result<bool> {
        admission
            .turn
            .as_ref()
            .map_or(Ok(false), |turn| self.conduct.pause(self.ledger, turn, halt.and_then(Halt::refusal)))
    }

    async fn tidy_up(&mut self, halt: Option<&Halt>) {
        match halt {
            // The site wants us gone, and a challenge's script must not run on.
            Some(Halt::Blocked(_) | Halt::Interrupted) => self.seat.close().await,
            Some(halt) => self.seat.examine(halt).await,
            None => {}
        }
        self.seat.activity.set(Doing::Idle);
    }
}
