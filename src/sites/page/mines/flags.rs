//! Flagging the mines of a field that is cleared.

use itertools::Itertools;

use crate::{
    browser::Action,
    puzzles::{Cell, Grid},
    sites::{
        Halt,
        page::{
            finish::{Ending, Judge},
            view::{Play, Seen},
        },
        round::{ECHO, End},
    },
    vision::Look,
};

/// Some pages wait for the flags. A plain click would set a mine off, so no way is tried that the page does not offer.
pub(super) async fn flag(
    play: &mut Play<'_, '_>,
    ending: &mut Ending<impl Judge>,
    mut mines: Vec<Cell>,
    start: &Grid<Look>,
) -> Result<(), End> {
    let is_bare = |board: &Seen, cell: Cell| board.looks()[cell].is_like(&start[cell]);
    let has_shift = play.view.scene.words.iter().any(|word| word.text.to_lowercase().contains("shift"));
    let mut ways: Vec<fn(&Seen, Cell) -> Action> = vec![Seen::right_click];
    ways.extend(has_shift.then_some(Seen::shift_click as fn(&Seen, Cell) -> Action));
    let (mut is_proven, mut has_tried_mode) = (false, false);
    while let Some(board) = ending.whole_board().cloned() {
        mines.retain(|&cell| is_bare(&board, cell));
        if ways.is_empty()
            && !mines.is_empty()
            && !std::mem::replace(&mut has_tried_mode, true)
            && switch_to_flags(play).await?
        {
            ways.push(Seen::click);
        }
        let (Some(way), Some(&first)) = (ways.first(), mines.first()) else { break };
        let cells = &mines[..if is_proven { mines.len() } else { 1 }];
        play.risk(&cells.iter().map(|&cell| way(&board, cell)).collect_vec(), None).await?;
        ending.watch(play, ECHO / 2).await?;
        let is_lost = |&cell: &Cell| ending.board.as_ref().is_some_and(|board| is_bare(board, cell));
        if !is_proven && is_lost(&first) {
            ways.remove(0);
        } else if std::mem::replace(&mut is_proven, true) && !play.note_landing(!cells.iter().any(is_lost)) {
            return Err(play.unconfirmed(Halt::Page("some mines could not be flagged".into())));
        }
    }
    Ok(())
}

/// Presses a button that makes clicks put flags, and says whether there was one that showed the change.
async fn switch_to_flags(play: &mut Play<'_, '_>) -> Result<bool, End> {
    let switch = |play: &Play<'_, '_>| {
        let (controls, labels) = (play.view.all_controls(), &play.view.config.labels);
        let own = controls.labelled(&labels.flag_mode, labels).find(|own| own.is_button)?.clone();
        Some(((own.name, play.view.scene.parts[own.part].class.clone()), own.target))
    };
    let Some((before, target)) = switch(play) else { return Ok(false) };
    play.risk(&[Action::Press(target)], None).await?;
    play.glance().await?;
    Ok(switch(play).is_some_and(|(now, _)| now != before))
}
