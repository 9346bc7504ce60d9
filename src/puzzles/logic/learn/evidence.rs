//! What one puzzle says about the words in it.

use std::ops::ControlFlow;

use itertools::Itertools;

use crate::puzzles::logic::{
    Heuristics, Puzzle, Record,
    doubt::{Readings, constraints},
    reader::{Assumption, Reading},
    solver::Solutions,
};

/// One puzzle may not hold the learner up for long.
const GUESSES: usize = 20_000;

#[derive(Debug, Default)]
pub(super) struct Evidence {
    /// What every working reading assumed, in any pass.
    pub votes: Vec<Assumption>,
    /// Endings of a label's word, and what a clue that mentions it had in their place.
    pub endings: Vec<(String, String)>,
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
    pub fn gather(&mut self, record: &Record, known: &Heuristics, trying: Option<&Heuristics>) {
        if self.is_settled {
            return;
        }
        let readings = Readings::new(&record.puzzle, known);
        let compares = |clue: &[Reading]| clue.iter().any(|reading| reading.constraint.axis().is_some());
        let plain = record.puzzle.clues().iter().zip(&readings.clues).filter(|(_, clue)| !compares(clue));
        let is_word = |word: &&str| !word.is_empty() && word.bytes().all(|letter| letter.is_ascii_lowercase());
        self.plain_words = plain
            .flat_map(|(clue, _)| clue.split([' ', ',', '.']))
            .filter(is_word)
            .unique()
            .map(str::to_owned)
            .collect();

        self.works = self.vote(record, &readings);
        self.is_settled = self.works && readings.clues.iter().all(|clue| clue.len() == 1);
        if let Some(trying) = trying.filter(|_| !self.works)
            && !self.vote(record, &Readings::new(&record.puzzle, trying))
        {
            self.vote(record, &Readings::exploring(&record.puzzle, known));
        }
    }

    /// Says whether any way of reading works.
    fn vote(&mut self, record: &Record, readings: &Readings<'_>) -> bool {
        if readings.clues.iter().any(Vec::is_empty) {
            return false;
        }
        let mut agreed: Option<Vec<&Assumption>> = None;
        let saw_all = readings.for_each_way(&mut readings.solver().limited_to(GUESSES), |solver, way| {
            if matches!(solver.solve(&constraints(way))?, Solutions::Unique(answer) if record.confirms(&answer) != Some(false)) {
                let assumed = way.iter().flat_map(|reading| &reading.assumptions).collect_vec();
                if agreed.is_none() {
                    self.endings = endings(&readings.puzzle, way);
                }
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

fn endings(puzzle: &Puzzle, way: &[&Reading]) -> Vec<(String, String)> {
    let words =
        |text: &str| text.split(|letter: char| !letter.is_ascii_alphanumeric()).map(str::to_lowercase).collect_vec();
    let mut endings = Vec::new();
    for (clue, reading) in puzzle.clues().iter().zip(way) {
        let said = words(clue);
        for item in reading.constraint.items() {
            let label = words(&puzzle.categories()[item.category].items()[item.index]);
            let is_name = label.iter().all(|word| word.bytes().all(|letter| letter.is_ascii_alphabetic()));
            if let Some(last) = label.last().filter(|last| is_name && !said.contains(last)) {
                endings.extend(said.iter().find_map(|word| changed_ending(last, word)));
            }
        }
    }
    endings.into_iter().unique().collect()
}

fn changed_ending(label: &str, said: &str) -> Option<(String, String)> {
    let stem = label.bytes().zip(said.bytes()).take_while(|(left, right)| left == right).count();
    let (old, new) = (&label[stem..], &said[stem..]);
    (stem >= 3 && old.len() <= 2 && new.len() <= 3).then(|| (old.to_owned(), new.to_owned()))
}
