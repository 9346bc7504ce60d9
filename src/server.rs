//! What the arcade and the dashboard share as web servers.

mod connections;

use std::net::SocketAddr;

use anyhow::{Context, Result};
use askama::Template;
use axum::{
    Router,
    http::{StatusCode, header::CONTENT_TYPE},
    response::{Html, IntoResponse, Response},
    routing::{MethodRouter, get},
};
use tokio::{net::TcpListener, task::JoinHandle};
use url::Url;

/// Stops when dropped.
pub struct Server {
    /// On loopback, if it listens on every interface.
    pub root: Url,
    task: JoinHandle<()>,
}

impl Server {
    pub async fn start(name: &'static str, listen: SocketAddr, routes: Router) -> Result<Self> {
        let listener = TcpListener::bind(listen).await.with_context(|| format!("{name} cannot listen on {listen}"))?;
        let mut root: Url = format!("http://{}/", listener.local_addr()?).parse()?;
        if listen.ip().is_unspecified() {
            root.set_host(Some(if listen.is_ipv4() { "127.0.0.1" } else { "[::1]" }))?;
        }
        Ok(Self { root, task: tokio::spawn(connections::serve(listener, routes)) })
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.task.abort();
    }
}

pub fn asset<State: Clone + Send + Sync + 'static>(
    media_type: &'static str,
    body: &'static str,
) -> MethodRouter<State> {
    get(async move || ([(CONTENT_TYPE, media_type)], body))
}

pub fn render(page: &impl Template) -> Response {
    page.render().map(Html).map_err(|error| (StatusCode::INTERNAL_SERVER_ERROR, error.to_string())).into_response()
}
