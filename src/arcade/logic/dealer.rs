//! Chooses or makes up each puzzle.

use super::{deal::Deal, theme::Theme};
use crate::{
    arcade::deals::Deals,
    puzzles::logic::{Record, Size, Variant},
};

pub(super) struct Dealer {
    /// Each puzzle, with how often it has been dealt.
    corpus: Vec<(Record, u32)>,
}

impl Dealer {
    pub fn new(corpus: Vec<Record>) -> Self {
        Self { corpus: corpus.into_iter().map(|record| (record, 0)).collect() }
    }

    pub fn deal<'a>(&mut self, variant: Variant, deals: &'a mut Deals<Deal>) -> &'a Deal {
        let record = self
            .next_from_corpus(variant)
            .unwrap_or_else(|| Theme::random(&mut deals.rng).puzzle(variant, &mut deals.rng));
        let (_, deal) = deals.add(|id, rng| Deal {
            id: id.to_owned(),
            secret: record.solution.expect("only puzzles with solutions are dealt").assignment().clone(),
            puzzle: record.puzzle,
            story: record.story,
            magic: rng.u32(10_000_000..100_000_000),
            token: format!("{:032x}", fastrand::u128(..)),
            started: None,
            took: None,
        });
        deal
    }

    /// The first of the least dealt puzzles, among those nearest to what was asked for.
    fn next_from_corpus(&mut self, wanted: Variant) -> Option<Record> {
        let (record, times) = self.corpus.iter_mut().min_by_key(|(record, times)| {
            let other_difficulty = record.difficulty.is_some_and(|difficulty| difficulty != wanted.difficulty);
            (Size::of(&record.puzzle) != wanted.size, other_difficulty, *times)
        })?;
        *times += 1;
        Some(record.clone())
    }
}
