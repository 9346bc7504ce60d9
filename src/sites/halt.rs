//! Why a round stopped short of a verdict. The runner treats each kind differently.

use std::time::{Duration, UNIX_EPOCH};

use jiff::Timestamp;
use reqwest::{Response, StatusCode, header::RETRY_AFTER};
use url::Url;

use crate::{address::shown, browser::BrowserError};

#[derive(Debug, thiserror::Error)]
pub enum Halt {
    /// There is no answer that we are sure of.
    #[error("{0}")]
    Unsolved(String),
    #[error("{}", .0.reason)]
    Blocked(Refusal),
    /// The site does not answer at all.
    #[error("{0}")]
    Unreachable(String),
    /// The page is not what the player expects.
    #[error("{0}")]
    Page(String),
    #[error(transparent)]
    Browser(#[from] BrowserError),
    #[error("the round took longer than deadlines.round allows")]
    Overdue,
    #[error("the program was told to stop")]
    Interrupted,
    /// There is no puzzle to play until tomorrow.
    #[error("today's puzzle is already played")]
    AlreadyPlayed,
    /// A dry run has got as far as it may. Holds what it found.
    #[error("{0}")]
    DryRunOver(String),
}

impl Halt {
    /// For a reply that is not a success.
    pub fn for_status(url: &Url, status: StatusCode, retry_after: Option<Duration>) -> Self {
        let reason = format!("{url} answered {status}", url = shown(url));
        let may_pass = Refusal::may_pass(status) || status.is_server_error() && retry_after.is_some();
        let is_refusal = may_pass || matches!(status.as_u16(), 401 | 403 | 451);
        if is_refusal { Self::Blocked(Refusal { reason, retry_after, may_pass }) } else { Self::Page(reason) }
    }

    /// For a game whose verdict is told by its words.
    pub(super) fn no_phrase(game: &str) -> Self {
        Self::Page(format!("no verdict has any of sites.{game}.won_words or lost_words"))
    }

    pub(super) fn cells_refuse(game: &str, count: usize, what: &str) -> Self {
        Self::Page(format!("{count} cells do not take their {what} (settings sites.{game}.input and paces)"))
    }

    pub fn refusal(&self) -> Option<&Refusal> {
        if let Self::Blocked(refusal) = self { Some(refusal) } else { None }
    }

    pub fn unreachable(url: &Url, error: Option<reqwest::Error>) -> Self {
        let cause = error.map(|error| anyhow::Error::from(error).root_cause().to_string());
        Self::Unreachable(format!("cannot reach {url}: {}", cause.as_deref().unwrap_or("no reply"), url = shown(url)))
    }
}

/// The site has told us to go away.
#[derive(Debug)]
pub struct Refusal {
    pub reason: String,
    pub retry_after: Option<Duration>,
    /// The site is busy, which is not to say that it wants us gone.
    pub may_pass: bool,
}

impl Refusal {
    pub fn firm(reason: String) -> Self {
        Self { reason, retry_after: None, may_pass: false }
    }

    /// The failure that led to looking for one is kept, in case it is no refusal at all.
    pub fn after(self, failure: &impl std::fmt::Display) -> Self {
        Self { reason: format!("{}; before that: {failure}", self.reason), ..self }
    }

    pub fn may_pass(status: StatusCode) -> bool {
        matches!(status, StatusCode::TOO_MANY_REQUESTS | StatusCode::SERVICE_UNAVAILABLE)
    }

    /// `Retry-After` is a number of seconds or a date.
    pub fn retry_after(response: &Response) -> Option<Duration> {
        wait_of(response.headers().get(RETRY_AFTER)?.to_str().ok()?.trim(), Timestamp::now())
    }
}

fn wait_of(retry_after: &str, now: Timestamp) -> Option<Duration> {
    let strictly = || {
        Timestamp::UNIX_EPOCH
            .checked_add(httpdate::parse_http_date(retry_after).ok()?.duration_since(UNIX_EPOCH).ok()?)
            .ok()
    };
    let date = || strictly().or_else(|| jiff::fmt::rfc2822::DateTimeParser::new().parse_timestamp(retry_after).ok());
    let until_date = || Some(date()?.duration_since(now).try_into().unwrap_or_default());
    retry_after.parse().map(Duration::from_secs).ok().or_else(until_date)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn retry_after_is_seconds_or_a_date_in_any_of_https_three_forms() {
        let now = "2027-01-03T08:48:00Z".parse().unwrap();
        for text in
            ["97", "Sun, 03 Jan 2027 08:49:37 GMT", "Sunday, 03-Jan-27 08:49:37 GMT", "Sun Jan  3 08:49:37 2027"]
        {
            assert_eq!(wait_of(text, now), Some(Duration::from_secs(97)), "{text}");
        }
        assert_eq!(
            ["Sat, 02 Jan 2027 08:49:37 GMT", "soon"].map(|text| wait_of(text, now)),
            [Some(Duration::ZERO), None]
        );
    }
}
