//! The JSON routes, and `/healthz`.

use std::sync::Arc;

use axum::{
    Json, Router,
    extract::{Path, Query, State},
    http::StatusCode,
    response::{IntoResponse, Response},
    routing::get,
};
use itertools::Itertools;
use serde_json::{Value, json};

use super::{Dashboard, Problem, Shared, round::find, search::Search};
use crate::farm::snapshot;

pub(super) fn routes() -> Router<Arc<Dashboard>> {
    Router::new()
        .route("/healthz", get(health))
        .route(
            "/api/status",
            get(async |State(dashboard): Shared| Json(dashboard.farm.as_ref().map(|farm| farm.status()))),
        )
        .route("/api/stats", get(stats))
        .route("/api/rounds", get(rounds))
        .route("/api/rounds/{id}", get(round))
}

fn reply(result: Result<Value, Problem>) -> Response {
    result.map(Json).map_err(|Problem { status, message }| (status, Json(json!({ "error": message })))).into_response()
}

/// A paused game leaves it healthy, since a restart would not mend that.
async fn health(State(dashboard): Shared) -> Response {
    let checked = dashboard.read(|dashboard, ledger| {
        ledger.last_round_id()?;
        let status = dashboard.farm.as_ref().map(|farm| farm.status());
        if status.as_ref().is_some_and(|status| !status.healthy) {
            return Err(anyhow::anyhow!("a worker is stuck, or the Grid has long had room for none").into());
        }
        let paused = status.iter().flat_map(|status| &status.games).filter(|game| game.paused).map(|game| game.game);
        Ok(json!({ "status": "ok", "paused": paused.collect_vec() }))
    });
    reply(checked.await.map_err(|problem| Problem { status: StatusCode::SERVICE_UNAVAILABLE, ..problem }))
}

async fn stats(State(dashboard): Shared, Query(search): Query<Search>) -> Response {
    reply(dashboard.read(move |_, ledger| Ok(json!(ledger.summaries(&search.filter()?)?))).await)
}

async fn rounds(State(dashboard): Shared, Query(search): Query<Search>) -> Response {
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
