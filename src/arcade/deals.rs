//! The puzzles that are in play.

use std::{collections::VecDeque, sync::Arc};

use fastrand::Rng;
use serde::Deserialize;

use super::wins::Wins;

/// Older deals expire, so that an arcade can run for weeks.
const REMEMBERED: usize = 1000;

/// What an address says of a deal that is in play.
#[derive(Deserialize)]
pub(super) struct Kept {
    u: Option<String>,
}

pub(super) struct Deals<T> {
    pub rng: Rng,
    /// How many have been judged solved.
    pub wins: Arc<Wins>,
    /// The latest first, each with its id and whether it is won.
    kept: VecDeque<(String, bool, T)>,
}

impl<T> Deals<T> {
    pub fn new(seed: u64) -> Self {
        Self { rng: Rng::with_seed(seed), wins: Arc::default(), kept: VecDeque::new() }
    }

    /// `make` is given the new deal's id.
    pub fn add(&mut self, make: impl FnOnce(&str, &mut Rng) -> T) -> (&str, &T) {
        let id = format!("{:032x}", self.rng.u128(..));
        let deal = make(&id, &mut self.rng);
        self.kept.truncate(REMEMBERED - 1);
        self.kept.push_front((id, false, deal));
        (&self.kept[0].0, &self.kept[0].2)
    }

    /// The deal that a reloaded page had, or else a new one.
    pub fn find_or_add(&mut self, Kept { u: id }: Kept, make: impl FnOnce(&mut Rng) -> T) -> (&str, &T) {
        match self.kept.iter().position(|(own, ..)| Some(own) == id.as_ref()) {
            Some(place) => (&self.kept[place].0, &self.kept[place].2),
            None => {
                let deal = make(&mut self.rng);
                self.add(|_, _| deal)
            }
        }
    }

    pub fn find(&mut self, id: &str) -> Option<&mut T> {
        self.kept.iter_mut().find(|(own, ..)| own == id).map(|(.., deal)| deal)
    }

    /// A deal counts once, however often it is won.
    pub fn grant_win(&mut self, id: &str) {
        if let Some((_, is_won @ false, _)) = self.kept.iter_mut().find(|(own, ..)| own == id) {
            *is_won = true;
            self.wins.add();
        }
    }
}
