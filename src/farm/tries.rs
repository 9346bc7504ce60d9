//! Running a player under the round's deadline, again if it fails before the puzzle is dealt.

use std::{
    panic::AssertUnwindSafe,
    sync::Arc,
    time::{Duration, Instant},
};

use futures_util::FutureExt;
use parking_lot::Mutex;
use tokio::time::sleep;

use super::{GameSite, Stop, activity::Doing, kept_browser::KeptBrowser};
use crate::{
    conduct::Robots,
    ledger::Rulings,
    settings::Settings,
    sites::{Halt, Progress, Refusal, Round, Runner, Step, Trail, Visit},
};

pub(super) struct Tries<'a> {
    pub settings: &'a Settings,
    pub game_site: &'a GameSite,
    /// In the rotation of variants.
    pub turn: usize,
    pub stop: &'a Stop,
    pub trail: &'a Trail,
    pub known_words: Arc<Rulings>,
    pub crawl_delay: Duration,
    pub robots: Option<&'a Robots>,
    pub dry_run: bool,
}

impl Tries<'_> {
    pub async fn run(&self, browser: &mut KeptBrowser<'_>, progress: &mut Progress) -> Result<(), Halt> {
        let mut deadline = Instant::now() + self.allowance();
        for number in 1.. {
            let began = Instant::now();
            let Err(halt) = self.try_once(browser, progress, deadline).await else { break };
            // With no time for another try like this one, its own reason says more than "overdue".
            let pause = self
                .pause_before_retry(&halt, number)
                .filter(|&pause| Instant::now() + pause + began.elapsed() < deadline);
            let Some(pause) = pause.filter(|_| *progress.step() == Step::Opening && !self.dry_run) else {
                return Err(halt);
            };
            tracing::info!("{}: {halt}; trying again", self.game_site.game);

            let interval = Instant::now();
            let rest = async {
                browser.examine(&halt).await;
                sleep(pause).await;
            };
            self.stop.abort.run_until_cancelled(rest).await.ok_or(Halt::Interrupted)?;
            if browser.current().is_none() {
                browser.prepare(&self.game_site.network(), &self.stop.finish).await?;
                // A browser's start is no part of the round, and a Grid may have no room for long.
                deadline += interval.elapsed();
            }
            if self.game_site.site.is_paced {
                // Or a round could run out of time after holding its answer for minutes.
                deadline = Instant::now() + self.allowance();
            }
            self.trail.take();
        }
        Ok(())
    }

    fn allowance(&self) -> Duration {
        let (conduct, site) = (&self.settings.conduct, &self.game_site.site);
        let hold = if site.is_paced { conduct.longest_hold() } else { Duration::ZERO };
        self.settings.deadlines.round + self.settings.person_wait() + hold + self.crawl_delay * site.paths.len() as u32
    }

    async fn try_once(
        &self,
        browser: &KeptBrowser<'_>,
        progress: &mut Progress,
        deadline: Instant,
    ) -> Result<(), Halt> {
        let Self { settings, game_site, trail, crawl_delay, dry_run, .. } = *self;
        let (page, activity) = (browser.current().ok_or(Halt::Interrupted)?.page(), browser.activity.clone());
        activity.set(Doing::Opening);
        let site = Visit {
            page,
            address: &game_site.site.address,
            http: &game_site.http,
            settings,
            trail,
            is_paced: game_site.site.is_paced,
            crawl_delay,
            robots: self.robots.map(|robots| robots as _),
        };
        let play = async {
            let extra_time = Mutex::default();
            let runner = Runner { dry_run, extra_time: &extra_time, onlooker: Some(&activity) };
            let (mut round, opening) = Round::new(&site, Arc::clone(&self.known_words), progress, runner);
            let played = tokio::select! {
                played = AssertUnwindSafe(game_site.rotation.play(self.turn, &mut round, opening)).catch_unwind() => played,
                () = time_is_up(deadline, &extra_time) => return Err(Halt::Overdue),
            };
            let played = played.unwrap_or_else(|_| Err(Halt::Page("the player panicked; please report this".into())));
            let is_baffled = match &played {
                Err(Halt::Browser(error)) => error.is_missed_target(),
                played => matches!(played, Err(Halt::Page(_))),
            };
            if is_baffled
                && let Err(first) = &played
                && let Ok(Some(refusal)) = tokio::time::timeout(settings.deadlines.element, site.refusal()).await
            {
                return Err(Halt::Blocked(refusal.after(first)));
            }
            played.map(drop)
        };
        self.stop.abort.run_until_cancelled(play).await.ok_or(Halt::Interrupted)?
    }

    /// `None` if the fault is not one to try again.
    fn pause_before_retry(&self, halt: &Halt, tries: u32) -> Option<Duration> {
        let (retries, is_paced) = (&self.settings.retries, self.game_site.site.is_paced);
        let asked = match halt {
            _ if tries >= retries.tries.get() => return None,
            Halt::Page(_) | Halt::Unreachable(_) | Halt::Browser(_) => Duration::ZERO,
            Halt::Blocked(Refusal { may_pass: true, retry_after, .. }) => match retry_after {
                Some(wait) => Some(*wait).filter(|&wait| wait <= retries.longest_wait)?,
                // Someone else's site that does not say when to come back is left alone.
                None => (!is_paced).then_some(Duration::ZERO)?,
            },
            _ => return None,
        };
        let least = if is_paced { self.settings.conduct.request_pause.max(self.crawl_delay) } else { Duration::ZERO };
        Some(retries.pause.saturating_mul(2u32.saturating_pow(tries - 1).min(1024)).max(asked).max(least))
    }
}

/// `extra` may grow meanwhile.
async fn time_is_up(deadline: Instant, extra: &Mutex<Duration>) {
    let time_left = || (deadline + *extra.lock()).checked_duration_since(Instant::now());
    while let Some(left) = time_left() {
        sleep(left).await;
    }
}
