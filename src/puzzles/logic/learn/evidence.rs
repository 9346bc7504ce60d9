//! What one puzzle says about the words in it.

use std::ops::ControlFlow;

use itertools::Itertools;

use crate::puzzles::logic::{
    Heuristics, Record,
    doubt::{Readings, constraints},
    proof::Basis,
    reader::{Assumption, Clue},
    solver::Solutions,
};

/// One puzzle may not hold the learner up for long.
const GUESSES: usize = 20_000;

#[derive(Debug, Clone, Default)]
pub(super) struct Evidence {
    /// What every working reading assumed, in any pass.
    pub votes: Vec<Assumption>,
    /// The lower-case words of the clues that compare nothing.
    pub plain_words: Vec<String>,
    /// Whether any reading with the words known so far leaves exactly one solution.
    pub works: bool,
    /// It works with nothing assumed, so it has no more to teach.
    is_settled: bool,
}

impl Evidence {
    /// If the puzzle does not work with what is `known`, and there are words that we are `trying`, it is
    /// read again with those and with everything else in doubt.
    pub fn gathered(mut self, record: &Record, known: &Heuristics, trying: Option<&Heuristics>) -> Self {
        if self.is_settled {
            return self;
        }
        let readings = Readings::new(&record.puzzle, known);
        let compares = |clue: &Clue| clue.readings.iter().any(|reading| reading.constraint.axis().is_some());
        let plain = record.puzzle.clues().iter().zip(&readings.clues).filter(|(_, clue)| !compares(clue));
        let is_word = |word: &&str| !word.is_empty() && word.chars().all(char::is_lowercase);
        self.plain_words = plain
            .flat_map(|(clue, _)| clue.split([' ', ',', '.']))
            .filter(is_word)
            .unique()
            .map(str::to_owned)
            .collect();

        self.works = self.vote(record, &readings);
        self.is_settled = self.works && readings.clues.iter().all(|clue| clue.readings.len() == 1);
        if let Some(trying) = trying.filter(|_| !self.works)
            && !self.vote(record, &Readings::new(&record.puzzle, trying))
        {
            self.vote(record, &Readings::exploring(&record.puzzle, known));
        }
        self
    }

    /// Says whether any way of reading works.
    fn vote(&mut self, record: &Record, readings: &Readings<'_>) -> bool {
        if !readings.clues.iter().all(Clue::is_whole) {
            return false;
        }
        let mut agreed: Option<Vec<&Assumption>> = None;
        let saw_all = readings.for_each_way(&mut readings.solver().limited_to(GUESSES), Basis::Whole, |solver, way| {
            if matches!(solver.solve(&constraints(way))?, Solutions::Unique(answer) if record.confirms(&answer) != Some(false)) {
                let assumed = way.iter().flat_map(|reading| &reading.assumptions).collect_vec();
                agreed.get_or_insert_with(|| assumed.clone()).retain(|assumption| assumed.contains(assumption));
            }
            Ok(ControlFlow::Continue(()))
        });
        for &assumption in agreed.iter().flatten().filter(|_| saw_all == Ok(true)) {
            if !self.votes.contains(assumption) {
                self.votes.push(assumption.clone());
            }
        }
        agreed.is_some()
    }
}

/// A meaning needs this many puzzles behind it, and this share of those that spoke.
pub(super) fn is_convincing(votes_for: usize, votes_in_all: usize) -> bool {
    votes_for >= 2 && votes_for * 10 >= votes_in_all * 8
}
