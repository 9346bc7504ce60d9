//! What can go wrong with a browser, in one line each.

use std::time::Duration;

use thirtyfour::error::{WebDriverError, WebDriverErrorInner as Kind, WebDriverResult};

use super::Selector;

#[derive(Debug, thiserror::Error)]
pub enum BrowserError {
    /// There is no browser to play with.
    #[error("{0}")]
    Start(String),
    #[error("nothing on the page matches {0}")]
    Missing(Selector),
    #[error("cannot click {selector}: it is {obstacle}")]
    Unclickable { selector: Selector, obstacle: String },
    /// A script failed, as one does when its page is being replaced. The browser still works.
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
            let lines = text
                .lines()
                .map(str::trim)
                .take_while(|line| !line.starts_with("(Session info") && *line != "Stacktrace:");
            lines.take(3).collect::<Vec<_>>().join(" ")
        };
        match &*error {
            Kind::JavascriptError(info) | Kind::InvalidSelector(info) => Self::Script(one_line(&info.value.message)),
            Kind::SessionNotCreated(info)
            | Kind::UnknownError(info)
            | Kind::InvalidArgument(info)
            | Kind::WebDriverTimeout(info)
            | Kind::NoSuchWindow(info)
            | Kind::InvalidSessionId(info) => Self::Driver(one_line(&info.value.message)),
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
