//! The bundled practice site. It keeps each real site's structure, events, delays and traps, and
//! judges by the secret that it dealt.

mod baron;
pub mod calculator;
mod chaos;
pub mod circuits;
pub mod cryptograms;
mod deals;
mod game_state;
pub mod grid;
pub mod logic;
mod quirks;
pub mod screen;
pub mod squardle;

mod wins;
mod word_list;
pub mod word_search;
pub mod wordle;
pub mod wordtwist;
pub mod zoo;

use std::{collections::BTreeMap, fs::File, net::SocketAddr, path::Path, sync::Arc};

use anyhow::{Context, Result};
use askama::Template;
use axum::{Json, Router, response::Html, routing::get};
use parking_lot::Mutex;
use serde_json::json;
use url::Url;

pub use self::{chaos::Chaos, quirks::Quirks};
use self::{
    game_state::{GameState, Listing, Shared},
    wins::Wins,
};
use crate::{
    address::Address,
    server::{Server, asset, render},
};

/// One game's pages.
pub struct GamePages {
    listing: Listing,
    routes: Router,
    /// How many deals it has judged solved.
    wins: Arc<Wins>,
}

/// A running arcade, which stops when this is dropped.
pub struct Arcade {
    server: Server,
}

#[derive(Template)]
#[template(path = "arcade/index.html")]
struct Index<'a> {
    games: &'a [GamePages],
}

impl Arcade {
    /// Browsers reach it as `host`, or else at the address that it listens on.
    pub async fn start(
        listen: SocketAddr,
        host: Option<&str>,
        games: Vec<GamePages>,
        chaos: Option<Chaos>,
        win_log: Option<&Path>,
    ) -> Result<Self> {
        if let Some(path) = win_log {
            let file = File::options().create(true).append(true).open(path);
            let file =
                Arc::new(file.with_context(|| format!("cannot write {} (setting arcade.win_log)", path.display()))?);
            for game in &games {
                game.wins.log.get_or_init(|| (game.listing.name, Arc::clone(&file)));
            }
        }
        let (index, chaos) = (Html(Index { games: &games }.render()?), chaos.map(|chaos| Arc::new(Mutex::new(chaos))));
        let wins: Vec<_> = games.iter().map(|game| (game.listing.name, Arc::clone(&game.wins))).collect();
        let mut routes = games
            .into_iter()
            .fold(Router::new(), |routes, game| routes.nest(&format!("/{}/", game.listing.name), game.routes));
        if let Some(chaos) = &chaos {
            routes = chaos::afflict(routes, Arc::clone(chaos));
        }
        let tally = async move || {
            let scores: BTreeMap<_, _> =
                wins.iter().filter_map(|(game, wins)| Some((game, (*wins.score.lock())?))).collect();
            let wins: BTreeMap<_, _> = wins.iter().map(|(game, wins)| (game, wins.count())).collect();
            Json(
                json!({ "wins": wins, "scores": scores, "chaos": chaos.as_ref().map(|chaos| chaos.lock().counts.clone()) }),
            )
        };
        let site = routes
            .route("/", get(async || index))
            .route("/tally.json", get(tally))
            .route("/arcade.js", asset("text/javascript", include_str!("arcade.js")))
            .route("/arcade.css", asset("text/css", include_str!("arcade.css")));
        let mut server = Server::start("the arcade", listen, site).await?;
        if let Some(host) = host {
            server.root.set_host(Some(host)).with_context(|| format!("arcade.host, {host:?}, is not a host's name"))?;
        }
        Ok(Self { server })
    }

    pub fn root(&self) -> &Url {
        &self.server.root
    }

    /// What stands for a game's live address.
    pub fn address_of(&self, game: &str) -> Address {
        let mut url = self.root().clone();
        url.set_path(&format!("{game}/"));
        Address(url)
    }
}
