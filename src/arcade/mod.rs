//! The bundled practice site. It keeps each real site's structure, events, delays and traps, and
//! judges by the secret that it dealt.

pub mod logic;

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

use crate::address::Address;

/// One game's pages, served under `/<name>/`.
pub struct Booth {
    pub name: &'static str,
    pub title: &'static str,
    /// The page that a person starts from.
    pub entry: &'static str,
    pub routes: Router,
}

/// A running arcade, which stops when this is dropped.
pub struct Arcade {
    pub root: Url,
    server: JoinHandle<()>,
}

#[derive(Template)]
#[template(path = "arcade/index.html")]
struct Index<'a> {
    booths: &'a [Booth],
}

impl Arcade {
    pub async fn start(listen: SocketAddr, booths: Vec<Booth>) -> Result<Self> {
        let index = Html(Index { booths: &booths }.render()?);
        let site = Router::new()
            .route("/", get(async || index))
            .route("/arcade.css", asset("text/css", include_str!("arcade.css")));
        let site = booths.into_iter().fold(site, |site, booth| site.nest(&format!("/{}", booth.name), booth.routes));
        let listener = TcpListener::bind(listen).await.with_context(|| format!("cannot listen on {listen}"))?;
        let root = format!("http://{}/", listener.local_addr()?).parse()?;
        let server = tokio::spawn(async move {
            if let Err(error) = axum::serve(listener, site).await {
                tracing::error!("the arcade stopped: {error}");
            }
        });
        Ok(Self { root, server })
    }

    /// What stands for a game's live address.
    pub fn address_of(&self, game: &str) -> Address {
        let mut url = self.root.clone();
        url.set_path(&format!("{game}/"));
        Address(url)
    }
}

impl Drop for Arcade {
    fn drop(&mut self) {
        self.server.abort();
    }
}

fn asset<State: Clone + Send + Sync + 'static>(media_type: &'static str, body: &'static str) -> MethodRouter<State> {
    get(async move || ([(CONTENT_TYPE, media_type)], body))
}

fn render(page: &impl Template) -> Response {
    page.render().map(Html).map_err(|error| (StatusCode::INTERNAL_SERVER_ERROR, error.to_string())).into_response()
}
