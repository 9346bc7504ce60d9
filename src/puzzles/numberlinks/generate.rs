//! Makes a Numberlinks puzzle by covering the board with paths, none of which runs beside itself.

use fastrand::Rng;
use itertools::Itertools;

use super::{
    Numberlinks,
    search::{Scope, model},
};
use crate::puzzles::{
    Cell, Grid, Variant,
    engine::{Draft, Model},
};

/// With fewer cells, a path would need no thought.
const SHORTEST: usize = 3;

pub(super) struct Paths {
    blank: Grid<usize>,
    paths: Vec<Vec<Cell>>,
}

impl Paths {
    pub fn puzzle(&self) -> Numberlinks {
        let mut ends = self.blank.clone();
        for (path, number) in self.paths.iter().zip(1..) {
            (ends[path[0]], ends[path[path.len() - 1]]) = (number, number);
        }
        Numberlinks { ends, must_fill: true }
    }

    /// Lets one end of a path take over a part of a path beside it, unless that leaves more of them too short.
    fn shift(&mut self, rng: &mut Rng) -> Option<()> {
        let own = rng.usize(..self.paths.len());
        self.paths[own].reverse();
        let next = rng.choice(self.blank.neighbours(*self.paths[own].last()?).collect_vec())?;
        let other = self.paths.iter().position(|path| path.contains(&next)).filter(|&other| other != own)?;
        if rng.bool() {
            self.paths[other].reverse();
        }
        let (left, taken) = self.paths[other].split_at(self.paths[other].iter().position(|&cell| cell == next)?);
        let contacts =
            taken.iter().flat_map(|&cell| self.blank.neighbours(cell)).filter(|cell| self.paths[own].contains(cell));
        let short = |lengths: [usize; 2]| lengths.iter().filter(|length| (1..SHORTEST).contains(length)).count();
        let (before, after) =
            ([self.paths[own].len(), self.paths[other].len()], [self.paths[own].len() + taken.len(), left.len()]);
        (contacts.count() == 1 && short(after) <= short(before)).then_some(())?;
        let taken = self.paths[other].split_off(after[1]);
        self.paths[own].extend(taken);
        self.paths.retain(|path| !path.is_empty());
        Some(())
    }
}

impl Draft for Paths {
    fn new(variant: Variant, rng: &mut Rng) -> Self {
        let blank = variant.filled_with(0);
        loop {
            let mut draft = Self { paths: blank.cells().map(|cell| vec![cell]).collect(), blank: blank.clone() };
            (0..60 * blank.values().len()).for_each(|_| _ = draft.shift(rng));
            if draft.paths.iter().all(|path| path.len() >= SHORTEST) {
                return draft;
            }
        }
    }

    fn model(&self) -> Model {
        model(&self.puzzle(), Scope::Neat)
    }

    /// Cuts the cell's path in two there.
    fn mend(&mut self, doubtful: Cell, _: &mut Rng) -> bool {
        let second = self.paths.iter_mut().find_map(|path| {
            let at = path.iter().position(|&cell| cell == doubtful)?;
            (at >= SHORTEST && path.len() - at >= SHORTEST).then(|| path.split_off(at))
        });
        second.map(|second| self.paths.push(second)).is_some()
    }
}
