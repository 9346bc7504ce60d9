//! How well some heuristics do on a set of puzzles.

use std::cmp::Reverse;

use itertools::Itertools;
use rayon::prelude::*;

use crate::puzzles::logic::{Heuristics, Record, Unsolved};

#[derive(Debug, Default)]
pub(crate) struct Score {
    pub puzzles: usize,
    /// Given an answer that nothing known contradicts.
    pub solved: usize,
    /// Of those, how many a stored solution or a hash bears out.
    pub confirmed: usize,
    pub wrong: usize,
    pub unsolved: Vec<Unsolved>,
}

impl Score {
    pub fn of(records: &[&Record], heuristics: &Heuristics) -> Self {
        let check = |record: &&Record| {
            record.puzzle.solve_with(heuristics).map(|solution| record.confirms(solution.assignment()))
        };
        let (answers, unsolved): (Vec<_>, Vec<_>) =
            records.par_iter().map(check).collect::<Vec<_>>().into_iter().partition_result();
        let count = |verdict| answers.iter().filter(|&&answer| answer == Some(verdict)).count();
        Self {
            puzzles: records.len(),
            solved: answers.len() - count(false),
            confirmed: count(true),
            wrong: count(false),
            unsolved,
        }
    }

    /// One more wrong answer outweighs any number of further right ones.
    pub fn is_worse_than(&self, other: &Self) -> bool {
        (Reverse(self.wrong), self.solved) < (Reverse(other.wrong), other.solved)
    }
}

/// Sets every `nth` theme aside, in alphabetical order. Returns the rest, then those.
pub(crate) fn split_by_theme<'a>(records: &[&'a Record], nth: usize) -> (Vec<&'a Record>, Vec<&'a Record>) {
    let themes = records.iter().map(|record| record.theme()).sorted().dedup().collect_vec();
    records.iter().partition(|record| themes.binary_search(&record.theme()).is_ok_and(|place| (place + 1) % nth != 0))
}
