//! Clicking cells to mark them.
//!
//! Little is known of how the sites show a mark, so the first clicks go alone and teach it: a mark is what they changed
//! in their cells and in no others. From then on any cell can be read, and a stray mark is found too.

use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};

use super::{Config, config::Input, view::Cells};
use crate::{
    puzzles::{Cell, Grid},
    sites::{
        Halt,
        round::{Goal, Move},
    },
};

type Traits = BTreeSet<String>;

/// Traits that a cell has gained, and those with `false` that it has lost.
type Change = BTreeSet<(String, bool)>;

pub(super) struct Marks<'a> {
    config: &'a Config,
    /// The answer's own marks come last, since they complete the board.
    kinds: Vec<Kind<'a>>,
}

/// One kind of mark.
struct Kind<'a> {
    input: &'a [Input],
    wanted: Vec<Cell>,
    /// Those of them that teach. With two, what comes of the pointer or of a cell's own place is left out.
    teachers: Vec<Cell>,
    /// What each step of the input leaves in a cell, as far as that is known yet.
    taught: Vec<Change>,
    start: Grid<Traits>,
    /// When the step that is being taught began.
    before: Grid<Traits>,
}

impl<'a> Marks<'a> {
    pub fn new(config: &'a Config, start: &Cells, wanted: Vec<Cell>) -> Self {
        let others = start.cells().filter(|cell| !wanted.contains(cell)).collect();
        let kinds =
            [(config.options.empty_input.as_deref().unwrap_or_default(), others), (&config.options.input, wanted)];
        let kinds = kinds.into_iter().filter(|(input, wanted)| !input.is_empty() && !wanted.is_empty());
        Self { config, kinds: kinds.map(|(input, wanted)| Kind::new(input, wanted, start)).collect() }
    }

    fn current(&self, cells: &Cells) -> Option<usize> {
        self.kinds.iter().position(|kind| !kind.steps(cells).is_empty())
    }
}

impl<'a> Kind<'a> {
    fn new(input: &'a [Input], wanted: Vec<Cell>, start: &Cells) -> Self {
        // The last is left for the move that completes the board.
        let (first, start) = (wanted[0], start.map(|cell| cell.traits.clone()));
        let second = wanted[..wanted.len() - 1].iter().find(|other| other.0 != first.0 && other.1 != first.1);
        let teachers = [first].into_iter().chain(second.copied()).collect();
        Self { input, wanted, teachers, taught: Vec::new(), before: start.clone(), start }
    }

    fn is_learning(&self) -> bool {
        self.taught.len() < self.input.len()
    }

    /// How many steps of the input a cell shows.
    fn progress(&self, cell: Cell, cells: &Cells) -> usize {
        let traits = &cells[cell].traits;
        let shows = |change: &Change| change.iter().all(|(own, is_gained)| traits.contains(own) == *is_gained);
        if self.is_learning() && self.teachers.contains(&cell) {
            self.taught.len() + usize::from(*traits != self.before[cell])
        } else if *traits == self.start[cell] {
            0
        } else {
            self.taught.iter().rposition(shows).map_or(0, |step| step + 1)
        }
    }

    /// Each cell's clicks are a lap apart, so that none is taken for a double click.
    fn steps(&self, cells: &Cells) -> Vec<(Cell, Input)> {
        let progress = cells.map_cells(|cell, _| self.progress(cell, cells));
        let strays = progress.cells_with(self.input.len()).filter(|cell| !self.wanted.contains(cell));
        let steps = iproduct!(0..self.input.len(), &self.wanted).filter(|&(step, &cell)| progress[cell] <= step);
        let teaches = |&(step, cell): &(usize, &Cell)| step == self.taught.len() && self.teachers.contains(cell);
        let steps = steps.sorted_by_key(|own| !teaches(own)).map(|(step, &cell)| (cell, self.input[step]));
        strays.map(|cell| (cell, self.input[0])).chain(steps).collect()
    }

    fn untaught(&self, cells: &Cells) -> usize {
        self.teachers.iter().filter(|&&cell| cells[cell].traits == self.before[cell]).count()
    }

    fn learn(&mut self, cells: &Cells) {
        let change = |cell: Cell, since: &Grid<Traits>| -> Change {
            let now = &cells[cell].traits;
            now.symmetric_difference(&since[cell]).map(|own| (own.clone(), now.contains(own))).collect()
        };
        let common = self.teachers.iter().map(|&cell| change(cell, &self.start)).reduce(|one, other| &one & &other);
        let common = common.unwrap_or_default();
        let others = cells.cells().filter(|cell| !self.teachers.contains(cell));
        let own = &common - &others.flat_map(|cell| change(cell, &self.before)).collect();
        // Nothing is left if a click went astray, and made the same mark elsewhere.
        self.taught.push(if own.is_empty() { common } else { own });
        self.before = cells.map(|cell| cell.traits.clone());
    }
}

impl Goal<Cells> for Marks<'_> {
    fn moves(&self, cells: &Cells) -> Result<Vec<Move>, Halt> {
        let game = self.config.game;
        if self
            .kinds
            .iter()
            .any(|kind| kind.taught.len() == kind.input.len() && kind.taught.last().is_some_and(Change::is_empty))
        {
            return Err(Halt::Page(format!("the clicks leave no mark in a cell (setting sites.{game}.input)")));
        }
        let steps = self.kinds.iter().flat_map(|kind| kind.steps(cells));
        Ok(steps.map(|(cell, input)| vec![cells[cell].action(input, ' ')]).collect())
    }

    fn at_once(&self, cells: &Cells, _: bool) -> usize {
        let kind = self.current(cells).map(|place| &self.kinds[place]);
        kind.map_or(1, |kind| if kind.is_learning() { kind.untaught(cells) } else { kind.steps(cells).len() })
    }

    fn note_seen(&mut self, cells: &Cells) {
        let Some(place) = self.kinds.iter().position(Kind::is_learning) else { return };
        if self.kinds[..place].iter().all(|kind| kind.steps(cells).is_empty()) && self.kinds[place].untaught(cells) == 0
        {
            self.kinds[place].learn(cells);
        }
    }

    fn stuck(&self, cells: &Cells, _: usize) -> Result<(), Halt> {
        let wrong = self.kinds.iter().flat_map(|kind| kind.steps(cells)).map(|(cell, _)| cell).unique();
        Err(Halt::cells_refuse(self.config.game, wrong.count(), "mark"))
    }
}
