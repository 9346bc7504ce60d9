//! An advert or a question of consent that comes over the board in mid-game.

use std::time::{Duration, Instant};

use super::view::{Play, Seen};
use crate::{
    browser::{Selector, pause_after},
    sites::round::End,
    vision::rect,
};

/// Enough for a dialog of two pages.
const CLEARING: Duration = Duration::from_secs(3);

/// The board, once what covers it has gone or will not go. That may be a verdict, so it first gets time to speak.
pub(super) async fn clear(play: &mut Play<'_, '_>) -> Result<Seen, End> {
    // A quick look does not see what lies over what.
    let speed = std::mem::take(&mut play.view.needs.speed);
    let (page, silence) = (play.round.site.page, play.view.config.silence);
    play.round.allow(silence + CLEARING);
    let mut board = play.watch(silence, |board| !is_covered(board)).await?;
    let (since, mut approach) = (Instant::now(), page.approach());
    while is_covered(&board) && since.elapsed() < CLEARING {
        page.dismiss(&mut approach, &Selector::of(&board.scene.path(board.holder))).await?;
        pause_after(since).await;
        board = play.board().await?;
    }
    play.view.needs.speed = speed;
    Ok(board)
}

/// A board that is pinned to its place has no cells of its own to be covered, so its holder stands for them.
fn is_covered(board: &Seen) -> bool {
    let (scene, (width, height)) = (&board.scene, rect::size(board.bounds()));
    let over_holder = || scene.cover(board.holder, scene.parts[board.holder].top, width * height / 2.0);
    board.cover().is_some() || !board.is_of_elements() && over_holder().is_some()
}
