//! The pages that Puzzle Baron's grid games share. A game's skin draws its board, and its rules judge the answer.

use askama::Template;
use axum::{
    Form, Router,
    extract::{Query, State},
    response::Response,
    routing::{get, post},
};
use serde::Deserialize;

use super::{
    GamePages, GameState, Listing, Quirks, asset,
    baron::{Framed, not_found},
    quirks::Quirk,
    render,
};
use crate::puzzles::{Grid, GridPuzzle};

type Shared<P> = super::Shared<P, Skin>;

/// What is one game's own, from `skins/`.
#[derive(Clone, Copy)]
pub struct Skin {
    pub title: &'static str,
    pub script: &'static str,
    pub style: &'static str,
}

pub(crate) fn pages<P: GridPuzzle>(seed: u64, quirks: Quirks, skin: Skin) -> GamePages {
    let routes = Router::new()
        .route("/init.php", get(offer::<P>))
        .route("/play.php", get(play::<P>))
        .route("/check.php", post(judge::<P>))
        .route("/grid.js", asset("text/javascript", include_str!("pages/grid.js")))
        .route("/grid.css", asset("text/css", include_str!("pages/grid.css")))
        .route("/skin.js", asset("text/javascript", skin.script))
        .route("/skin.css", asset("text/css", skin.style))
        .fallback(async || not_found("The arcade has no such page."));
    GameState::new(seed, quirks, skin).open(Listing { name: P::NAME, title: skin.title, entry: "init.php" }, routes)
}

#[derive(Template)]
#[template(path = "arcade/grid/pages/init.html")]
struct InitPage<'a> {
    title: &'a str,
    variants: Vec<String>,
    chosen: String,
    id: &'a str,
}

#[derive(Deserialize)]
struct Choice {
    /// The start of a variant's name.
    #[serde(default)]
    d: String,
}

async fn offer<P: GridPuzzle>(State(state): Shared<P>, Query(choice): Query<Choice>) -> Response {
    let variants = P::variants();
    let Some(&chosen) = variants.iter().find(|variant| variant.to_string().starts_with(&choice.d)) else {
        return not_found("There is no such difficulty.");
    };
    let mut deals = state.deals.lock();
    let (id, _) = deals.add(|_, rng| P::generate(chosen, rng));
    let variants = variants.iter().map(ToString::to_string).collect();
    render(&InitPage { title: state.stock.title, variants, chosen: chosen.to_string(), id })
}

#[derive(Template)]
#[template(path = "arcade/grid/pages/play.html")]
struct PlayPage<'a> {
    id: &'a str,
    /// The puzzle's JSON.
    puzzle: String,
    quirks: &'a Quirks,
}

#[derive(Deserialize)]
struct PlayQuery {
    u: String,
    framed: Option<String>,
}

async fn play<P: GridPuzzle>(
    State(state): Shared<P>,
    Query(PlayQuery { u: id, framed }): Query<PlayQuery>,
) -> Response {
    let (mut deals, quirks) = (state.deals.lock(), &state.quirks);
    let Some(puzzle) = deals.find(&id) else { return not_found("That puzzle has expired.") };
    if quirks.has(Quirk::OtherFrame) && framed.is_none() {
        return render(&Framed { address: format!("play.php?u={id}&framed=1"), width: 900, height: 420 });
    }
    render(&PlayPage { id: &id, puzzle: puzzle.to_json().to_string(), quirks })
}

#[derive(Deserialize)]
struct Answer {
    u: String,
    /// A sign for each cell, row by row.
    ans: String,
}

#[derive(Template)]
#[template(path = "arcade/grid/pages/reply.html")]
struct Reply<'a> {
    is_right: bool,
    quirks: &'a Quirks,
}

async fn judge<P: GridPuzzle>(State(state): Shared<P>, Form(answer): Form<Answer>) -> Response {
    let mut deals = state.deals.lock();
    let Some(puzzle) = deals.find(&answer.u) else { return not_found("That puzzle has expired.") };
    let clues = puzzle.clues();
    let given = Grid::new(clues.width(), answer.ans.chars().collect()).filter(|given| given.height() == clues.height());
    let is_right = given.is_some_and(|given| puzzle.check(&given));
    if is_right {
        deals.grant_win(&answer.u);
    }
    render(&Reply { is_right, quirks: &state.quirks })
}
