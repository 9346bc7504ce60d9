//! Which way to go at each step.

use std::{cmp::Reverse, collections::VecDeque};

use itertools::Itertools;

use super::{Board, Direction, Patch, cycle::Cycle};

/// For each step, when there is no round trip yet. They take some milliseconds in all.
const RANDOM_TRIES: u64 = 12;

/// How the way is chosen.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, strum::Display, strum::EnumString, strum::EnumIter, strum::IntoStaticStr,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[non_exhaustive]
pub enum Strategy {
    /// Towards the nearest food, by any step after which there is still a round trip through every cell.
    #[default]
    Shortcuts,
    /// Along one round trip, always.
    Cycle,
}

/// Steers one game.
#[derive(Debug, Clone, Default)]
pub struct Planner {
    strategy: Strategy,
    cycle: Option<Cycle>,
    /// The trail's length, and for how many steps it has had that.
    hunger: (usize, usize),
}

impl Planner {
    /// For a new game.
    pub fn new(strategy: Strategy) -> Self {
        Self { strategy, ..Self::default() }
    }

    /// Whether its latest advice is on a round trip through every cell. From then on, following it fills the board.
    pub fn is_safe(&self) -> bool {
        self.cycle.is_some()
    }

    /// The board may be any, even if earlier advice was not followed. `None` if no cell is free beside the head.
    pub fn steer(&mut self, board: &Board) -> Option<Direction> {
        let (head, length) = (board.index(board.head()), board.trail.len());
        self.hunger = (length, if self.hunger.0 == length { self.hunger.1 + 1 } else { 0 });
        let model = self.cycle.take().filter(|cycle| cycle.has_size_of(board));
        let planned = model.as_ref().filter(|cycle| cycle.carries(board)).map(|cycle| cycle.after(head));
        // Shortcuts could circle a food for ever, and the trip itself reaches it.
        let keeps_to_plan = self.strategy == Strategy::Cycle || self.hunger.1 > board.patches.values().len();

        let way = |step: usize| Direction::between(board.head(), board.cell(step));
        let to_food = distances(board, board.patches.values().iter().positions(|&patch| patch == Patch::Food));
        let steps = board.neighbours(head).filter(|&step| board.patches.values()[step] != Patch::Ant);
        let steps = steps.sorted_by_key(|&step| {
            let is_planned = Some(step) == planned;
            // Each turn needs a key in time, so straight on is safer.
            (
                keeps_to_plan && !is_planned,
                to_food[step].unwrap_or(usize::MAX),
                !is_planned,
                way(step) != board.heading(),
            )
        });
        for step in steps.clone() {
            self.cycle =
                if Some(step) == planned { model.clone() } else { Cycle::through(board, step, model.as_ref()) };
            if self.cycle.is_some() {
                return way(step);
            }
        }
        let mut tries = (0..RANDOM_TRIES).cartesian_product(steps.clone());
        self.cycle = tries.find_map(|(seed, step)| Cycle::at_random(board, step, seed));
        if let Some(cycle) = &self.cycle {
            return way(cycle.after(head));
        }
        way(steps.min_by_key(|&step| Reverse(prospects(board, step)))?)
    }
}

/// With no round trip: whether a step keeps the tail within reach, and how much room it leaves.
fn prospects(board: &Board, step: usize) -> (bool, usize) {
    let reach = distances(board, [step]);
    let tail = board.trail.back().map(|&tail| board.index(tail));
    let meets_tail = tail.into_iter().flat_map(|tail| board.neighbours(tail)).any(|cell| reach[cell].is_some());
    (meets_tail, reach.iter().flatten().count())
}

/// Through free cells, from the nearest of some.
fn distances(board: &Board, sources: impl IntoIterator<Item = usize>) -> Vec<Option<usize>> {
    let (mut distances, mut queue) = (vec![None; board.patches.values().len()], VecDeque::new());
    queue.extend(sources.into_iter().map(|cell| (cell, 0)));
    while let Some((cell, distance)) = queue.pop_front() {
        if distances[cell].is_none() && board.patches.values()[cell] != Patch::Ant {
            distances[cell] = Some(distance);
            queue.extend(board.neighbours(cell).map(|next| (next, distance + 1)));
        }
    }
    distances
}
