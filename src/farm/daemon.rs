//! Several workers that share one schedule, until they are stopped.

use std::{
    num::NonZeroUsize,
    pin::pin,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use anyhow::{Context, Result, bail};
use jiff::{Timestamp, ZonedDateTime};
use parking_lot::Mutex;
use serde::Serialize;
use tokio::{runtime::Handle, sync::Notify, task::JoinSet, time::timeout};

use super::{
    Attempt, GameSite, Notice, Notifier, Stop, Worker, WorkerStatus,
    activity::Activity,
    recovery::recover,
    schedule::{Claim, Schedule, Slot, Wait},
};
use crate::{
    conduct::Conduct,
    ledger::{Filter, Ledger, Outcome, RoundRecord, Target},
    owner::Owner,
    settings::Settings,
};

/// How often to clear up after other processes, such as a cron run that was killed.
const RECOVER_EVERY: Duration = Duration::from_secs(60);

/// The clock can jump and other processes can play, so a waiting worker looks again this often.
const LOOK_AGAIN: Duration = Duration::from_secs(10);

pub struct Orders {
    /// Of each game. `None` is without end.
    pub rounds: Option<NonZeroUsize>,
    pub stop_on_failure: bool,
    pub report: fn(&RoundRecord) -> Result<()>,
}

pub struct Farm {
    pub game_sites: Vec<GameSite>,
    settings: Settings,
    orders: Orders,
    owner: Owner,
    stop: Stop,
    started_at: Timestamp,
    activities: Vec<Activity>,
    schedule: Mutex<Schedule>,
    round_ended: Notify,
    has_had_browser: AtomicBool,
    has_failed: AtomicBool,
}

#[derive(Debug, Serialize)]
pub struct Status {
    pub target: Target,
    pub started_at: Timestamp,
    /// False if a worker has been at one step for longer than any deadline allows, or if none can get a browser.
    pub healthy: bool,
    pub stopping: bool,
    pub workers: Vec<WorkerStatus>,
    pub games: Vec<GameStatus>,
}

#[derive(Debug, Serialize)]
pub struct GameStatus {
    pub game: &'static str,
    pub address: String,
    /// The same, if that is all that is known of it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub page: Option<String>,
    /// It has reached a streak limit, or its site has told us to stay away.
    pub paused: bool,
    pub waiting: Option<Wait>,
    pub until: Option<Timestamp>,
}

impl Farm {
    /// There must be at least one game.
    pub fn new(
        settings: &Settings,
        game_sites: Vec<GameSite>,
        orders: Orders,
        owner: Owner,
        stop: Stop,
    ) -> Result<Self> {
        let (now, rounds) = (ZonedDateTime::now(), orders.rounds.map(NonZeroUsize::get));
        let slot = |game_site: &GameSite| {
            Ok(Slot::new(settings.rules(&game_site.section)?, game_site.site.is_paced, rounds, &now))
        };
        let schedule =
            Schedule { slots: game_sites.iter().map(slot).collect::<Result<_>>()?, limits: settings.farm.clone() };
        Ok(Self {
            game_sites,
            settings: settings.clone(),
            orders,
            owner,
            stop,
            started_at: now.timestamp(),
            activities: (0..settings.farm.workers.get()).map(|_| Activity::new()).collect(),
            schedule: Mutex::new(schedule),
            round_ended: Notify::new(),
            has_had_browser: false.into(),
            has_failed: false.into(),
        })
    }

    /// Says whether every round was won or interrupted.
    pub async fn run(self: &Arc<Self>, ledger: &Ledger) -> Result<bool> {
        let mut workers = JoinSet::new();
        for activity in &self.activities {
            let (farm, activity, runtime) = (Arc::clone(self), activity.clone(), Handle::current());
            // On a thread of its own, a worker that waits for the disk holds up no other.
            workers.spawn_blocking(move || runtime.block_on(farm.work(activity)));
        }
        let mut result = Ok(());
        loop {
            let step = match timeout(RECOVER_EVERY, workers.join_next()).await {
                Ok(None) => return result.map(|()| !self.has_failed.load(Relaxed)),
                Ok(Some(ended)) => ended.context("a worker panicked").flatten(),
                Err(_) => recover(ledger, &self.settings).await,
            };
            if step.is_err() {
                self.stop.abort.cancel();
            }
            result = result.and(step);
        }
    }

    pub fn notice(&self) -> Notice {
        Notice::new(self.game_sites[0].target, self.game_sites[0].site.is_paced, &self.settings)
    }

    pub fn status(&self) -> Status {
        let (now, settings) = (ZonedDateTime::now(), &self.settings);
        let workers: Vec<_> = self.activities.iter().map(|activity| activity.status().clone()).collect();
        let schedule = &self.schedule.lock();
        let games = self.game_sites.iter().zip(&schedule.slots).map(|(game_site, slot)| {
            let hold = schedule.hold(slot, &now);
            GameStatus {
                game: game_site.game,
                address: game_site.site.address.to_string(),
                page: game_site.page(),
                paused: slot.is_paused(&settings.farm, now.timestamp()),
                waiting: hold.map(|hold| hold.why),
                until: hold.and_then(|hold| hold.until),
            }
        });
        Status {
            target: self.game_sites[0].target,
            started_at: self.started_at,
            healthy: WorkerStatus::all_healthy(&workers, settings),
            stopping: self.stop.finish.is_cancelled(),
            games: games.collect(),
            workers,
        }
    }

    async fn work(&self, activity: Activity) -> Result<()> {
        let ledger = Ledger::open(&self.settings.data_dir()?)?;
        let mut worker = Worker::new(&self.settings, &ledger, &self.owner, &self.stop)?.in_daemon(activity);
        let rounds = async {
            while let Some(index) = self.next_round(&ledger, &mut worker).await? {
                self.play(index, &ledger, &mut worker).await?;
            }
            Ok(())
        };
        let result = rounds.await;
        worker.close_browser().await;
        result
    }

    /// Waits for a game that is ready. `None` when it is time to stop.
    async fn next_round(&self, ledger: &Ledger, worker: &mut Worker<'_>) -> Result<Option<usize>> {
        let idle_since = Instant::now();
        while !self.stop.finish.is_cancelled() {
            // Made before the look, so that a round that ends just after it still wakes us.
            let round_ended = pin!(self.round_ended.notified());
            let wait = match self.claim(ledger)? {
                Claim::Game(index) => return Ok(Some(index)),
                Claim::AllFinished => break,
                Claim::Wait(until) => {
                    until.map(|until| until.duration_since(Timestamp::now()).try_into().unwrap_or_default())
                }
            };
            // An idle browser would hold memory, or a Grid's slot.
            if idle_since.elapsed() + wait.unwrap_or_default() > self.settings.farm.idle && worker.has_browser() {
                worker.close_browser().await;
                continue;
            }
            self.stop
                .finish
                .run_until_cancelled(timeout(wait.unwrap_or(LOOK_AGAIN).min(LOOK_AGAIN), round_ended))
                .await;
        }
        Ok(None)
    }

    fn claim(&self, ledger: &Ledger) -> Result<Claim> {
        // The ledger is read under the lock, so that a round is counted either there or as in flight.
        let (schedule, now) = (&mut self.schedule.lock(), ZonedDateTime::now());
        for (game_site, slot) in self.game_sites.iter().zip(&mut schedule.slots) {
            slot.streak = ledger.streak(&game_site.subject(), game_site.target)?;
            if slot.rules.daily_cap > 0 {
                let today = Filter { since: Some(now.start_of_day()?.timestamp()), ..game_site.filter() };
                slot.played_today = ledger.count_rounds(&today)?;
            }
            if slot.is_paced {
                slot.site_pause = Conduct::pause_of(ledger, &game_site.site.address)?;
            }
        }
        Ok(schedule.claim(&now))
    }

    async fn play(&self, index: usize, ledger: &Ledger, worker: &mut Worker<'_>) -> Result<()> {
        let game_site = &self.game_sites[index];
        let played = match worker.play(game_site).await? {
            Attempt::Played(played) => played,
            Attempt::AlreadyPlayed => {
                tracing::info!(
                    "{} ({}): already played today; the next puzzle comes tomorrow",
                    game_site.game,
                    game_site.target
                );
                self.schedule.lock().finish_day(index, &ZonedDateTime::now());
                self.round_ended.notify_waiters();
                return Ok(());
            }
            Attempt::Stopped => return Ok(()),
        };
        (self.orders.report)(&played.record)?;
        // A Grid may yet come up, but a machine on which no browser has ever started needs a person.
        if !played.lacks_browser {
            self.has_had_browser.store(true, Relaxed);
        } else if self.settings.browser.webdriver.is_none() && !self.has_had_browser.load(Relaxed) {
            bail!(played.record.reason.unwrap_or_default());
        }
        if !matches!(played.record.outcome, Outcome::Won | Outcome::Completed | Outcome::Interrupted) {
            self.has_failed.store(true, Relaxed);
            if self.orders.stop_on_failure {
                self.stop.finish.cancel();
            }
        }
        self.schedule.lock().finish(index, played.streak, played.rest, Timestamp::now());
        self.round_ended.notify_waiters();
        Notifier { settings: &self.settings, pauses_games: true }.after_round(ledger, &played, &self.stop.abort).await
    }
}
