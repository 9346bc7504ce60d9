//! Finding out how a page takes a digit, by making right moves in each way until they read back.

use std::{collections::VecDeque, time::Duration};

use itertools::Itertools;

use super::{Answer, Signs, Way, digits, several};
use crate::{
    browser::Action,
    sites::{
        Halt,
        page::{
            finish::Standing,
            keys::{self, Keys},
            read::without_filler,
            view::{Play, Seen},
        },
        round::{ECHO, End, Goal},
    },
    vision::rect,
};

/// Between the actions of a trial, so that no way fails for haste alone.
const TRIAL_PAUSE: Duration = Duration::from_millis(70);
const TRIAL_ECHO: Duration = Duration::from_millis(200);

/// For a page that drops what comes quicker.
const SLOW_PAUSE: Duration = Duration::from_millis(400);

impl Signs {
    fn needed_digits(&self, board: &Seen) -> Vec<char> {
        self.answer.wrong(board).into_iter().map(|cell| self.answer.signs[cell]).dedup().collect()
    }

    /// Makes some actions that may complete the board, if no more cells than `count` are left.
    async fn make(&self, play: &mut Play<'_, '_>, board: &Seen, count: usize, actions: &[Action]) -> Result<(), End> {
        if self.answer.wrong(board).len() > count {
            return Ok(play.act(actions).await?);
        }
        let answer = self.answer.clone();
        play.believe_win_if(move |board| Standing::allows_win(board.map(|board| answer.standing(board))));
        Ok(play.risk(actions, Some(0.0)).await?)
    }

    /// Makes two right moves in the present way, and says how many of them failed.
    async fn trial(&mut self, play: &mut Play<'_, '_>, board: &mut Seen, pause: Duration) -> Result<usize, End> {
        // With one digit for both, a key that stays pressed from an earlier way does no harm.
        let wrong = self.answer.wrong(board);
        let pair = wrong.array_windows().find(|[one, other]| self.answer.signs[*one] == self.answer.signs[*other]);
        let cells = pair.map_or(&wrong[..wrong.len().min(1)], |pair| &pair[..]);
        let is_double = self.way == Way::DoubleClick;
        let paced = |(place, action)| [Some(action), (!is_double || place > 0).then_some(Action::Pause(pause))];
        let actions = self
            .steps(board, cells)
            .into_iter()
            .flat_map(|steps| steps.into_iter().enumerate().flat_map(paced).flatten());
        self.make(play, board, cells.len(), &actions.collect_vec()).await?;
        self.note_moves(cells);
        let failed = |board: &Seen| self.answer.wrong(board).iter().filter(|cell| cells.contains(cell)).count();
        *board = play.watch(TRIAL_ECHO, |board| failed(board) == 0).await?;
        let failures = failed(board);
        self.note_seen(board);
        Ok(if failures == cells.len() && failures > 0 { 2 } else { failures })
    }

