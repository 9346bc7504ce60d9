//! What can go wrong with a browser, in one line each.

use std::time::Duration;

use thirtyfour::error::{WebDriverError, WebDriverErrorInner as Kind, WebDriverResult};

use super::Selector;
use crate::vision::PictureError;

// Drivers and Grids have no kinds of error for these, only wordings. They are told apart here and nowhere else.
const PAGE_REPLACED: [&str; 5] = [
    "execution context",
    "cannot find context",
    "aborted by navigation",
    "navigated or closed",
    "belong to the document",
];
const NOT_LOADED: [&str; 2] = ["net::err_", "reached error page"];
const QUEUE_FAILED: [&str; 3] = ["request timed out", "connection error (post", "failed to execute request (post"];

/// What keeps the pointer from a target.
#[derive(Debug, Clone, PartialEq, serde::Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
pub enum Obstacle {
    #[error("hidden")]
    Hidden,
    #[error("outside the window")]
    OutOfView,
    #[error("covered by {0} (name its button in dismiss.close.selectors)")]
    CoveredBy(String),
    #[error("too large for the window (settings browser.window_width and window_height)")]
    TooLarge,
    #[error("not receiving clicks")]
    Deaf,
}

#[derive(Debug, thiserror::Error)]
pub enum BrowserError {
    /// There is no browser to play with.
    #[error("{0}")]
    Start(String),
    /// A WebDriver server is busy, and may have a browser later.
    #[error("{0}")]
    NoRoom(String),
    #[error("nothing on the page matches {0}")]
    Missing(Selector),
    #[error("cannot click {selector}: it is {obstacle}")]
    Unclickable { selector: Selector, obstacle: Obstacle },
    /// A call failed, as one does when its page is replaced or opens an alert. The browser still works.
    #[error("a script in the page failed: {0}")]
    Script(String),
    #[error("no answer within {} s", .0.as_secs_f64())]
    Late(Duration),
    /// The browser could not fetch a page.
    #[error("{0}")]
    NotLoaded(String),
    /// A Grid's queue gave up, or it chose a node that has died, as it does until its next health check.
    #[error("{0}")]
    QueueFailed(String),
    #[error(transparent)]
    Picture(PictureError),
    #[error("{0}")]
    Driver(String),
}

impl BrowserError {
    /// Whether a target was missing or out of reach, so that its action was not made.
    pub fn is_missed_target(&self) -> bool {
        matches!(self, Self::Missing(_) | Self::Unclickable { .. })
    }

    /// Whether the browser or its driver is at fault, and not the page.
    pub fn is_breakdown(&self) -> bool {
        matches!(self, Self::Driver(_) | Self::Late(_) | Self::NotLoaded(_) | Self::QueueFailed(_) | Self::Picture(_))
    }

    fn of_driver(message: String) -> Self {
        match message {
            _ if says(&message, &NOT_LOADED) => Self::NotLoaded(message),
            _ if says(&message, &QUEUE_FAILED) => Self::QueueFailed(message),
            _ => Self::Driver(message),
        }
    }
}

fn says(message: &str, wordings: &[&str]) -> bool {
    wordings.iter().any(|words| message.to_lowercase().contains(words))
}

impl From<serde_json::Error> for BrowserError {
    fn from(error: serde_json::Error) -> Self {
        Self::Script(error.to_string())
    }
}

impl From<WebDriverError> for BrowserError {
    fn from(error: WebDriverError) -> Self {
        let one_line = |text: &str| {
            let lines = text.lines().map(str::trim).take_while(|line| {
                !["(Session info", "Stacktrace:", "Host info:", "Build info:"].iter().any(|rest| line.starts_with(rest))
            });
            lines.take(3).collect::<Vec<_>>().join(" ")
        };
        match &*error {
            Kind::JavascriptError(info)
            | Kind::InvalidSelector(info)
            | Kind::InvalidElementState(info)
            | Kind::ScriptTimeout(info)
            | Kind::UnexpectedAlertOpen(info)
            | Kind::NoSuchAlert(info)
            | Kind::NoSuchFrame(info)
            | Kind::NoSuchElement(info)
            | Kind::StaleElementReference(info)
            | Kind::ElementClickIntercepted(info)
            | Kind::ElementNotInteractable(info)
            | Kind::MoveTargetOutOfBounds(info) => Self::Script(one_line(&info.value.message)),
            Kind::UnknownError(info) | Kind::WebDriverTimeout(info) | Kind::NotInSpec(info)
                if says(&info.value.message, &PAGE_REPLACED) =>
            {
                Self::Script(one_line(&info.value.message))
            }
            Kind::SessionNotCreated(info)
            | Kind::NotInSpec(info)
            | Kind::UnknownError(info)
            | Kind::InvalidArgument(info)
            | Kind::WebDriverTimeout(info)
            | Kind::NoSuchWindow(info)
            | Kind::InvalidSessionId(info) => Self::of_driver(one_line(&info.value.message)),
            // A Grid's errors have fields that thirtyfour does not expect.
            Kind::UnknownResponse(status, body) => {
                let reply: serde_json::Value = serde_json::from_str(body).unwrap_or_default();
                Self::of_driver(match reply["value"]["message"].as_str() {
                    Some(message) => one_line(message),
                    None => format!("the driver answered {status}, and not in WebDriver's terms"),
                })
            }
            Kind::HttpError(_) | Kind::RequestFailed(_) => Self::Driver("the driver does not answer".into()),
            _ => Self::of_driver(one_line(&error.to_string())),
        }
    }
}

/// Gives a WebDriver call its deadline.
pub(super) async fn within<T>(
    deadline: Duration,
    call: impl Future<Output = WebDriverResult<T>>,
) -> Result<T, BrowserError> {
    Ok(tokio::time::timeout(deadline, call).await.map_err(|_| BrowserError::Late(deadline))??)
}
