//! The page in a browser's window. Every call has a deadline.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;
use thirtyfour::WebDriver;
use url::Url;

use super::{BrowserError, Selector, error::within};
use crate::settings::Deadlines;

const POLL: Duration = Duration::from_millis(20);

/// Functions that every script may call.
const HELPERS: &str = include_str!("scripts/helpers.js");

pub struct Page {
    pub(super) session: WebDriver,
    pub(super) deadlines: Deadlines,
}

/// Which document the window holds, and how it got there.
#[derive(Debug, Clone, Deserialize)]
pub struct Arrival {
    /// Differs between any two loads, even of one address.
    pub document: String,
    pub is_parsed: bool,
    /// The browser's own page for a failed request.
    pub is_error_page: bool,
    pub status: Option<u16>,
}

impl Page {
    pub async fn goto(&self, url: &Url) -> Result<(), BrowserError> {
        // The driver's own page timeout comes first, and leaves the session usable.
        within(self.deadlines.page + Duration::from_secs(2), self.session.goto(url.as_str())).await
    }

    pub async fn url(&self) -> Result<Url, BrowserError> {
        within(self.deadlines.call, self.session.current_url()).await
    }

    pub async fn user_agent(&self) -> Result<String, BrowserError> {
        self.run("() => navigator.userAgent", ()).await
    }

    pub async fn source(&self) -> Result<String, BrowserError> {
        within(self.deadlines.call, self.session.source()).await
    }

    pub async fn screenshot(&self) -> Result<Vec<u8>, BrowserError> {
        within(self.deadlines.call, self.session.screenshot_as_png()).await
    }

    /// Calls a JavaScript function in the page. `arguments` is a tuple, or `()`.
    pub async fn run<T: DeserializeOwned>(&self, function: &str, arguments: impl Serialize) -> Result<T, BrowserError> {
        let script_error = |error: serde_json::Error| BrowserError::Script(error.to_string());
        let arguments = match serde_json::to_value(arguments).map_err(script_error)? {
            Value::Array(arguments) => arguments,
            _ => Vec::new(),
        };
        let script = format!("{HELPERS}\nreturn ({function}\n).apply(null, arguments);");
        let reply = within(self.deadlines.call, self.session.execute(script, arguments)).await?;
        T::deserialize(reply.json()).map_err(script_error)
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
        let give_up = Instant::now() + patience;
        loop {
            let is_last_look = Instant::now() >= give_up;
            match look().await {
                // A script also fails when its page is replaced under it.
                Ok(None) | Err(BrowserError::Script(_)) if !is_last_look => tokio::time::sleep(POLL).await,
                seen => return seen,
            }
        }
    }

    pub async fn has(&self, selector: &Selector) -> Result<bool, BrowserError> {
        self.run("(choices) => findAll(choices).length > 0", (selector,)).await
    }

    pub async fn wait_for(&self, selector: &Selector) -> Result<(), BrowserError> {
        let found = self.poll(self.deadlines.element, || async { Ok(self.has(selector).await?.then_some(())) }).await?;
        found.ok_or_else(|| BrowserError::Missing(selector.clone()))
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
