//! Marking cells, where how a mark is made and how it looks are learned from the first one.

use std::{convert::Infallible, time::Duration};

use itertools::{Itertools, iproduct};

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

/// The least share of a cell that a tent or a lamp covers.
const SMALLEST_FIGURE: f32 = 0.02;

/// The least share of a cell's side that a tent or a lamp spans. A dot for "not here" spans less.
const SMALLEST_SPAN: f32 = 0.33;

/// After a click, for a page that drops the next if it comes too soon.
const BREATH: Duration = Duration::from_millis(150);

/// For a mark to be drawn, and to stop moving.
const SETTLING: Duration = Duration::from_millis(900);

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum MarkKind {
    Fill,
    Tent,
    Lamp,
}

pub(super) struct Marking {
    pub kind: MarkKind,
    pub wanted: Vec<Cell>,
    /// Those that could be marked, and are not to be.
    pub others: Vec<Cell>,
}

impl MarkKind {
    /// How much a look is like such a mark, and not like a cross or a dot.
    fn likeness(self, look: &Look, empty: &Look) -> f32 {
        let (figure, has_other_ground) = (look.figure - empty.figure, look.ground.distance(empty.ground) > 24);
        match self {
            _ if look.is_cross => 0.0,
            Self::Fill => f32::from(has_other_ground && figure < 0.45 || figure > 0.4) * look.distance(empty),
            _ if figure > SMALLEST_FIGURE && look.span >= SMALLEST_SPAN => {
                figure + f32::from(self == Self::Lamp && has_other_ground)
            }
            Self::Lamp if has_other_ground => 0.01,
            _ => 0.0,
        }
    }
}

