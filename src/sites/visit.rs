//! Moving between a site's pages, and noticing when it is down or turns us away.

use std::time::Duration;

use reqwest::StatusCode;
use url::Url;

use super::{Halt, Refusal, http};
use crate::{
    address::Address,
    browser::{Arrival, BrowserError, Page, Selector},
    settings::Settings,
};

pub struct Visit<'a> {
    pub page: &'a Page,
    pub address: &'a Address,
    pub http: &'a reqwest::Client,
    pub settings: &'a Settings,
    /// The least time between two page loads, from robots.txt.
    pub crawl_delay: Duration,
}

impl Visit<'_> {
    pub async fn open(&self, path: &str) -> Result<(), Halt> {
        let url = self.address.0.join(path).map_err(|error| Halt::Page(format!("{path:?} is not a path: {error}")))?;
        match self.page.goto(&url).await {
            Ok(()) => self.inspect(&self.page.arrival().await?).await,
            Err(BrowserError::Driver(why)) if why.contains("net::ERR_") || why.contains("Reached error page") => {
                Err(self.diagnose(&url, None).await)
            }
            Err(BrowserError::Driver(why)) if why.to_lowercase().contains("timed out") => Err(self.too_slow(&url)),
            Err(BrowserError::Late(_)) => Err(self.too_slow(&url)),
            Err(error) => Err(error.into()),
        }
    }

    /// Clicks something that leads to another page, and waits for that page.
    pub async fn follow(&self, link: &Selector) -> Result<(), Halt> {
        tokio::time::sleep(self.crawl_delay).await;
        let before = self.page.arrival().await?.document;
        self.page.click(link).await?;
        let next =
            || async { Ok(Some(self.page.arrival().await?).filter(|now| now.document != before && now.is_parsed)) };
        let arrival = self.page.poll(self.settings.deadlines.page, next).await?;
        self.inspect(
            &arrival
                .ok_or_else(|| Halt::Page(format!("clicking {link} led to no new page (setting deadlines.page)")))?,
        )
        .await
    }

    /// Whether the page is a challenge or a ban, or its script was turned away. Ordinary pages can have
    /// a CAPTCHA in a corner, so this is asked only when a round has failed.
    pub async fn refusal(&self) -> Option<Refusal> {
        let failed: Vec<(Url, u16)> = self.page.run(include_str!("failed_requests.js"), ()).await.ok()?;
        let refused = failed.iter().find_map(|(url, status)| {
            match Halt::for_status(url, StatusCode::from_u16(*status).ok()?, None) {
                Halt::Blocked(refusal) => Some(refusal),
                _ => None,
            }
        });
        refused.or(http::challenge(&self.page.source().await.ok()?, &self.settings.conduct))
    }

    async fn inspect(&self, arrival: &Arrival) -> Result<(), Halt> {
        let failure =
            arrival.status.and_then(|code| StatusCode::from_u16(code).ok()).filter(|status| status.as_u16() >= 400);
        if failure.is_none() && !arrival.is_error_page {
            return Ok(());
        }
        Err(self.diagnose(&self.page.url().await?, failure).await)
    }

    /// WebDriver shows no response headers, and no status for an error page. Where those matter,
    /// one plain request finds them out.
    async fn diagnose(&self, url: &Url, seen: Option<StatusCode>) -> Halt {
        let may_say_when = |status| matches!(status, StatusCode::TOO_MANY_REQUESTS | StatusCode::SERVICE_UNAVAILABLE);
        let reply = if seen.is_none_or(may_say_when) { Some(self.http.get(url.clone()).send().await) } else { None };
        let (status, retry_after) = match (seen, reply) {
            (_, Some(Ok(reply))) => (seen.unwrap_or(reply.status()), Refusal::retry_after(&reply)),
            (Some(status), _) => (status, None),
            (None, failed) => return Halt::unreachable(url, failed.and_then(Result::err)),
        };
        if status.is_success() {
            return Halt::Unreachable(format!("the browser cannot load {url}"));
        }
        Halt::for_status(url, status, retry_after)
    }

    fn too_slow(&self, url: &Url) -> Halt {
        let seconds = self.settings.deadlines.page.as_secs_f64();
        Halt::Unreachable(format!("cannot reach {url}: it did not load in {seconds} s (setting deadlines.page)"))
    }
}
