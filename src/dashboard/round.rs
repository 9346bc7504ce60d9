//! One round: its puzzle, answer, explanation and snapshot.

use anyhow::Context;
use askama::Template;
use axum::{
    extract::{Path, State},
    http::header::CONTENT_TYPE,
    response::{IntoResponse, Response},
};

use super::{Problem, Shared, search::Search};
use crate::{
    farm::snapshot,
    files::Document,
    games::{self, Answer, Detail, Options, PuzzleView},
    human,
    ledger::{Kind, Ledger, Outcome, RoundRecord, Timings},
    puzzles::{Budget, drawing::Drawings},
    server::render,
};

#[derive(Template)]
#[template(path = "dashboard/pages/round.html")]
struct RoundPage {
    round: RoundRecord,
    view: Option<PuzzleView>,
    drawings: Option<Drawings>,
    explanation: Option<String>,
    files: Vec<String>,
}

pub(super) fn find(ledger: &Ledger, id: &str) -> Result<RoundRecord, Problem> {
    let round = id.parse().map_or(Ok(None), |id| ledger.round(id))?;
    round.ok_or_else(|| Problem::not_found("There is no such round."))
}

pub(super) async fn page(State(dashboard): Shared, Path(id): Path<String>) -> Result<Response, Problem> {
    // A closed request drops this future, and the guard with it.
    let (budget, _cancel) = Budget::cancellable();
    let page = dashboard.read(move |dashboard, ledger| {
        let round = find(ledger, &id)?;
        let puzzle = ledger.puzzle_of(round.id)?;
        let read = games::find(&round.game).ok().zip(puzzle);
        let view = read.as_ref().and_then(|(game, puzzle)| game.view(puzzle));
        let drawings = read.as_ref().and_then(|(game, puzzle)| {
            let mut play = puzzle.clone();
            play.as_object_mut()?.insert("won".into(), round.outcome.is_success().into());
            game.draw(&Document::Json(puzzle.clone()), &play)
        });
        // The reason already says why a round has no answer, and trying again can be slow.
        let explanation =
            read.filter(|(game, _)| game.takes("hint") && round.outcome != Outcome::Unsolved).map(|(game, puzzle)| {
                let solver = game.solver(&dashboard.settings(), &Options::default(), Detail::Explanation);
                match solver.map(|solver| solver(&Document::Json(puzzle), &budget)) {
                    Ok(Answer::Solved { lines, .. }) => lines.join("\n"),
                    Ok(Answer::Unsolved { why, .. }) => format!("No explanation: {why}"),
                    Ok(Answer::Invalid(why)) => format!("No explanation: {why}"),
                    Err(error) => format!("No explanation: {error:#}"),
                }
            });
        let files = snapshot::files(&dashboard.settings, &round)?.into_iter().map(|(name, _)| name).collect();
        Ok(RoundPage { round, view, drawings, explanation, files })
    });
    Ok(render(&page.await?))
}

/// A saved page is a stranger's HTML, so it goes out as plain text.
pub(super) async fn file(
    State(dashboard): Shared,
    Path((id, name)): Path<(String, String)>,
) -> Result<Response, Problem> {
    let reply = dashboard.read(move |dashboard, ledger| {
        let mut files = snapshot::files(&dashboard.settings, &find(ledger, &id)?)?.into_iter();
        let (_, path) =
            files.find(|(own, _)| *own == name).ok_or_else(|| Problem::not_found("That round has no such file."))?;
        let media_type = if name.ends_with(".png") { "image/png" } else { "text/plain; charset=utf-8" };
        Ok(([(CONTENT_TYPE, media_type)], std::fs::read(path).context("cannot read the file")?).into_response())
    });
    reply.await
}

impl RoundPage {
    fn game_link(&self) -> String {
        let RoundRecord { game, target, page, .. } = self.round.clone();
        Search::default().game_link(&Kind { game, target, page })
    }

    fn phases(&self) -> Vec<(&'static str, String)> {
        let Timings { open, read, solve, enter, hold, wait, .. } = self.round.ms;
        let phases =
            [("Open", open), ("Read", read), ("Solve", solve), ("Enter", enter), ("Hold", hold), ("Wait", wait)];
        let length = |ms: f64| if ms < 1000.0 { format!("{ms:.0} ms") } else { human::seconds(ms) };
        phases.into_iter().filter(|&(_, ms)| ms > 0.0).map(|(name, ms)| (name, length(ms))).collect()
    }

    fn has_screenshot(&self) -> bool {
        self.files.iter().any(|name| name == snapshot::SCREENSHOT)
    }
}
