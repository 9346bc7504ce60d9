//! A live picture of each browser. Asking for the page or a picture is what has pictures taken.

use std::time::Duration;

use askama::Template;
use axum::{
    extract::{Path, State},
    http::header::{CACHE_CONTROL, CONTENT_TYPE},
    response::{IntoResponse, Response},
};
use jiff::Timestamp;

use super::{Dashboard, Problem, Shared};
use crate::{
    farm::{Activity, WorkerStatus},
    human,
    server::render,
};

/// In a picture's address, for the browser of "Play a page". A worker has its number there.
pub(super) const TRIAL: &str = "page";

/// For a program that asks for a picture when none has been taken yet.
const FIRST_PICTURE: Duration = Duration::from_secs(3);

#[derive(Template)]
#[template(path = "dashboard/pages/watch.html")]
struct WatchPage {
    screens: Vec<Screen>,
    /// Those of farms in other processes, whose browsers cannot be seen from here.
    others: Vec<WorkerStatus>,
}

pub(super) struct Screen {
    pub name: String,
    pub status: WorkerStatus,
    /// When its picture was taken.
    pub taken: Option<Timestamp>,
}

impl Screen {
    pub fn new(name: String, activity: &Activity) -> Self {
        Self { name, taken: activity.watch(), status: activity.status().clone() }
    }
}

pub(super) async fn page(State(dashboard): Shared) -> Result<Response, Problem> {
    let activities = dashboard.farm.iter().flat_map(|farm| &farm.activities).zip(1..);
    let screens = activities.map(|(activity, number): (_, u32)| Screen::new(number.to_string(), activity)).collect();
    let others = dashboard.farms()?.into_iter().skip(dashboard.farm.iter().len()).flat_map(|farm| farm.workers);
    Ok(render(&WatchPage { screens, others: others.collect() }))
}

pub(super) async fn picture(State(dashboard): Shared, Path(name): Path<String>) -> Result<Response, Problem> {
    let activity = activity(&dashboard, &name).ok_or_else(|| Problem::not_found("There is no such browser."))?;
    let first = async {
        while activity.watch().is_none() {
            tokio::time::sleep(FIRST_PICTURE / 30).await;
        }
    };
    tokio::time::timeout(FIRST_PICTURE, first).await.ok();
    let png = tokio::task::spawn_blocking(move || activity.frame()?.into_png()).await.ok().flatten();
    let png = png.ok_or_else(|| Problem::not_found("There is no picture yet."))?;
    Ok(([(CONTENT_TYPE, "image/png"), (CACHE_CONTROL, "no-store")], png).into_response())
}

fn activity(dashboard: &Dashboard, name: &str) -> Option<Activity> {
    match name.parse::<usize>() {
        Ok(number) => dashboard.farm.as_ref()?.activities.get(number.checked_sub(1)?).cloned(),
        Err(_) => dashboard.trials.latest().filter(|_| name == TRIAL).map(|trial| trial.activity.clone()),
    }
}
