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
mod people;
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
use axum::{Json, Router, routing::get};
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

const SCRIPT: &str = concat!(include_str!("people/people.js"), include_str!("arcade.js"));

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

fn nested(folder: &str, games: Vec<GamePages>) -> Router {
    let nest = |routes: Router, game: GamePages| routes.nest(&format!("{folder}/{}/", game.listing.name), game.routes);
    games.into_iter().fold(Router::new(), nest)
}

impl Arcade {
    /// Browsers reach it as `host`, or else at the address that it listens on.
    pub async fn start(
        listen: SocketAddr,
        host: Option<&str>,
        games: Vec<GamePages>,
        for_people: Vec<GamePages>,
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
        let chaos = chaos.map(|chaos| Arc::new(Mutex::new(chaos)));
        let wins: Vec<_> = games.iter().map(|game| (game.listing.name, Arc::clone(&game.wins))).collect();
        let mut routes = nested("", games);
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
            .merge(people::routes(for_people)?)
            .route("/tally.json", get(tally))
            .route("/arcade.js", asset("text/javascript", SCRIPT))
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
