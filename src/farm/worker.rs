//! Plays rounds one after another in a warm browser, and turns whatever happens into a record.

use std::{path::PathBuf, time::Duration};

use anyhow::Result;
use jiff::Timestamp;
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;

use super::{Venue, evidence};
use crate::{
    browser::{Browser, BrowserError, Network},
    conduct::{Conduct, Turn},
    ledger::{Ledger, Outcome, RoundRecord, Specimen, Target},
    settings::Settings,
    sites::{Halt, Progress, Round, Verdict, Visit},
};

/// A session that is being made on a remote server can be ended only once it exists.
const START_GRACE: Duration = Duration::from_secs(4);

pub struct Played {
    pub record: RoundRecord,
    /// There was no browser, or no site.
    pub could_not_run: bool,
    /// The site has told us to stay away for longer than a run waits.
    pub is_paused: bool,
    specimen: Option<Specimen>,
}

pub struct Worker<'a> {
    settings: &'a Settings,
    ledger: &'a Ledger,
    stop: CancellationToken,
    data_dir: PathBuf,
    conduct: Conduct,
    browser: Option<Browser>,
    rounds_in_browser: u32,
}

impl<'a> Worker<'a> {
    pub fn new(settings: &'a Settings, ledger: &'a Ledger, stop: CancellationToken) -> Result<Self> {
        let data_dir = settings.data_dir()?;
        let conduct = Conduct::new(settings, settings.conduct.pause)?;
        Ok(Self { settings, ledger, stop, data_dir, conduct, browser: None, rounds_in_browser: 0 })
    }

    /// Plays a round and records it. `None` if the program was stopped before it began.
    pub async fn play(&mut self, venue: &Venue, variant: String) -> Result<Option<Played>> {
        let Some((mut played, _)) = self.run(venue, variant, false).await? else { return Ok(None) };
        self.ledger.all_at_once(|| {
            if let Some(mut specimen) = played.specimen.take() {
                specimen.json["verdict"] = played.record.outcome.to_string().into();
                self.ledger.keep(venue.target.into(), &specimen)?;
            }
            self.ledger.record(&mut played.record)
        })?;
        Ok(Some(played))
    }

    /// Reads and solves a board, enters nothing and records nothing. Returns what it found.
    pub async fn rehearse(&mut self, venue: &Venue, variant: String) -> Result<String> {
        match self.run(venue, variant, true).await? {
            Some((_, Some(Halt::Rehearsed(findings)))) => Ok(findings),
            Some((played, _)) => anyhow::bail!(played.record.reason.unwrap_or_default()),
            None => Err(Halt::Interrupted.into()),
        }
    }

    pub async fn close_browser(&mut self) {
        self.rounds_in_browser = 0;
        if let Some(browser) = self.browser.take() {
            browser.close().await;
        }
    }

    async fn run(&mut self, venue: &Venue, variant: String, dry_run: bool) -> Result<Option<(Played, Option<Halt>)>> {
        let mut turn = None;
        if self.conduct.applies_to(&venue.site.address) {
            let wait = self.conduct.wait_for_turn(self.ledger, &venue.site.address);
            turn = self.stop.run_until_cancelled(wait).await.transpose()?;
        }
        if self.stop.is_cancelled() {
            return Ok(None);
        }
        if let Some(turn) = &turn {
            // Stored now too, so that a run that is killed still leaves a pause behind.
            self.conduct.pause(self.ledger, turn, None)?;
        }

        let started_at = Timestamp::from_second(Timestamp::now().as_second())?;
        let mut progress = Progress::new(variant, venue.adapter.strategy());
        let halt = self.attempt(venue, turn.as_mut(), dry_run, &mut progress).await.err();
        let ms = progress.stopwatch.stop();

        let (outcome, mut reason) = outcome(&progress, halt.as_ref());
        let shows_something = !matches!(halt, Some(Halt::Interrupted | Halt::Unreachable(_) | Halt::Rehearsed(_)));
        if outcome != Outcome::Won
            && shows_something
            && let Some(path) = self.save_page(venue.target).await
        {
            reason = reason.map(|reason| format!("{reason}; the page is saved as {}", path.display()));
        }
        self.tidy_up(halt.as_ref()).await;
        let refusal = halt.as_ref().and_then(Halt::refusal);
        let is_paused = turn.map(|turn| self.conduct.pause(self.ledger, &turn, refusal)).transpose()? == Some(true);

        let record = RoundRecord {
            id: 0,
            game: venue.game.to_owned(),
            target: venue.target,
            variant: progress.variant,
            strategy: progress.strategy.to_owned(),
            started_at,
            outcome,
            reason,
            score: None,
            ms,
        };
        let could_not_run = matches!(halt, Some(Halt::Unreachable(_) | Halt::Browser(BrowserError::Start(_))));
        Ok(Some((Played { record, could_not_run, is_paused, specimen: progress.specimen }, halt)))
    }

