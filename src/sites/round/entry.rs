//! A board that is being played: all input goes through here, and every look at it goes past the verdict watcher.

use std::{
    convert::Infallible,
    time::{Duration, Instant},
};

use async_trait::async_trait;
use itertools::Itertools;

use super::{Dealt, Phase, Round, Said, Step, Verdict, verdict::Watcher};
use crate::{
    browser::{Action, BrowserError, Pace, Target, pause_after},
    settings::Deadlines,
    sites::{Halt, config::Paces},
};

/// What a busy browser may need for an action, besides the pace.
const ACTION_TIME: Duration = Duration::from_millis(100);

/// Input that keeps failing is tried at each pace, and then this many times more.
const SPARE_TRIES: usize = 3;

/// What one look shows.
pub struct Sight<Board> {
    /// `None` if it has gone, or cannot be read just now.
    pub board: Option<Board>,
    pub said: Said,
}

/// How a game's page is looked at.
#[async_trait]
pub trait View: Send + Sync {
    type Board: Send + Sync;

    async fn look(&mut self, round: &mut Round<'_>) -> Result<Sight<Self::Board>, Halt>;

    /// Is called before each pass of the entry loop.
    async fn prepare(&mut self, _: &mut Round<'_>) -> Result<(), Halt> {
        Ok(())
    }

    /// Whether a look shows nothing but what it surveys, with no picture or script of its own.
    fn only_surveys(&self) -> bool {
        false
    }

    /// Whether the game waits for a move that comes a moment late.
    fn can_wait(&self) -> bool {
        true
    }

    /// How long the board may be out of sight.
    fn patience(&self, deadlines: &Deadlines) -> Duration {
        deadlines.element
    }

    /// The errors for when there is no board, and for when no verdict comes. Each names the settings that may mend it.
    fn no_board(&self) -> Halt;
    fn no_verdict(&self) -> Halt;
}

/// Why play stops.
pub enum End {
    Judged(Verdict),
    Halted(Halt),
}

impl<T: Into<Halt>> From<T> for End {
    fn from(halt: T) -> Self {
        Self::Halted(halt.into())
    }
}

impl End {
    /// For play that goes on until it is stopped.
    pub fn of(played: Result<Infallible, Self>) -> Result<Verdict, Halt> {
        match played {
            Err(Self::Judged(verdict)) => Ok(verdict),
            Err(Self::Halted(halt)) => Err(halt),
        }
    }
}

/// Whether a win would be believed with the board as it shows, or with none.
pub(super) type WinTest<'r, Board> = Box<dyn Fn(Option<&Board>) -> bool + Send + Sync + 'r>;

pub struct Entry<'r, 'a, V: View> {
    pub round: &'r mut Round<'a>,
    pub view: V,
    /// What a dry run reports, in place of making the next input.
    pub findings: String,
    pub(super) dealt: Dealt,
    pub(super) watcher: Watcher,
    pub(super) win_test: WinTest<'r, V::Board>,
    paces: Paces<Pace>,
    /// Among the paces.
    slowness: usize,
    /// In a row.
    failures: usize,
}

impl<'r, 'a, V: View> Entry<'r, 'a, V> {
    /// For a game in which each turn commits.
    pub fn of_turns(round: &'r mut Round<'a>, dealt: Dealt, view: V, paces: Paces<Pace>) -> Self {
        let (findings, watcher, win_test) = (String::new(), Watcher::default(), Box::new(|_: Option<&_>| false));
        Self { round, view, findings, dealt, watcher, win_test, paces, slowness: 0, failures: 0 }
    }

    /// The board, as soon as one shows. A verdict ends the play.
    pub async fn board(&mut self) -> Result<V::Board, End> {
        self.watch(Duration::ZERO, |_| true).await
    }

    /// The first board that passes a test, or the first that is seen after the time is up.
    pub async fn watch(&mut self, patience: Duration, test: impl Fn(&V::Board) -> bool) -> Result<V::Board, End> {
        let board = self.watch_or_lose_sight(patience, test).await?.ok_or_else(|| self.lost_sight())?;
        self.round.progress.step = Step::Dealt;
        Ok(board)
    }

    /// Makes input that cannot finish the puzzle. A dry run ends here.
    pub async fn act(&mut self, actions: &[Action]) -> Result<(), Halt> {
        self.end_dry_run(actions).await?;
        if self.view.can_wait() {
            self.round.show_page().await;
        }
        let pace = self.paces.after(self.slowness);
        // A press of Submit lasts until the site has answered it.
        self.round.phase(if matches!(actions, [Action::PressOnce(_)]) { Phase::Wait } else { Phase::Enter });
        self.round.allow(actions.iter().map(|action| pace.time_for(action) + ACTION_TIME).sum());
        Ok(self.round.site.page.perform(actions, pace).await?)
    }

