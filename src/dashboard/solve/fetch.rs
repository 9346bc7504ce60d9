//! Fetching a play page whose address was pasted.

use std::time::Duration;

use anyhow::{Context, Result, bail};
use itertools::Itertools;
use reqwest::redirect::Policy;
use tokio::runtime::Handle;
use url::Url;

use crate::{
    conduct,
    dashboard::Dashboard,
    games::GAMES,
    ledger::Target,
    sites::{Site, http},
};

const MAX_REDIRECTS: usize = 5;

/// A person is waiting, and a held round keeps its site busy for minutes.
const PATIENCE: Duration = Duration::from_secs(40);

/// Only from a game's own site, or the place where the farm plays it, whatever it redirects to. Says which game's.
pub(super) async fn play_page(dashboard: &Dashboard, only: Option<&str>, url: &Url) -> Result<(&'static str, String)> {
    let settings = dashboard.settings();
    let farmed = dashboard.farm.iter().flat_map(|farm| farm.game_sites());
    let farmed = farmed.filter(|own| only.is_some() || own.target != Target::Page);
    let mut sites = farmed.map(|own| (own.game, own.site.clone())).collect_vec();
    for game in GAMES {
        sites.extend(Site::live(&settings, game.name())?.map(|site| (game.name(), site)));
    }
    sites.retain(|&(game, _)| only.is_none_or(|only| only == game));
    let Some((game, site)) = sites.iter().find(|(_, site)| site.address.contains(url)).cloned() else {
        let addresses = sites.iter().map(|(_, site)| site.address.to_string()).unique().join(" and ");
        match only {
            None => bail!("This page fetches only from the games' own sites. For any other, try Play a page."),
            Some(game) if sites.is_empty() => bail!("This page fetches nothing for {game}; paste the puzzle."),
            Some(_) => bail!("This page fetches only from {addresses}"),
        }
    };
    let address = site.address.clone();
    let redirects =
        Policy::custom(move |hop| match address.contains(hop.url()) && hop.previous().len() <= MAX_REDIRECTS {
            true => hop.follow(),
            false => hop.stop(),
        });
    let (client, url) = (http::builder(&site.address, &settings).redirect(redirects).build()?, url.clone());
    // The ledger blocks, and cannot move between threads.
    let download = move || Handle::current().block_on(conduct::download(&url, site, &client, PATIENCE, &settings));
    let page = tokio::task::spawn_blocking(download).await?;
    Ok((game, page.context("Cannot fetch that page, so save it and paste its HTML")?))
}
