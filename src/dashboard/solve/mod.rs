//! The Solve page, where a person gives a puzzle as text, as a picture or as the address of a play page.

mod fetch;
mod process;
mod work;

use std::sync::Arc;

use anyhow::{Result, ensure};
use askama::Template;
use axum::{
    Form,
    extract::{DefaultBodyLimit, FromRequest, Multipart, Request, State, multipart::MultipartError},
    http::{StatusCode, header::CONTENT_TYPE},
    response::{IntoResponse, Response},
    routing::{MethodRouter, get},
};
use serde::Deserialize;

pub use self::process::solve_if_asked;
use self::work::{Findings, Task};
use super::{Dashboard, Problem, Shared, search::Search};
use crate::{
    address,
    games::{self, NOTATIONS},
    server::render,
};

/// Each has a process of its own, which gives way to the workers.
pub(super) const AT_ONCE: usize = 4;

const MAX_TEXT_BYTES: usize = 2 << 20;
const MAX_FORM_BYTES: usize = 24 << 20;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Question {
    /// Empty for whichever it is.
    game: String,
    puzzle: String,
    /// For a word search whose picture lacks them.
    words: String,
    #[serde(skip)]
    file: Vec<u8>,
}

#[derive(Default, Template)]
#[template(path = "dashboard/pages/solve.html")]
struct SolvePage {
    question: Question,
    findings: Findings,
}

pub(super) fn routes() -> MethodRouter<Arc<Dashboard>> {
    get(form).post(solve).layer(DefaultBodyLimit::max(MAX_FORM_BYTES))
}

async fn form(search: Search) -> Response {
    let example = NOTATIONS.iter().find(|own| own.game == search.get("example"));
    let question =
        example.map(|own| Question { game: own.game.clone(), puzzle: own.example.clone(), ..Question::default() });
    render(&SolvePage { question: question.unwrap_or_default(), ..SolvePage::default() })
}

async fn solve(State(dashboard): Shared, request: Request) -> Response {
    let mut page = SolvePage::default();
    page.question = match Question::read(request).await {
        Ok(question) => question,
        Err(Problem { status, message }) => {
            let limits = || {
                format!("The limit is {} MiB of text, or {} MiB in all.", MAX_TEXT_BYTES >> 20, MAX_FORM_BYTES >> 20)
            };
            page.findings.complaint = Some(if status == StatusCode::PAYLOAD_TOO_LARGE { limits() } else { message });
            return (status, render(&page)).into_response();
        }
    };
    if let Err(error) = answer(&dashboard, &page.question, &mut page.findings).await {
        page.findings.complaint = Some(work::without_flags(&format!("{error:#}")));
    }
    render(&page)
}

impl Question {
    async fn read(request: Request) -> Result<Self, Problem> {
        let kind = request.headers().get(CONTENT_TYPE).and_then(|kind| kind.to_str().ok());
        let question = if kind.is_some_and(|kind| kind.starts_with("multipart/")) {
            let parts =
                Multipart::from_request(request, &()).await.map_err(|own| Problem::bad_request(own.body_text()))?;
            Self::of_parts(parts).await.map_err(|own| Problem { status: own.status(), message: own.body_text() })?
        } else {
            let form = Form::<Self>::from_request(request, &()).await;
            form.map_err(|own| Problem { status: own.status(), message: own.body_text() })?.0
        };
        match question.puzzle.len() + question.words.len() {
            ..MAX_TEXT_BYTES => Ok(question),
            _ => Err(Problem { status: StatusCode::PAYLOAD_TOO_LARGE, message: String::new() }),
        }
    }

    async fn of_parts(mut parts: Multipart) -> Result<Self, MultipartError> {
        let mut question = Self::default();
        while let Some(part) = parts.next_field().await? {
            match part.name().unwrap_or_default() {
                "game" => question.game = part.text().await?,
                "puzzle" => question.puzzle = part.text().await?,
                "words" => question.words = part.text().await?,
                "file" => question.file = part.bytes().await?.into(),
                _ => {}
            }
        }
        Ok(question)
    }
}

/// What was found before a failure or the deadline stays in `findings`.
async fn answer(dashboard: &Dashboard, question: &Question, findings: &mut Findings) -> Result<()> {
    let named = Some(&*question.game).filter(|game| !game.is_empty()).map(games::find_solvable).transpose()?;
    let (mut game, text) = (named.map(|game| game.name()), question.puzzle.trim_start_matches('\u{feff}'));
    ensure!(named.is_some() || !text.trim().is_empty() || !question.file.is_empty(), "Give a puzzle or a picture.");
    let page;
    let source = match address::web_url(text.trim()).ok().filter(|_| text.split_whitespace().count() == 1) {
        _ if !question.file.is_empty() => &question.file,
        Some(url) => {
            (game, page) = fetch::play_page(dashboard, game, &url).await.map(|(game, page)| (Some(game), page))?;
            page.as_bytes()
        }
        None => text.as_bytes(),
    };
    let settings = dashboard.settings();
    let task = Task { settings: settings.to_table()?, game: game.map(str::to_owned), words: question.words.clone() };
    let solve = async {
        let _turn = dashboard.solving.acquire().await?;
        process::solve(&task, source, findings).await
    };
    let ended = tokio::time::timeout(settings.deadlines.solve, solve).await;
    ended.unwrap_or_else(|_| {
        anyhow::bail!("It was stopped after {} s, with no more found.", settings.deadlines.solve.as_secs_f64())
    })
}
