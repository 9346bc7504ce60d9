//! Web pages, a JSON API and metrics about the ledger and a running farm.
//!
//! Every page can be read, and every form sent, without its script. The pages' policy allows that one script and
//! nothing from elsewhere, so that even a fault in escaping could not run a site's text.

mod api;
mod chart;
mod game;
mod guard;
mod metrics;
mod overview;
mod problem;
mod round;
mod rounds;
mod search;
mod solve;
mod steer;
mod trial;
mod watch;

use std::sync::Arc;

use anyhow::Result;
use axum::{Router, extract::State, middleware, routing::get};
use tokio::sync::Semaphore;

pub use self::solve::solve_if_asked;
use self::{guard::guard, problem::Problem, trial::Trials};
use crate::{
    farm::{Farm, Report, Status, Stop},
    ledger::Ledger,
    server::{Server, asset},
    settings::Settings,
};

/// Each has a thread, and some files open.
const READERS: usize = 8;

struct Dashboard {
    /// As they were at the start.
    settings: Arc<Settings>,
    farm: Option<Arc<Farm>>,
    solving: Semaphore,
    reading: Arc<Semaphore>,
    trials: Trials,
}

type Shared = State<Arc<Dashboard>>;

pub struct Running {
    pub server: Server,
    dashboard: Arc<Dashboard>,
}

pub async fn start(settings: &Settings, farm: Option<Arc<Farm>>, stop: &Stop) -> Result<Running> {
    let (solving, trials) = (Semaphore::new(solve::AT_ONCE), Trials::new(stop));
    let dashboard = Arc::new(Dashboard {
        settings: settings.clone().into(),
        farm,
        solving,
        reading: Semaphore::new(READERS).into(),
        trials,
    });
    let server = Server::start("the dashboard", settings.farm.listen, routes(Arc::clone(&dashboard))).await?;
    Ok(Running { server, dashboard })
}

impl Running {
    /// Waits until any browser of its own is gone.
    pub async fn close(self) {
        drop(self.server);
        self.dashboard.trials.close().await;
    }
}

fn routes(dashboard: Arc<Dashboard>) -> Router {
    Router::new()
        .route("/", get(overview::page))
        .route("/games/{game}", get(game::page))
        .route("/rounds", get(rounds::page))
        .route("/rounds/{id}", get(round::page))
        .route("/rounds/{id}/files/{name}", get(round::file))
        .route("/watch", get(watch::page))
        .route("/watch/{screen}/picture.png", get(watch::picture))
        .route("/play", get(trial::page).post(trial::start))
        .route("/solve", solve::routes())
        .route(
            "/dashboard.css",
            asset("text/css", concat!(include_str!("pages/dashboard.css"), include_str!("pages/drawing.css"))),
        )
        .route(
            "/dashboard.js",
            asset("text/javascript", concat!(include_str!("pages/live.js"), include_str!("pages/solve.js"))),
        )
        .route("/metrics", get(metrics::metrics))
        .merge(steer::routes())
        .merge(api::routes())
        .fallback(async || Problem::not_found("There is no such page."))
        .layer(middleware::from_fn_with_state(Arc::clone(&dashboard), guard))
        .with_state(dashboard)
}

impl Dashboard {
    /// A farm's change with its config.
    fn settings(&self) -> Arc<Settings> {
        self.farm.as_ref().map_or_else(|| Arc::clone(&self.settings), |farm| farm.settings())
    }

    /// Ours first, and then any other farm that shares the data folder.
    fn farms(&self) -> Result<Vec<Status>> {
        let (own, mut all) =
            (self.farm.as_ref().map(|farm| farm.status()), Status::published(&self.settings.data_dir()?));
        all.retain(|other| own.as_ref().is_none_or(|own| own.started_at != other.started_at));
        Ok(own.into_iter().chain(all).collect())
    }

    fn report(&self, ledger: &Ledger) -> Result<Report> {
        Report::new(ledger, &self.settings(), self.farms()?)
    }

    /// Does slow work with the ledger, off the async threads.
    async fn read<T: Send + 'static>(
        self: Arc<Self>,
        work: impl FnOnce(&Self, &Ledger) -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        let turn = Arc::clone(&self.reading).acquire_owned().await;
        let open_and_work = move || {
            let _turn = turn;
            work(&self, &Ledger::open_to_read(&self.settings.data_dir()?)?)
        };
        tokio::task::spawn_blocking(open_and_work).await.map_err(anyhow::Error::from)?
    }
}
