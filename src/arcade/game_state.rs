//! What the handlers of one game's pages share.

use std::sync::Arc;

use axum::{Router, extract::State};
use parking_lot::Mutex;

use super::{GamePages, Quirks, deals::Deals};

/// `Stock` is whatever else the game deals from.
pub(super) struct GameState<Deal, Stock = ()> {
    pub deals: Mutex<Deals<Deal>>,
    pub quirks: Quirks,
    pub stock: Stock,
}

pub(super) type Shared<Deal, Stock = ()> = State<Arc<GameState<Deal, Stock>>>;

/// How a game appears in the arcade.
#[derive(Clone, Copy)]
pub struct Listing {
    /// Its pages are under `/<name>/`.
    pub name: &'static str,
    pub title: &'static str,
    /// The page that a person starts from.
    pub entry: &'static str,
}

impl<Deal: Send + 'static, Stock: Send + Sync + 'static> GameState<Deal, Stock> {
    pub fn new(seed: u64, quirks: Quirks, stock: Stock) -> Self {
        Self { deals: Mutex::new(Deals::new(seed)), quirks, stock }
    }

    pub fn open(self, listing: Listing, routes: Router<Arc<Self>>) -> GamePages {
        let wins = Arc::clone(&self.deals.lock().wins);
        GamePages { listing, wins, routes: routes.with_state(Arc::new(self)) }
    }
}
