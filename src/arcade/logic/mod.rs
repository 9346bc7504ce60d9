//! The logic puzzle pages, at the real site's paths.

mod deal;
mod dealer;
mod play_page;
mod theme;

use std::{collections::HashMap, time::Instant};

use askama::Template;
use axum::{
    Form, Router,
    extract::{Query, State},
    http::StatusCode,
    response::Response,
    routing::{any, get, post},
};
use parking_lot::Mutex;
use serde::Deserialize;

use self::{deal::Deal, dealer::Dealer, play_page::PlayPage};
use super::{
    GamePages, GameState, Listing, Quirks, asset,
    baron::{MD5_SCRIPT, Notice, not_found},
    render,
};
use crate::puzzles::logic::{Difficulty, Record, Size, Variant};

type Shared = super::Shared<Deal, Mutex<Dealer>>;

/// Deals from `corpus`, whose puzzles must have solutions, or makes puzzles up if it is empty.
pub fn pages(seed: u64, quirks: Quirks, corpus: Vec<Record>) -> GamePages {
    let routes = Router::new()
        .route("/init.php", get(async || render(&InitPage)))
        .route("/init2.php", any(start))
        .route("/play.php", any(play))
        .route("/hints/solve.php", post(judge))
        .route("/gameover.php", post(game_over))
        .route("/logic.css", asset("text/css", include_str!("pages/logic.css")))
        .route("/md5.js", asset("text/javascript", MD5_SCRIPT))
        .route("/play.js", asset("text/javascript", include_str!("pages/play.js")))
        .fallback(async || not_found("The arcade has no such page."));
    GameState::new(seed, quirks, Mutex::new(Dealer::new(corpus)))
        .open(Listing { name: "logic", title: "Logic puzzles", entry: "init.php" }, routes)
}

#[derive(Template)]
#[template(path = "arcade/logic/pages/init.html")]
struct InitPage;

#[derive(Template)]
#[template(path = "arcade/logic/pages/start.html")]
struct StartPage<'a> {
    id: &'a str,
    size: Size,
}

/// Places in the lists of sizes and difficulties, from 1.
#[derive(Deserialize)]
struct Choice {
    sg: usize,
    sd: usize,
}

async fn start(State(state): Shared, Form(choice): Form<Choice>) -> Response {
    let (size, difficulty) =
        (Size::OFFERED.get(choice.sg.wrapping_sub(1)), Difficulty::ALL.get(choice.sd.wrapping_sub(1)));
    let Some((&size, &difficulty)) = size.zip(difficulty) else {
        return not_found("There is no such size or difficulty.");
    };
    let mut deals = state.deals.lock();
    let deal = state.stock.lock().deal(Variant { size, difficulty }, &mut deals);
    render(&StartPage { id: &deal.id, size: Size::of(&deal.puzzle) })
}

#[derive(Deserialize)]
struct PlayQuery {
    u2: String,
}

async fn play(State(state): Shared, Query(query): Query<PlayQuery>) -> Response {
    let mut deals = state.deals.lock();
    let Some(deal) = deals.find(&query.u2) else { return not_found("That puzzle has expired.") };
    deal.started.get_or_insert_with(Instant::now);
    render(&PlayPage::new(deal, &state.quirks))
}

#[derive(Deserialize)]
struct Question {
    id: String,
    /// Cell ids and their marks: 9 is O, and 1 is X.
    json: String,
    /// 1 finds errors, 2 gives a hint, and 3 submits.
    o: u8,
}

async fn judge(State(state): Shared, Form(question): Form<Question>) -> Result<String, StatusCode> {
    let marks: HashMap<String, u8> = serde_json::from_str(&question.json).map_err(|_| StatusCode::BAD_REQUEST)?;
    let marks = marks.into_iter().map(|(cell, mark)| (cell, mark == 9)).collect();
    let mut deals = state.deals.lock();
    let deal = deals.find(&question.id).ok_or(StatusCode::NOT_FOUND)?;
    let errors = deal.errors(&marks);
    Ok(match (question.o, deal.missing(&marks)) {
        (3, None) if !errors.iter().any(|cell| marks[cell]) => {
            deal.took = deal.took.or(deal.started.map(|started| started.elapsed()));
            let reply = format!("SOLUTION-TRUE|{}", deal.token);
            deals.grant_win(&question.id);
            reply
        }
        (3, _) => "SOLUTION-FALSE".to_owned(),
        _ if !errors.is_empty() => format!("ERRORSFOUND|{}", errors.join(",")),
        (2, Some(cell)) => format!("HINT|{cell}"),
        _ => "NOPROBLEMS".to_owned(),
    })
}

#[derive(Deserialize)]
struct Claim {
    uid: String,
    gc: String,
}

async fn game_over(State(state): Shared, Form(claim): Form<Claim>) -> Response {
    let took = state.deals.lock().find(&claim.uid).filter(|deal| deal.token == claim.gc).and_then(|deal| deal.took);
    let Some(took) = took else { return not_found("That puzzle has not been solved.") };
    let text = format!("You solved it in {} seconds.", took.as_secs());
    render(&Notice { heading: "Congratulations!", text: &text })
}
