//! Squardle: a page whose hints are small pictures, named as the real ones are.

use askama::Template;
use axum::{
    Json, Router,
    extract::{Path, State},
    http::{StatusCode, header::CONTENT_TYPE},
    response::{IntoResponse, Response},
    routing::{get, post},
};
use serde_json::{Value, json};

use super::{
    GamePages, GameState, Listing, Quirks, asset,
    quirks::Quirk,
    render,
    word_list::{self, Guess},
};
use crate::puzzles::{
    squardle::{Board, Hint, Standing, Turn},
    wordle::Lists,
};

type Shared = super::Shared<Deal>;

/// The names of the pictures in 2025 and in 2022, and our colour for each.
const PICTURES: [([&str; 2], &str); 6] = [
    (["greener", "green"], "#6cc08b"),
    (["yellower", "yellow"], "#f2d25c"),
    (["redder", "redder"], "#ec7b70"),
    (["oranger", "orange"], "#f3a24f"),
    (["whiter", "white"], "#ffffff"),
    (["blacker", "blacker"], "#7d8b97"),
];

struct Deal {
    secret: Board,
    turns: Vec<Turn>,
}

#[derive(Template)]
#[template(path = "arcade/squardle/pages/play.html")]
struct PlayPage<'a> {
    quirks: &'a Quirks,
}

impl PlayPage<'_> {
    const ROOT: &'static str = "../../";
}

#[derive(Template)]
#[template(path = "arcade/squardle/pages/picture.svg", escape = "html")]
struct Picture<'a> {
    colour: &'a str,
    text: &'a str,
    /// Up and down, and across.
    arrows: [u32; 2],
}

pub fn pages(seed: u64, quirks: Quirks) -> GamePages {
    let page = async |State(state): Shared| render(&PlayPage { quirks: &state.quirks });
    let routes = Router::new()
        .route("/squardle/", get(page))
        .route("/squardle/deals", post(deal))
        .route("/squardle/deals/{id}", post(judge))
        .route("/squardle/graphics/{name}", get(picture))
        .route("/squardle/squardle.css", asset("text/css", include_str!("pages/squardle.css")))
        .route("/squardle/play.js", asset("text/javascript", include_str!("pages/play.js")));
    GameState::new(seed, quirks, ()).open(Listing { name: "squardle", title: "Squardle", entry: "squardle/" }, routes)
}

async fn deal(State(state): Shared) -> Result<Json<Value>, StatusCode> {
    let mut deals = state.deals.lock();
    let boards = std::iter::repeat_with(|| Board::generate(Lists::original(), deals.rng.u64(..)));
    let is_fair = |board: &Board| board.words().iter().all(|&word| word_list::takes(word, &state.quirks));
    let secret = boards.take(100).flatten().find(is_fair).ok_or(StatusCode::INTERNAL_SERVER_ERROR)?;
    let (id, _) = deals.add(|_, _| Deal { secret, turns: Vec::new() });
    Ok(Json(json!({ "id": id, "line": 0, "left": Standing::after(&[]).guesses_left })))
}

async fn judge(
    State(state): Shared,
    Path(id): Path<String>,
    Json(Guess { word }): Json<Guess>,
) -> Result<Json<Value>, StatusCode> {
    let mut deals = state.deals.lock();
    let deal = deals.find(&id).ok_or(StatusCode::NOT_FOUND)?;
    let Standing { line: Some(line), guesses_left: 1.., .. } = Standing::after(&deal.turns) else {
        return Err(StatusCode::NOT_FOUND);
    };
    let Some(word) = word.parse().ok().filter(|&word| word_list::takes(word, &state.quirks)) else {
        return Ok(Json(Value::Null));
    };
    let turn = deal.secret.judge(line, word);
    deal.turns.push(turn);
    let is_old = state.quirks.has(Quirk::OriginalPage);
    let hints = turn.hints().map(|(cell, letter, hint)| (cell % 5, cell / 5, char::from(letter), name(hint, is_old)));
    let Standing { line, guesses_left, .. } = Standing::after(&deal.turns);
    let words = (line.is_none() || guesses_left == 0).then(|| deal.secret.words().map(|word| word.to_string()));
    if line.is_none() {
        deals.grant_win(&id);
    }
    let line = line.map(|line| line.index());
    Ok(Json(
        json!({ "id": id, "line": line, "left": guesses_left, "hints": hints.collect::<Vec<_>>(), "words": words }),
    ))
}

fn name(hint: Hint, is_old: bool) -> String {
    let name = |index: usize| PICTURES[index].0[usize::from(is_old)].to_owned();
    match hint {
        Hint::Green => name(0),
        Hint::Arrows { column, row } => {
            format!("{}{column}{row}", name(usize::from(row > 0) + 2 * usize::from(column > 0)))
        }
        Hint::White => name(4),
        Hint::Black | Hint::Unknown => name(5),
    }
}

/// A hint such as `oranger12.png`, or a letter or a number such as `number_9.png`.
async fn picture(Path(file): Path<String>) -> Response {
    let stem = file.trim_end_matches(".png");
    let name = stem.trim_end_matches(|sign: char| sign.is_ascii_digit());
    let arrows = |at| stem[name.len()..].chars().nth(at).and_then(|digit| digit.to_digit(10)).unwrap_or(0);
    let picture = match (stem.split_once('_'), PICTURES.iter().find(|(names, _)| names.contains(&name))) {
        (Some((_, text)), _) => Picture { colour: "none", text, arrows: [0, 0] },
        (None, Some((_, colour))) => Picture { colour, text: "", arrows: [arrows(0), arrows(1)] },
        (None, None) => return StatusCode::NOT_FOUND.into_response(),
    };
    ([(CONTENT_TYPE, "image/svg+xml")], picture.to_string()).into_response()
}
