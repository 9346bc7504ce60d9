//! The page in a browser's window. Every call has a deadline.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;
use thirtyfour::{WebDriver, WindowHandle};
use url::Url;

use super::{
    BrowserError, Selector,
    dismiss::{Approach, Dismissal},
    error::within,
};
use crate::settings::{BrowserKind, Deadlines};

const POLL: Duration = Duration::from_millis(20);

/// Each look costs the browser some milliseconds of work, so a long wait looks less often.
const SLOWEST_POLL: Duration = Duration::from_millis(120);

const SCRIPT_TRIES: usize = 3;

/// Functions that every script may call.
const HELPERS: &str = include_str!("scripts/helpers.js");

pub struct Page {
    pub(super) session: WebDriver,
    pub(super) kind: BrowserKind,
    pub(super) tab: WindowHandle,
    pub(super) deadlines: Deadlines,
    pub(super) dismissal: Dismissal,
}

/// Which document the window holds, and how it got there.
#[derive(Debug, Clone, Deserialize)]
pub struct Arrival {
    /// Differs between any two loads, even of one address.
    pub document: String,
    /// The last part of its path, without the extension.
    pub name: String,
    pub is_parsed: bool,
    /// The browser's own page for a failed request.
    pub is_error_page: bool,
    pub status: Option<u16>,
}

impl Page {
    /// Sets out for a page, and does not wait for it.
    pub async fn goto(&self, url: &Url) -> Result<(), BrowserError> {
        within(self.deadlines.page, self.session.goto(url.as_str())).await
    }

    pub async fn url(&self) -> Result<Url, BrowserError> {
        within(self.deadlines.call, self.session.current_url()).await
    }

    pub async fn user_agent(&self) -> Result<String, BrowserError> {
        self.run("() => navigator.userAgent", ()).await
    }

    /// Calls a JavaScript function in the page. `arguments` is a tuple, or `()`.
    /// An alert or a navigation can cut a call off, so the function must bear being called again.
    pub async fn run<T: DeserializeOwned>(&self, function: &str, arguments: impl Serialize) -> Result<T, BrowserError> {
        let script_error = |error: serde_json::Error| BrowserError::Script(error.to_string());
        let arguments = match serde_json::to_value(arguments).map_err(script_error)? {
            Value::Array(arguments) => arguments,
            _ => Vec::new(),
        };
        // In a list, because a call that was cut off answers null.
        let script = format!(
            "{HELPERS}\nconst value = ({function}\n).apply(null, arguments);
            return value instanceof Promise ? value.then((kept) => [kept]) : [value];"
        );
        let mut tries = 1..SCRIPT_TRIES;
        loop {
            let reply = within(self.deadlines.call, self.session.execute(script.as_str(), arguments.clone())).await;
            match reply.and_then(|reply| <(T,)>::deserialize(reply.json()).map_err(script_error)) {
                Err(BrowserError::Script(_)) if tries.next().is_some() => {}
                result => return result.map(|(value,)| value),
            }
        }
    }

    /// Leaves a word for the next round on this page. The page keeps it, since any worker's browser may come to a round.
    pub async fn leave_note(&self, note: Option<&str>) -> Result<(), BrowserError> {
        self.run("(note) => { window.puzzlehandNote = note; }", (note,)).await
    }

    /// What the last round left, which is then gone.
    pub async fn take_note(&self) -> Result<Option<String>, BrowserError> {
        self.run("() => { const note = window.puzzlehandNote; window.puzzlehandNote = null; return note || null; }", ())
            .await
    }

    pub async fn arrival(&self) -> Result<Arrival, BrowserError> {
        self.run(include_str!("scripts/arrival.js"), ()).await
    }

    /// Repeats `look` until it sees something, or the time is up.
    pub async fn poll<T, Look>(
        &self,
        patience: Duration,
        mut look: impl FnMut() -> Look,
    ) -> Result<Option<T>, BrowserError>
    where
        Look: Future<Output = Result<Option<T>, BrowserError>>,
    {
        let since = Instant::now();
        loop {
            let is_last_look = since.elapsed() >= patience;
            match look().await {
                // A script also fails when its page is replaced under it.
                Ok(None) | Err(BrowserError::Script(_)) if !is_last_look => {
                    tokio::time::sleep((since.elapsed() / 4).clamp(POLL, SLOWEST_POLL)).await
                }
                seen => return seen,
            }
        }
    }

    /// Whether a test passes before the time is up.
    pub async fn comes_true<Look: Future<Output = Result<bool, BrowserError>>>(
        &self,
        patience: Duration,
        test: impl Fn() -> Look,
    ) -> Result<bool, BrowserError> {
        Ok(self.poll(patience, || async { Ok(test().await?.then_some(())) }).await?.is_some())
    }

    pub async fn has(&self, selector: &Selector) -> Result<bool, BrowserError> {
        self.run("(choices) => findAll(choices).length > 0", (selector,)).await
    }

    /// Whether it is there and not hidden. It may still be covered.
    pub async fn shows(&self, target: &Selector) -> Result<bool, BrowserError> {
        self.run(
            "(choices) => findAll(choices).slice(0, 1).some((one) => one.getBoundingClientRect().width > 0)",
            (target,),
        )
        .await
    }

    /// How long an element may take to appear.
    pub fn patience(&self) -> Duration {
        self.deadlines.element
    }

    pub async fn wait_for(&self, selector: &Selector) -> Result<(), BrowserError> {
        self.wait_until(selector, Duration::ZERO, || self.has(selector)).await
    }

    pub async fn wait_to_show(&self, selector: &Selector) -> Result<(), BrowserError> {
        self.wait_until(selector, Duration::ZERO, || self.shows(selector)).await
    }

    /// Waits for `target` to be as `is_ready` wants it, for `extra` longer than usual, and dismisses dialogs meanwhile.
    pub async fn wait_until<Look: Future<Output = Result<bool, BrowserError>>>(
        &self,
        target: &Selector,
        extra: Duration,
        is_ready: impl Fn() -> Look,
    ) -> Result<(), BrowserError> {
        let (mut approach, since) = (Approach::new(self), Instant::now());
        loop {
            let is_last_look = approach.is_overdue() && since.elapsed() >= extra;
            match is_ready().await? {
                true => return Ok(()),
                false if is_last_look => return Err(BrowserError::Missing(target.clone())),
                false => approach.clear_the_way(target).await?,
            }
            tokio::time::sleep((since.elapsed() / 8).clamp(POLL, SLOWEST_POLL)).await;
        }
    }

    /// The lines that a person would see in these elements.
    pub async fn text(&self, place: &Selector) -> Result<Vec<String>, BrowserError> {
        self.run(include_str!("scripts/text.js"), (place,)).await
    }

    pub async fn whole_text(&self) -> Result<String, BrowserError> {
        self.run("() => document.body.innerText", ()).await
    }

    pub(super) async fn pixel_ratio(&self) -> Result<f32, BrowserError> {
        self.run("() => window.devicePixelRatio", ()).await
    }

    /// Picks the option of a `<select>` that has this value.
    pub async fn choose(&self, select: &Selector, value: &str) -> Result<(), BrowserError> {
        self.wait_for(select).await?;
        if self.run(include_str!("scripts/choose.js"), (select, value)).await? {
            return Ok(());
        }
        let choices = select.choices.iter().map(|choice| format!("{choice} option[value='{value}']")).collect();
        Err(BrowserError::Missing(Selector { choices, ..select.clone() }))
    }
}
