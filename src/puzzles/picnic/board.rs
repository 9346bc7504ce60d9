//! The blanket, and how a step changes it.

use std::collections::VecDeque;

use fastrand::Rng;
use itertools::Itertools;

use crate::puzzles::{Cell, Grid, ParseError};

pub(super) const MAX_SIDE: usize = 64;
const FOODS: usize = 3;

/// Where an ant heads.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
#[expect(missing_docs)]
pub enum Direction {
    Up,
    Right,
    Down,
    Left,
}

impl Direction {
    /// Clockwise.
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    /// The cell that it leads to, which may be off the board.
    pub fn from(self, (row, column): Cell) -> Cell {
        match self {
            Self::Up => (row.wrapping_sub(1), column),
            Self::Right => (row, column.wrapping_add(1)),
            Self::Down => (row.wrapping_add(1), column),
            Self::Left => (row, column.wrapping_sub(1)),
        }
    }

    /// `None` unless the cells touch.
    pub fn between(from: Cell, to: Cell) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| direction.from(from) == to)
    }
}

/// What a cell shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[expect(missing_docs)]
pub enum Patch {
    Empty,
    Food,
    Ant,
}

/// The game at one step.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Board {
    /// From the head.
    pub(crate) trail: VecDeque<Cell>,
    pub(crate) patches: Grid<Patch>,
}

impl Board {
    /// The trail runs from its head. A side may have 2 to 64 cells.
    pub fn new(width: usize, height: usize, trail: &[Cell], foods: &[Cell]) -> Result<Self, ParseError> {
        let fault = |text: &str| Err(ParseError::new(text));
        if ![width, height].iter().all(|side| (2..=MAX_SIDE).contains(side)) {
            return fault(&format!("a side has 2 to {MAX_SIDE} cells"));
        } else if trail.is_empty()
            || !trail.iter().tuple_windows().all(|(&one, &next)| Direction::between(one, next).is_some())
        {
            return fault("the trail must have an ant, and each must touch the one before");
        }
        let mut board =
            Self { trail: trail.iter().copied().collect(), patches: Grid::from_fn(width, height, |_| Patch::Empty) };
        for (cells, patch) in [(trail, Patch::Ant), (foods, Patch::Food)] {
            for &cell in cells {
                if board.at(cell) != Some(Patch::Empty) {
                    return fault(&format!("cell {},{} is off the board, or has two things in it", cell.0, cell.1));
                }
                board.patches[cell] = patch;
            }
        }
        Ok(board)
    }

    /// Two ants that head down the middle column, and no food yet.
    pub fn start(width: usize, height: usize) -> Result<Self, ParseError> {
        Self::new(width, height, &[(1, width / 2), (0, width / 2)], &[])
    }

    /// The first ant's cell.
    pub fn head(&self) -> Cell {
        self.trail[0]
    }

    /// `None` for a lone ant.
    pub fn heading(&self) -> Option<Direction> {
        Direction::between(*self.trail.get(1)?, self.head())
    }

    /// Whether the ants cover it.
    pub fn is_full(&self) -> bool {
        self.trail.len() == self.patches.values().len()
    }

    /// `None` off the board.
    pub fn at(&self, cell: Cell) -> Option<Patch> {
        self.patches.get(cell).copied()
    }

    /// Lays food on empty cells that the seed picks, until there are three.
    pub fn lay_food(&mut self, seed: u64) {
        let mut rng = Rng::with_seed(seed);
        for _ in self.patches.values().iter().filter(|&&patch| patch == Patch::Food).count()..FOODS {
            let empty = self.patches.cells().filter(|&cell| self.patches[cell] == Patch::Empty).collect_vec();
            rng.choice(empty).into_iter().for_each(|cell| self.patches[cell] = Patch::Food);
        }
    }

    /// Says whether the step could be made. Even the last ant's cell is taken to be fatal.
    #[must_use]
    pub fn step(&mut self, direction: Direction) -> bool {
        let head = direction.from(self.head());
        match self.at(head) {
            None | Some(Patch::Ant) => return false,
            Some(Patch::Food) => {}
            Some(Patch::Empty) => self.trail.pop_back().into_iter().for_each(|tail| self.patches[tail] = Patch::Empty),
        }
        self.trail.push_front(head);
        self.patches[head] = Patch::Ant;
        true
    }

    /// The board some steps later, from what its cells show. `None` if no steps lead to that.
    /// Where the ants could have gone two ways, they are taken to have gone as they were `told`, or else straight on.
    pub(crate) fn followed(&self, patches: Vec<Patch>, told: Direction) -> Option<Self> {
        let patches = Grid::new(self.patches.width(), patches).filter(|new| new.height() == self.patches.height())?;
        let is_ant = |&cell: &Cell| patches.get(cell) == Some(&Patch::Ant);
        let mut trail: VecDeque<_> = self.trail.iter().copied().take_while(is_ant).collect();
        let mut fresh = patches.map(|&patch| patch == Patch::Ant);
        trail.iter().for_each(|&cell| fresh[cell] = false);
        let (mut head, mut way) = (self.head(), told);
        let is_fresh = |fresh: &Grid<bool>, cell| is_ant(&cell) && fresh[cell];
        while let Some(next) =
            [way].into_iter().chain(self.heading()).chain(Direction::ALL).find(|way| is_fresh(&fresh, way.from(head)))
        {
            (head, way) = (next.from(head), next);
            fresh[head] = false;
            trail.push_front(head);
        }
        (trail.len() >= self.trail.len() && !fresh.values().contains(&true)).then_some(Self { trail, patches })
    }

    pub(super) fn index(&self, (row, column): Cell) -> usize {
        row * self.patches.width() + column
    }

    pub(super) fn cell(&self, index: usize) -> Cell {
        (index / self.patches.width(), index % self.patches.width())
    }

    pub(super) fn neighbours(&self, index: usize) -> impl Iterator<Item = usize> + use<> {
        let (cell, width, height) = (self.cell(index), self.patches.width(), self.patches.height());
        let cells = Direction::ALL.into_iter().map(move |direction| direction.from(cell));
        cells
            .filter(move |&(row, column)| row < height && column < width)
            .map(move |(row, column)| row * width + column)
    }
}
