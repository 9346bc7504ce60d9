//! Minesweeper: open what is safe, read what that shows, and guess only when nothing is.

mod field;
mod flags;

use std::{convert::Infallible, time::Duration};

use itertools::Itertools;
use serde_json::json;

use self::{
    field::{Minefield, Tile, count_of_mines},
    flags::flag,
};
use super::{
    cover,
    finish::{Ending, Standing},
    view::{Play, Seen},
};
use crate::{
    browser::Action,
    puzzles::{Budget, minesweeper::Advice},
    sites::{
        Halt,
        round::{ECHO, End, View},
    },
};

/// Any click may open the rest, and a dialog must not get the next. So near the end they go one by one.
const LAST_CELLS: usize = 8;
const MOST_AT_ONCE: usize = 12;

/// For cells that open in a wave.
const SETTLING: Duration = Duration::from_secs(2);
const PASS_TIME: Duration = Duration::from_secs(2);

/// A way to play, as a recipe has it.
const BESIDE_NUMBERS: &str = "click, guessing beside numbers";

async fn settled(play: &mut Play<'_, '_>) -> Result<Seen, End> {
    let is_still = |board: &Seen| board.is_still;
    let board = play.watch(SETTLING, is_still).await?;
    if board.cover().is_none() {
        return Ok(board);
    }
    cover::close_unless_verdict(play).await?;
    play.watch(SETTLING, is_still).await
}

pub(super) async fn play(play: &mut Play<'_, '_>) -> Result<Infallible, End> {
    let mut board = settled(play).await?;
    let mut field = Minefield {
        start: board.looks().clone(),
        mines: count_of_mines(&board),
        clicked: Vec::new(),
        guess: None,
        tiles: board.cells.map(|_| Tile::Shut),
    };
    let (mut guesses, way) = (0, if play.view.recipe.input == BESIDE_NUMBERS { BESIDE_NUMBERS } else { "click" });
    let flags = loop {
        let (tiles, own) = (field.read(&board), field.clone());
        let is_hidden = field.is_hidden(&board, &tiles);
        let rows = Minefield::field(&tiles, None).signs().row_texts();
        let (seen, has_blown_up) = (tiles.clone(), field.clicked.iter().any(|&cell| tiles[cell] == Tile::Figure));
        let advise = move |budget: &Budget| {
            let mut advice = own.advice(&seen, budget)?;
            let beside = advice
                .guess
                .filter(|_| way == BESIDE_NUMBERS)
                .and_then(|_| Minefield::field(&seen, own.mines).guess_beside_numbers(budget));
            advice.guess = advice.guess.map(|(cell, risk)| (beside.unwrap_or(cell), risk));
            Some(advice)
        };
        let advice = play.round.solve(move |budget| budget.unless_spent(advise(budget))).await?;
        let Some(Advice { safe, mines, guess }) = advice.filter(|_| !is_hidden && !has_blown_up) else {
            let own = field.clone();
            let mut ending =
                Ending::begin(
                    play,
                    None,
                    move |board| if own.may_be_won(board) { Standing::Gone } else { Standing::Lacking },
                )
                .await?;
            ending.watch(play, play.view.config.silence).await?;
            return Err(match has_blown_up || tiles.cells_with(Tile::Figure).count() > 2 {
                _ if is_hidden => play.unconfirmed(play.view.no_verdict()),
                true => play.concede("a mine went off"),
                false => Halt::Unsolved("the numbers, as they were read, contradict each other".into()).into(),
            });
        };
        play.round.notes().puzzle = Some(json!({ "grid": rows, "mines": field.mines }));
        let unopened = tiles.values().iter().filter(|tile| !matches!(tile, Tile::Open(_))).count();
        let undecided = unopened.saturating_sub(field.mines.unwrap_or(0).max(mines.len()));
        let is_near_end = undecided <= LAST_CELLS;
        let most = if is_near_end { 1 } else { MOST_AT_ONCE.min(undecided - LAST_CELLS) };
        let cells = safe.into_iter().chain(guess.map(|own| own.0)).take(most).collect_vec();
        field.tiles = tiles;
        play.round.notes().add_to_puzzle("clicks", json!(cells));
        play.round.notes().add_to_puzzle("found", json!(mines));
        if cells.is_empty() {
            break mines;
        }
        guesses += usize::from(guess.is_some() && !field.clicked.is_empty());
        play.round.notes().add_to_details("guesses", guesses);
        let is_first = field.clicked.is_empty();
        field.clicked.extend(&cells);
        field.guess = guess.map(|own| own.0);

        // If a guess far from any number is the round's last move, the next round makes none.
        let is_far =
            !is_first && guess.is_some() && !field.tiles.touching(cells[0]).any(|cell| field.tiles[cell] != Tile::Shut);
        if !is_first {
            play.view.recipe.input = if is_far { BESIDE_NUMBERS } else { way }.into();
        }
        let own = field.clone();
        play.believe_win_if(move |board| board.is_none_or(|board| own.may_be_won(board)));
        play.round.allow(PASS_TIME);
        let clicks = cells.iter().map(|&cell| Action::GuardedClick(board.target(cell))).collect_vec();
        play.turn(&clicks, is_near_end.then_some(0.0)).await?;
        let shut =
            |board: &Seen| field.read(board).cells_with(Tile::Shut).filter(|cell| cells.contains(cell)).collect_vec();
        play.watch(ECHO, |board| shut(board).is_empty()).await?;
        board = settled(play).await?;
        let dropped = shut(&board);
        field.clicked.retain(|cell| !dropped.contains(cell));
        if !play.note_landing(dropped.len() * 2 < cells.len()) {
            return Err(Halt::Page("the board was read, but a click does not open a cell".into()).into());
        } else if is_first && dropped.is_empty() {
            super::note_input(play, way);
        }
    };

    let own = field.clone();
    let mut ending = Ending::begin(play, Some(board), move |board| own.standing(board)).await?;
    flag(play, &mut ending, flags, &field.start).await?;
    ending.conclude(play).await
}