    /// Tries each way until one takes two moves running. A bare click comes first, and shows what it brings up.
    pub(super) async fn probe(&mut self, play: &mut Play<'_, '_>, mut board: Seen) -> Result<Seen, End> {
        let (mut ways, digits) = (play.view.recipe.ways::<Way>(), self.needed_digits(&board));
        self.pad = keys::pad(&board, &digits, None);
        play.view.controls.extend(self.pad.iter().flat_map(Keys::values).cloned());
        if ways[0].to_string() != play.view.recipe.input || ways[0] == Way::PopUp {
            let (first, before) = (self.answer.wrong(&board)[0], board.clone());
            self.make(play, &board, 1, &[board.click(first), Action::Pause(TRIAL_PAUSE)]).await?;
            self.note_moves(&[first]);
            let is_pop_up = |board: &Seen| keys::pad(board, &digits, Some(&before)).is_some();
            board = play.watch(if self.pad.is_none() { TRIAL_ECHO } else { Duration::ZERO }, is_pop_up).await?;
            self.held_key = None;
            if is_pop_up(&board) {
                self.way = Way::PopUp;
                return self.enter_by_pop_up(play, before, board).await;
            } else if !without_filler(&board.texts()[first]).is_empty() && board.texts()[first] != before.texts()[first]
            {
                // Unless that is the caret of a field that has come up.
                let has_field = board
                    .scene
                    .parts
                    .iter()
                    .any(|part| part.is_field && part.is_shown && board.cell_at(rect::middle(part.rect)).is_some());
                ways.retain(|way| has_field || matches!(way, Way::PadThenCells | Way::Clicks));
            }
        }
        let uses_pad = |way| matches!(way, Way::CellThenPad | Way::PadThenCell | Way::PadThenCells | Way::Drag);
        ways.retain(|&way| way != Way::PopUp && (self.pad.is_some() || !uses_pad(way)));
        let (mut ways, mut partly) = (ways.into_iter().map(|way| (way, TRIAL_PAUSE)).collect::<VecDeque<_>>(), None);
        while let Some((way, pause)) = ways.pop_front() {
            self.way = way;
            match self.trial(play, &mut board, pause).await? {
                0 if pause == SLOW_PAUSE && way != Way::PadThenCells => return Ok((play.slow_down(), board).1),
                0 => return Ok(board),
                1 => partly = partly.or(Some(way)),
                _ => {}
            }
            // A key may have been let go by its second press.
            if pause == TRIAL_PAUSE && (way == Way::PadThenCells || way == Way::Type && partly.is_some()) {
                ways.push_front((way, SLOW_PAUSE));
            } else if pause == TRIAL_PAUSE && matches!(way, Way::Type | Way::CellThenPad | Way::PadThenCell) {
                let place = ways.iter().position(|&(own, _)| own == Way::DoubleClick).unwrap_or(ways.len());
                ways.insert(place, (way, SLOW_PAUSE));
            }
        }
        let pad = if self.pad.is_some() { "with its pad or the keyboard" } else { "from the keyboard, and has no pad" };
        self.way = partly.ok_or_else(|| Halt::Page(format!("the board was read, but takes no digit {pad}")))?;
        Ok(board)
    }

    /// Offers the page each digit that an open cell may have until it takes one, for as long as there are several solutions.
    pub(super) async fn settle(&mut self, play: &mut Play<'_, '_>, mut board: Seen) -> Result<Seen, End> {
        loop {
            let Some((cell, solutions)) = several::open_cells(&digits(&board)).next() else { break };
            for solution in solutions {
                self.answer.signs = solution;
                play.act(&self.steps(&board, &[cell]).concat()).await?;
                self.note_moves(&[cell]);
                // A page may show a wrong digit for a moment, and take no move meanwhile.
                play.watch(ECHO, |board| !self.answer.wrong(board).contains(&cell)).await?;
                board = play.watch(SLOW_PAUSE, |board| self.answer.wrong(board).contains(&cell)).await?;
                if !self.answer.wrong(&board).contains(&cell) {
                    break;
                }
                play.act(&[Action::Pause(3 * SLOW_PAUSE)]).await?;
            }
            if self.answer.wrong(&board).contains(&cell) {
                break;
            }
        }
        Ok(board)
    }

    /// Such a pad may come up anywhere, so each cell needs a look of its own. `board` has the pad of the first.
    async fn enter_by_pop_up(
        &mut self,
        play: &mut Play<'_, '_>,
        mut before: Seen,
        mut board: Seen,
    ) -> Result<Seen, End> {
        // A pad that is still up may hide some of the givens.
        let left = |answer: &Answer, board: &Seen| {
            answer.wrong(board).into_iter().filter(|cell| !answer.givens.contains(cell)).collect_vec()
        };
        let mut cells = left(&self.answer, &before);
        while let Some(&cell) = cells.first() {
            let digits = [self.answer.signs[cell]];
            // One that has stayed up is where it was.
            self.pad = keys::pad(&board, &digits, Some(&before)).or(self.pad.take());
            let key =
                self.pad.as_ref().and_then(|pad| pad.get(&digits[0])).map(|key| Action::click(key.target.clone()));
            self.make(play, &before, 1, key.as_slice()).await?;
            before = play.watch(ECHO, |board| left(&self.answer, board).len() < cells.len()).await?;
            self.has_made_all = cells.len() == 1 && self.answer.standing(&before) != Standing::Lacking;
            let count = std::mem::replace(&mut cells, left(&self.answer, &before)).len();
            if cells.is_empty() || self.has_made_all {
                break;
            } else if !play.note_landing(cells.len() < count) {
                return Err(
                    Halt::Page(format!("{} cells take no digit from the pad that comes up", cells.len())).into()
                );
            }
            play.act(&[before.click(cells[0])]).await?;
            board = play
                .watch(TRIAL_ECHO, |board| keys::pad(board, &[self.answer.signs[cells[0]]], Some(&before)).is_some())
                .await?;
        }
        Ok(before)
    }
}
