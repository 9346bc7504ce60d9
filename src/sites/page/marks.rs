//! Marking cells, where how a mark is made and how it looks are learned from the first one.

use std::{convert::Infallible, time::Duration};

use itertools::Itertools;

use super::{
    finish::{Ending, Standing},
    view::{Play, Seen},
};
use crate::{
    browser::{Action, Button},
    puzzles::{Cell, Grid},
    sites::{
        Halt,
        round::{ECHO, End, Goal, Move},
    },
    vision::Look,
};

/// A cell that is clicked goes through at most so many states, such as a cross and a mark, before it is empty again.
const MOST_STATES: usize = 3;

/// The least share of a cell that a tent or a lamp covers. A dot for "not here" has less.
const SMALLEST_FIGURE: f32 = 0.07;

/// With more cells amiss than this, something hides the board or it has begun anew.
const MOST_AMISS: usize = 3;

/// For a mark to be drawn, and to stop moving.
const SETTLING: Duration = Duration::from_millis(900);

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum MarkKind {
    Fill,
    Tent,
    Lamp,
}

impl MarkKind {
    /// How much a look is like such a mark, and not like a cross or a dot.
    fn likeness(self, look: &Look, empty: &Look) -> f32 {
        let (figure, has_other_ground) = (look.figure - empty.figure, look.ground.distance(empty.ground) > 24);
        match self {
            Self::Fill => f32::from(has_other_ground && figure < 0.45 || figure > 0.4) * look.distance(empty),
            _ if figure >= SMALLEST_FIGURE => figure + f32::from(self == Self::Lamp && has_other_ground),
            Self::Lamp if has_other_ground => SMALLEST_FIGURE,
            _ => 0.0,
        }
    }
}

#[derive(Clone)]
struct Marks {
    kind: MarkKind,
    wanted: Vec<Cell>,
    start: Grid<Look>,
    button: Button,
    /// How the first cell looked after each click, and which of those is the mark.
    states: Vec<Look>,
    mark: usize,
    has_made_all: bool,
}

impl Marks {
    /// How many more clicks a cell that is to be marked needs.
    fn clicks(&self, cell: Cell, board: &Seen) -> usize {
        let (look, empty) = (&board.looks()[cell], &self.start[cell]);
        let states = [empty].into_iter().chain(&self.states).map(|state| look.distance(state));
        match states.position_min_by(f32::total_cmp).unwrap_or(0) {
            _ if look.is_like(empty) => self.mark + 1,
            state if state == self.mark + 1 => 0,
            // A page may give each cell its own colour, or dress up a finished line.
            _ if self.states.iter().all(|state| !look.is_like(state)) && self.kind.likeness(look, empty) > 0.0 => 0,
            0 => self.mark + 1,
            _ => 1,
        }
    }

    fn is_stray(&self, cell: Cell, board: &Seen) -> bool {
        let look = &board.looks()[cell];
        !self.wanted.contains(&cell) && look.is_like(&self.states[self.mark]) && !look.is_like(&self.start[cell])
    }

    fn lacking(&self, board: &Seen) -> Vec<(Cell, usize)> {
        let strays = board.cells.cells().filter(|&cell| self.is_stray(cell, board)).map(|cell| (cell, 1));
        strays.chain(self.wanted.iter().map(|&cell| (cell, self.clicks(cell, board)))).filter(|&(_, clicks)| clicks > 0).collect()
    }

    fn standing(&self, board: &Seen) -> Standing {
        match self.lacking(board).len() {
            _ if board.cover().is_some() => Standing::Gone,
            0 => Standing::Whole,
            1..=MOST_AMISS => Standing::Lacking,
            _ => Standing::Gone,
        }
    }

