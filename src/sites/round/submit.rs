//! A puzzle that has one answer: it is entered whole, and committed once.

use std::{
    convert::Infallible,
    time::{Duration, Instant},
};

use super::{Dealt, End, Entry, Goal, Phase, Round, Step, Verdict, View, fill::LastMove};
use crate::{
    browser::{Action, Pace, Selector, Target},
    sites::{Halt, config::Paces},
};

pub struct Submission<'s> {
    /// What a dry run reports.
    pub findings: String,
    pub paces: Paces<Pace>,
    /// For a site that keeps times: from 0 for its smallest board to 1 for its largest.
    pub bulk: Option<f64>,
    /// `None` if the last move is what commits.
    pub button: Option<SubmitButton<'s>>,
}

#[derive(Clone, Copy)]
pub struct SubmitButton<'s> {
    pub selector: &'s Selector,
    /// What to press if the button does not show by itself.
    pub tab: Option<&'s Selector>,
    /// What to press if the page then asks whether we are sure.
    pub confirm: Option<&'s Selector>,
    /// For a page that may have no button: how long a whole board is left to submit itself.
    pub self_submit: Option<Duration>,
}

impl<'s> SubmitButton<'s> {
    pub fn new(selector: &'s Selector) -> Self {
        Self { selector, tab: None, confirm: None, self_submit: None }
    }
}

impl Round<'_> {
    pub async fn submit<V: View>(
        &mut self,
        dealt: Dealt,
        view: V,
        goal: impl Goal<V::Board>,
        Submission { findings, paces, bulk, button }: Submission<'_>,
    ) -> Result<Verdict, Halt> {
        let mut entry = Entry::of_turns(self, dealt, view, paces);
        entry.findings = findings;
        End::of(entry.submit(goal, bulk, button).await)
    }
}

impl<'r, V: View> Entry<'r, '_, V> {
    async fn submit(
        &mut self,
        mut goal: impl Goal<V::Board> + 'r,
        bulk: Option<f64>,
        button: Option<SubmitButton<'_>>,
    ) -> Result<Infallible, End> {
        let may_commit = button.is_none_or(|button| button.self_submit.is_some());
        self.round.phase(Phase::Enter);
        let board = self.board().await?;
        let filled = self.fill(&mut goal, board, LastMove { may_commit, hold: bulk, win_test: None }).await?;
        if filled.is_none() && !self.watcher.is_committed() {
            return Err(self.lost_sight());
        }

        let is_answer =
            move |board: &V::Board| goal.counts_in_part() || goal.moves(board).is_ok_and(|left| left.is_empty());
        let to_press = match button {
            Some(button) if !self.has_submitted_itself(button).await? => Some(button),
            _ => None,
        };
        if let Some(button) = to_press {
            self.round.site.trail.capture(self.round.site.page, "entered").await?;
            match self.glance().await? {
                _ if self.watcher.has_left_the_page() => {}
                Some(board) if is_answer(&board) => {
                    self.watcher.commit();
                    self.act_at_stake(&[Action::PressOnce(Target::first(button.selector))], true).await?;
                }
                Some(_) => return Err(Halt::Page("the board changed before it could be submitted".into()).into()),
                None => return Err(self.view.no_board().into()),
            }
        }
        self.believe_win_if(move |board| board.is_none_or(&is_answer));
        let ended = self.await_verdict_pressing(to_press.and_then(|button| button.confirm).map(Target::first)).await;
        match (ended, button.filter(|_| to_press.is_none() && !self.watcher.has_left_the_page())) {
            (Err(End::Halted(Halt::Page(why))), Some(unpressed)) => {
                Err(Halt::Page(format!("{why}, and there was no button {}", unpressed.selector)).into())
            }
            (ended, _) => ended,
        }
    }

    /// Waits for the button, or for the page to go on without it. While the button can be pressed, whatever the page
    /// says is no verdict.
    async fn has_submitted_itself(&mut self, button: SubmitButton<'_>) -> Result<bool, End> {
        let (page, since) = (self.round.site.page, Instant::now());
        self.round.phase(Phase::Wait);
        let patience = button.self_submit.unwrap_or(page.patience());
        loop {
            let is_last_look = since.elapsed() >= patience;
            if self.watcher.has_left_the_page() {
                return Ok(true);
            } else if is_last_look || button.self_submit.is_none() && page.shows(button.selector).await? {
                break;
            }
            self.rest(since, patience).await?;
            self.glance().await?;
        }
        if let Some(tab) = button.tab.filter(|_| since.elapsed() >= page.patience())
            && page.shows(tab).await?
        {
            page.press(tab).await?;
        }
        let has_no_button = button.self_submit.is_some() && !page.shows(button.selector).await?;
        let has_submitted = has_no_button || self.watcher.has_news() && !page.is_uncovered(button.selector).await?;
        self.round.progress.step = if has_submitted { Step::Committed } else { Step::Dealt };
        Ok(has_submitted)
    }
}
