//! Getting a digit into each cell, in whichever way the page takes one.

use std::{collections::VecDeque, convert::Infallible, time::Duration};

use itertools::Itertools;

use super::{
    finish::{Ending, Standing},
    keys::{self, Keys},
    read::without_filler,
    several,
    view::{Play, Seen},
};
use crate::{
    browser::{Action, BACKSPACE, DELETE, ENTER, TAB},
    puzzles::{Cell, Grid},
    sites::{
        Halt,
        round::{ECHO, End, Goal, Move},
    },
    vision::rect,
};

/// Between the actions of a trial, so that no way fails for haste alone.
const TRIAL_PAUSE: Duration = Duration::from_millis(70);
const TRIAL_ECHO: Duration = Duration::from_millis(200);

/// For a page that drops what comes quicker.
const SLOW_PAUSE: Duration = Duration::from_millis(400);

/// With more cells amiss than this, it is not the same board.
const MOST_AMISS: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq, strum::Display, strum::EnumIter)]
enum Way {
    #[strum(to_string = "type")]
    Type,
    #[strum(to_string = "cell, then pad")]
    CellThenPad,
    #[strum(to_string = "pad, then cell")]
    PadThenCell,
    #[strum(to_string = "pad, then cells")]
    PadThenCells,
    #[strum(to_string = "type, then enter")]
    TypeThenEnter,
    #[strum(to_string = "double click, then type")]
    DoubleClick,
    #[strum(to_string = "drag from pad")]
    Drag,
    #[strum(to_string = "click through the digits")]
    Clicks,
    #[strum(to_string = "answer a prompt")]
    Prompt,
    #[strum(to_string = "pop-up pad")]
    PopUp,
}

#[derive(Clone)]
struct Answer {
    signs: Grid<char>,
    givens: Vec<Cell>,
    /// Those that have another digit in another solution.
    open: Vec<Cell>,
}

impl Answer {
    /// By their digits, so that a pad is pressed as seldom as may be. Those that are sure come first.
    fn wrong(&self, board: &Seen) -> Vec<Cell> {
        let wrong = self.signs.iter().filter(|&(cell, sign)| board.texts()[cell] != sign.to_string());
        wrong.sorted_by_key(|(cell, sign)| (self.open.contains(cell), **sign)).map(|(cell, _)| cell).collect()
    }

    fn standing(&self, board: &Seen) -> Standing {
        let wrong = self.wrong(board);
        let is_telling = |cell: &&Cell| self.givens.len() <= 2 * MOST_AMISS || self.givens.contains(cell);
        match wrong.iter().filter(is_telling).count() {
            _ if wrong.is_empty() => Standing::Whole,
            // A picture does not tell a dialog from the board, and only the last move is in doubt.
            _ if board.is_drawn && (wrong.len() > 1 || self.givens.contains(&wrong[0])) => Standing::Gone,
            ..=MOST_AMISS => Standing::Lacking,
            _ => Standing::Gone,
        }
    }
}

struct Signs {
    answer: Answer,
    way: Way,
    pad: Option<Keys>,
    /// A second click on a cell or a key may let go of it, so the next move begins without.
    held_cell: Option<Cell>,
    held_key: Option<char>,
    /// The last moves that were made with that key.
    last: Vec<Cell>,
    has_made_all: bool,
}

impl Signs {
    fn steps(&self, board: &Seen, cells: &[Cell]) -> Vec<Move> {
        let (mut held_cell, mut held_key) = (self.held_cell, self.held_key);
        let one = |&cell: &Cell| {
            let (sign, shown) = (self.answer.signs[cell], &board.texts()[cell]);
            let choose = Some(board.click(cell)).filter(|_| held_cell.take() != Some(cell));
            let key = self.pad.as_ref().and_then(|pad| pad.get(&sign)).map(|key| key.target.clone());
            let erasure = if shown.is_empty() { String::new() } else { format!("{BACKSPACE}{DELETE}") };
            let typed = |end: &str| Some(Action::Keys(format!("{erasure}{sign}{end}")));
            let [click, press] = [Some(board.click(cell)), key.clone().map(Action::click)];
            let steps = match self.way {
                Way::Type => vec![choose, typed("")],
                Way::TypeThenEnter => vec![choose, typed(ENTER)],
                Way::DoubleClick => vec![click.clone(), click, typed(ENTER)],
                Way::CellThenPad | Way::PopUp => vec![choose, press],
                Way::Prompt => vec![typed(""), click],
                Way::PadThenCell => vec![press, click],
                Way::PadThenCells => vec![press.filter(|_| held_key.replace(sign) != Some(sign)), click],
                Way::Drag => vec![key.map(|key| Action::Drag(vec![key, board.target(cell)]))],
                Way::Clicks => {
                    let [from, to] = [without_filler(shown).parse().unwrap_or(0), sign as usize - usize::from(b'0')];
                    vec![click; if from < to { to - from } else { self.answer.signs.width() + 1 - from }]
                }
            };
            steps.into_iter().flatten().collect_vec()
        };
        cells.iter().map(one).collect()
    }

