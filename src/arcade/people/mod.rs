//! The front page, and the same games without their traps, under `/play/`.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use askama::Template;
use axum::{
    Router,
    response::{Html, Redirect},
    routing::get,
};
use serde::Deserialize;

use super::{GamePages, Listing, SCRIPT, asset, nested};

const STYLE: &str = concat!(include_str!("../arcade.css"), include_str!("people.css"));

#[derive(Template)]
#[template(path = "arcade/people/index.html")]
struct FrontPage {
    games: Vec<(Listing, Card)>,
}

#[derive(Deserialize)]
struct Card {
    line: String,
    picture: String,
}

impl Card {
    /// Each one's sign and colour.
    fn tiles(&self) -> impl Iterator<Item = (&str, &'static str)> {
        const COLOURS: [(char, &str); 5] =
            [('g', "#8fd3a8"), ('y', "#f5dc7a"), ('r', "#f2a39b"), ('b', "#9ccbf0"), ('d', "#8795a1")];
        self.picture.split_whitespace().map(|tile| {
            let coloured = COLOURS.iter().find_map(|&(initial, colour)| Some((tile.strip_suffix(initial)?, colour)));
            let (sign, colour) = coloured.unwrap_or((tile, "#e8edf1"));
            (sign.trim_matches('_'), colour)
        })
    }
}

pub(super) fn routes(games: Vec<GamePages>) -> Result<Router> {
    let mut cards: BTreeMap<String, Card> = toml::from_str(include_str!("games.toml"))?;
    let mut card = |name| cards.remove(name).with_context(|| format!("the arcade's games.toml lacks {name}"));
    let listed = games.iter().map(|game| Ok((game.listing, card(game.listing.name)?)));
    let front = Html(FrontPage { games: listed.collect::<Result<_>>()? }.render()?);
    let mut routes = Router::new();
    // A game's address, under `/play/` or not, leads a person to its first page.
    for Listing { name, entry, .. } in games.iter().map(|game| game.listing).filter(|own| !own.entry.is_empty()) {
        let lead = get(async move || Redirect::to(&format!("/play/{name}/{entry}")));
        routes = routes.route(&format!("/{name}/"), lead.clone()).route(&format!("/play/{name}/"), lead);
    }
    Ok(routes
        .merge(nested("/play", games))
        .route("/", get(async || front))
        .route("/play/", get(async || Redirect::to("/")))
        .route("/play/arcade.js", asset("text/javascript", SCRIPT))
        .route("/play/arcade.css", asset("text/css", STYLE)))
}
