//! The buttons: pause, resume, and play one now.

use std::sync::Arc;

use anyhow::{Context, Result};
use axum::{
    Extension, Form, Router,
    extract::State,
    http::{HeaderMap, Uri, header::REFERER},
    response::Redirect,
    routing::{MethodRouter, post},
};
use serde::Deserialize;

use super::{Dashboard, Problem, Shared, guard::MaySteer};
use crate::{farm::steering, ledger::Ledger, settings::Settings};

#[derive(Deserialize)]
struct Press {
    /// Or a page. Empty for all.
    #[serde(default)]
    game: String,
}

pub(super) fn routes() -> Router<Arc<Dashboard>> {
    let log = |why: &str| {
        tracing::warn!("{why}");
        Ok(())
    };
    Router::new()
        .route("/pause", button(|ledger, _, subject| steering::pause(ledger, subject)))
        .route("/resume", button(move |ledger, settings, subject| steering::resume(ledger, settings, subject, log)))
        .route(
            "/play-now",
            button(|ledger, _, subject| steering::ask_for_round(ledger, subject.context("name a game")?)),
        )
}

fn button(
    steer: impl Fn(&Ledger, &Settings, Option<&str>) -> Result<()> + Copy + Send + Sync + 'static,
) -> MethodRouter<Arc<Dashboard>> {
    post(
        async move |State(dashboard): Shared,
                    may: Extension<MaySteer>,
                    headers: HeaderMap,
                    Form(press): Form<Press>| {
            may.check()?;
            let settings = dashboard.settings();
            let subject =
                Some(press.game.trim()).filter(|name| !name.is_empty()).map(|name| steering::subject(name, &settings));
            let subject = subject.transpose().map_err(|why| Problem::bad_request(format!("{why:#}")))?;
            let steered = tokio::task::spawn_blocking(move || {
                let ledger = Ledger::open(&settings.data_dir()?)?;
                steer(&ledger, &settings, subject.as_deref())?;
                dashboard.farm.iter().try_for_each(|farm| farm.heed(&ledger))
            });
            steered.await.map_err(anyhow::Error::from)??;
            Ok::<_, Problem>(Redirect::to(&way_back(&headers).unwrap_or("/".into())))
        },
    )
}

/// To the page of ours that has the button.
fn way_back(headers: &HeaderMap) -> Option<String> {
    let from: Uri = headers.get(REFERER)?.to_str().ok()?.parse().ok()?;
    (from.path() == "/" || from.path().starts_with("/games/"))
        .then(|| from.path_and_query().map(ToString::to_string))?
}
