//! The entry loop: enter, read back, mend at a slower pace, hold, and make the last move only once the rest are in.

use std::time::Duration;

use super::{End, Entry, Phase, Step, View, entry::WinTest};
use crate::{browser::Action, sites::Halt};

/// The actions that get one part of an answer in, such as a cell or a word.
pub type Move = Vec<Action>;

/// How long a page may take to show a move, unless its game knows better.
pub const ECHO: Duration = Duration::from_millis(400);

/// The least that is waited for a move that may commit, since it is made again only if the board proves it lost.
const LAST_ECHO: Duration = Duration::from_millis(1500);

/// A pass that loses more than one move in this many is too quick.
const TOLERATED_LOSS: usize = 5;

/// The state that a board is to be taken to.
pub trait Goal<Board>: Send + Sync {
    /// Those that the board still lacks, in order. An error says that it has gone where no move leads from.
    fn moves(&self, board: &Board) -> Result<Vec<Move>, Halt>;

    /// The error for when so many passes in a row have achieved nothing. `Ok` leaves the rest of the moves out.
    fn stuck(&self, board: &Board, passes: usize) -> Result<(), Halt>;

    /// Is told that the first `count` of this board's moves have been made.
    fn note_made(&mut self, _board: &Board, _count: usize) {}

    /// Is told of the board as it is after each pass.
    fn note_seen(&mut self, _board: &Board) {}

    /// How many moves may be made before the board must be read again.
    fn at_once(&self, _board: &Board, _is_slowed: bool) -> usize {
        usize::MAX
    }

    /// How long the page may take to show the moves that were last made.
    fn echo(&self, _board: &Board) -> Duration {
        ECHO
    }

    /// How many of its moves may turn out to be needless, so that an earlier one completes the board.
    fn doubtful_moves(&self) -> usize {
        0
    }

    /// Whether the site has ignored it so often that it must be refusing it. The rest of the moves are then left out.
    fn is_given_up(&self) -> bool {
        false
    }

    /// Whether any part of it is an answer too, as with words against a clock.
    fn counts_in_part(&self) -> bool {
        false
    }
}

/// What goes with the move that completes the board.
pub(super) struct LastMove<'r, Board> {
    /// The page may well take it as the answer.
    pub may_commit: bool,
    /// Where the conduct rules apply it waits, for as long as suits a board of this bulk.
    pub hold: Option<f64>,
    /// When a win is believed from then on.
    pub win_test: Option<WinTest<'r, Board>>,
}

impl<'r, V: View> Entry<'r, '_, V> {
    /// Enters one turn, whose last move commits it, and returns the board after that.
    pub async fn play_turn(
        &mut self,
        goal: &mut impl Goal<V::Board>,
        board: V::Board,
        wins_if: impl Fn(Option<&V::Board>) -> bool + Send + Sync + 'r,
    ) -> Result<V::Board, End> {
        let last = LastMove { may_commit: true, hold: None, win_test: Some(Box::new(wins_if)) };
        let board = self.fill(goal, board, last).await?.ok_or_else(|| self.lost_sight())?;
        self.round.progress.step = Step::Dealt;
        Ok(board)
    }

    /// Enters a whole answer, whose last move may commit it. `None` if the board then goes out of sight.
    pub async fn fill_in(
        &mut self,
        goal: &mut impl Goal<V::Board>,
        board: V::Board,
        bulk: f64,
        wins_if: impl Fn(Option<&V::Board>) -> bool + Send + Sync + 'r,
    ) -> Result<Option<V::Board>, End> {
        match self
            .fill(goal, board, LastMove { may_commit: true, hold: Some(bulk), win_test: Some(Box::new(wins_if)) })
            .await?
        {
            None if !self.watcher.is_committed() => Err(self.lost_sight()),
            filled => Ok(filled),
        }
    }

    /// Returns the board once it lacks no move. `None` if it goes out of sight before that is seen.
    pub(super) async fn fill(
        &mut self,
        goal: &mut impl Goal<V::Board>,
        mut board: V::Board,
        LastMove { may_commit, hold, mut win_test }: LastMove<'r, V::Board>,
    ) -> Result<Option<V::Board>, End> {
        let (mut moves, mut hold) = (goal.moves(&board)?, hold.filter(|_| self.round.site.is_paced));
        self.end_dry_run(&moves.concat()).await?;
        self.believe_win_if(|_| false);
        self.note_progress(true);
        let (mut fewest, mut may_be_busy) = (moves.len(), true);
        while !moves.is_empty() && !goal.is_given_up() {
            // Moves that may complete the board go one by one, after all the rest.
            let closing = if may_commit || hold.is_some() { 1 + goal.doubtful_moves() } else { 0 };
            let mut count = goal.at_once(&board, self.is_slowed()).min(moves.len().saturating_sub(closing)).max(1);
            let is_last = count == moves.len() || moves.len() <= closing;
            if let Some(bulk) = hold.take_if(|_| is_last) {
                // The board may change meanwhile, so it is read again before any move.
                self.round.hold(self.dealt.at, bulk).await?;
                count = 0;
            } else {
                self.view.prepare(self.round).await?;
                if is_last || goal.counts_in_part() {
                    self.watcher.commit();
                }
                if let Some(test) = win_test.take_if(|_| is_last) {
                    self.win_test = test;
                }
                match self.act_at_stake(&moves[..count].concat(), is_last && may_commit).await {
                    Err(Halt::Browser(error)) if error.is_missed_target() && self.has_ended_itself().await? => {
                        return Ok(None);
                    }
                    acted => acted?,
                }
                goal.note_made(&board, count);
                self.round.phase(if is_last && may_commit { Phase::Wait } else { Phase::Enter });
            }

            let hoped_for = moves.len() - count;
            let has_landed = |board: &V::Board| goal.moves(board).is_ok_and(|left| left.len() <= hoped_for);
            let echo = goal.echo(&board).max(if is_last && may_commit { LAST_ECHO } else { Duration::ZERO });
            let Some(now) = self.watch_or_lose_sight(echo, has_landed).await? else { return Ok(None) };
            goal.note_seen(&now);
            (moves, board) = (goal.moves(&now)?, now);
            if moves.is_empty() || count == 0 {
                continue;
            }

            self.round.progress.step = Step::Dealt;
            let lost = moves.len().saturating_sub(hoped_for);
            // A page that took none of several moves was busy, once, and a slower pace would not mend that.
            let was_busy = count > 1 && lost == count && std::mem::take(&mut may_be_busy);
            if lost * TOLERATED_LOSS > count && !was_busy {
                self.slow_down();
            }
            if !self.note_progress(moves.len() < fewest) {
                return goal.stuck(&board, self.most_failures()).map(|()| Some(board)).map_err(End::from);
            }
            fewest = fewest.min(moves.len());
        }
        Ok(Some(board))
    }

    /// Whether the page went on to another, at a time when that may be its answer to a move.
    async fn has_ended_itself(&mut self) -> Result<bool, End> {
        Ok(self.watcher.is_committed() && self.glance().await.map(|_| self.watcher.has_left_the_page())?)
    }
}
