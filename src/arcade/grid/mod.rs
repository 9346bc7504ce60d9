//! The pages that Puzzle Baron's grid games share. A game's skin draws its board, and its rules judge the answer.

mod start;

use askama::Template;
use axum::{
    Form, Router,
    extract::{Query, State},
    response::Response,
    routing::{get, post},
};
use itertools::Itertools;
use serde::Deserialize;
use serde_json::json;

use super::{
    GamePages, GameState, Listing, Quirks, asset,
    baron::{self, Framed, MD5_SCRIPT, not_found},
    quirks::Quirk,
    render,
};
use crate::puzzles::{Grid, GridPuzzle};

type Shared<P> = super::Shared<Deal<P>, Skin>;

const SCRIPT: &str = concat!(
    include_str!("pages/grid.js"),
    include_str!("pages/table.js"),
    include_str!("pages/typing.js"),
    include_str!("pages/marking.js"),
    include_str!("pages/dragging.js"),
);

/// What is one game's own, from `skins/`.
#[derive(Clone, Copy)]
pub struct Skin {
    pub title: &'static str,
    pub script: &'static str,
    pub style: &'static str,
    /// Its form knows a size by its side, and not by its place.
    pub names_sides: bool,
}

struct Deal<P> {
    puzzle: P,
    /// Of the answer. As on the real site it tells the page when to submit itself, and the judge does not use it.
    hash: String,
}

pub(crate) fn pages<P: GridPuzzle>(seed: u64, quirks: Quirks, skin: Skin) -> GamePages {
    let routes = Router::new()
        .route("/init.php", get(start::choose::<P>))
        .route("/init2.php", get(start::create::<P>).post(start::create::<P>))
        .route("/play.php", get(play::<P>).post(play::<P>))
        .route("/check.php", post(judge::<P>))
        .route("/gameover.php", post(judge::<P>))
        .route("/md5.js", asset("text/javascript", MD5_SCRIPT))
        .route("/grid.js", asset("text/javascript", SCRIPT))
        .route("/grid.css", asset("text/css", include_str!("pages/grid.css")))
        .route("/skin.js", asset("text/javascript", skin.script))
        .route("/skin.css", asset("text/css", skin.style))
        .fallback(async || not_found("The arcade has no such page."));
    GameState::new(seed, quirks, skin).open(Listing { name: P::NAME, title: skin.title, entry: "init.php" }, routes)
}

/// Sudoku's site, which has one size, starts a puzzle by a link and judges it within the page. The others use forms.
fn uses_forms<P: GridPuzzle>() -> bool {
    !P::SIZES.is_empty()
}

#[derive(Template)]
#[template(path = "arcade/grid/pages/play.html")]
struct PlayPage<'a> {
    title: &'a str,
    id: &'a str,
    /// As JSON.
    clues: String,
    hash: &'a str,
    uses_forms: bool,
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
    let Some(Deal { puzzle, hash }) = deals.find(&id) else { return not_found("That puzzle has expired.") };
    if quirks.has(Quirk::OtherFrame) && framed.is_none() {
        return render(&Framed { address: format!("play.php?u={id}&framed=1"), width: 900, height: 420 });
    }
    let own = puzzle.clues();
    let clues = json!({
        "cells": own.cells.rows().collect_vec(),
        "regions": own.owners().rows().collect_vec(),
        "rows": own.rows,
        "columns": own.columns,
        "caption": own.caption,
    });
    let (title, uses_forms) = (state.stock.title, uses_forms::<P>());
    render(&PlayPage { title, id: &id, clues: clues.to_string(), hash, uses_forms, quirks })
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
    let (mut deals, quirks) = (state.deals.lock(), &state.quirks);
    let Some(Deal { puzzle, .. }) = deals.find(&answer.u) else { return not_found("That puzzle has expired.") };
    let given = Grid::new(puzzle.clues().cells.width(), answer.ans.chars().collect());
    let is_right = given.is_some_and(|given| puzzle.check(&given));
    if is_right {
        deals.grant_win(&answer.u);
    }
    if uses_forms::<P>() || quirks.is_for_people {
        baron::results(is_right, quirks)
    } else {
        render(&Reply { is_right, quirks })
    }
}
