//! The Wordtwist pages, at the real site's paths.

mod deal;

use std::{cmp::Reverse, collections::BTreeSet, time::Instant};

use askama::Template;
use axum::{
    Form, Json, Router,
    extract::{Query, State},
    response::{IntoResponse, Response},
    routing::{get, post},
};
use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Map, json};

use self::deal::Deal;
use super::{
    GamePages, GameState, Listing, Quirks, asset,
    baron::{Framed, MD5_SCRIPT, Notice, not_found},
    quirks::Quirk,
    render,
};

type Shared = super::Shared<Deal>;

pub fn pages(seed: u64, quirks: Quirks) -> GamePages {
    let hashed = |word: &str| format!("{:x}", md5::compute(word));
    let routes = Router::new()
        .route("/init.php", get(async || render(&InitPage)))
        .route("/init4.php", get(async |state| offer(state, 4)))
        .route("/init5.php", get(async |state| offer(state, 5)))
        .route("/play.php", get(play))
        .route("/boarddata2022.php", get(async move |state, query| board_data(state, query, hashed)))
        .route("/boarddata.php", get(async |state, query| board_data(state, query, str::to_owned)))
        .route("/gameover.php", post(judge))
        .route("/wordtwist.css", asset("text/css", include_str!("pages/wordtwist.css")))
        .route("/md5.js", asset("text/javascript", MD5_SCRIPT))
        .route("/play.js", asset("text/javascript", include_str!("pages/play.js")))
        .fallback(async || not_found("The arcade has no such page."));
    GameState::new(seed, quirks, ()).open(Listing { name: "wordtwist", title: "Wordtwist", entry: "init.php" }, routes)
}

#[derive(Template)]
#[template(path = "arcade/wordtwist/pages/init.html")]
struct InitPage;

#[derive(Template)]
#[template(path = "arcade/wordtwist/pages/offer.html")]
struct OfferPage<'a> {
    id: &'a str,
    deal: &'a Deal,
}

#[derive(Template)]
#[template(path = "arcade/wordtwist/pages/play.html")]
struct PlayPage<'a> {
    id: &'a str,
    deal: &'a Deal,
    quirks: &'a Quirks,
}

#[derive(Template)]
#[template(path = "arcade/wordtwist/pages/results.html")]
struct ResultsPage<'a> {
    class: &'a str,
    words: usize,
    points: usize,
}

fn offer(State(state): Shared, side: usize) -> Response {
    let mut deals = state.deals.lock();
    let (id, deal) = deals.add(|_, rng| Deal::new(side, state.quirks.is_for_people, rng));
    render(&OfferPage { id, deal })
}

#[derive(Deserialize)]
struct BoardQuery {
    #[serde(alias = "uid")]
    u: String,
    framed: Option<String>,
}

async fn play(State(state): Shared, Query(BoardQuery { u: id, framed }): Query<BoardQuery>) -> Response {
    let (mut deals, quirks) = (state.deals.lock(), &state.quirks);
    let Some(deal) = deals.find(&id) else { return not_found("That board has expired.") };
    if deal.is_spoilt {
        return render(&Notice { heading: "Too late", text: "This game has already been completed." });
    } else if quirks.has(Quirk::OtherFrame) && framed.is_none() {
        return render(&Framed { address: format!("play.php?u={id}&framed=1"), width: 900, height: 760 });
    }
    deal.opened.get_or_insert_with(Instant::now);
    render(&PlayPage { id: &id, deal, quirks })
}

fn board_data(State(state): Shared, Query(query): Query<BoardQuery>, key: fn(&str) -> String) -> Response {
    let mut deals = state.deals.lock();
    let Some(deal) = deals.find(&query.u) else { return not_found("That board has expired.") };
    deal.is_spoilt |= deal.opened.is_none();
    let entry = |(word, &rarity): (&&str, _)| {
        (key(word), json!({ "len": word.len(), "rarity": rarity, "points": Deal::points(word, rarity) }))
    };
    let mut words: Map<_, _> = deal.words.iter().map(entry).collect();
    words.sort_keys();
    Json(json!({ "tiles": deal.tiles(), "wordList": words })).into_response()
}

#[derive(Deserialize)]
struct Claim {
    form_id: String,
    /// Each is `||WORD|rarity|unix seconds`.
    form_words: String,
}

async fn judge(State(state): Shared, Form(claim): Form<Claim>) -> Response {
    let (mut deals, quirks) = (state.deals.lock(), &state.quirks);
    let Some(deal) = deals.find(&claim.form_id).filter(|deal| deal.opened.is_some()) else {
        return not_found("That board has not been played.");
    };
    let claimed: BTreeSet<_> = claim.form_words.split("||").filter_map(|entry| entry.split('|').next()).collect();
    let scores: Vec<_> =
        claimed.into_iter().filter_map(|word| Some(Deal::points(word, *deal.words.get(word)?))).collect();
    let (words, points) = (scores.len(), scores.iter().sum::<usize>());
    let verdict = quirks.is_for_people.then(|| {
        let text = format!("You found {words} of {} words, for {points} points.", deal.words.len());
        let answer = deal.words.keys().sorted_by_key(|word| Reverse(word.len())).join(", ").to_lowercase();
        Json(json!({ "isWon": words > 0, "text": text, "answer": answer })).into_response()
    });
    if words == 0 {
        return verdict.unwrap_or_else(|| render(&Notice { heading: "Sorry, no score", text: "No word was found." }));
    }
    *deals.wins.score.lock() = Some(points as u64);
    deals.grant_win(&claim.form_id);
    let class = if quirks.has(Quirk::UnknownResults) { "summary" } else { "solcontainer" };
    verdict.unwrap_or_else(|| render(&ResultsPage { class, words, points }))
}
