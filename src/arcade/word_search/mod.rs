//! Word Search: a page with an advert, and then a frame whose game is all one canvas.

mod deal;

use std::{collections::HashSet, time::Duration};

use askama::Template;
use axum::{
    Json, Router,
    extract::{Path, State},
    http::StatusCode,
    routing::{get, post},
};
use serde_json::{Value, json};

pub(super) use self::deal::Deal;
use super::{GamePages, GameState, Listing, Quirks, asset, quirks::Quirk, render};
use crate::puzzles::{Cell, word_search::Placement};

type Shared = super::Shared<Deal>;

pub fn pages(seed: u64, quirks: Quirks, pre_roll: Duration) -> GamePages {
    let host = async move |State(state): Shared| render(&HostPage { quirks: &state.quirks, pre_roll });
    let game = get(async |State(state): Shared| render(&GamePage { quirks: &state.quirks }));
    let routes = Router::new()
        .route("/0-word-search", get(host))
        .route("/0-word-search/play", game.clone())
        .route("/games/letters", game)
        .route("/deals/{difficulty}", post(deal))
        .route("/finds/{id}", post(judge))
        .route("/host.js", asset("text/javascript", include_str!("pages/host.js")))
        .route("/alphabet.js", asset("text/javascript", include_str!("pages/alphabet.js")))
        .route("/screens.js", asset("text/javascript", include_str!("pages/screens.js")))
        .route("/game.js", asset("text/javascript", include_str!("pages/game.js")));
    GameState::new(seed, quirks, ())
        .open(Listing { name: "word-search", title: "Word Search", entry: "0-word-search" }, routes)
}

#[derive(Template)]
#[template(path = "arcade/word_search/pages/host.html")]
struct HostPage<'a> {
    quirks: &'a Quirks,
    pre_roll: Duration,
}

#[derive(Template)]
#[template(path = "arcade/word_search/pages/game.html")]
struct GamePage<'a> {
    quirks: &'a Quirks,
}

async fn deal(State(state): Shared, Path(difficulty): Path<String>) -> Result<Json<Value>, StatusCode> {
    let difficulty = difficulty.parse().map_err(|_| StatusCode::NOT_FOUND)?;
    let mut deals = state.deals.lock();
    let (id, deal) = deals.add(|_, rng| Deal::new(difficulty, rng));
    Ok(Json(json!({ "id": id, "puzzle": deal })))
}

/// The page judges each drag, as the real one does. A win counts here only with every planted word.
async fn judge(State(state): Shared, Path(id): Path<String>, Json(finds): Json<Vec<(Cell, Cell)>>) -> StatusCode {
    let finds: HashSet<_> = finds.into_iter().map(|(from, to)| Placement { from, to }).collect();
    let mut deals = state.deals.lock();
    if !deals.find(&id).is_some_and(|deal| deal.words.iter().all(|word| finds.contains(&word.placement))) {
        return StatusCode::BAD_REQUEST;
    }
    deals.grant_win(&id);
    StatusCode::NO_CONTENT
}
