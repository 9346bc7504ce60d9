//! One page, fetched without a browser and under all the rules.

use std::time::Duration;

use anyhow::Result;
use reqwest::Client;
use url::Url;

use super::Conduct;
use crate::{
    ledger::Ledger,
    settings::Settings,
    sites::{Site, http},
};

/// `site` is the one that `url` is on. Its turn is waited for no longer than `patience`.
pub async fn download(
    url: &Url,
    site: Site,
    client: &Client,
    patience: Duration,
    settings: &Settings,
) -> Result<String> {
    let site = Site { paths: vec![url.to_string()], ..site };
    let mut conduct = Conduct::new(settings, settings.conduct.request_pause)?.with_patience(patience);
    let get = async |_| Ok(http::fetch(url, client.get(url.clone())).await?.1);
    Ok(conduct.visit(&Ledger::open(&settings.data_dir()?)?, client, &site, get).await?.0?)
}
