//! Typing a sign into each cell.

use itertools::Itertools;

use super::{Config, view::Cells};
use crate::{
    puzzles::{Cell, Grid},
    sites::{
        Halt,
        round::{Goal, Move},
    },
};

/// A sign that cannot be read back is typed this often.
const BLIND_TRIES: usize = 2;

pub(super) struct Signs<'a> {
    config: &'a Config,
    start: Cells,
    answer: Grid<char>,
    /// Those whose clue is just their sign, as in a cage of one cell. The page may have filled them in, or may put the
    /// sign in place of the clue, and then nothing changes.
    look_done: Vec<Cell>,
    tries: Grid<usize>,
}

impl<'a> Signs<'a> {
    pub fn new(config: &'a Config, start: Cells, answer: Grid<char>, mut to_type: Vec<Cell>) -> Self {
        to_type.retain(|&cell| start[cell].text == answer[cell].to_string());
        Self { config, tries: answer.map(|_| 0), start, answer, look_done: to_type }
    }

    /// Those that look done come first, so that the last move is one that can be read back.
    fn wrong(&self, cells: &Cells) -> Vec<Cell> {
        let has_changed = |cell: Cell| cells[cell].text != self.start[cell].text;
        let shows_typing = self.look_done.iter().any(|&cell| has_changed(cell));
        let is_right = |cell: Cell| match &cells[cell].text {
            text if has_changed(cell) => {
                text.replacen(&self.start[cell].text, "", 1).trim() == self.answer[cell].to_string()
            }
            _ if self.look_done.contains(&cell) => !shows_typing && self.tries[cell] >= BLIND_TRIES,
            text => *text == self.answer[cell].to_string(),
        };
        cells.cells().filter(|&cell| !is_right(cell)).sorted_by_key(|cell| !self.look_done.contains(cell)).collect()
    }
}

impl Goal<Cells> for Signs<'_> {
    fn moves(&self, cells: &Cells) -> Result<Vec<Move>, Halt> {
        let steps = |cell| {
            self.config.options.input.iter().map(|&input| cells[cell].action(input, self.answer[cell])).collect()
        };
        Ok(self.wrong(cells).into_iter().map(steps).collect())
    }

    fn note_made(&mut self, cells: &Cells, count: usize) {
        self.wrong(cells).into_iter().take(count).for_each(|cell| self.tries[cell] += 1);
    }

    fn stuck(&self, cells: &Cells, _: usize) -> Result<(), Halt> {
        Err(Halt::cells_refuse(self.config.game, self.wrong(cells).len(), "sign"))
    }
}