/// The board once a click on a cell has shown. One that changes nothing is made again.
async fn try_click(play: &mut Play<'_, '_>, board: &Seen, cell: Cell, button: Button) -> Result<Seen, End> {
    let has_changed = |now: &Seen| now.looks()[cell].distance(&board.looks()[cell]) > 0.3;
    for pause in [Duration::ZERO, BREATH] {
        play.act(&[Action::Pause(pause), Action::Click(board.target(cell), button)]).await?;
        if has_changed(&play.watch(ECHO / 2, has_changed).await?) {
            break;
        }
    }
    play.watch(SETTLING, |board| board.is_still).await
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
        let (look, mark, empty) = (&board.looks()[cell], &self.states[self.mark], &self.start[cell]);
        // The same figure may be drawn a little otherwise in another cell.
        let is_near = mark.figure > SMALLEST_FIGURE
            && (look.figure - mark.figure).abs() * 4.0 < mark.figure
            && look.distance(mark) * 4.0 < empty.distance(mark);
        !self.wanted.contains(&cell) && (look.is_like(mark) || is_near) && !look.is_like(empty)
    }

    fn lacking(&self, board: &Seen) -> Vec<(Cell, usize)> {
        let strays = board.cells.cells().filter(|&cell| self.is_stray(cell, board)).map(|cell| (cell, 1));
        strays
            .chain(self.wanted.iter().map(|&cell| (cell, self.clicks(cell, board))))
            .filter(|&(_, clicks)| clicks > 0)
            .collect()
    }

    fn standing(&self, board: &Seen) -> Standing {
        let is_bare =
            |cell: Cell| self.states.iter().chain([&self.start[cell]]).any(|state| board.looks()[cell].is_like(state));
        // Only the last move is in doubt, so with more amiss something hides the board or it has begun anew.
        match self.lacking(board)[..] {
            _ if board.cover().is_some() => Standing::Gone,
            [] => Standing::Whole,
            [(cell, _)] if board.is_of_elements() || is_bare(cell) => Standing::Lacking,
            _ => Standing::Gone,
        }
    }

    /// Clicks the first cell with one button until it has shown all that it can, and says whether a mark was among that.
    async fn trial(&mut self, play: &mut Play<'_, '_>, board: &mut Seen, button: Button) -> Result<bool, End> {
        let (cell, kind, empty) = (self.wanted[0], self.kind, self.start[self.wanted[0]].clone());
        (self.button, self.states) = (button, Vec::new());
        while self.states.len() < MOST_STATES {
            let before = board.looks()[cell].clone();
            *board = try_click(play, board, cell, button).await?;
            let look = &board.looks()[cell];
            if look.is_like(&before) || look.is_like(&empty) {
                break;
            }
            self.mark = self.states.len();
            self.states.push(look.clone());
            // A wrong click may cost a life, so a fill is not clicked again.
            if kind.likeness(look, &empty) > 0.0 && (kind == MarkKind::Fill || self.way() == play.view.recipe.input) {
                return Ok(true);
            }
        }
        let states = self.states.iter().map(|state| kind.likeness(state, &empty)).enumerate();
        let best = states.max_by(|one, other| one.1.total_cmp(&other.1)).filter(|own| own.1 > 0.0);
        Ok(best.map(|(mark, _)| self.mark = mark).is_some())
    }

    /// Tries each button, and then the same with the tool that marks.
    async fn probe(&mut self, play: &mut Play<'_, '_>, mut board: Seen) -> Result<Seen, End> {
        let is_right = play.view.recipe.input.starts_with("right");
        for button in if is_right { [Button::Right, Button::Left] } else { [Button::Left, Button::Right] } {
            if self.trial(play, &mut board, button).await? {
                return Ok(board);
            }
        }
        let (controls, labels) = (play.view.all_controls(), &play.view.config.labels);
        if let Some(tool) = controls.labelled(&labels.tool, labels).find(|own| own.is_button) {
            play.act(&[Action::click(tool.target.clone()), Action::Pause(BREATH)]).await?;
            board = play.board().await?;
            if self.trial(play, &mut board, Button::Left).await? {
                return Ok(board);
            }
        }
        Err(Halt::Page("the board was read, but no click leaves a mark in a cell".into()).into())
    }

    fn way(&self) -> String {
        let button = if self.button == Button::Left { "click" } else { "right click" };
        if self.mark == 0 { button.to_owned() } else { format!("{button} {} times", self.mark + 1) }
    }

    /// Some pages wait until each of the other cells is ruled out.
    async fn rule_out(&self, play: &mut Play<'_, '_>, others: &[Cell]) -> Result<(), End> {
        let whole = play.watch(SETTLING, |board| board.is_still).await?;
        let is_as_it_was = |board: &Seen, cell: Cell| board.looks()[cell].distance(&whole.looks()[cell]) <= 0.3;
        // The page may have ruled some out itself, and a lamp lights others up.
        let is_bare = |&cell: &Cell| {
            whole.looks()[cell].figure <= self.start[cell].figure + 0.005
                && (self.kind == MarkKind::Lamp || whole.looks()[cell].is_like(&self.start[cell]))
        };
        let left = |board: &Seen| {
            others.iter().copied().filter(is_bare).filter(|&cell| is_as_it_was(board, cell)).collect_vec()
        };
        let (Some(&first), mut board) = (left(&whole).first(), whole.clone()) else { return Ok(()) };
        let (mut clicks, other) = (Vec::new(), if self.button == Button::Left { Button::Right } else { Button::Left });
        for button in [other, self.button] {
            clicks.clear();
            while clicks.len() < MOST_STATES && (clicks.is_empty() || self.is_stray(first, &board)) {
                board = try_click(play, &board, first, button).await?;
                clicks.push(button);
            }
            // The only button that there is has shown that it just marks.
            if !is_as_it_was(&board, first) || self.kind != MarkKind::Fill && self.states.len() == 1 {
                break;
            }
        }
        while !is_as_it_was(&board, first) && self.standing(&board) == Standing::Whole && !left(&board).is_empty() {
            let cells = left(&board);
            play.risk(
                &iproduct!(&cells, &clicks)
                    .map(|(&cell, &button)| Action::Click(board.target(cell), button))
                    .collect_vec(),
                None,
            )
            .await?;
            play.watch(ECHO, |board| left(board).is_empty()).await?;
            // A click of several that is lost leaves a mark. A finished board may flash, which looks the same for a moment.
            let strays = |board: &Seen| cells.iter().copied().filter(|&cell| self.is_stray(cell, board)).collect_vec();
            board = play.watch(SETTLING, |board| board.is_still && strays(board).is_empty()).await?;
            for cell in strays(&board) {
                board = try_click(play, &board, cell, clicks[0]).await?;
            }
            if !play.note_landing(left(&board).len() * 4 <= cells.len()) {
                return Err(
                    play.unconfirmed(Halt::Page(format!("{} cells could not be ruled out", left(&board).len())))
                );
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

pub(super) async fn play(
    play: &mut Play<'_, '_>,
    Marking { kind, wanted, others }: Marking,
) -> Result<Infallible, End> {
    let board = play.watch(SETTLING, |board| board.is_still).await?;
    play.end_dry_run(&wanted.iter().map(|&cell| board.click(cell)).collect_vec()).await?;
    let start = board.looks().clone();
    let mut goal =
        Marks { kind, wanted, start, button: Button::Left, states: Vec::new(), mark: 0, has_made_all: false };
    let board = goal.probe(play, board).await?;
    super::note_input(play, goal.way());
    let marks = goal.clone();
    let judge = move |board: &Seen| marks.standing(board);
    let board = super::fill_in(play, &mut goal, board, judge.clone()).await?;
    let mut ending = Ending::begin(play, board, judge).await?;
    if ending.whole_board().is_some() {
        goal.rule_out(play, &others).await?;
        ending.watch(play, Duration::ZERO).await?;
    }
    ending.check(play).await?;
    ending.conclude(play).await
}
