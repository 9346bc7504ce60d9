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
use tokio::{runtime::Handle, sync::Notify, task::JoinSet, time::timeout};

use super::{
    Activity, Attempt, GameSite, Notice, Notifier, Status, Stop, Worker, WorkerStatus, recovery::recover,
    roster::Roster, schedule::Claim,
};
use crate::{
    ledger::{Ledger, Patience, RoundRecord},
    owner::Owner,
    settings::{Reload, Settings, Watch},
};

/// How often to clear up after other processes, such as a cron run that was killed.
const RECOVER_EVERY: Duration = Duration::from_secs(60);

/// The clock can jump, other processes can play or steer, and the config can change. So all look again this often.
const LOOK_AGAIN: Duration = Duration::from_secs(1);

pub struct Orders {
    /// Of each game. `None` is without end.
    pub rounds: Option<NonZeroUsize>,
    pub stop_on_failure: bool,
    pub report: fn(&RoundRecord) -> Result<()>,
}

pub struct Farm {
    pub activities: Vec<Activity>,
    pub patience: Patience,
    settings: Mutex<Arc<Settings>>,
    config_trouble: Mutex<Option<String>>,
    roster: Mutex<Roster>,
    orders: Orders,
    owner: Owner,
    stop: Stop,
    started_at: Timestamp,
    /// A round has ended, or a user has steered.
    news: Notify,
    has_had_browser: AtomicBool,
    has_failed: AtomicBool,
}

impl Farm {
    /// There must be at least one game.
    pub fn new(
        settings: &Settings,
        game_sites: Vec<GameSite>,
        orders: Orders,
        (ledger, owner): (&Ledger, Owner),
        stop: Stop,
    ) -> Result<Self> {
        let mut roster = Roster::new(settings, orders.rounds.map(NonZeroUsize::get), ledger)?;
        roster.replace(game_sites, settings)?;
        roster.refresh(ledger)?;
        let farm = Self {
            activities: (0..settings.farm.workers.get()).map(|_| Activity::new()).collect(),
            patience: Patience::new(None, &stop.abort),
            settings: Mutex::new(settings.clone().into()),
            config_trouble: Mutex::default(),
            roster: Mutex::new(roster),
            orders,
            owner,
            stop,
            started_at: Timestamp::now(),
            news: Notify::new(),
            has_had_browser: false.into(),
            has_failed: false.into(),
        };
        farm.publish();
        Ok(farm)
    }

    /// Says whether every round was won or interrupted. `plan` readies the games of a changed config.
    pub async fn run(
        self: &Arc<Self>,
        ledger: &Ledger,
        mut watch: Watch,
        mut plan: impl AsyncFnMut(&Settings) -> Result<Vec<GameSite>>,
    ) -> Result<bool> {
        let mut workers = JoinSet::new();
        for activity in &self.activities {
            let (farm, activity, runtime) = (Arc::clone(self), activity.clone(), Handle::current());
            // On a thread of its own, a worker that waits for the disk holds up no other.
            workers.spawn_blocking(move || runtime.block_on(farm.work(activity)));
        }
        let (mut result, mut recovered) = (Ok(()), Instant::now());
        loop {
            let step = match timeout(LOOK_AGAIN, workers.join_next()).await {
                Ok(None) => return result.map(|()| !self.has_failed.load(Relaxed)),
                Ok(Some(ended)) => ended.context("a worker panicked").flatten(),
                Err(_) if recovered.elapsed() >= RECOVER_EVERY => {
                    recovered = Instant::now();
                    recover(ledger, &self.settings()).await.or_else(put_off)
                }
                Err(_) => {
                    if watch.has_changed() {
                        self.reload(&mut plan).await;
                    }
                    self.heed(ledger).or_else(put_off)
                }
            };
            if step.is_err() {
                self.stop.abort.cancel();
            }
            result = result.and(step);
        }
    }

    /// As they are now.
    pub fn settings(&self) -> Arc<Settings> {
        Arc::clone(&self.settings.lock())
    }

    pub fn game_sites(&self) -> Vec<Arc<GameSite>> {
        self.roster.lock().current().map(|(game_site, _)| Arc::clone(game_site)).collect()
    }

    /// Acts on what users have asked.
    pub fn heed(&self, ledger: &Ledger) -> Result<()> {
        self.roster.lock().refresh(ledger)?;
        self.news.notify_waiters();
        self.publish();
        Ok(())
    }

    pub fn notice(&self) -> Notice {
        let first = self.first_site();
        Notice::new(first.target, first.site.is_paced, &self.settings())
    }

    pub fn status(&self) -> Status {
        let workers: Vec<_> = self.activities.iter().map(|activity| activity.status().clone()).collect();
        let trouble = self.patience.trouble().or_else(|| WorkerStatus::trouble(&workers, &self.settings()));
        let games = self.roster.lock().statuses();
        Status {
            target: self.first_site().target,
            started_at: self.started_at,
            time: Timestamp::now(),
            healthy: trouble.is_none(),
            trouble,
            config: self.config_trouble.lock().clone(),
            stopping: self.stop.finish.is_cancelled(),
            games,
            workers,
        }
    }

    fn first_site(&self) -> Arc<GameSite> {
        let roster = self.roster.lock();
        Arc::clone(roster.current().next().map_or(&roster.game_sites[0], |(game_site, _)| game_site))
    }

