//! What can go wrong with a browser, in one line each.

use std::time::Duration;

use thirtyfour::error::{WebDriverError, WebDriverErrorInner as Kind, WebDriverResult};

use super::Selector;

/// ChromeDriver has no kind of error for a call that a navigation cut off, only these wordings.
const PAGE_REPLACED: [&str; 5] = [
    "execution context",
    "cannot find context",
    "aborted by navigation",
    "navigated or closed",
    "belong to the document",
];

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
    #[error("cannot click {selector}: it is {obstacle}{}", if .obstacle.starts_with("covered") { " (name its button in dismiss.close.selectors)" } else { "" })]
    Unclickable { selector: Selector, obstacle: String },
    /// A call failed, as one does when its page is replaced or opens an alert. The browser still works.
    #[error("a script in the page failed: {0}")]
    Script(String),
    #[error("no answer within {} s", .0.as_secs_f64())]
    Late(Duration),
    #[error("{0}")]
    Driver(String),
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
                if PAGE_REPLACED.iter().any(|words| info.value.message.to_lowercase().contains(words)) =>
            {
                Self::Script(one_line(&info.value.message))
            }
            Kind::SessionNotCreated(info)
            | Kind::NotInSpec(info)
            | Kind::UnknownError(info)
            | Kind::InvalidArgument(info)
            | Kind::WebDriverTimeout(info)
            | Kind::NoSuchWindow(info)
            | Kind::InvalidSessionId(info) => Self::Driver(one_line(&info.value.message)),
            // A Grid's errors have fields that thirtyfour does not expect.
            Kind::UnknownResponse(status, body) => {
                let reply: serde_json::Value = serde_json::from_str(body).unwrap_or_default();
                Self::Driver(match reply["value"]["message"].as_str() {
                    Some(message) => one_line(message),
                    None => format!("the driver answered {status}, and not in WebDriver's terms"),
                })
            }
            Kind::HttpError(_) | Kind::RequestFailed(_) => Self::Driver("the driver does not answer".into()),
            _ => Self::Driver(one_line(&error.to_string())),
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