    /// Clicks the first cell until it shows a mark, with one button and then with the other.
    async fn probe(&mut self, play: &mut Play<'_, '_>, mut board: Seen) -> Result<Seen, End> {
        let (cell, known) = (self.wanted[0], play.view.recipe.input.clone());
        let (kind, empty) = (self.kind, self.start[cell].clone());
        let buttons = if known.starts_with("right") { [Button::Right, Button::Left] } else { [Button::Left, Button::Right] };
        let mut best: Option<(f32, Button, Vec<Look>, usize)> = None;
        for button in buttons {
            (self.button, self.states) = (button, Vec::new());
            while self.states.len() < MOST_STATES {
                let before = board.looks()[cell].clone();
                play.act(&[Action::Click(board.target(cell), button)]).await?;
                play.watch(ECHO, |board| !board.looks()[cell].is_like(&before)).await?;
                board = play.watch(SETTLING, |board| board.is_still).await?;
                let look = &board.looks()[cell];
                if look.is_like(&before) || look.is_like(&empty) {
                    break;
                }
                self.mark = self.states.len();
                self.states.push(look.clone());
                // A wrong click may cost a life, so a fill is not clicked again.
                if kind.likeness(look, &empty) > 0.0 && (kind == MarkKind::Fill || self.way() == known) {
                    return Ok(board);
                }
            }
            let states = self.states.iter().map(|state| kind.likeness(state, &empty)).enumerate();
            if let Some((mark, likeness)) = states.max_by(|one, other| one.1.total_cmp(&other.1))
                && likeness > best.as_ref().map_or(0.0, |best| best.0)
            {
                best = Some((likeness, button, self.states.clone(), mark));
            }
        }
        (_, self.button, self.states, self.mark) = best.ok_or_else(|| Halt::Page("the board was read, but no click leaves a mark in a cell".into()))?;
        Ok(board)
    }

    fn way(&self) -> String {
        let button = if self.button == Button::Left { "click" } else { "right click" };
        if self.mark == 0 { button.to_owned() } else { format!("{button} {} times", self.mark + 1) }
    }

    /// Some pages wait until each of the other cells is crossed out, which the other button does.
    async fn cross_out(&self, play: &mut Play<'_, '_>, board: &Seen) -> Result<(), End> {
        let is_empty = |board: &Seen, cell: Cell| board.looks()[cell].is_like(&self.start[cell]);
        let plain = self.start[self.wanted[0]].figure + SMALLEST_FIGURE;
        let left = |board: &Seen| board.cells.cells().filter(|&cell| is_empty(board, cell) && self.start[cell].figure < plain).collect_vec();
        let Some(&first) = left(board).first().filter(|_| self.button == Button::Left) else { return Ok(()) };
        play.risk(&[board.right_click(first)], None).await?;
        let mut board = play.watch(ECHO, |board| !is_empty(board, first)).await?;
        if self.is_stray(first, &board) {
            // To this page both buttons are the same.
            return Ok(play.risk(&[board.click(first)], None).await?);
        }
        while !is_empty(&board, first) && self.standing(&board) == Standing::Whole && !left(&board).is_empty() {
            let cells = left(&board);
            play.risk(&cells.iter().map(|&cell| board.right_click(cell)).collect_vec(), None).await?;
            board = play.watch(ECHO, |board| left(board).is_empty()).await?;
            if !play.note_landing(left(&board).len() * 2 <= cells.len()) {
                break;
            }
        }
        Ok(())
    }
}

impl Goal<Seen> for Marks {
    fn moves(&self, board: &Seen) -> Result<Vec<Move>, Halt> {
        let is_over = self.has_made_all && self.standing(board) == Standing::Gone;
        let clicks = |(cell, count)| vec![Action::Click(board.target(cell), self.button); count];
        Ok(self.lacking(board).into_iter().filter(|_| !is_over).map(clicks).collect())
    }

    fn note_made(&mut self, board: &Seen, count: usize) {
        self.has_made_all = count == self.lacking(board).len();
    }

    fn echo(&self, _: &Seen) -> Duration {
        SETTLING
    }

    fn stuck(&self, board: &Seen, _: usize) -> Result<(), Halt> {
        Err(Halt::Page(format!("{} cells do not take their marks by \"{}\"", self.lacking(board).len(), self.way())))
    }
}

pub(super) async fn play(play: &mut Play<'_, '_>, kind: MarkKind, wanted: Vec<Cell>) -> Result<Infallible, End> {
    let board = play.watch(SETTLING, |board| board.is_still).await?;
    play.end_dry_run(&wanted.iter().map(|&cell| board.click(cell)).collect_vec()).await?;
    let start = board.looks().clone();
    let mut goal = Marks { kind, wanted, start, button: Button::Left, states: Vec::new(), mark: 0, has_made_all: false };
    let board = goal.probe(play, board).await?;
    super::note_input(play, goal.way());
    let marks = goal.clone();
    let judge = move |board: &Seen| marks.standing(board);
    let board = super::fill_in(play, &mut goal, board, judge.clone()).await?;
    let mut ending = Ending::begin(play, board, judge).await?;
    if !ending.check(play).await? {
        if let Some(board) = ending.whole_board().filter(|_| kind != MarkKind::Lamp) {
            goal.cross_out(play, board).await?;
        }
        ending.check_or_doubt(play).await?;
    }
    ending.conclude(play).await
}
