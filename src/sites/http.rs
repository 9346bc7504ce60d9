//! Requests made without a browser.

use anyhow::Result;
use reqwest::{Client, ClientBuilder, RequestBuilder};
use scraper::Html;
use url::Url;

use super::{Halt, Refusal};
use crate::{
    address::{Address, shown},
    browser::PRODUCT,
    settings::{ConductSettings, Settings},
};

const MAX_PAGE_BYTES: usize = 4 << 20;

/// As much of a page's text as a challenge would take up.
const OPENING_CHARS: usize = 600;

pub fn client(address: &Address, settings: &Settings) -> Result<Client> {
    Ok(builder(address, settings).build()?)
}

pub fn builder(address: &Address, settings: &Settings) -> ClientBuilder {
    let client = Client::builder().user_agent(PRODUCT).cookie_store(true).timeout(settings.deadlines.page);
    if address.is_loopback() { client.no_proxy() } else { client }
}

/// The page that a request leads to, and its address after any redirects.
pub async fn fetch(url: &Url, request: RequestBuilder) -> Result<(Url, String), Halt> {
    let unreachable = |error| Halt::unreachable(url, Some(error));
    let mut reply = request.send().await.map_err(unreachable)?;
    if !reply.status().is_success() {
        return Err(Halt::for_status(url, reply.status(), Refusal::retry_after(&reply)));
    }
    let mut bytes = Vec::new();
    while let Some(chunk) = reply.chunk().await.map_err(unreachable)? {
        bytes.extend(chunk);
        if bytes.len() > MAX_PAGE_BYTES {
            return Err(Halt::Page(format!(
                "{url} is larger than the limit of {} MiB",
                MAX_PAGE_BYTES >> 20,
                url = shown(url)
            )));
        }
    }
    Ok((reply.url().clone(), String::from_utf8_lossy(&bytes).into_owned()))
}

/// What to make of a page that lacks what was expected: a challenge, or else the `problem`.
pub fn unexpected(html: &str, problem: String, conduct: &ConductSettings) -> Halt {
    challenge(html, conduct, true).map_or(Halt::Page(problem), Halt::Blocked)
}

/// Challenges and bans say little, so a phrase deep in a long page is some other text.
/// Without `by_phrase` only elements count, as on a page that may well say "too many requests".
pub fn challenge(html: &str, conduct: &ConductSettings, by_phrase: bool) -> Option<Refusal> {
    let page = Html::parse_document(html);
    let is_code = |name: &str| matches!(name, "script" | "style");
    let visible = page.tree.nodes().filter(|node| {
        !node
            .parent()
            .and_then(|parent| parent.value().as_element().map(|element| is_code(element.name())))
            .unwrap_or(false)
    });
    let words = visible.filter_map(|node| node.value().as_text()).flat_map(|text| text.split_whitespace());
    let opening =
        words.flat_map(|word| word.chars().chain([' '])).take(OPENING_CHARS).collect::<String>().to_lowercase();
    let has =
        |css: &&String| scraper::Selector::parse(css).is_ok_and(|selector| page.select(&selector).next().is_some());
    let sign = conduct.challenge_elements.iter().find(has).or_else(|| {
        conduct.challenge_phrases.iter().find(|phrase| by_phrase && opening.contains(&phrase.to_lowercase()))
    });
    sign.map(|sign| Refusal::firm(format!("the site shows a challenge or a ban (the page has \"{sign}\")")))
}
