//! What a site's robots.txt allows (RFC 9309).

use std::time::{Duration, Instant};

use reqwest::StatusCode;
use texting_robots::Robot;
use url::{Position, Url};

use crate::{
    address::shown,
    sites::{Halt, Permits, Refusal, Site},
};

const KEPT_FOR: Duration = Duration::from_secs(24 * 3600);
const MAX_BYTES: usize = 512 << 10;

pub struct Robots {
    /// `None` if the site has no rules.
    rules: Option<Robot>,
    fetched: Instant,
}

impl Robots {
    pub async fn fetch(http: &reqwest::Client, site: &Site) -> Result<Self, Halt> {
        let url = site.address.0.join("/robots.txt").expect("a valid path");
        let unreachable = |error| Halt::unreachable(&url, Some(error));
        let mut reply = http.get(url.clone()).send().await.map_err(unreachable)?;
        let status = reply.status();
        // Rules that cannot be had for now forbid everything.
        if status.is_server_error() || status == StatusCode::TOO_MANY_REQUESTS {
            return Err(Halt::Blocked(Refusal {
                reason: format!("{url} answered {status}", url = shown(&url)),
                retry_after: Refusal::retry_after(&reply),
                may_pass: false,
            }));
        }
        let mut text = Vec::new();
        while status.is_success()
            && text.len() < MAX_BYTES
            && let Some(chunk) = reply.chunk().await.map_err(unreachable)?
        {
            text.extend(chunk);
        }
        let rules = status.is_success().then(|| Robot::new(env!("CARGO_PKG_NAME"), &text)).transpose();
        let rules = rules
            .map_err(|error| Halt::Blocked(Refusal::firm(format!("cannot read {url}: {error}", url = shown(&url)))))?;
        Ok(Self { rules, fetched: Instant::now() })
    }

    pub fn is_fresh(&self) -> bool {
        self.fetched.elapsed() < KEPT_FOR
    }

    /// The delay to keep between requests, if all that a round requests is allowed.
    pub fn delay_for(&self, site: &Site) -> Result<Duration, Halt> {
        site.paths.iter().flat_map(|path| site.address.0.join(path)).try_for_each(|url| self.permit(&url))?;
        let delay = self.rules.as_ref().and_then(|rules| Duration::try_from_secs_f32(rules.delay?).ok());
        Ok(delay.unwrap_or_default().min(KEPT_FOR))
    }
}

impl Permits for Robots {
    fn permit(&self, url: &Url) -> Result<(), Halt> {
        match self.rules.as_ref().is_none_or(|rules| rules.allowed(&url[Position::BeforePath..Position::AfterQuery])) {
            true => Ok(()),
            false => Err(Halt::Blocked(Refusal::firm(format!("robots.txt forbids {}", shown(url))))),
        }
    }
}