    /// Makes a move that the site judges as it comes. A win that follows is believed only if it `may_win`.
    pub async fn commit(&mut self, actions: &[Action], may_win: bool) -> Result<(), Halt> {
        self.believe_win_if(move |_| may_win);
        self.watcher.commit();
        self.act_at_stake(actions, may_win).await
    }

    /// Makes a move that the site judges as it comes, under the test of a win that stands. One that may finish the
    /// game comes with the board's bulk, and is held.
    pub async fn turn(&mut self, actions: &[Action], hold: Option<f64>) -> Result<(), Halt> {
        self.hold_and_commit(actions, hold, false).await
    }

    /// The same for one after which the answer may be with the site.
    pub async fn risk(&mut self, actions: &[Action], hold: Option<f64>) -> Result<(), Halt> {
        self.hold_and_commit(actions, hold, true).await
    }

    async fn hold_and_commit(&mut self, actions: &[Action], hold: Option<f64>, at_stake: bool) -> Result<(), Halt> {
        self.end_dry_run(actions).await?;
        if let Some(bulk) = hold.filter(|_| self.round.site.is_paced) {
            self.round.hold(self.dealt.at, bulk).await?;
        }
        self.watcher.commit();
        self.act_at_stake(actions, at_stake).await
    }

    /// For a page that says nothing, and whose board reads back as a whole answer.
    pub fn complete(&mut self) -> End {
        self.end_by_board(None)
    }

    /// For one whose board shows that the game is lost.
    pub fn concede(&mut self, why: &str) -> End {
        self.end_by_board(Some(why.to_owned()))
    }

    fn end_by_board(&mut self, loss: Option<String>) -> End {
        let Some(verdict) = self.watcher.judge_board(loss) else { return self.unconfirmed(self.view.no_verdict()) };
        self.round.progress.step = Step::Judged(verdict.clone());
        End::Judged(verdict)
    }

    pub fn believe_win_if(&mut self, test: impl Fn(Option<&V::Board>) -> bool + Send + Sync + 'r) {
        self.win_test = Box::new(test);
    }

    /// For when there is nothing left to enter.
    pub async fn await_verdict(&mut self) -> Result<Infallible, End> {
        self.await_verdict_pressing(None).await
    }

    /// Notes whether input landed, and slows down if not. Says whether it is worth going on.
    pub fn note_landing(&mut self, has_landed: bool) -> bool {
        self.slowness += usize::from(!has_landed);
        self.note_progress(has_landed)
    }

    /// Goes on at the next pace, and says whether there was one.
    pub fn slow_down(&mut self) -> bool {
        self.slowness += 1;
        self.slowness < self.paces.0.len()
    }

    pub fn speed_up(&mut self) {
        self.slowness = 0;
    }

    /// For a game that may have ended unseen.
    pub fn unconfirmed(&mut self, why: Halt) -> End {
        self.round.progress.step = Step::Committed;
        why.into()
    }

    pub(super) fn is_slowed(&self) -> bool {
        self.slowness > 0
    }

    pub(super) fn most_failures(&self) -> usize {
        self.paces.0.len() + SPARE_TRIES
    }

    pub(super) fn note_progress(&mut self, has_progressed: bool) -> bool {
        self.failures = if has_progressed { 0 } else { self.failures + 1 };
        self.failures < self.most_failures()
    }

    pub(super) fn lost_sight(&mut self) -> End {
        let why = self.view.no_board();
        if self.watcher.is_committed() { self.unconfirmed(why) } else { why.into() }
    }

    /// A dry run ends here, with a picture of where these actions would go.
    pub async fn end_dry_run(&mut self, actions: &[Action]) -> Result<(), Halt> {
        if !self.round.runner.dry_run {
            return Ok(());
        }
        let places = |action: &Action| match action {
            Action::TypeInto(field, _) => vec![Target::first(field)],
            _ => action.targets().into_iter().cloned().collect(),
        };
        let targets = actions.iter().flat_map(places).dedup().collect_vec();
        self.round.progress.marked = Some(self.round.site.page.screenshot(&targets).await?);
        Err(Halt::DryRunOver(std::mem::take(&mut self.findings)))
    }