    async fn attempt(
        &mut self,
        venue: &Venue,
        mut turn: Option<&mut Turn>,
        dry_run: bool,
        progress: &mut Progress,
    ) -> Result<(), Halt> {
        let (settings, stop) = (self.settings, self.stop.clone());
        if let Some(turn) = &mut turn {
            stop.run_until_cancelled(self.conduct.ask_leave(&venue.http, &venue.site, turn))
                .await
                .ok_or(Halt::Interrupted)??;
        }
        let network = match venue.target {
            _ if turn.is_some() => Network::Declared,
            Target::Arcade => Network::Offline,
            _ => Network::Plain,
        };
        let page = self.warm_browser(network).await?.page();
        // A browser's start is no part of the round.
        progress.stopwatch.restart();

        let crawl_delay = turn.as_ref().map_or(Duration::ZERO, |turn| turn.crawl_delay);
        let site = Visit { page, address: &venue.site.address, http: &venue.http, settings, crawl_delay };
        let longest_hold =
            turn.as_ref().map_or(Duration::ZERO, |_| settings.conduct.hold_largest.max(settings.conduct.hold_smallest));
        let deadline = settings.deadlines.round + longest_hold + crawl_delay * venue.site.paths.len() as u32;
        let mut round = Round { site: &site, holds: turn.is_some(), dry_run, progress };
        let played = stop.run_until_cancelled(timeout(deadline, venue.adapter.play(&mut round))).await;
        let played = played.ok_or(Halt::Interrupted)?.unwrap_or(Err(Halt::Overdue));

        let is_baffled = match &played {
            Ok(()) => progress.verdict.is_none(),
            Err(halt) => matches!(
                halt,
                Halt::Page(_) | Halt::Browser(BrowserError::Missing(_) | BrowserError::Unclickable { .. })
            ),
        };
        if is_baffled && let Some(refusal) = site.refusal().await {
            return Err(Halt::Blocked(refusal));
        }
        played
    }

    async fn warm_browser(&mut self, network: Network) -> Result<&Browser, Halt> {
        if self.rounds_in_browser >= self.settings.browser.rounds
            || self.browser.as_ref().is_some_and(|browser| browser.network() != network)
        {
            self.close_browser().await;
        }
        self.rounds_in_browser += 1;
        let browser = match self.browser.take() {
            Some(browser) => browser,
            None => {
                let mut start =
                    std::pin::pin!(Browser::start(&self.settings.browser, self.settings.deadlines, network));
                match self.stop.run_until_cancelled(&mut start).await {
                    Some(started) => started?,
                    None => timeout(START_GRACE, start).await.ok().and_then(Result::ok).ok_or(Halt::Interrupted)?,
                }
            }
        };
        Ok(self.browser.insert(browser))
    }

    async fn save_page(&self, target: Target) -> Option<PathBuf> {
        let page = self.browser.as_ref().filter(|_| self.settings.saved_pages > 0)?.page();
        let folder = self.data_dir.join("pages").join(target.to_string());
        let saved = self
            .stop
            .run_until_cancelled(timeout(
                self.settings.deadlines.element,
                evidence::save(page, &folder, self.settings.saved_pages),
            ))
            .await?;
        saved.ok()?.inspect_err(|error| tracing::warn!("cannot save the page: {error:#}")).ok()
    }

    /// A browser that has misbehaved is replaced, and so is one on a site that wants us gone.
    async fn tidy_up(&mut self, halt: Option<&Halt>) {
        if let Some(
            Halt::Browser(BrowserError::Driver(_) | BrowserError::Late(_))
            | Halt::Overdue
            | Halt::Unreachable(_)
            | Halt::Blocked(_),
        ) = halt
        {
            self.close_browser().await;
        }
    }
}

/// The site's word stands, whatever went wrong after it was given.
fn outcome(progress: &Progress, halt: Option<&Halt>) -> (Outcome, Option<String>) {
    let outcome = match (&progress.verdict, halt) {
        (Some(Verdict::Won), _) => return (Outcome::Won, None),
        (Some(Verdict::Lost(words)), _) => return (Outcome::Lost, Some(format!("the site said: {words}"))),
        (None, None) => {
            return (Outcome::Unconfirmed, Some("the answer went in, but no verdict was recognised".into()));
        }
        (None, Some(Halt::Interrupted)) => Outcome::Interrupted,
        (None, Some(Halt::Blocked(_))) => Outcome::Blocked,
        (None, Some(_)) if progress.submitted => Outcome::Unconfirmed,
        (None, Some(Halt::Unsolved(_))) => Outcome::Unsolved,
        (None, Some(_)) => Outcome::Error,
    };
    (outcome, halt.map(ToString::to_string))
}
