//! Plays rounds one after another in a warm browser, and turns whatever happens into a record.

mod dry_run;
mod keep;

use std::{pin::pin, time::Duration};

use anyhow::Result;
use itertools::Itertools;
use jiff::Timestamp;
use tokio::time::timeout;

pub use self::dry_run::DryRun;
use super::{
    GameSite, Stop,
    activity::{Activity, Doing},
    kept_browser::KeptBrowser,
    outcome,
    snapshot::{Snapshot, blame_script},
    tries::Tries,
};
use crate::{
    browser::{BrowserError, ConsoleMark},
    conduct::{Conduct, Turn},
    ledger::{Finished, Ledger, Outcome, RoundRecord, Streak, Timings},
    owner::{Note, Owner},
    settings::Settings,
    sites::{Halt, Mends, Progress, Trail, show_page},
};

/// Of the room on disk that is kept for a round's record while it is played.
const NOTE_BYTES: usize = 8 << 10;

/// What came of setting out to play a round.
pub enum Attempt {
    Played(Box<Played>),
    /// The site's one puzzle of the day is done. There is a round if the site had to say so, as the ledger did not know.
    AlreadyPlayed(Option<Box<RoundRecord>>),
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
struct Readiness {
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
    browser: KeptBrowser<'a>,
}

impl<'a> Worker<'a> {
    pub fn new(settings: &'a Settings, ledger: &'a Ledger, owner: &'a Owner, stop: &'a Stop) -> Result<Self> {
        let conduct = Conduct::new(settings, settings.conduct.pause)?;
        Ok(Self { settings, ledger, owner, stop, conduct, browser: KeptBrowser::new(settings, owner) })
    }

    pub(super) fn showing(mut self, activity: Activity) -> Self {
        self.browser.activity = activity;
        self
    }

    /// A daemon's worker waits for a host or a Grid however long that takes.
    pub(super) fn in_daemon(mut self) -> Self {
        self.browser.patience = Duration::MAX;
        Self { conduct: self.conduct.with_patience(Duration::MAX), ..self }
    }

    /// Plays a round and records it.
    pub async fn play(&mut self, game_site: &GameSite) -> Result<Attempt> {
        let turn = game_site.next_in_rotation();
        let variant = game_site.rotation.variant_name(turn);
        if self.has_played_today(game_site)? {
            return Ok(Attempt::AlreadyPlayed(None));
        }
        let Some(mut readiness) = self.get_ready(game_site, &variant).await? else { return Ok(Attempt::Stopped) };
        // Another run may have played it while we waited for our turn.
        if self.has_played_today(game_site)? {
            self.tidy_up(None).await;
            return Ok(Attempt::AlreadyPlayed(None));
        }
        let mut record = RoundRecord {
            id: 0,
            game: game_site.game.to_owned(),
            target: game_site.target,
            page: game_site.page(),
            variant,
            strategy: game_site.rotation.strategy().to_owned(),
            started_at: Timestamp::from_second(Timestamp::now().as_second())?,
            outcome: Outcome::Interrupted,
            reason: None,
            score: None,
            details: None,
            ms: Timings::default(),
        };
        let open = self.ledger.open_round(&self.owner.id, &record)?;
        let room = self.owner.note(&" ".repeat(NOTE_BYTES)).ok();

        let trail = Trail::new(&game_site.site.address, Vec::new());
        let mut progress = Progress::new(record.variant.clone(), game_site.rotation.strategy());
        let halt = self.run(game_site, turn, &mut readiness, &trail, &mut progress, false).await?;
        record.ms = progress.stop_the_clock();
        (record.outcome, record.reason) = outcome::judge(&progress, halt.as_ref(), record.target);
        record.game = progress.notes.game.unwrap_or(game_site.game).to_owned();
        (record.variant, record.strategy) = (progress.notes.variant.clone(), progress.notes.strategy.to_owned());
        (record.score, record.details) = (progress.notes.score, progress.notes.details.take());
        note_mends(&mut record, &trail.mends());
        let mut snapshot = match self.deserves_snapshot(&record, halt.as_ref())? {
            true => Some(self.take_snapshot(&readiness, &trail, &progress).await.0),
            false => None,
        };
        let script_error =
            snapshot.as_ref().and_then(Snapshot::script_error).filter(|_| record.outcome == Outcome::Error);
        record.reason = record.reason.map(|reason| trail.without_secrets(&blame_script(reason, script_error)));

        let finished = Finished { open, record };
        // So that it outlives a kill while the ledger is locked or full.
        room.iter().for_each(|room| drop(room.fill(&serde_json::json!(finished).to_string())));
        let stored = self.ledger.all_at_once(|| {
            self.ledger.close_round(open)?;
            let record = self.store(finished.record.clone(), &progress.notes, snapshot.take())?;
            Ok((record, self.begin_pause(&readiness, halt.as_ref())?))
        });
        room.into_iter().filter(|_| stored.is_err()).for_each(Note::leave);
        let (record, is_paused) = stored?;
        self.tidy_up(halt.as_ref()).await;
        if matches!(halt, Some(Halt::AlreadyPlayed)) {
            return Ok(Attempt::AlreadyPlayed(Some(record.into())));
        }

        let conduct = &self.settings.conduct;
        let refusal = halt.as_ref().and_then(Halt::refusal).filter(|_| !game_site.site.is_paced);
        Ok(Attempt::Played(Box::new(Played {
            record,
            streak: self.ledger.streak(&game_site.subject(), game_site.target)?,
            lacks_browser: matches!(halt, Some(Halt::Browser(BrowserError::Start(_)))),
            lacks_site: matches!(halt, Some(Halt::Unreachable(_))),
            is_paused,
            rest: refusal.map_or(Duration::ZERO, |refusal| {
                refusal.retry_after.unwrap_or(conduct.local_pause).min(conduct.longest_wait)
            }),
        })))
    }

