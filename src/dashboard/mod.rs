//! Web pages, a JSON API and metrics about the ledger and a running farm.
//!
//! The pages have no script and load nothing from elsewhere, and their policy forbids both, so
//! that even a fault in escaping could not run a site's text.

mod api;
mod chart;
mod guard;
mod metrics;
mod overview;
mod problem;
mod round;
mod rounds;
mod search;
mod solve;
#[cfg(test)]
mod tests;

use std::{
    collections::{HashMap, hash_map::Entry},
    net::SocketAddr,
    sync::Arc,
};

use anyhow::Result;
use axum::{Router, extract::State, middleware, routing::get};
use parking_lot::Mutex;
use tokio::sync::Semaphore;

use self::{guard::guard, problem::Problem};
use crate::{
    farm::Farm,
    games::{Detail, Options, Solvable, Solver},
    ledger::Ledger,
    server::{Server, asset},
    settings::Settings,
};

struct Dashboard {
    settings: Settings,
    farm: Option<Arc<Farm>>,
    /// By game, each made when it is first needed. They explain their answers.
    solvers: Mutex<HashMap<&'static str, Arc<Solver>>>,
    /// Pasted puzzles are solved one at a time, so that they cannot crowd out the workers.
    solving: Arc<Semaphore>,
}

type Shared = State<Arc<Dashboard>>;

pub async fn start(listen: SocketAddr, settings: &Settings, farm: Option<Arc<Farm>>) -> Result<Server> {
    let (solvers, solving) = (Mutex::default(), Arc::new(Semaphore::new(1)));
    let dashboard = Arc::new(Dashboard { settings: settings.clone(), farm, solvers, solving });
    Server::start("the dashboard", listen, routes(dashboard)).await
}

fn routes(dashboard: Arc<Dashboard>) -> Router {
    Router::new()
        .route("/", get(overview::page))
        .route("/rounds", get(rounds::page))
        .route("/rounds/{id}", get(round::page))
        .route("/rounds/{id}/files/{name}", get(round::file))
        .route("/solve", solve::routes())
        .route("/dashboard.css", asset("text/css", include_str!("pages/dashboard.css")))
        .route("/metrics", get(metrics::metrics))
        .merge(api::routes())
        .fallback(async || Problem::not_found("There is no such page."))
        .layer(middleware::from_fn_with_state(Arc::clone(&dashboard), guard))
        .with_state(dashboard)
}

impl Dashboard {
    fn solver(&self, game: &dyn Solvable) -> Result<Arc<Solver>> {
        Ok(Arc::clone(match self.solvers.lock().entry(game.name()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                new.insert(game.solver(&self.settings, &Options::default(), Detail::Explanation)?.into())
            }
        }))
    }

    /// Does slow work with the ledger, off the async threads.
    async fn read<T: Send + 'static>(
        self: Arc<Self>,
        work: impl FnOnce(&Self, &Ledger) -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        let open_and_work = move || work(&self, &Ledger::open_to_read(&self.settings.data_dir()?)?);
        tokio::task::spawn_blocking(open_and_work).await.map_err(anyhow::Error::from)?
    }
}
