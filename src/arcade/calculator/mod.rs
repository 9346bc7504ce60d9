//! Calculator: a page with the rules in its own script. A win counts here only if the presses replay.

use askama::Template;
use axum::{
    Json, Router,
    extract::{Path, Query, State},
    http::StatusCode,
    response::Response,
    routing::{get, post},
};
use itertools::Itertools;
use serde::Deserialize;

use super::{GamePages, GameState, Listing, Quirks, asset, deals::Kept, render};
use crate::puzzles::calculator::{Level, Press};

type Shared = super::Shared<Level, Option<Vec<Level>>>;

#[derive(Template)]
#[template(path = "arcade/calculator/pages/play.html")]
struct PlayPage<'a> {
    quirks: &'a Quirks,
    id: &'a str,
    number: usize,
    level: &'a Level,
    next: usize,
    /// Empty for a bot.
    answer: String,
}

impl PlayPage<'_> {
    const ROOT: &'static str = "../";
}

/// Without `levels`, it makes them up.
pub fn pages(seed: u64, quirks: Quirks, levels: Option<Vec<Level>>) -> GamePages {
    let routes = Router::new()
        .route("/play", get(deal))
        .route("/deals/{id}", post(judge))
        .route("/calculator.css", asset("text/css", include_str!("pages/calculator.css")))
        .route("/rules.js", asset("text/javascript", include_str!("pages/rules.js")))
        .route("/play.js", asset("text/javascript", include_str!("pages/play.js")));
    GameState::new(seed, quirks, levels)
        .open(Listing { name: "calculator", title: "Calculator", entry: "play" }, routes)
}

#[derive(Deserialize)]
struct Choice {
    level: Option<u32>,
}

async fn deal(
    State(state): Shared,
    Query(choice): Query<Choice>,
    Query(kept): Query<Kept>,
) -> Result<Response, StatusCode> {
    let (number, mut deals) = (choice.level.unwrap_or(1) as usize, state.deals.lock());
    let index = number.checked_sub(1).ok_or(StatusCode::NOT_FOUND)?;
    let (level, next) = match &state.stock {
        Some(levels) => (levels.get(index).ok_or(StatusCode::NOT_FOUND)?.clone(), number % levels.len() + 1),
        None => (Level::generate(number, deals.rng.u64(..)), number + 1),
    };
    let (id, level) = deals.find_or_add(kept, |_| level);
    let steps = state.quirks.is_for_people.then(|| level.solve().ok()).flatten();
    let answer = steps.iter().flatten().map(|step| &step.name).join(", ");
    Ok(render(&PlayPage { quirks: &state.quirks, id, number, level, next, answer }))
}

/// Each press is a button's place, or `null` for holding Store.
async fn judge(
    State(state): Shared,
    Path(id): Path<String>,
    Json(presses): Json<Vec<Option<usize>>>,
) -> Result<Json<bool>, StatusCode> {
    let presses: Vec<_> = presses.into_iter().map(|press| press.map_or(Press::Hold, Press::Tap)).collect();
    let mut deals = state.deals.lock();
    let is_won = deals.find(&id).ok_or(StatusCode::NOT_FOUND)?.is_won_by(&presses);
    if is_won {
        deals.grant_win(&id);
    }
    Ok(Json(is_won))
}
