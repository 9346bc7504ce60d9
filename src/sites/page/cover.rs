//! An advert or a dialog that comes over the board in mid-game.

use std::time::{Duration, Instant};

use super::{
    gates::{OWN_START, Step},
    view::{PageView, Play, Seen},
};
use crate::{
    browser::{Selector, pause_after},
    sites::{
        Halt, Round,
        round::{End, View},
    },
};

/// Enough for a dialog of two pages.
const CLEARING: Duration = Duration::from_secs(3);

/// Closes what covered the board at the last look: as the `dismiss` settings say, or else in any way that it offers.
pub(super) async fn close(view: &mut PageView<'_>, round: &mut Round<'_>) -> Result<(), Halt> {
    let (page, labels) = (round.site.page, &view.config.labels);
    let (since, mut approach) = (Instant::now(), page.approach());
    if view.board.cover().is_some() {
        round.allow(CLEARING);
    }
    while let Some(layer) = view.board.cover() {
        let is_due = |step: &Step| since.elapsed() >= OWN_START && !step.answers_consent(&view.scene, round);
        match view.gates.closing(&view.scene, layer, &view.all_controls(), labels, false).filter(is_due) {
            Some(step) => view.gates.take(step, page, &view.scene, labels, false).await?,
            None if since.elapsed() >= CLEARING => break,
            None => {
                page.dismiss(&mut approach, &Selector::of(&view.scene.path(view.board.holder))).await?;
                pause_after(since).await;
            }
        }
        view.look(round).await?;
    }
    Ok(())
}

/// The board, once what covers it has gone or will not go. That may be a verdict, so it first gets time to speak.
pub(super) async fn close_unless_verdict(play: &mut Play<'_, '_>) -> Result<Seen, End> {
    // A quick look does not see what lies over what.
    let (speed, silence) = (std::mem::take(&mut play.view.needs.speed), play.view.config.silence);
    play.round.allow(silence);
    let mut board = play.watch(silence, |board| board.cover().is_none()).await?;
    if board.cover().is_some() {
        close(&mut play.view, play.round).await?;
        board = play.board().await?;
    }
    play.view.needs.speed = speed;
    Ok(board)
}
