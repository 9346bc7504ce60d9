//! Requests made without a browser.

use anyhow::Result;
use reqwest::{Client, ClientBuilder, Proxy, RequestBuilder};
use url::Url;

use super::{Halt, Refusal};
use crate::{
    address::{Address, shown},
    browser::PRODUCT,
    files, https,
    settings::Settings,
};

const MAX_PAGE_BYTES: usize = 4 << 20;

pub fn client(address: &Address, settings: &Settings) -> Result<Client> {
    Ok(builder(address, settings).build()?)
}

pub fn builder(address: &Address, settings: &Settings) -> ClientBuilder {
    let client = https::client().user_agent(PRODUCT).cookie_store(true).timeout(settings.deadlines.page);
    match &settings.browser.proxy {
        Some((host, port)) => client.proxy(Proxy::all(format!("socks5h://{host}:{port}")).expect("a host and a port")),
        None if address.is_loopback() => client.no_proxy(),
        None => client,
    }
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
    let page = String::from_utf8_lossy(&bytes).into_owned();
    match files::excess_of_tags(&page) {
        Some(why) => Err(Halt::Page(format!("{} is too large: {why}", shown(url)))),
        None => Ok((reply.url().clone(), page)),
    }
}
