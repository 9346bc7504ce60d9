//! `/metrics`, for Prometheus. The counts come from the ledger, so they hold other processes' rounds too.

use std::sync::atomic::AtomicU64;

use axum::{extract::State, http::header::CONTENT_TYPE, response::IntoResponse};
use prometheus_client::{
    encoding::text::encode,
    metrics::{counter::Counter, family::Family, gauge::Gauge},
    registry::Registry,
};
use strum::IntoEnumIterator;

use super::{Problem, Shared};
use crate::{
    farm::Status,
    ledger::{Filter, Outcome, Streak, Summary},
};

type Labels = Vec<(&'static str, String)>;

pub(super) async fn metrics(State(dashboard): Shared) -> Result<impl IntoResponse, Problem> {
    let text = dashboard.read(|dashboard, ledger| {
        let mut registry = Registry::with_prefix("puzzlehand");
        describe_rounds(&mut registry, &ledger.summaries(&Filter::default())?);
        dashboard.farm.iter().for_each(|farm| describe_farm(&mut registry, &farm.status()));
        let mut text = String::new();
        encode(&mut text, &registry).map_err(anyhow::Error::from)?;
        Ok(text)
    });
    Ok(([(CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")], text.await?))
}

fn gauges(registry: &mut Registry, name: &str, help: &str) -> impl Fn(Labels, f64) + use<> {
    let family = Family::<Labels, Gauge<f64, AtomicU64>>::default();
    registry.register(name, help, family.clone());
    move |labels, value| {
        family.get_or_create(&labels).inc_by(value);
    }
}

fn describe_rounds(registry: &mut Registry, summaries: &[Summary]) {
    let rounds = Family::<Labels, Counter>::default();
    registry.register("rounds", "Finished rounds", rounds.clone());
    let win_time = gauges(registry, "win_seconds", "Percentiles of the time of all rounds won");
    let streak = gauges(registry, "streak", "Wins in a row, and failures and unconfirmed rounds since the last win");
    let last_round = gauges(registry, "last_round_timestamp_seconds", "When the latest round started");
    for summary in summaries {
        let mut own = vec![("game", summary.kind.game.clone()), ("target", summary.kind.target.to_string())];
        // The encoder escapes nothing, and an address has no quote but may have a backslash.
        own.extend(summary.kind.page.as_ref().map(|page| ("page", page.replace('\\', "%5C"))));
        let with = |name, value: &str| [own.clone(), vec![(name, value.to_owned())]].concat();
        for outcome in Outcome::iter() {
            rounds.get_or_create(&with("outcome", &outcome.to_string())).inc_by(summary.counts.of(outcome).into());
        }
        for (percentile, ms) in [("50", summary.median_ms), ("90", summary.p90_ms), ("99", summary.p99_ms)] {
            ms.inspect(|ms| win_time(with("percentile", percentile), ms / 1000.0));
        }
        let Streak { wins, failures, unconfirmed } = summary.streak;
        for (kind, length) in [("wins", wins), ("failures", failures), ("unconfirmed", unconfirmed)] {
            streak(with("kind", kind), length.into());
        }
        last_round(own, summary.last_played.as_second() as f64);
    }
}

fn describe_farm(registry: &mut Registry, status: &Status) {
    let paused = gauges(registry, "game_paused", "1 while a game is paused");
    for game in &status.games {
        paused(vec![("game", game.game.to_owned()), ("target", game.target.to_string())], f64::from(game.paused));
    }
    let workers = gauges(registry, "workers", "Workers, by what they are doing");
    for worker in &status.workers {
        workers(vec![("doing", <&str>::from(worker.doing).to_owned())], 1.0);
    }
}