    fn publish(&self) {
        if let Err(error) = self.owner.publish(&serde_json::json!(self.status()).to_string()) {
            tracing::debug!("cannot publish the status: {error}");
        }
    }

    async fn reload(&self, plan: &mut impl AsyncFnMut(&Settings) -> Result<Vec<GameSite>>) {
        let apply = async {
            let Reload { settings, changed, put_off } = self.settings().reload()?;
            if !changed.is_empty() {
                let game_sites = plan(&settings).await?;
                let mut roster = self.roster.lock();
                roster.replace(game_sites, &settings)?;
                *self.settings.lock() = settings.into();
            }
            let changed = if changed.is_empty() { "nothing".to_owned() } else { changed.join(", ") };
            tracing::info!("the config is reloaded; from the next round on, this has changed: {changed}");
            anyhow::Ok(put_off)
        };
        let trouble = match apply.await {
            Ok(put_off) if put_off.is_empty() => None,
            Ok(put_off) => Some(format!("the farm needs a restart for {}", put_off.join(", "))),
            Err(error) => Some(format!("the config is broken, so the old settings stay: {error:#}")),
        };
        trouble.iter().for_each(|trouble| tracing::warn!("{trouble}"));
        *self.config_trouble.lock() = trouble;
    }

    async fn work(&self, activity: Activity) -> Result<()> {
        let ledger = Ledger::open(&self.settings().data_dir()?)?.with_patience(&self.patience)?;
        loop {
            // New settings may be the browser's, so they get a new worker.
            let settings = self.settings();
            let worker = Worker::new(&settings, &ledger, &self.owner, &self.stop)?;
            let mut worker = worker.showing(activity.clone()).in_daemon();
            let rounds = async {
                while let Some(round) = self.next_round(&settings, &ledger, &mut worker, &activity).await? {
                    self.play(round, &settings, &ledger, &mut worker).await?;
                }
                Ok(())
            };
            let result = rounds.await;
            worker.close_browser().await;
            if result.is_err() || self.is_current(&settings) {
                return result;
            }
        }
    }

    fn is_current(&self, settings: &Arc<Settings>) -> bool {
        Arc::ptr_eq(settings, &self.settings.lock())
    }

    /// Waits for a game that is ready. `None` when it is time to stop, or the settings have changed.
    async fn next_round(
        &self,
        settings: &Arc<Settings>,
        ledger: &Ledger,
        worker: &mut Worker<'_>,
        activity: &Activity,
    ) -> Result<Option<(usize, Arc<GameSite>)>> {
        let idle_since = Instant::now();
        while !self.stop.finish.is_cancelled() {
            // Made before the look, so that a round that ends just after it still wakes us.
            let news = pin!(self.news.notified());
            let until = {
                // The ledger is read under the lock, so that a round is counted either there or as in flight.
                let mut roster = self.roster.lock();
                if !self.is_current(settings) {
                    break;
                }
                roster.refresh(ledger)?;
                match roster.schedule.claim(&ZonedDateTime::now()) {
                    Claim::Game(index) => return Ok(Some((index, Arc::clone(&roster.game_sites[index])))),
                    Claim::AllFinished => break,
                    Claim::Wait(until) => until,
                }
            };
            activity.status().until = until;
            let wait = until.map(|until| until.duration_since(Timestamp::now()).try_into().unwrap_or_default());
            // An idle browser would hold memory, or a Grid's slot.
            if idle_since.elapsed() + wait.unwrap_or_default() > settings.farm.idle && worker.has_browser() {
                worker.close_browser().await;
                continue;
            }
            worker.show_page().await;
            self.stop.finish.run_until_cancelled(timeout(wait.unwrap_or(LOOK_AGAIN).min(LOOK_AGAIN), news)).await;
        }
        Ok(None)
    }

    async fn play(
        &self,
        (index, game_site): (usize, Arc<GameSite>),
        settings: &Settings,
        ledger: &Ledger,
        worker: &mut Worker<'_>,
    ) -> Result<()> {
        let played = match worker.play(&game_site).await? {
            Attempt::Played(played) => played,
            Attempt::AlreadyPlayed(round) => {
                round.map_or(Ok(()), |round| (self.orders.report)(&round))?;
                let GameSite { game, target, .. } = *game_site;
                tracing::info!("{game} ({target}): already played today; the next puzzle comes tomorrow");
                self.roster.lock().schedule.finish_day(index, &ZonedDateTime::now());
                self.news.notify_waiters();
                return Ok(());
            }
            Attempt::Stopped => return Ok(()),
        };
        (self.orders.report)(&played.record)?;
        // A Grid may yet come up, but a machine on which no browser has ever started needs a person.
        if !played.lacks_browser {
            self.has_had_browser.store(true, Relaxed);
        } else if settings.browser.webdriver.is_none() && !self.has_had_browser.load(Relaxed) {
            bail!(played.record.reason.unwrap_or_default());
        }
        if played.record.outcome.is_failure() {
            self.has_failed.store(true, Relaxed);
            if self.orders.stop_on_failure {
                self.stop.finish.cancel();
            }
        }
        self.roster.lock().schedule.finish(index, played.streak, played.rest, Timestamp::now());
        self.news.notify_waiters();
        Notifier { settings, pauses_games: true }.after_round(ledger, &played, &self.stop.abort).await
    }
}

/// For work that is done again soon, and so is no reason to stop.
fn put_off(error: anyhow::Error) -> Result<()> {
    tracing::warn!("{error:#}; trying again later");
    Ok(())
}
