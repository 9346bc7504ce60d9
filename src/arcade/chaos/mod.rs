//! The ways in which real pages are hostile by accident, dealt to a share of the arcade's pages.

use std::{
    collections::BTreeMap,
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};
use axum::{
    Router,
    body::{Body, to_bytes},
    extract::{Path, Request, State},
    http::{StatusCode, header},
    middleware::{self, Next},
    response::{Html, IntoResponse, Response},
    routing::{get, post},
};
use fastrand::Rng;
use parking_lot::Mutex;
use serde::Serialize;
use strum::IntoEnumIterator;

use super::asset;
use crate::{human::choices, settings::ArcadeSettings};

const BUSY_FOR: Duration = Duration::from_secs(1);
const LATEST_STRIKE_MS: u32 = 900;

#[derive(Debug, Clone, Copy, PartialEq, strum::Display, strum::EnumString, strum::EnumIter)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
enum Fault {
    Consent,
    ConsentFrame,
    Advert,
    Overlay,
    Shift,
    Alert,
    Tab,
    /// The load event never comes.
    Endless,
    /// The parser never finishes.
    Stall,
    Busy,
    ServerError,
    Challenge,
}

/// What has been dealt, and how consent dialogs were answered.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Counts {
    faults: BTreeMap<String, u64>,
    declined: u64,
    accepted: u64,
}

#[derive(Debug)]
pub struct Chaos {
    rng: Rng,
    rate: f64,
    faults: Vec<Fault>,
    /// Faults are drawn like cards, so that a short run meets every kind.
    deck: Vec<Fault>,
    /// A path that answers 429, and until when.
    busy: Option<(String, Instant)>,
    pub counts: Counts,
}

type Shared = State<Arc<Mutex<Chaos>>>;

impl Chaos {
    pub fn new(settings: &ArcadeSettings, seed: u64) -> Result<Self> {
        let named = choices("arcade.chaos_faults", &settings.chaos_faults)?;
        ensure!((0.0..=1.0).contains(&settings.chaos_rate), "arcade.chaos_rate must be from 0 to 1");
        let faults = if named.is_empty() { Fault::iter().collect() } else { named };
        let (rng, rate) = (Rng::with_seed(seed), settings.chaos_rate);
        Ok(Self { rng, rate, faults, deck: Vec::new(), busy: None, counts: Counts::default() })
    }

    /// A fault, and how many milliseconds after the page's arrival it strikes.
    fn draw(&mut self, path: &str, is_page: bool) -> Option<(Fault, u32)> {
        if self.busy.as_ref().is_some_and(|(busy, until)| busy == path && Instant::now() < *until) {
            return Some((Fault::Busy, 0));
        } else if !is_page || self.rng.f64() >= self.rate {
            return None;
        } else if self.deck.is_empty() {
            self.deck.clone_from(&self.faults);
            self.rng.shuffle(&mut self.deck);
        }
        let fault = self.deck.pop()?;
        *self.counts.faults.entry(fault.to_string()).or_default() += 1;
        if fault == Fault::Busy {
            self.busy = Some((path.to_owned(), Instant::now() + BUSY_FOR));
        }
        Some((fault, if self.rng.bool() { 0 } else { self.rng.u32(..LATEST_STRIKE_MS) }))
    }
}

/// The games' pages with faults, and what those faults need.
pub(super) fn afflict(games: Router, chaos: Arc<Mutex<Chaos>>) -> Router {
    let props = Router::new()
        .route("/faults.js", asset("text/javascript", include_str!("faults.js")))
        .route("/consent.html", asset("text/html", include_str!("consent.html")))
        .route("/never/{any}", get(std::future::pending::<()>))
        .route("/answer/{choice}", post(note_answer))
        .with_state(Arc::clone(&chaos));
    games.layer(middleware::from_fn_with_state(chaos, strike)).nest("/chaos", props)
}

async fn note_answer(State(chaos): Shared, Path(choice): Path<String>) {
    let counts = &mut chaos.lock().counts;
    *if choice == "accept" { &mut counts.accepted } else { &mut counts.declined } += 1;
}

async fn strike(State(chaos): Shared, request: Request, next: Next) -> Response {
    let is_page = request.headers().get(header::ACCEPT).is_some_and(|kinds| kinds.as_bytes().starts_with(b"text/html"));
    // Dialogs and adverts belong to the page around a game's frame.
    let is_page = is_page && request.headers().get("sec-fetch-dest").is_none_or(|place| place != "iframe");
    let drawn = chaos.lock().draw(request.uri().path(), is_page);
    // An address of its own, or the browser would queue it behind an earlier one.
    let never = |kind: &str| format!("/chaos/never/{kind}-{}", fastrand::u32(..));
    let addition = match drawn {
        None => return next.run(request).await,
        Some((Fault::Busy, _)) => {
            let retry_after = [(header::RETRY_AFTER, BUSY_FOR.as_secs().to_string())];
            return (StatusCode::TOO_MANY_REQUESTS, retry_after, Html("<h1>Too many requests</h1>")).into_response();
        }
        Some((Fault::ServerError, ms)) => {
            let status = if ms == 0 { StatusCode::INTERNAL_SERVER_ERROR } else { StatusCode::BAD_GATEWAY };
            return (status, Html("<h1>Something broke on our side</h1>")).into_response();
        }
        Some((Fault::Challenge, _)) => return Html(include_str!("challenge.html")).into_response(),
        Some((Fault::Endless, _)) => {
            format!("<img alt='' src='{}'><iframe src='{}'></iframe>", never("image"), never("frame"))
        }
        Some((Fault::Stall, _)) => format!("<script src='{}'></script>", never("script")),
        Some((fault, ms)) => format!("<script src='/chaos/faults.js' data-fault='{fault}' data-delay='{ms}'></script>"),
    };
    let (mut head, body) = next.run(request).await.into_parts();
    let page = to_bytes(body, usize::MAX).await.unwrap_or_default();
    head.headers.remove(header::CONTENT_LENGTH);
    Response::from_parts(
        head,
        Body::from(String::from_utf8_lossy(&page).replace("</body>", &format!("{addition}</body>"))),
    )
}
