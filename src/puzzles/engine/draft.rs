//! Makes puzzles that have one solution, by changing a draft where the solver is in doubt.

use fastrand::Rng;
use itertools::Itertools;

use super::{Model, Search};
use crate::puzzles::{Budget, Cell, Variant};

/// A small board may have no puzzle that needs a search, so the last draft will do as it is.
const MOST_DRAFTS: usize = 30;
const MOST_CHANGES: usize = 400;

/// For each proof. A draft that needs more is given up.
const MOST_STEPS: u64 = 2_000_000;

/// What it takes to solve a puzzle.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(in crate::puzzles) enum Takes {
    /// Each step follows from one rule.
    Propagation,
    Search,
    Either,
}

/// A puzzle in the making, which has at least one solution.
pub(in crate::puzzles) trait Draft: Sized {
    fn new(variant: Variant, rng: &mut Rng) -> Self;

    fn model(&self) -> Model;

    /// Changes it so that a cell may be in doubt no longer. Says whether it could.
    fn mend(&mut self, doubtful: Cell, rng: &mut Rng) -> bool;

    fn finished(variant: Variant, takes: Takes, rng: &mut Rng) -> Self {
        let mut drafts = 0;
        loop {
            let mut draft = Self::new(variant, rng);
            for _ in 0..MOST_CHANGES {
                let Some((mut doubts, is_plain)) = doubts(&draft.model(), takes) else { break };
                drafts += usize::from(doubts.is_empty());
                if doubts.is_empty() && (!is_plain || takes != Takes::Search || drafts >= MOST_DRAFTS) {
                    return draft;
                }
                rng.shuffle(&mut doubts);
                if !doubts.into_iter().any(|cell| draft.mend(cell, rng)) {
                    break;
                }
            }
        }
    }
}

/// The cells that are in doubt, and whether propagation settles all.
fn doubts(model: &Model, takes: Takes) -> Option<(Vec<Cell>, bool)> {
    let budget = Budget::full();
    let mut search = Search::new(model, &budget);
    let open = search.open_cells();
    if open.is_empty() || takes == Takes::Propagation {
        return Some((open, true));
    }
    let (first, second) = (search.next(MOST_STEPS).ok()??, search.next(MOST_STEPS).ok()?);
    let differing = second.map(|second| first.cells().filter(|&cell| first[cell] != second[cell]).collect_vec());
    Some((differing.unwrap_or_default(), false))
}