    /// If the actions are `at_stake`, a failure from here on leaves the round unconfirmed, unless none was made.
    pub(super) async fn act_at_stake(&mut self, actions: &[Action], at_stake: bool) -> Result<(), Halt> {
        self.round.progress.step = if at_stake { Step::Committed } else { Step::Dealt };
        let acted = self.act(actions).await;
        if actions.len() == 1 && matches!(&acted, Err(Halt::Browser(error)) if error.is_missed_target()) {
            self.round.progress.step = Step::Dealt;
        }
        acted
    }

    /// `confirm` is a button that may come up on the way. It is pressed once.
    pub(super) async fn await_verdict_pressing(&mut self, mut confirm: Option<Target>) -> Result<Infallible, End> {
        self.round.progress.step = Step::Committed;
        let mut since = Instant::now();
        loop {
            self.round.phase(Phase::Wait);
            let is_last_look = since.elapsed() >= self.round.site.settings.deadlines.verdict;
            self.glance().await?;
            if let Some(button) = confirm.clone().filter(|_| !self.watcher.has_left_the_page())
                && self.round.site.page.shows(&button.selector).await?
            {
                self.watcher.commit();
                self.act(&[Action::PressOnce(button)]).await?;
                (confirm, since) = (None, Instant::now());
            } else if is_last_look {
                let failed = |status| Halt::Page(format!("the site answered {status} in place of a verdict"));
                return Err(self.watcher.failure().map_or_else(|| self.view.no_verdict(), failed).into());
            }
            self.rest(since, self.round.site.settings.deadlines.verdict).await?;
        }
    }

    /// As [`Self::watch`]. `None` if the board's page has been left, or the board stays out of sight.
    pub(super) async fn watch_or_lose_sight(
        &mut self,
        patience: Duration,
        test: impl Fn(&V::Board) -> bool,
    ) -> Result<Option<V::Board>, End> {
        let (since, mut seen) = (Instant::now(), Instant::now());
        loop {
            let is_last_look = since.elapsed() >= patience;
            let is_long_gone = seen.elapsed() >= self.view.patience(&self.round.site.settings.deadlines);
            match self.glance().await? {
                _ if self.watcher.has_left_the_page() => return Ok(None),
                Some(board) if is_last_look || test(&board) => return Ok(Some(board)),
                Some(_) => seen = Instant::now(),
                None if is_long_gone => return Ok(None),
                None => {}
            }
            self.rest(since, if is_last_look { Duration::MAX } else { patience }).await?;
        }
    }

    /// Between two looks, in a wait that began then and has that much patience.
    pub(super) async fn rest(&self, since: Instant, patience: Duration) -> Result<(), BrowserError> {
        if self.view.only_surveys() {
            return self.round.site.page.await_change(since, patience).await;
        }
        pause_after(since).await;
        Ok(())
    }

    /// One look, or two if the first shows a win.
    pub async fn glance(&mut self) -> Result<Option<V::Board>, End> {
        loop {
            match self.judge_a_look().await? {
                (Some(verdict), _) => return Err(End::Judged(self.see_out(verdict).await?)),
                (None, board) if !self.watcher.wants_another_look() => return Ok(board),
                (None, _) => {}
            }
        }
    }

    async fn judge_a_look(&mut self) -> Result<(Option<Verdict>, Option<V::Board>), Halt> {
        let since = Instant::now();
        let Sight { board, said } = loop {
            let is_last_try = since.elapsed() >= self.round.site.page.patience();
            match self.view.look(self.round).await {
                // A script fails when its page is replaced under it.
                Err(Halt::Browser(BrowserError::Script(_))) if !is_last_try => pause_after(since).await,
                sight => break sight?,
            }
        };
        let verdict = self.watcher.judge(said, board.is_some(), (self.win_test)(board.as_ref()));
        self.round.progress.reply = self.watcher.reply();
        if let Some(verdict) = &verdict {
            self.round.progress.step = Step::Judged(verdict.clone());
        }
        Ok((verdict, board))
    }

    /// Stays for the page on which the site records a win, since that can still take it back.
    async fn see_out(&mut self, mut verdict: Verdict) -> Result<Verdict, Halt> {
        let (since, patience) = (Instant::now(), self.round.site.settings.deadlines.verdict);
        while verdict.is_win() && self.watcher.awaits_results() && since.elapsed() < patience {
            self.rest(since, patience).await?;
            verdict = self.judge_a_look().await?.0.unwrap_or(verdict);
        }
        Ok(verdict)
    }
}