    pub(super) fn has_browser(&self) -> bool {
        self.browser.current().is_some()
    }

    /// For whoever watches.
    pub(super) async fn show_page(&self) {
        if let Some(browser) = self.browser.current() {
            self.stop.abort.run_until_cancelled(show_page(browser.page(), &self.browser.activity)).await;
        }
    }

    pub async fn close_browser(&mut self) {
        self.browser.close().await;
    }

    /// A new browser has no memory of today's game, so the ledger is asked too.
    fn has_played_today(&self, game_site: &GameSite) -> Result<bool> {
        let was_told = |round: &RoundRecord| round.reason == Some(Halt::AlreadyPlayed.to_string());
        Ok(game_site.site.is_daily
            && (self.ledger.count_rounds(&game_site.today()?.ending_in([Outcome::Won, Outcome::Lost]))? > 0
                || self
                    .ledger
                    .latest_rounds(&game_site.today()?.ending_in([Outcome::Unsolved]), 1)?
                    .iter()
                    .any(was_told)))
    }

    /// `None` if the program was stopped meanwhile.
    async fn get_ready(&mut self, game_site: &GameSite, variant: &str) -> Result<Option<Readiness>> {
        self.browser.activity.begin_round(game_site, variant);
        game_site.site.caution.iter().for_each(|caution| tracing::info!("{}: {caution}", game_site.game));
        let finish = &self.stop.finish;
        let mut wait =
            pin!(finish.run_until_cancelled(self.conduct.take_turn(self.ledger, &game_site.http, &game_site.site)));
        let leave = match timeout(self.settings.farm.idle, &mut wait).await {
            Ok(leave) => leave,
            Err(_) => {
                // The run that has the turn may be waiting for our slot on a Grid.
                self.browser.close().await;
                wait.await
            }
        };
        let Some(leave) = leave else { return Ok(None) };
        let (turn, mut halt) = leave?;
        if halt.is_none() {
            halt = self.browser.prepare(&game_site.network(), finish).await.err();
        }
        let console = self.browser.current().map(|browser| browser.console_mark());
        Ok((!finish.is_cancelled()).then_some(Readiness { turn, halt, console }))
    }

    async fn run(
        &mut self,
        game_site: &GameSite,
        turn: usize,
        readiness: &mut Readiness,
        trail: &Trail,
        progress: &mut Progress,
        dry_run: bool,
    ) -> Result<Option<Halt>> {
        if let Some(halt) = readiness.halt.take() {
            // Whatever page the browser holds is an earlier round's.
            self.browser.close().await;
            return Ok(Some(halt));
        }
        let crawl_delay = readiness.turn.as_ref().map_or(Duration::ZERO, |turn| turn.crawl_delay);
        let robots = readiness.turn.as_ref().and_then(|turn| turn.robots.as_deref());
        let known_words = self.ledger.rulings(&game_site.subject(), game_site.target)?.into();
        let tries = Tries {
            settings: self.settings,
            game_site,
            turn,
            stop: self.stop,
            trail,
            known_words,
            crawl_delay,
            robots,
            dry_run,
        };
        Ok(tries.run(&mut self.browser, progress).await.err())
    }

    /// Says whether the pause is too long for a run to wait out.
    fn begin_pause(&self, readiness: &Readiness, halt: Option<&Halt>) -> Result<bool> {
        readiness
            .turn
            .as_ref()
            .map_or(Ok(false), |turn| self.conduct.pause(self.ledger, turn, halt.and_then(Halt::refusal)))
    }

    async fn tidy_up(&mut self, halt: Option<&Halt>) {
        match halt {
            // The site wants us gone, and a challenge's script must not run on.
            Some(Halt::Blocked(_) | Halt::Interrupted) => self.browser.close().await,
            Some(halt) => self.browser.examine(halt).await,
            None => {}
        }
        self.show_page().await;
        self.browser.activity.set(Doing::Idle);
    }
}

fn note_mends(record: &mut RoundRecord, Mends { changes, wanting }: &Mends) {
    for (setting, value) in changes {
        tracing::warn!("the page has changed: set {setting} = {value}, or run `puzzlehand doctor --fix` on it");
        record.details.get_or_insert_default()["healed"][setting] = value.clone();
    }
    if let Some(reason) = record.reason.as_mut().filter(|_| record.outcome == Outcome::Error) {
        let others = wanting.iter().map(ToString::to_string).filter(|own| !reason.contains(own)).join(", ");
        reason.extend((!others.is_empty()).then(|| format!("; nor does anything match {others}")));
    }
}
