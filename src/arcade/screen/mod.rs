//! The screen games: each a canvas in a frame. As in the originals, the rules are all in the page, which makes its
//! deals from a seed and says when one is won.

use askama::Template;
use axum::{
    Json, Router,
    extract::{Path, RawQuery, State},
    routing::{get, post},
};
use serde_json::{Value, json};

use super::{GamePages, GameState, Listing, Quirks, asset, render};

type Shared = super::Shared<(), ScreenGame>;

pub const GUMBALL: ScreenGame = ScreenGame {
    name: "gumball",
    title: "Operation Gumball",
    help: "Guess the code before the rows or the time run out. A green ball is a digit in its place, and a red one a digit that belongs elsewhere.",
    script: include_str!("pages/gumball.js"),
};
pub const PICNIC: ScreenGame = ScreenGame {
    name: "picnic",
    title: "Picnic",
    help: "Steer the ants to the food with the arrows. Each bite adds an ant. Cover the blanket without leaving it or crossing your own line. Add ?size=8x6&difficulty=hard to the address for another game.",
    script: include_str!("pages/picnic.js"),
};
pub const WACKY: ScreenGame = ScreenGame {
    name: "wacky",
    title: "Where's Wacky",
    help: "Turn two cards at a time, and find every pair before the time runs out. A pair has the same face on the same colour.",
    script: include_str!("pages/wacky.js"),
};
pub const BOOGER: ScreenGame = ScreenGame {
    name: "booger",
    title: "Booger Gets an A",
    help: "Press tiles that add up to the number in the cloud. Make 20 sums before the board fills. A press on the top row drops it early.",
    script: include_str!("pages/booger.js"),
};

#[derive(Clone, Copy)]
pub struct ScreenGame {
    name: &'static str,
    title: &'static str,
    help: &'static str,
    script: &'static str,
}

#[derive(Template)]
#[template(path = "arcade/screen/pages/host.html")]
struct HostPage<'a> {
    game: ScreenGame,
    quirks: &'a Quirks,
    query: String,
}

impl HostPage<'_> {
    const ROOT: &'static str = "../";
}

#[derive(Template)]
#[template(path = "arcade/screen/pages/game.html")]
struct GamePage<'a> {
    game: ScreenGame,
    quirks: &'a Quirks,
}

impl ScreenGame {
    pub fn pages(self, seed: u64, quirks: Quirks) -> GamePages {
        let host = async |State(state): Shared, RawQuery(query): RawQuery| {
            render(&HostPage { game: state.stock, quirks: &state.quirks, query: query.unwrap_or_default() })
        };
        let game = async |State(state): Shared| render(&GamePage { game: state.stock, quirks: &state.quirks });
        let routes = Router::new()
            .route("/", get(host))
            .route("/game", get(game))
            .route("/deals", post(deal))
            .route("/wins/{id}", post(win))
            .route("/host.css", asset("text/css", include_str!("pages/host.css")))
            .route("/easel.js", asset("text/javascript", include_str!("pages/easel.js")))
            .route("/levels.js", asset("text/javascript", include_str!("pages/levels.js")))
            .route("/game.js", asset("text/javascript", self.script));
        GameState::new(seed, quirks, self).open(Listing { name: self.name, title: self.title, entry: "" }, routes)
    }
}

async fn deal(State(state): Shared) -> Json<Value> {
    let mut deals = state.deals.lock();
    let seed = deals.rng.u32(..);
    Json(json!({ "id": deals.add(|_, _| ()).0, "seed": seed }))
}

async fn win(State(state): Shared, Path(id): Path<String>, Json(end): Json<Value>) -> Json<()> {
    let mut deals = state.deals.lock();
    *deals.wins.score.lock() = end["score"].as_u64();
    deals.grant_win(&id);
    Json(())
}
