//! The JSON routes, and `/healthz`.

use std::sync::Arc;

use axum::{
    Json, Router,
    extract::{Path, State},
    http::StatusCode,
    response::{IntoResponse, Response},
    routing::get,
};
use itertools::Itertools;
use serde_json::{Value, json};

use super::{Dashboard, Problem, Shared, round::find, search::Search};
use crate::{farm::snapshot, ledger::Part};

pub(super) fn routes() -> Router<Arc<Dashboard>> {
    Router::new()
        .route("/healthz", get(health))
        .route(
            "/api/status",
            get(async |State(dashboard): Shared| Json(dashboard.farm.as_ref().map(|farm| farm.status()))),
        )
        .route("/api/report", get(report))
        .route("/api/stats", get(stats))
        .route("/api/summary", get(summary))
        .route("/api/rounds", get(rounds))
        .route("/api/rounds/{id}", get(round))
}

fn reply(result: Result<Value, Problem>) -> Response {
    or_error(result.map(Json))
}

fn or_error(result: Result<impl IntoResponse, Problem>) -> Response {
    result.map_err(|Problem { status, message }| (status, Json(json!({ "error": message })))).into_response()
}

/// A paused game leaves it healthy, since a restart would not mend that.
async fn health(State(dashboard): Shared) -> Response {
    // Asking the ledger would wait for the same lock.
    if let Some(message) = dashboard.farm.as_ref().and_then(|farm| farm.patience.trouble()) {
        return reply(Err(Problem { status: StatusCode::SERVICE_UNAVAILABLE, message }));
    }
    let checked = dashboard.read(|dashboard, ledger| {
        ledger.last_round_id()?;
        let status = dashboard.farm.as_ref().map(|farm| farm.status());
        if let Some(trouble) = status.as_ref().and_then(|status| status.trouble.clone()) {
            return Err(anyhow::anyhow!(trouble).into());
        }
        let paused = status.iter().flat_map(|status| &status.games).filter(|game| game.paused).map(|game| &game.game);
        Ok(json!({ "status": "ok", "paused": paused.collect_vec() }))
    });
    reply(checked.await.map_err(|problem| Problem { status: StatusCode::SERVICE_UNAVAILABLE, ..problem }))
}

async fn stats(State(dashboard): Shared, search: Search) -> Response {
    let lines = dashboard.read(move |_, ledger| {
        Ok(match search.grouping()? {
            Some(by) => ledger.parts(&search.filter()?, by)?.iter().map(Part::to_json).collect(),
            None => json!(ledger.summaries(&search.filter()?)?),
        })
    });
    reply(lines.await)
}

async fn summary(State(dashboard): Shared, search: Search) -> Response {
    or_error(dashboard.read(move |_, ledger| Ok(ledger.digest(&search.filter()?)?)).await)
}

async fn report(State(dashboard): Shared) -> Response {
    reply(dashboard.read(|dashboard, ledger| Ok(json!(dashboard.report(ledger)?))).await)
}

async fn rounds(State(dashboard): Shared, search: Search) -> Response {
    reply(dashboard.read(move |_, ledger| Ok(json!(ledger.latest_rounds(&search.filter()?, search.limit()?)?))).await)
}

async fn round(State(dashboard): Shared, Path(id): Path<String>) -> Response {
    let found = dashboard.read(move |dashboard, ledger| {
        let round = find(ledger, &id)?;
        let mut json = json!(round);
        json["puzzle"] = ledger.puzzle_of(round.id)?.into();
        json["files"] = snapshot::files(&dashboard.settings, &round)?.into_iter().map(|(name, _)| name).collect();
        Ok(json)
    });
    reply(found.await)
}