    fn note_moves(&mut self, cells: &[Cell]) {
        let last = cells.last().copied();
        self.held_cell = last.filter(|_| cells.len() > 1 || self.held_cell != last);
        self.held_key = last.map(|cell| self.answer.signs[cell]);
        self.last = cells.iter().copied().filter(|&cell| Some(self.answer.signs[cell]) == self.held_key).collect();
    }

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
    async fn probe(&mut self, play: &mut Play<'_, '_>, mut board: Seen) -> Result<Seen, End> {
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
    async fn settle(&mut self, play: &mut Play<'_, '_>, mut board: Seen) -> Result<Seen, End> {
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

impl Goal<Seen> for Signs {
    fn moves(&self, board: &Seen) -> Result<Vec<Move>, Halt> {
        let wrong = self.answer.wrong(board);
        if self.has_made_all && self.answer.standing(board) == Standing::Gone {
            return Ok(Vec::new());
        } else if wrong.iter().filter(|cell| self.answer.givens.contains(cell)).count() > 3 * MOST_AMISS {
            return Err(Halt::Page("the board has changed into another".into()));
        }
        let mut moves = self.steps(board, &wrong);
        // A field may tell its page of a digit only once it is left.
        if let Some(last) =
            moves.last_mut().filter(|_| self.way == Way::Type && board.scene.parts.iter().any(|part| part.is_field))
        {
            last.push(Action::Keys(TAB.into()));
        }
        Ok(moves)
    }

    fn note_made(&mut self, board: &Seen, count: usize) {
        let wrong = self.answer.wrong(board);
        self.has_made_all = count == wrong.len();
        self.note_moves(&wrong[..count]);
    }

    fn note_seen(&mut self, board: &Seen) {
        if self.last.iter().all(|cell| self.answer.wrong(board).contains(cell)) {
            self.held_key = None;
        }
    }

    fn stuck(&self, board: &Seen, _: usize) -> Result<(), Halt> {
        Err(Halt::Page(format!(
            "{} cells do not take their digits by \"{}\"",
            self.answer.wrong(board).len(),
            self.way
        )))
    }
}

/// With `.` for an empty cell.
fn digits(board: &Seen) -> Grid<char> {
    board.texts().map(|text| without_filler(text).chars().next().unwrap_or('.'))
}

pub(super) async fn play(play: &mut Play<'_, '_>, signs: Grid<char>) -> Result<Infallible, End> {
    let board = play.board().await?;
    let givens =
        signs.iter().filter(|&(cell, sign)| board.texts()[cell] == sign.to_string()).map(|(cell, _)| cell).collect();
    let answer = Answer { signs, givens, open: several::open_cells(&digits(&board)).map(|(cell, _)| cell).collect() };
    let mut goal = Signs {
        answer: answer.clone(),
        way: Way::Type,
        pad: None,
        held_cell: None,
        held_key: None,
        last: Vec::new(),
        has_made_all: false,
    };
    play.end_dry_run(&answer.wrong(&board).into_iter().map(|cell| board.click(cell)).collect_vec()).await?;
    let board = goal.probe(play, board).await?;
    super::note_input(play, goal.way);
    let board = if answer.open.is_empty() { board } else { goal.settle(play, board).await? };
    let answer = goal.answer.clone();
    let judge = move |board: &Seen| answer.standing(board);
    let board = super::fill_in(play, &mut goal, board, judge.clone()).await?;
    let mut ending = Ending::begin(play, board, judge).await?;
    ending.check(play).await?;
    ending.conclude(play).await
}
