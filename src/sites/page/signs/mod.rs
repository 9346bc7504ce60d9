//! Getting a digit into each cell, in whichever way the page takes one.

mod probe;
mod several;

use std::convert::Infallible;

use itertools::Itertools;

use super::{
    finish::{Ending, Standing},
    keys::Keys,
    read::without_filler,
    view::{Play, Seen},
};
use crate::{
    browser::{Action, BACKSPACE, DELETE, ENTER, TAB},
    puzzles::{Cell, Grid},
    sites::{
        Halt,
        round::{End, Goal, Move},
    },
};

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
