//! The Solve page, where a person pastes a puzzle or the address of a play page.

use std::{sync::Arc, time::Duration};

use anyhow::{Context, Result, ensure};
use askama::Template;
use axum::{
    Form,
    extract::{DefaultBodyLimit, State, rejection::FormRejection},
    http::{HeaderMap, StatusCode},
    response::Response,
    routing::{MethodRouter, get},
};
use itertools::Itertools;
use reqwest::redirect::Policy;
use serde::Deserialize;
use tokio::runtime::Handle;
use url::Url;

use super::{Dashboard, Problem, Shared};
use crate::{
    address, conduct,
    games::{self, Answer, GAMES},
    puzzles::Budget,
    server::render,
    sites::{Site, http},
};

const MAX_FORM_BYTES: usize = 2 << 20;
const MAX_PUZZLES: usize = 10;
const MAX_REDIRECTS: usize = 5;

/// A person is waiting, and a held round keeps its site busy for minutes.
const PATIENCE: Duration = Duration::from_secs(40);

#[derive(Default, Deserialize)]
#[serde(default)]
struct Question {
    game: String,
    puzzle: String,
}

#[derive(Default, Template)]
#[template(path = "dashboard/pages/solve.html")]
struct SolvePage {
    question: Question,
    answers: Vec<Answer>,
    complaint: Option<String>,
}

pub(super) fn routes() -> MethodRouter<Arc<Dashboard>> {
    get(async || render(&SolvePage::default())).post(solve).layer(DefaultBodyLimit::max(MAX_FORM_BYTES))
}

async fn solve(
    State(dashboard): Shared,
    headers: HeaderMap,
    form: Result<Form<Question>, FormRejection>,
) -> Result<Response, Problem> {
    // Or any page that the user visits could make us fetch from the sites.
    if headers.get("sec-fetch-site").is_some_and(|origin| origin != "same-origin" && origin != "none") {
        return Err(Problem {
            status: StatusCode::FORBIDDEN,
            message: "This form takes no puzzles from other sites.".into(),
        });
    }
    let Form(question) = form.map_err(|rejection| match rejection.status() {
        status @ StatusCode::PAYLOAD_TOO_LARGE => {
            Problem { status, message: format!("The limit is {} MiB.", MAX_FORM_BYTES >> 20) }
        }
        status => Problem { status, message: rejection.body_text() },
    })?;
    let (runtime, turn) = (Handle::current(), Arc::clone(&dashboard.solving).acquire_owned().await);
    // A closed request drops this future, and the guard with it.
    let (budget, _cancel) = Budget::cancellable();
    let page = tokio::task::spawn_blocking(move || {
        let (answers, _turn) = (runtime.block_on(answer(&dashboard, &question, &budget)), turn);
        let complaint = answers.as_ref().err().map(|error| format!("{error:#}"));
        SolvePage { question, answers: answers.unwrap_or_default(), complaint }
    });
    Ok(render(&page.await.map_err(anyhow::Error::from)?))
}

async fn answer(dashboard: &Dashboard, Question { game, puzzle }: &Question, budget: &Budget) -> Result<Vec<Answer>> {
    let game = if game.is_empty() { GAMES[0] } else { games::find_solvable(game)? };
    let puzzle = puzzle.trim_start_matches('\u{feff}');
    let text = match address::web_url(puzzle.trim()).ok().filter(|_| puzzle.split_whitespace().count() == 1) {
        Some(url) => fetch(dashboard, game.name(), &url).await?,
        None => puzzle.to_owned(),
    };
    let pieces = games::pieces(game, text.as_str().into())?.take(MAX_PUZZLES + 1).collect_vec();
    ensure!(
        pieces.len() <= MAX_PUZZLES,
        "This page takes up to {MAX_PUZZLES} puzzles at once; `puzzlehand solve` takes more."
    );
    let solver = dashboard.solver(game)?;
    Ok(pieces.iter().map(|piece| solver(&piece.document(), budget).renumbered(piece)).collect())
}

/// Only from the game's own site, or the place where the farm plays it, whatever it redirects to.
async fn fetch(dashboard: &Dashboard, game: &str, url: &Url) -> Result<String> {
    let settings = &dashboard.settings;
    let game_sites = dashboard.farm.iter().flat_map(|farm| &farm.game_sites).filter(|game_site| game_site.game == game);
    let mut sites = game_sites.map(|game_site| game_site.site.clone()).collect_vec();
    if games::find(game).is_ok() {
        sites.extend(Site::live(settings, game)?);
    }
    ensure!(!sites.is_empty(), "This page fetches nothing for {game}; paste the puzzle.");
    let site = sites.iter().find(|site| site.address.contains(url)).with_context(|| {
        format!(
            "This page fetches only from {}",
            sites.iter().map(|site| site.address.to_string()).unique().join(" and ")
        )
    })?;
    let address = site.address.clone();
    let redirects =
        Policy::custom(move |hop| match address.contains(hop.url()) && hop.previous().len() <= MAX_REDIRECTS {
            true => hop.follow(),
            false => hop.stop(),
        });
    let client = http::builder(&site.address, settings).redirect(redirects).build()?;
    let page = conduct::download(url, site.clone(), &client, PATIENCE, settings).await;
    page.context("Cannot fetch that page, so save it and paste its HTML")
}
