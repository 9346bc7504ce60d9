//! Puzzle Baron's Cryptograms, with sayings of our own. An answer is judged by the saying that was dealt.

use askama::Template;
use axum::{
    Form, Router,
    extract::{Query, State},
    response::{IntoResponse, Response},
    routing::{get, post},
};
use itertools::Itertools;
use serde::Deserialize;

use super::{
    GamePages, GameState, Listing, Quirks, asset,
    baron::{self, MD5_SCRIPT, not_found},
    deals::Kept,
    render,
};
use crate::puzzles::cryptograms::Cryptogram;

const SAYINGS: &str = include_str!("sayings.txt");

type Shared = super::Shared<Deal>;

struct Deal {
    puzzle: Cryptogram,
    /// The saying's, as capitals.
    letters: String,
}

pub fn pages(seed: u64, quirks: Quirks) -> GamePages {
    let routes = Router::new()
        .route("/play.php", get(play))
        .route("/init.php", get(play))
        .route("/hint.php", get(hint))
        .route("/gameover.php", post(judge))
        .route("/md5.js", asset("text/javascript", MD5_SCRIPT))
        .route("/play.js", asset("text/javascript", include_str!("pages/play.js")))
        .route("/cryptograms.css", asset("text/css", include_str!("pages/cryptograms.css")))
        .fallback(async || not_found("The arcade has no such page."));
    let listing = Listing { name: "cryptograms", title: "Cryptograms", entry: "play.php" };
    GameState::new(seed, quirks, ()).open(listing, routes)
}

#[derive(Template)]
#[template(path = "arcade/cryptograms/pages/play.html")]
struct PlayPage<'a> {
    id: &'a str,
    /// Each sign of each word, with how often the text has it.
    words: Vec<Vec<(char, usize)>>,
    rating: &'a str,
    /// Of the answer, for a page that submits itself.
    hash: String,
    quirks: &'a Quirks,
}

async fn play(State(state): Shared, Query(kept): Query<Kept>) -> Response {
    let mut deals = state.deals.lock();
    let (id, Deal { puzzle, letters }) = deals.find_or_add(kept, |rng| {
        let saying = rng.choice(SAYINGS.lines().collect_vec()).unwrap_or_default();
        Deal {
            puzzle: Cryptogram::of(saying, rng),
            letters: saying.to_uppercase().matches(char::is_alphabetic).collect(),
        }
    });
    let counts = puzzle.text().chars().counts();
    // As on the real page, the last word is empty.
    let words =
        puzzle.text().split(' ').chain([""]).map(|word| word.chars().map(|sign| (sign, counts[&sign])).collect());
    let rating = ["Difficult", "Average", "Easy"][(letters.len().saturating_sub(50) / 20).min(2)];
    let hash = format!("{:x}", md5::compute(letters));
    render(&PlayPage { id, words: words.collect(), rating, hash, quirks: &state.quirks })
}

#[derive(Deserialize)]
struct Wish {
    u: String,
    /// Among the letters.
    place: usize,
}

async fn hint(State(state): Shared, Query(Wish { u: id, place }): Query<Wish>) -> Response {
    let letter = state.deals.lock().find(&id).and_then(|deal| deal.letters.chars().nth(place));
    letter.map_or_else(|| not_found("That puzzle has expired."), |letter| letter.to_string().into_response())
}

#[derive(Deserialize)]
struct Answer {
    u: String,
    ans: String,
}

async fn judge(State(state): Shared, Form(answer): Form<Answer>) -> Response {
    let mut deals = state.deals.lock();
    let Some(Deal { letters, .. }) = deals.find(&answer.u) else { return not_found("That puzzle has expired.") };
    let is_right = *letters == answer.ans;
    if is_right {
        deals.grant_win(&answer.u);
    }
    baron::results(is_right, &state.quirks)
}
