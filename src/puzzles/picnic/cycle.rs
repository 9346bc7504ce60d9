//! A round trip through every cell, of which the trail is one unbroken stretch.
//!
//! Every free cell then lies between the head and the tail. So the cell after the head is free until the board is
//! full, and a step onto it leaves the trail a stretch of the same trip, whatever grows.

use std::collections::VecDeque;

use itertools::Itertools;

use super::Board;

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Cycle {
    /// The cell after each, by their indexes.
    next: Vec<usize>,
    size: (usize, usize),
}

/// Cells, some with a successor of their own. No two have the same.
struct Links<'a> {
    board: &'a Board,
    next: Vec<Option<usize>>,
    previous: Vec<Option<usize>>,
    /// The links that the trail has made, and the step that is wanted.
    is_fixed: Vec<bool>,
}

impl Cycle {
    /// One that goes on from the head to the cell `step`, and is otherwise much like `model`.
    /// It can miss one that exists.
    pub fn through(board: &Board, step: usize, model: Option<&Self>) -> Option<Self> {
        Self::from_links(board, step, model.iter().flat_map(|model| model.next.iter().copied().enumerate()))
    }

    /// Another try, which begins with links that the seed picks.
    pub fn at_random(board: &Board, step: usize, seed: u64) -> Option<Self> {
        let mut rng = fastrand::Rng::with_seed(seed);
        let links = (0..board.patches.values().len())
            .filter_map(|cell| Some((cell, board.neighbours(cell).nth(rng.usize(..4))?)));
        Self::from_links(board, step, links)
    }

    fn from_links(board: &Board, step: usize, wanted: impl Iterator<Item = (usize, usize)>) -> Option<Self> {
        let count = board.patches.values().len();
        let mut links =
            Links { board, next: vec![None; count], previous: vec![None; count], is_fixed: vec![false; count] };
        for (from, to) in board.trail.iter().rev().map(|&cell| board.index(cell)).chain([step]).tuple_windows() {
            links.join(from, to);
            links.is_fixed[from] = true;
        }
        for (from, to) in wanted {
            if links.next[from].is_none() && links.previous[to].is_none() {
                links.join(from, to);
            }
        }
        (0..count)
            .try_for_each(|cell| if links.next[cell].is_some() { Some(()) } else { links.find_successor(cell) })?;
        let mut loops = Self {
            next: links.next.into_iter().collect::<Option<_>>()?,
            size: (board.patches.width(), board.patches.height()),
        };
        loops.merge(board, &links.is_fixed).then_some(loops)
    }

    pub fn after(&self, cell: usize) -> usize {
        self.next[cell]
    }

    pub fn has_size_of(&self, board: &Board) -> bool {
        self.size == (board.patches.width(), board.patches.height())
    }

    pub fn carries(&self, board: &Board) -> bool {
        let cells = board.trail.iter().map(|&cell| board.index(cell));
        cells.tuple_windows().all(|(ahead, behind)| self.next[behind] == ahead)
    }

    /// Joins separate loops where they run side by side, and says whether one is left.
    fn merge(&mut self, board: &Board, is_fixed: &[bool]) -> bool {
        let head = board.index(board.head());
        let mut is_joined = vec![false; self.next.len()];
        let mut waiting = self.loop_of(head);
        waiting.iter().for_each(|&cell| is_joined[cell] = true);
        while let Some(from) = waiting.pop() {
            let to = self.next[from];
            // One step aside from a link, there may be a link of another loop, in either direction.
            let beside = board.neighbours(from).filter(|&cell| !is_joined[cell] && !is_fixed[from]).find_map(|entry| {
                let exit = board.neighbours(to).find(|&exit| exit + from == entry + to)?;
                (!is_joined[exit] && (self.next[exit] == entry || self.next[entry] == exit)).then_some((entry, exit))
            });
            let Some((entry, exit)) = beside else { continue };
            let mut cells = self.loop_of(entry);
            if cells.last() != Some(&exit) {
                cells[1..].reverse();
            }
            for (cell, next) in [from].iter().chain(&cells).chain(&[to]).copied().tuple_windows() {
                (self.next[cell], is_joined[cell]) = (next, true);
                waiting.push(cell);
            }
        }
        !is_joined.contains(&false)
    }

    fn loop_of(&self, start: usize) -> Vec<usize> {
        std::iter::successors(Some(start), |&cell| Some(self.next[cell]).filter(|&next| next != start)).collect()
    }
}

impl Links<'_> {
    fn join(&mut self, from: usize, to: usize) {
        (self.next[from], self.previous[to]) = (Some(to), Some(from));
    }

    /// Takes a neighbour from the cell that had it, which takes another's, until one was nobody's.
    fn find_successor(&mut self, start: usize) -> Option<()> {
        let (mut taker, mut queue) = (vec![None; self.next.len()], VecDeque::from([start]));
        let unclaimed = 'search: loop {
            let from = queue.pop_front()?;
            for to in self.board.neighbours(from) {
                if taker[to].is_none() && self.previous[to].is_none_or(|owner| !self.is_fixed[owner]) {
                    taker[to] = Some(from);
                    let Some(owner) = self.previous[to] else { break 'search to };
                    queue.push_back(owner);
                }
            }
        };
        let mut freed = Some(unclaimed);
        while let Some(to) = freed {
            let from = taker[to]?;
            freed = self.next[from];
            self.join(from, to);
        }
        Some(())
    }
}
