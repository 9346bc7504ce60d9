//! Wordle: the New York Times's page with its gates, or the original game's.

use askama::Template;
use axum::{
    Json, Router,
    extract::{Path, State},
    http::StatusCode,
    routing::{get, post},
};
use fastrand::Rng;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{
    GamePages, GameState, Listing, Quirks, asset,
    quirks::Quirk,
    render,
    word_list::{self, Guess},
};
use crate::puzzles::wordle::{Colours, Lists, ROWS, Row, Word};

type Shared = super::Shared<Deal>;

/// Everyday words that the original game took as guesses, but never as answers.
const OTHER_ANSWERS: [&str; 8] = ["guano", "snafu", "balsa", "kazoo", "laser", "pious", "beaut", "mauve"];

struct Deal {
    secret: Word,
    rows: Vec<Row>,
}

#[derive(Template)]
#[template(path = "arcade/wordle/pages/play.html")]
struct PlayPage<'a> {
    quirks: &'a Quirks,
}

impl PlayPage<'_> {
    const ROOT: &'static str = "../../../";
}

pub fn pages(seed: u64, quirks: Quirks) -> GamePages {
    let page = async |State(state): Shared| render(&PlayPage { quirks: &state.quirks });
    let routes = Router::new()
        .route("/games/wordle/index.html", get(page))
        .route("/games/wordle/deals", post(deal))
        .route("/games/wordle/deals/{id}", post(judge))
        .route("/games/wordle/wordle.css", asset("text/css", include_str!("pages/wordle.css")))
        .route("/games/wordle/game.js", asset("text/javascript", include_str!("pages/game.js")))
        .route("/games/wordle/times.js", asset("text/javascript", include_str!("pages/times.js")))
        .route("/games/wordle/original.js", asset("text/javascript", include_str!("pages/original.js")));
    GameState::new(seed, quirks, ())
        .open(Listing { name: "wordle", title: "Wordle", entry: "games/wordle/index.html" }, routes)
}

#[derive(Deserialize)]
struct Visitor {
    /// The game that this browser has kept.
    kept: Option<String>,
}

async fn deal(State(state): Shared, Json(Visitor { kept }): Json<Visitor>) -> Json<Value> {
    let mut deals = state.deals.lock();
    if let Some((deal, id)) = kept.and_then(|id| Some((deals.find(&id)?, id))) {
        return Json(deal.view(&id));
    }
    let (id, deal) = deals.add(|_, rng| Deal { secret: secret(&state.quirks, rng), rows: Vec::new() });
    Json(deal.view(id))
}

fn secret(quirks: &Quirks, rng: &mut Rng) -> Word {
    let other = rng.choice(OTHER_ANSWERS).filter(|_| quirks.has(Quirk::OtherWords)).and_then(|word| word.parse().ok());
    let answers = Lists::original().answers();
    other.unwrap_or(answers[rng.usize(..answers.len())])
}

async fn judge(
    State(state): Shared,
    Path(id): Path<String>,
    Json(Guess { word }): Json<Guess>,
) -> Result<Json<Value>, StatusCode> {
    let mut deals = state.deals.lock();
    let deal = deals.find(&id).filter(|deal| !deal.is_over()).ok_or(StatusCode::NOT_FOUND)?;
    let refusal = |words: &str| Ok(Json(json!({ "refusal": words })));
    let Ok(word) = word.parse() else { return refusal("Not enough letters") };
    if !word_list::takes(word, &state.quirks) {
        return refusal("Not in word list");
    } else if state.quirks.has(Quirk::HardMode) && !deal.rows.iter().all(|row| row.allows(word)) {
        return refusal("Guess must use every hint");
    }
    deal.rows.push(Row::of(word, deal.secret));
    let view = deal.view(&id);
    if word == deal.secret {
        deals.grant_win(&id);
    }
    Ok(Json(view))
}

impl Deal {
    fn is_over(&self) -> bool {
        self.rows.len() == ROWS || self.rows.iter().any(|row| row.colours == Colours::WON)
    }

    fn view(&self, id: &str) -> Value {
        let rows: Vec<_> = self.rows.iter().map(|row| [row.guess.to_string(), row.colours.to_string()]).collect();
        json!({ "id": id, "rows": rows, "secret": self.is_over().then(|| self.secret.to_string()) })
    }
}
