//! "Play a page": a visitor gives an address, and watches a round on it.

use std::sync::Arc;

use anyhow::{Result, ensure};
use askama::Template;
use axum::{
    Extension, Form,
    extract::State,
    http::StatusCode,
    response::{IntoResponse, Redirect, Response},
};
use parking_lot::Mutex;
use serde::Deserialize;
use tokio::{runtime::Handle, task::JoinHandle};

use super::{
    Dashboard, Problem, Shared,
    guard::MaySteer,
    watch::{self, Screen},
};
use crate::{
    address, conduct,
    farm::{Stop, Trial},
    games, human,
    ledger::RoundRecord,
    server::render,
    settings::Settings,
    sites,
};

/// One at a time, as each has a browser.
pub(super) struct Trials {
    latest: Mutex<Option<(Arc<Trial>, JoinHandle<()>)>>,
    stop: Stop,
}

impl Trials {
    pub fn new(stop: &Stop) -> Self {
        let abort = stop.abort.child_token();
        Self { latest: Mutex::default(), stop: Stop { finish: abort.child_token(), abort } }
    }

    pub fn latest(&self) -> Option<Arc<Trial>> {
        self.latest.lock().as_ref().map(|(trial, _)| Arc::clone(trial))
    }

    pub async fn close(&self) {
        self.stop.abort.cancel();
        let latest = self.latest.lock().take();
        if let Some((_, task)) = latest {
            task.await.ok();
        }
    }

    fn start(&self, trial: Trial, settings: Settings) -> Result<()> {
        let mut latest = self.latest.lock();
        let is_free = latest.as_ref().is_none_or(|(last, task)| last.ending().is_some() || task.is_finished());
        ensure!(is_free, "another page is being played; wait for it to end");
        let (trial, stop, runtime) = (Arc::new(trial), self.stop.clone(), Handle::current());
        let own = Arc::clone(&trial);
        trial.activity.watch();
        *latest = Some((trial, tokio::task::spawn_blocking(move || runtime.block_on(own.run(settings, &stop)))));
        Ok(())
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Wish {
    url: String,
    /// Empty for whichever the page has.
    game: String,
}

#[derive(Template)]
#[template(path = "dashboard/pages/trial.html")]
struct TrialPage {
    may_steer: bool,
    wish: Wish,
    complaint: Option<String>,
    latest: Option<Shown>,
}

struct Shown {
    address: String,
    screen: Screen,
    ending: Option<Result<RoundRecord, String>>,
}

impl TrialPage {
    fn new(dashboard: &Dashboard, MaySteer(may_steer): MaySteer) -> Self {
        let latest = dashboard.trials.latest().map(|trial| Shown {
            address: address::shown(&trial.url),
            ending: trial.ending(),
            screen: Screen::new(watch::TRIAL.into(), &trial.activity),
        });
        Self { may_steer, wish: Wish::default(), complaint: None, latest }
    }

    fn is_playing(&self) -> bool {
        self.latest.as_ref().is_some_and(|latest| latest.ending.is_none())
    }
}

pub(super) async fn page(State(dashboard): Shared, Extension(may_steer): Extension<MaySteer>) -> Response {
    render(&TrialPage::new(&dashboard, may_steer))
}

pub(super) async fn start(
    State(dashboard): Shared,
    Extension(may_steer): Extension<MaySteer>,
    Form(wish): Form<Wish>,
) -> Result<Response, Problem> {
    may_steer.check()?;
    let started = async {
        let (settings, typed) = (dashboard.settings(), wish.url.trim());
        let url = address::web_url(&if typed.contains("://") { typed.to_owned() } else { format!("https://{typed}") })?;
        let game = Some(&*wish.game).filter(|game| !game.is_empty()).map(games::page::find).transpose()?;
        let (host, port) = (url.host_str().unwrap_or_default(), url.port_or_known_default().unwrap_or_default());
        conduct::allowed_places(host, port, &settings.farm.private_pages).await?;
        dashboard.trials.start(Trial::new(url, game), Settings::clone(&settings))
    };
    let Err(why) = started.await else { return Ok(Redirect::to("/play").into_response()) };
    let page = TrialPage { wish, complaint: Some(format!("{why:#}")), ..TrialPage::new(&dashboard, may_steer) };
    Ok((StatusCode::BAD_REQUEST, render(&page)).into_response())
}
