//! What to do when the rules alone decide no more: try each turn to see if it breaks one, then guess.

use std::cmp::Reverse;

use itertools::Itertools;

use super::{
    Board, Solution, Unsolved,
    network::{Clash, Network},
};
use crate::puzzles::{Budget, Cancelled};

/// In looks at a tile. It takes some seconds.
const WORK_LIMIT: usize = 200_000_000;

/// The further work spent on finding a solution with fewer turns. It is enough to try every solution
/// of a board that a person would play.
const THRIFT: usize = 200_000;

/// A search that has met this many dead ends starts again, and is allowed half as many more.
const FIRST_PATIENCE: usize = 30;

struct Search<'a> {
    network: Network,
    /// The tiles that the rules left open.
    open: Vec<usize>,
    /// How often each tile was at a dead end. A guess can doom a far-off part of the board, so
    /// troublesome tiles are decided first.
    trouble: Vec<u32>,
    best: Option<(usize, Vec<u8>)>,
    work_limit: usize,
    budget: &'a Budget,
}

impl Board {
    /// Of several solutions it gives one with the fewest turns, unless they are too many to compare.
    pub fn solve(&self) -> Result<Solution, Unsolved> {
        Budget::in_full(|budget| self.solve_within(budget))
    }

    pub(crate) fn solve_within(&self, budget: &Budget) -> Result<Result<Solution, Unsolved>, Cancelled> {
        budget.unless_spent(self.search(budget))
    }

    fn search(&self, budget: &Budget) -> Result<Solution, Unsolved> {
        let wired = self.tiles.iter().filter(|tile| tile.0 != 0);
        let (ends, needed) = (wired.clone().map(|tile| tile.0.count_ones() as usize).sum::<usize>(), 2 * wired.count());
        if ends == 0 {
            return Err(Unsolved::Impossible("no tile has a wire".into()));
        } else if ends + 2 != needed {
            let why = format!("its tiles have {ends} wires, and one network without loops needs {}", needed - 2);
            return Err(Unsolved::Impossible(why));
        }
        let at = |Clash(tile)| {
            let (row, column) = (tile / self.width + 1, tile % self.width + 1);
            Unsolved::Impossible(format!(
                "near row {row}, column {column}, every way leaves a loose end, a loop or an island"
            ))
        };
        let (network, count) = (Network::new(self).map_err(at)?, self.tiles.len());
        let mut search = Search {
            network,
            open: (0..count).collect(),
            trouble: vec![0; count],
            best: None,
            work_limit: WORK_LIMIT,
            budget,
        };
        search.deduce().map_err(at)?;
        let clicks = search.run()?;
        let tiles = self.tiles.iter().zip(&clicks).map(|(tile, &turns)| tile.turned(turns)).collect();
        Ok(Solution { board: Self { tiles, ..self.clone() }, clicks })
    }
}

impl Search<'_> {
    /// Glancing finds most of what probing would, for a small part of the work.
    fn deduce(&mut self) -> Result<(), Clash> {
        let start = self.network.moment();
        self.glance().and_then(|()| self.probe()).or_else(|_| {
            // The place that a message names is the first that probing comes to.
            self.network.go_back_to(start);
            self.open = (0..self.trouble.len()).collect();
            self.probe()
        })
    }

    fn glance(&mut self) -> Result<(), Clash> {
        let network = &mut self.network;
        loop {
            self.open.retain(|&tile| !network.is_settled(tile));
            let before = network.moment();
            for &tile in &self.open {
                if !network.is_settled(tile) {
                    network.glance_at(tile)?;
                }
            }
            network.work += self.open.len();
            if network.moment() == before || network.work > self.work_limit || self.budget.is_spent() {
                return Ok(());
            }
        }
    }

    /// Rules out each turn that breaks a rule by itself, until there is none.
    fn probe(&mut self) -> Result<(), Clash> {
        let network = &mut self.network;
        loop {
            self.open.retain(|&tile| !network.is_settled(tile));
            let before = network.moment();
            for &tile in &self.open {
                for turns in network.options(tile) {
                    let moment = network.moment();
                    if network.is_settled(tile) || network.work > self.work_limit || self.budget.is_spent() {
                        break;
                    }
                    let breaks_rule = network.assume(tile, turns).is_err();
                    network.go_back_to(moment);
                    if breaks_rule && network.options(tile).contains(&turns) {
                        network.rule_out(tile, turns)?;
                    }
                }
            }
            if network.moment() == before {
                return Ok(());
            }
        }
    }

    fn run(mut self) -> Result<Vec<u8>, Unsolved> {
        let (start, mut patience) = (self.network.moment(), FIRST_PATIENCE);
        loop {
            let has_tried_all = self.guess(patience);
            match self.best {
                Some((_, clicks)) => return Ok(clicks),
                None if has_tried_all => {
                    return Err(Unsolved::Impossible("every way leaves a loose end, a loop or an island".into()));
                }
                None if !self.may_go_on() => return Err(Unsolved::GaveUp),
                None => patience += patience / 2,
            }
            self.network.go_back_to(start);
        }
    }

    fn may_go_on(&self) -> bool {
        self.network.work <= self.work_limit && !self.budget.is_spent()
    }

    /// Goes depth first, and says whether it has tried everything.
    fn guess(&mut self, mut patience: usize) -> bool {
        let (mut guesses, mut state) = (Vec::new(), Ok(()));
        while self.may_go_on() {
            match state {
                Ok(()) if self.best.as_ref().is_some_and(|(turns, _)| self.network.least_turns >= *turns) => {}
                Ok(()) => match self.next_guess() {
                    Some((tile, turns)) => {
                        guesses.push((self.network.moment(), tile, turns));
                        state = self.network.assume(tile, turns);
                        continue;
                    }
                    None => self.keep_solution(),
                },
                Err(_) if self.best.is_some() => {}
                Err(_) if patience == 0 => return false,
                Err(Clash(tile)) => {
                    patience -= 1;
                    self.trouble[tile] += 1;
                    guesses.last().into_iter().for_each(|&(_, guessed, _)| self.trouble[guessed] += 1);
                }
            }
            let Some((moment, tile, turns)) = guesses.pop() else { return true };
            self.network.go_back_to(moment);
            state = self.network.rule_out(tile, turns);
        }
        false
    }

    /// Among equals, a tile of the group that is nearest to becoming an island.
    fn next_guess(&mut self) -> Option<(usize, u8)> {
        self.network.work += self.open.len() / 8;
        let unsettled = self.open.iter().copied().filter(|&tile| !self.network.is_settled(tile));
        let tile = unsettled.min_by_key(|&tile| (Reverse(self.trouble[tile]), self.network.ways_out(tile)))?;
        self.network.options(tile).next().map(|turns| (tile, turns))
    }

    fn keep_solution(&mut self) {
        if self.best.is_none() {
            self.work_limit = self.network.work + THRIFT;
        }
        self.network.work += self.trouble.len() / 8;
        let clicks = (0..self.trouble.len()).filter_map(|tile| self.network.options(tile).next()).collect();
        self.best = Some((self.network.least_turns, clicks));
    }
}
