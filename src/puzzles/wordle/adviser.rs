//! A player that is asked about many games, and makes each slow search once.

use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use super::{Advice, Player, Row};
use crate::puzzles::{Budget, Cancelled, Conflict};

/// With fewer answers left, a search takes a few milliseconds.
const WORTH_KEEPING: usize = 20;
const MOST_KEPT: usize = 2000;

pub(crate) struct Adviser {
    player: Player,
    known: Mutex<FxHashMap<Vec<Row>, Advice>>,
}

impl Adviser {
    pub fn new(player: Player) -> Self {
        Self { player, known: Mutex::default() }
    }

    pub fn player(&self) -> &Player {
        &self.player
    }

    pub fn advise_within(&self, history: &[Row], budget: &Budget) -> Result<Result<Advice, Conflict>, Cancelled> {
        if let Some(advice) = self.known.lock().get(history) {
            return Ok(Ok(advice.clone()));
        }
        Ok(self.player.advise_within(history, budget)?.inspect(|advice| {
            let mut known = self.known.lock();
            if advice.remaining.len() >= WORTH_KEEPING && known.len() < MOST_KEPT {
                known.insert(history.to_vec(), advice.clone());
            }
        }))
    }
}
