//! The zoo: a page of each game from a seed, as any of many authors might have made it. Its plainest pages are also the
//! arcade's own 2048 and Minesweeper.

mod deal;

use std::{
    collections::{BTreeMap, VecDeque},
    sync::Arc,
};

use askama::Template;
use axum::{
    Json, Router,
    extract::{Path, Query, State},
    http::Uri,
    response::Response,
    routing::{get, post},
};
use parking_lot::Mutex;
use serde_json::{Value, json};

pub use self::deal::FIELDS;
use super::{GamePages, GameState, Listing, Quirks, asset, baron::not_found, render};

macro_rules! joined {
    ($($name:literal)+) => { concat!($(include_str!(concat!("pages/", $name, ".js"))),+) };
}

const SCRIPT: &str = joined!(
    "../../people/people" "choices" "lattice" "theme" "dom" "shell" "round" "start" "icons" "pens" "drawn" "cells" "elements" "board" "pad" "digits"
    "digit_games" "marks" "mark_games" "word_search" "wordle" "twenty48" "minefield" "minesweeper" "main"
);

type Zoo = GameState<(), Stock>;

/// Older reports are dropped, so that an arcade can run for weeks.
const REMEMBERED: usize = 1000;

struct Stock {
    /// The tile that wins 2048.
    goal_tile: u16,
    /// The latest pages that were won, and those on which a hint was used, as `GAME/SEED`.
    won: Mutex<VecDeque<String>>,
    cheated: Mutex<VecDeque<String>>,
}

fn zoo(seed: u64, quirks: Quirks, goal_tile: u16) -> Zoo {
    Zoo::new(seed, quirks, Stock { goal_tile, won: Mutex::default(), cheated: Mutex::default() })
}

fn note(reports: &Mutex<VecDeque<String>>, uri: &Uri) {
    let mut reports = reports.lock();
    reports.truncate(REMEMBERED - 1);
    reports.push_front(uri.path().trim_start_matches('/').rsplit_once('/').unwrap_or_default().0.to_owned());
}

/// Single choices of a page, by their names.
type Choices = Query<BTreeMap<String, String>>;

#[derive(Template)]
#[template(path = "arcade/zoo/pages/play.html")]
struct PlayPage {
    /// As JSON.
    deal: Value,
    is_for_people: bool,
}

#[derive(Template)]
#[template(path = "arcade/zoo/pages/index.html")]
struct Index {
    games: [&'static str; 9],
    first_seed: u32,
}

/// Each page is at `GAME/SEED/`.
pub fn pages(seed: u64, quirks: Quirks, goal_tile: u16) -> GamePages {
    let index = async |State(zoo): State<Arc<Zoo>>| {
        render(&Index { games: deal::GAMES, first_seed: zoo.deals.lock().rng.u32(..100_000) })
    };
    let seeded = async |State(zoo): State<Arc<Zoo>>, Path((game, seed)): Path<(String, u32)>, choices: Choices| {
        page(&zoo, &game, seed, false, choices)
    };
    let record = async |State(zoo): State<Arc<Zoo>>| {
        Json(json!({ "won": *zoo.stock.won.lock(), "cheated": *zoo.stock.cheated.lock() }))
    };
    let routes = with_parts(
        Router::new().route("/", get(index)).route("/record.json", get(record)).route("/{game}/{seed}/", get(seeded)),
        "/{game}/{seed}",
    );
    zoo(seed, quirks, goal_tile).open(Listing { name: "zoo", title: "The zoo", entry: "" }, routes)
}

/// A game's plain page, with a new deal unless its address has a `seed`.
pub fn plain_pages(name: &'static str, title: &'static str, seed: u64, quirks: Quirks, goal_tile: u16) -> GamePages {
    let fresh = async move |State(zoo): State<Arc<Zoo>>, mut choices: Choices| {
        let kept = choices.remove("seed").and_then(|seed| seed.parse().ok());
        let seed = kept.unwrap_or_else(|| zoo.deals.lock().rng.u32(..));
        page(&zoo, name, seed, true, choices)
    };
    zoo(seed, quirks, goal_tile)
        .open(Listing { name, title, entry: "" }, with_parts(Router::new().route("/", get(fresh)), ""))
}

/// What a page asks for beside itself. It judges by the rules, and reports a win or the use of a hint.
fn with_parts(routes: Router<Arc<Zoo>>, folder: &str) -> Router<Arc<Zoo>> {
    let count = async |State(zoo): State<Arc<Zoo>>, uri: Uri| {
        zoo.deals.lock().wins.add();
        note(&zoo.stock.won, &uri);
    };
    routes
        .route(&format!("{folder}/zoo.js"), asset("text/javascript", SCRIPT))
        .route(&format!("{folder}/zoo.css"), asset("text/css", include_str!("pages/zoo.css")))
        .route(&format!("{folder}/won"), post(count))
        .route(
            &format!("{folder}/cheated"),
            post(async |State(zoo): State<Arc<Zoo>>, uri: Uri| note(&zoo.stock.cheated, &uri)),
        )
}

fn page(zoo: &Zoo, game: &str, seed: u32, is_plain: bool, Query(mut choices): Choices) -> Response {
    let Some(puzzle) = deal::puzzle(game, seed, is_plain, choices.remove("size").as_deref(), zoo.stock.goal_tile)
    else {
        return not_found("The zoo has no such game.");
    };
    render(&PlayPage {
        deal: json!({ "game": game, "seed": seed, "plain": is_plain, "choices": choices, "puzzle": puzzle }),
        is_for_people: zoo.quirks.is_for_people,
    })
}
