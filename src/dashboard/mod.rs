//! Web pages, a JSON API and metrics about the ledger and a running farm.
//!
//! The pages have no script and load nothing from elsewhere, and their policy forbids both, so
//! that even a fault in escaping could not run a site's text.

mod api;
mod chart;
mod metrics;
mod overview;
mod round;
mod rounds;
mod solve;

use std::{
    collections::{HashMap, hash_map::Entry},
    net::{IpAddr, SocketAddr},
    sync::Arc,
};

use anyhow::Result;
use askama::Template;
use axum::{
    Router,
    extract::{Request, State},
    http::{HeaderValue, StatusCode, header, uri::Authority},
    middleware::{self, Next},
    response::{IntoResponse, Response},
    routing::get,
};
use parking_lot::Mutex;
use tokio::sync::Semaphore;

use crate::{
    farm::Farm,
    games::{Detail, Options, Solvable, Solver},
    ledger::Ledger,
    server::{Server, asset, render},
    settings::Settings,
};

const POLICY: &str = "default-src 'none'; style-src 'self'; img-src 'self' data:; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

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
    let routes = Router::new()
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
        .with_state(dashboard);
    Server::start("the dashboard", listen, routes).await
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
}

/// A stranger's page could read ours by pointing its own domain at this machine.
fn is_own_name(host: &str, listed: &[String]) -> bool {
    host.parse::<Authority>().is_ok_and(|authority| {
        let name = authority.host().to_lowercase();
        !name.contains('.')
            || name.parse::<IpAddr>().is_ok()
            || name.ends_with(".localhost")
            || listed.iter().any(|own| own.eq_ignore_ascii_case(&name))
    })
}

async fn guard(State(dashboard): Shared, request: Request, next: Next) -> Response {
    let host = request.headers().get(header::HOST).map(|host| host.to_str().unwrap_or_default());
    let mut response = match host.filter(|host| !is_own_name(host, &dashboard.settings.farm.hosts)) {
        None => next.run(request).await,
        Some(host) => {
            let message = format!("To reach the dashboard as {host}, list that name in the setting farm.hosts.");
            Problem { status: StatusCode::FORBIDDEN, message }.into_response()
        }
    };
    let headers = response.headers_mut();
    headers.insert(header::CONTENT_SECURITY_POLICY, HeaderValue::from_static(POLICY));
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    response
}

impl Dashboard {
    /// Does slow work with the ledger, off the async threads.
    async fn read<T: Send + 'static>(
        self: Arc<Self>,
        work: impl FnOnce(&Self, &Ledger) -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        let open_and_work = move || work(&self, &Ledger::open_to_read(&self.settings.data_dir()?)?);
        tokio::task::spawn_blocking(open_and_work).await.map_err(anyhow::Error::from)?
    }
}

#[derive(Template)]
#[template(path = "dashboard/pages/problem.html")]
struct Problem {
    status: StatusCode,
    message: String,
}

impl Problem {
    fn not_found(message: &str) -> Self {
        Self { status: StatusCode::NOT_FOUND, message: message.to_owned() }
    }

    fn bad_request(message: String) -> Self {
        Self { status: StatusCode::BAD_REQUEST, message }
    }
}

impl From<anyhow::Error> for Problem {
    fn from(error: anyhow::Error) -> Self {
        Self { status: StatusCode::INTERNAL_SERVER_ERROR, message: format!("{error:#}") }
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        (self.status, render(&self)).into_response()
    }
}
