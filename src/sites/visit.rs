//! Moving between a site's pages, and noticing when it is down or turns us away.

use std::time::{Duration, Instant};

use reqwest::StatusCode;
use url::Url;

use super::{Halt, Refusal, Trail, challenge};
use crate::{
    address::{Address, shown},
    browser::{Arrival, BrowserError, Page, Selector, Target},
    settings::Settings,
};

/// A page that is still being parsed after this long is likely waiting for an advert's script.
const STALL: Duration = Duration::from_secs(2);

pub struct Visit<'a> {
    pub page: &'a Page,
    pub address: &'a Address,
    pub http: &'a reqwest::Client,
    pub settings: &'a Settings,
    pub trail: &'a Trail,
    /// The conduct rules apply, so answers are held.
    pub is_paced: bool,
    /// The least time between two page loads, from robots.txt.
    pub crawl_delay: Duration,
    pub robots: Option<&'a dyn Permits>,
}

/// A site's robots.txt.
pub trait Permits: Sync {
    fn permit(&self, url: &Url) -> Result<(), Halt>;
}

impl Visit<'_> {
    /// Goes to a page. `needed` is all that it must have to be of use, if it needs none of its scripts.
    pub async fn open(&self, path: &str, needed: Option<&Selector>) -> Result<(), Halt> {
        let url = self.address.0.join(path).map_err(|error| Halt::Page(format!("{path:?} is not a path: {error}")))?;
        self.permit(&url)?;
        let before = self.page.arrival().await?.document;
        match self.page.goto(&url).await {
            Err(BrowserError::NotLoaded(_)) => {
                return Err(self.diagnose(&url, None).await);
            }
            Err(BrowserError::Late(_)) => return Err(self.too_slow(&url)),
            went => went?,
        }
        self.inspect(&self.next_page(&before, needed).await?.ok_or_else(|| self.too_slow(&url))?).await
    }

    /// The same for an address that may have a fragment, which a browser that is already there would only scroll to.
    pub async fn open_anew(&self, path: &str) -> Result<(), Halt> {
        if path.contains('#') {
            let before = self.page.arrival().await?.document;
            self.page.goto(&Url::parse("about:blank").expect("a valid address")).await?;
            self.next_page(&before, None).await?;
        }
        self.open(path, None).await
    }

    /// Goes to the first of some pages that the site has.
    pub async fn open_any(&self, paths: &[String]) -> Result<(), Halt> {
        let mut first_fault = None;
        for path in paths {
            match self.open(path, None).await {
                Err(fault @ Halt::Page(_)) if self.page.arrival().await?.status.is_none_or(|status| status == 404) => {
                    first_fault.get_or_insert(fault);
                    tokio::time::sleep(self.crawl_delay).await;
                }
                Err(Halt::Blocked(refusal)) if paths.len() > 1 && !refusal.may_pass => {
                    let reason =
                        format!("{}; if the game is on another page, see `paths` in its site config", refusal.reason);
                    return Err(Halt::Blocked(Refusal { reason, ..refusal }));
                }
                opened => return opened,
            }
        }
        Err(first_fault.unwrap_or_else(|| Halt::Page("the site's `paths` are empty".into())))
    }

    /// Clicks something that leads to another page, and waits for that page as [`Self::open`] does.
    pub async fn follow(&self, link: &Selector, needed: Option<&Selector>) -> Result<(), Halt> {
        tokio::time::sleep(self.crawl_delay).await;
        let before = self.page.arrival().await?;
        self.trail.capture(self.page, before.name()).await?;
        let link = &self.find(link).await?;
        self.permit_press(&Target::first(link)).await?;
        self.page.press(link).await?;
        let stuck = || Halt::Page(format!("clicking {link} led to no new page that loaded (setting deadlines.page)"));
        self.inspect(&self.next_page(&before.document, needed).await?.ok_or_else(stuck)?).await
    }

    pub fn permit(&self, url: &Url) -> Result<(), Halt> {
        self.robots.filter(|_| url.origin() == self.address.0.origin()).map_or(Ok(()), |robots| robots.permit(url))
    }

    /// The same for where a link or a form's button leads.
    pub async fn permit_press(&self, control: &Target) -> Result<(), Halt> {
        if self.robots.is_none() {
            return Ok(());
        }
        let url: Option<Url> =
            self.page.run(include_str!("destination.js"), (&control.selector, control.index)).await?;
        url.map_or(Ok(()), |url| self.permit(&url))
    }

    /// Picks the option of a `<select>` that has this value.
    pub async fn choose(&self, select: &Selector, value: &str) -> Result<(), Halt> {
        Ok(self.page.choose(&self.find(select).await?, value).await?)
    }

    async fn next_page(&self, before: &str, needed: Option<&Selector>) -> Result<Option<Arrival>, BrowserError> {
        let (since, patience) = (Instant::now(), self.settings.deadlines.page);
        let look = || async {
            let now = self.page.arrival().await?;
            let is_usable = match needed {
                _ if now.document == before => false,
                Some(needed) if !now.is_parsed && since.elapsed() > STALL => self.page.has(needed).await?,
                _ => now.is_parsed || now.is_error_page,
            };
            Ok::<_, BrowserError>(is_usable.then_some(now))
        };
        let arrive = async {
            loop {
                match look().await {
                    Ok(None) | Err(BrowserError::Script(_)) => self.page.await_change(since, patience).await?,
                    seen => return seen,
                }
            }
        };
        // While a request is unanswered, Chrome holds every call.
        match tokio::time::timeout(patience, arrive).await {
            Err(_) | Ok(Err(BrowserError::Late(_))) => Ok(None),
            Ok(seen) => seen,
        }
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
        refused.or(challenge::find(self.page, &self.settings.conduct, true).await)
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
        // A challenge often comes with a status, and must not be taken for a busy moment.
        if let Some(status) = seen.filter(|&status| Refusal::may_pass(status) || status.is_server_error())
            && let Some(challenge) = challenge::find(self.page, &self.settings.conduct, false).await
        {
            return Halt::Blocked(Refusal::firm(format!(
                "{url} answered {status}: {}",
                challenge.reason,
                url = shown(url)
            )));
        }
        let may_say_when = |status: StatusCode| Refusal::may_pass(status) || self.is_paced && status.is_server_error();
        let reply = if seen.is_none_or(may_say_when) { Some(self.http.get(url.clone()).send().await) } else { None };
        let (status, retry_after) = match (seen, reply) {
            (_, Some(Ok(reply))) => (seen.unwrap_or(reply.status()), Refusal::retry_after(&reply)),
            (Some(status), _) => (status, None),
            (None, failed) => return Halt::unreachable(url, failed.and_then(Result::err)),
        };
        if status.is_success() {
            return Halt::Unreachable(format!("the browser cannot load {url}", url = shown(url)));
        }
        Halt::for_status(url, status, retry_after)
    }

    fn too_slow(&self, url: &Url) -> Halt {
        let seconds = self.settings.deadlines.page.as_secs_f64();
        Halt::Unreachable(format!(
            "cannot reach {url}: it did not load in {seconds} s (setting deadlines.page)",
            url = shown(url)
        ))
    }
}
