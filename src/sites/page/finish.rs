//! After the last move: asking for the page's verdict, waiting for it, and doing without one.

use std::{
    convert::Infallible,
    time::{Duration, Instant},
};

use super::view::{Play, Seen};
use crate::{
    browser::{Action, Target, pause_after},
    sites::{
        Halt, Phase,
        round::{End, View},
    },
};

/// For a page to judge a board by itself, before anything more is done to it.
const OWN_VERDICT: Duration = Duration::from_millis(350);

/// What a recipe has in place of a control that the page lacks.
const NO_CHECK: &str = "none";

/// What a board shows of the answer.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Standing {
    Whole,
    Lacking,
    /// Something hides it, or it is another puzzle's.
    Gone,
}

impl Standing {
    /// Whether a page that says "won" is believed.
    pub fn allows_win(standing: Option<Self>) -> bool {
        standing != Some(Self::Lacking)
    }
}

/// Tells a game's standing from its board.
pub(super) trait Judge: Fn(&Seen) -> Standing + Clone + Send + Sync {}

impl<T: Fn(&Seen) -> Standing + Clone + Send + Sync> Judge for T {}

pub(super) struct Ending<J> {
    judge: J,
    /// The last that was seen of the board, before any time when it was gone.
    standing: Standing,
    pub board: Option<Seen>,
}

impl<J: Judge> Ending<J> {
    /// `board` is as it was after the last move.
    pub async fn begin<'r>(play: &mut Play<'r, '_>, board: Option<Seen>, judge: J) -> Result<Self, End>
    where
        J: 'r,
    {
        let test = judge.clone();
        play.believe_win_if(move |board| Standing::allows_win(board.map(&test)));
        (play.view.reads_captions, play.view.needs.speed) = (true, false);
        let mut ending = Self { standing: board.as_ref().map_or(Standing::Gone, &judge), judge, board };
        ending.watch(play, OWN_VERDICT).await?;
        Ok(ending)
    }

    /// Whether it is still there, and whole.
    pub fn whole_board(&self) -> Option<&Seen> {
        self.board.as_ref().filter(|board| (self.judge)(board) == Standing::Whole && board.cover().is_none())
    }

    pub async fn watch(&mut self, play: &mut Play<'_, '_>, time: Duration) -> Result<(), End> {
        let since = Instant::now();
        play.round.phase(Phase::Wait);
        loop {
            let is_last_look = since.elapsed() >= time;
            self.board = play.glance().await?;
            self.standing =
                self.board.as_ref().map(&self.judge).filter(|&own| own != Standing::Gone).unwrap_or(self.standing);
            if is_last_look {
                return Ok(());
            }
            pause_after(since).await;
        }
    }

    /// Presses the control that asks the page to judge. One that may be that, and is not pressed, leaves a doubt.
    pub async fn check(&mut self, play: &mut Play<'_, '_>) -> Result<(), End> {
        if self.standing == Standing::Lacking || play.view.recipe.check == NO_CHECK {
            return Ok(());
        } else if let Some((name, target)) = check_control(play).await? {
            play.view.recipe.check = name;
            return Ok(play.risk(&[Action::PressOnce(target)], None).await?);
        }
        let controls = play.view.all_controls();
        let Some(doubtful) = controls.any_labelled(&play.view.config.labels.doubtful).next() else { return Ok(()) };
        self.watch(play, play.view.config.silence).await?;
        let name = &doubtful.name;
        Err(play.unconfirmed(Halt::Page(format!(
            "the board is full and the page is silent; {name:?} may judge it or may give the answer away, so set check to {name:?} or to {NO_CHECK:?}"
        ))))
    }

    pub async fn conclude(mut self, play: &mut Play<'_, '_>) -> Result<Infallible, End> {
        self.watch(play, play.view.config.silence).await?;
        // A board may be flashing, and a page that has taken it away may be slow to say why.
        if self.standing != Standing::Whole {
            self.watch(play, 2 * play.view.config.silence).await?;
        }
        Err(if self.standing == Standing::Whole { play.complete() } else { play.unconfirmed(play.view.no_verdict()) })
    }
}

async fn check_control(play: &mut Play<'_, '_>) -> Result<Option<(String, Target)>, Halt> {
    let (controls, labels, name) = (play.view.all_controls(), &play.view.config.labels, &play.view.recipe.check);
    if !name.is_empty()
        && let Some(target) = controls.named(name, play.round.site.page).await?
    {
        return Ok(Some((name.clone(), target)));
    }
    let control = controls.labelled(&labels.check, labels).next().cloned();
    play.view.controls.extend(control.clone());
    Ok(control.map(|own| (own.name, own.target)))
}
