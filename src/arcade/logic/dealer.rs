//! Chooses or makes up each puzzle, and remembers those in play.

use std::{
    collections::VecDeque,
    sync::{Arc, atomic::AtomicU64},
};

use fastrand::Rng;

use super::{deal::Deal, theme::Theme};
use crate::puzzles::logic::{Record, Size, Variant};

/// Older deals expire, so that an arcade can run for weeks.
const REMEMBERED: usize = 1000;

pub(super) struct Dealer {
    rng: Rng,
    /// Each puzzle, with how often it has been dealt.
    corpus: Vec<(Record, u32)>,
    deals: VecDeque<Deal>,
    pub wins: Arc<AtomicU64>,
}

impl Dealer {
    pub fn new(seed: u64, corpus: Vec<Record>) -> Self {
        Self {
            rng: Rng::with_seed(seed),
            corpus: corpus.into_iter().map(|record| (record, 0)).collect(),
            deals: VecDeque::new(),
            wins: Arc::default(),
        }
    }

    pub fn deal(&mut self, variant: Variant) -> &Deal {
        let record = self
            .next_from_corpus(variant)
            .unwrap_or_else(|| Theme::random(&mut self.rng).puzzle(variant, &mut self.rng));
        let deal = Deal {
            id: format!("{:032x}", self.rng.u128(..)),
            secret: record.solution.expect("only puzzles with solutions are dealt").assignment().clone(),
            puzzle: record.puzzle,
            story: record.story,
            magic: self.rng.u32(10_000_000..100_000_000),
            token: format!("{:032x}", fastrand::u128(..)),
            started: None,
            is_won: false,
        };
        self.deals.truncate(REMEMBERED - 1);
        self.deals.push_front(deal);
        &self.deals[0]
    }

    pub fn find(&mut self, id: &str) -> Option<&mut Deal> {
        self.deals.iter_mut().find(|deal| deal.id == id)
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
