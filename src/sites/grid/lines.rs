//! Dragging lines through cells.
//!
//! Nothing is known of how the sites show a line. One counts as drawn once it has been dragged, and each of its empty
//! cells has changed.

use itertools::Itertools;

use super::{Config, view::Cells};
use crate::{
    browser::Action,
    puzzles::Cell,
    sites::{
        Halt,
        round::{Goal, Move},
    },
};

pub(super) struct Lines<'a> {
    config: &'a Config,
    start: Cells,
    /// From the shortest, so that the last move is one that can be read back.
    lines: Vec<Line>,
}

struct Line {
    cells: Vec<Cell>,
    tries: usize,
    /// The pass in which it was first dragged lost another line. That drag may have gone astray, over this one's cells.
    is_suspect: bool,
}

impl<'a> Lines<'a> {
    pub fn new(config: &'a Config, start: Cells, lines: Vec<Vec<Cell>>) -> Self {
        let lines = lines.into_iter().sorted_by_key(Vec::len).map(|cells| Line { cells, tries: 0, is_suspect: false });
        Self { config, start, lines: lines.collect() }
    }

    fn is_drawn(&self, line: &Line, cells: &Cells) -> bool {
        let has_changed = |&cell: &Cell| cells[cell].traits != self.start[cell].traits;
        let mut empty = line.cells.iter().filter(|&&cell| self.start[cell].text.is_empty()).peekable();
        // Between two numbers side by side, a line may change neither.
        let shows = if empty.peek().is_some() {
            empty.all(has_changed)
        } else {
            line.cells.iter().all(has_changed) || line.tries > 1
        };
        shows && line.tries > usize::from(line.is_suspect)
    }

    fn missing(&self, cells: &Cells) -> Vec<usize> {
        self.lines.iter().positions(|line| !self.is_drawn(line, cells)).collect()
    }
}

impl Goal<Cells> for Lines<'_> {
    fn moves(&self, cells: &Cells) -> Result<Vec<Move>, Halt> {
        let drag = |line: &Line| Action::Drag(line.cells.iter().map(|&cell| cells[cell].target.clone()).collect());
        Ok(self.missing(cells).into_iter().map(|place| vec![drag(&self.lines[place])]).collect())
    }

    fn note_made(&mut self, cells: &Cells, count: usize) {
        self.missing(cells).into_iter().take(count).for_each(|place| self.lines[place].tries += 1);
    }

    fn note_seen(&mut self, cells: &Cells) {
        let is_lost = |line: &Line| line.tries == 1 && line.cells.len() > 2 && !self.is_drawn(line, cells);
        if self.lines.iter().any(is_lost) && self.lines.iter().any(|line| line.tries == 0) {
            self.lines.iter_mut().for_each(|line| line.is_suspect |= line.tries == 1);
        }
    }

    fn stuck(&self, cells: &Cells, _: usize) -> Result<(), Halt> {
        let (count, Config { game, selectors, .. }) = (self.missing(cells).len(), self.config);
        Err(Halt::Page(format!(
            "{count} dragged lines do not show in {}, at any of sites.{game}.paces",
            selectors.cells
        )))
    }
}
