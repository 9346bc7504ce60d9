//! The puzzles that are learned from, each with its answer and its theme.

use std::sync::atomic::{AtomicUsize, Ordering};

use fastrand::Rng;
use itertools::Itertools;
use rayon::prelude::*;

use crate::puzzles::logic::{Assignment, Heuristics, Record, VocabularyFile};

/// How many wrong answers each clue is also tried on, to see what holds by chance.
pub(super) const CONTROLS: usize = 8;

/// Is told what a pass over the puzzles is for, and what share of it is done.
pub(crate) type Progress<'a> = &'a (dyn Fn(&'static str, f64) + Sync);

pub(super) struct Lessons<'a> {
    /// In an order that does not depend on the one given.
    pub all: Vec<Lesson<'a>>,
    base: &'a Heuristics,
    progress: Progress<'a>,
}

pub(super) struct Lesson<'a> {
    pub record: &'a Record,
    /// A theme that is over a tenth of the corpus cannot be held out, so each of its puzzles counts as one.
    pub theme: usize,
    pub answer: Option<Assignment>,
    seed: u64,
}

impl<'a> Lessons<'a> {
    pub fn new(records: &[&'a Record], base: &'a Heuristics, from_scratch: bool, progress: Progress<'a>) -> Self {
        let mut records = records.to_vec();
        records.par_sort_by_cached_key(|record| (record.theme(), record.fingerprint()));
        let mut all = Vec::new();
        for (_, theme) in &records.iter().chunk_by(|record| record.theme()) {
            let (theme, first) = (theme.collect_vec(), all.len());
            let is_divided = theme.len() * 10 > records.len();
            all.extend(theme.into_iter().zip(first..).map(|(&record, place)| Lesson {
                record,
                theme: if is_divided { place } else { first },
                answer: None,
                seed: place as u64,
            }));
        }
        let mut lessons = Self { all, base, progress };
        let answers = lessons.map("finding answers", |_, lesson| answer(lesson.record, base, from_scratch));
        lessons.all.iter_mut().zip(answers).for_each(|(lesson, answer)| lesson.answer = answer);
        lessons
    }

    /// One pass over them all, on every core.
    pub fn map<T: Send>(&self, purpose: &'static str, work: impl Fn(usize, &Lesson<'a>) -> T + Sync) -> Vec<T> {
        let done = AtomicUsize::new(0);
        let results = self.all.par_iter().enumerate().map(|(index, lesson)| {
            (self.progress)(purpose, done.fetch_add(1, Ordering::Relaxed) as f64 / self.all.len() as f64);
            work(index, lesson)
        });
        results.collect()
    }

    pub fn compile(&self, file: &VocabularyFile) -> Heuristics {
        self.base.with_only(file).expect("learned patterns are escaped words")
    }
}

/// A written reading may stand in for a missing answer, but from scratch only if the page's hash bears it out.
fn answer(record: &Record, base: &Heuristics, from_scratch: bool) -> Option<Assignment> {
    let given = record.solution.as_ref().map(|solution| solution.assignment().clone());
    let answer = given.or_else(|| Some(record.puzzle.solve_with(base).ok()?.assignment().clone()))?;
    record.confirms(&answer).unwrap_or(!from_scratch).then_some(answer)
}

impl Lesson<'_> {
    /// The right one, and then the controls.
    pub fn answers(&self) -> Option<Vec<Assignment>> {
        let (answer, mut rng) = (self.answer.clone()?, Rng::with_seed(self.seed));
        let (categories, items) = (answer.rows()[0].len(), answer.rows().len());
        let controls = std::iter::repeat_with(|| Assignment::random(categories, items, &mut rng));
        Some(std::iter::once(answer).chain(controls.take(CONTROLS)).collect())
    }
}
