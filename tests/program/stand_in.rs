//! A site on loopback whose replies a test can script, and which notes every request.

use std::{
    sync::{Arc, Mutex},
    time::Instant,
};

use axum::{
    Router,
    body::Bytes,
    http::{HeaderMap, Method, StatusCode, Uri, header},
    response::{Html, IntoResponse, Response},
};
use tokio::runtime::Runtime;

use crate::{running::Running, sandbox::Sandbox};

#[derive(Debug, Clone)]
pub struct Request {
    /// Without the first slash or the query.
    pub path: String,
    pub query: String,
    pub user_agent: String,
    pub body: String,
    pub at: Instant,
}

pub enum Reply {
    /// What the arcade answers.
    Pass,
    /// What the arcade answers, with the first text replaced by the second.
    Edit(&'static str, String),
    /// What the arcade answers, with this at the end if that is a page.
    Append(String),
    /// The same, with this before all else in its head.
    Prepend(String),
    Own(Response),
}

impl Reply {
    pub fn page(html: impl Into<String>) -> Self {
        Self::Own(Html(html.into()).into_response())
    }

    pub fn status(code: u16, headers: &[(&'static str, &str)], body: &'static str) -> Self {
        let mut response = (StatusCode::from_u16(code).unwrap(), Html(body)).into_response();
        response.headers_mut().extend(
            headers.iter().map(|(name, value)| (name.parse::<header::HeaderName>().unwrap(), value.parse().unwrap())),
        );
        Self::Own(response)
    }

    /// Covers the arcade's page with something that cannot be dismissed.
    pub fn wall() -> Self {
        Self::adding("<div id=wall style='position:fixed;inset:0'>Subscribe</div>")
    }

    /// Adds HTML to the end of the arcade's page.
    pub fn adding(html: &str) -> Self {
        Self::Edit("</body>", format!("{html}</body>"))
    }
}

pub struct StandIn {
    pub address: String,
    requests: Arc<Mutex<Vec<Request>>>,
    _runtime: Runtime,
    _arcade: Running,
}

impl StandIn {
    /// Serves the arcade's logic pages from the root, as the real site does, except as `script` says.
    pub fn start(sandbox: &Sandbox, script: impl Fn(&Request) -> Reply + Send + Sync + 'static) -> Self {
        Self::of("logic", sandbox, script)
    }

    pub fn of(game: &str, sandbox: &Sandbox, script: impl Fn(&Request) -> Reply + Send + Sync + 'static) -> Self {
        let (arcade, upstream) = sandbox.arcade_of(game, "--seed 1");
        let (requests, script) = (Arc::new(Mutex::new(Vec::new())), Arc::new(script));
        let (noted, client) = (Arc::clone(&requests), crate::web::client().build().unwrap());
        let handler = async move |method: Method, uri: Uri, headers: HeaderMap, body: Bytes| {
            let user_agent = headers.get(header::USER_AGENT).map_or("", |agent| agent.to_str().unwrap()).to_owned();
            let request = Request {
                path: uri.path()[1..].to_owned(),
                query: uri.query().unwrap_or_default().to_owned(),
                user_agent,
                body: String::from_utf8_lossy(&body).into(),
                at: Instant::now(),
            };
            noted.lock().unwrap().push(request.clone());
            let change = match script(&request) {
                Reply::Own(response) => return response,
                change => change,
            };
            let up = if request.path.starts_with("arcade.") { ".." } else { "." };
            let reply = client
                .request(method, format!("{upstream}{up}{uri}"))
                .headers(headers)
                .body(body)
                .send()
                .await
                .unwrap();
            let (status, media_type) = (reply.status(), reply.headers().get(header::CONTENT_TYPE).cloned());
            let mut text = reply.text().await.unwrap();
            match change {
                Reply::Edit(old, new) => {
                    assert!(text.contains(old), "{} has no {old}", request.path);
                    text = text.replace(old, &new);
                }
                Reply::Append(html) => text = text.replace("</body>", &format!("{html}</body>")),
                Reply::Prepend(html) => text = text.replacen("<head>", &format!("<head>{html}"), 1),
                Reply::Pass | Reply::Own(_) => {}
            }
            (status, media_type.map(|media_type| [(header::CONTENT_TYPE, media_type)]), text).into_response()
        };
        let runtime = Runtime::new().unwrap();
        let listener = runtime.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
        let address = format!("http://{}", listener.local_addr().unwrap());
        runtime.spawn(async move { axum::serve(listener, Router::new().fallback(handler)).await });
        Self { address, requests, _runtime: runtime, _arcade: arcade }
    }

    /// A stand-in that differs from the arcade at one path.
    pub fn changing(sandbox: &Sandbox, path: &'static str, reply: impl Fn() -> Reply + Send + Sync + 'static) -> Self {
        Self::start(sandbox, move |request| if request.path == path { reply() } else { Reply::Pass })
    }

    pub fn requests(&self) -> Vec<Request> {
        self.requests.lock().unwrap().clone()
    }

    pub fn requests_for(&self, path: &str) -> Vec<Request> {
        self.requests().into_iter().filter(|request| request.path == path).collect()
    }

    /// The command that plays small puzzles here.
    pub fn play(&self, flags: &str) -> String {
        format!("play logic --json --size 3x4 --url {} {flags}", self.address)
    }
}
