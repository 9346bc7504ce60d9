//! The Circuits pages, by the flow of the real site's siblings. How that site draws a board is
//! unknown, so each deal here is drawn in the next of three ways.

use askama::Template;
use axum::{
    Form, Router,
    extract::{Path, Query, State},
    http::header,
    response::{IntoResponse, Response},
    routing::{any, get, post},
};
use itertools::Itertools;
use parking_lot::Mutex;
use serde::Deserialize;

use super::{
    GamePages, GameState, Listing, Quirks, asset,
    baron::{self, Framed, Notice, not_found},
    quirks::Quirk,
    render,
};
use crate::puzzles::circuits::{Board, Side, Tile, generate};

/// The stock is the ways of drawing, with the latest first.
type Shared = super::Shared<Deal, Mutex<Vec<Quirk>>>;

const SIZES: [(usize, usize); 5] = [(5, 5), (7, 7), (9, 9), (11, 11), (11, 19)];
const TILE_PIXELS: usize = 44;

struct Deal {
    board: Board,
    drawing: Quirk,
}

pub fn pages(seed: u64, quirks: Quirks) -> GamePages {
    let all = [Quirk::Images, Quirk::Rotated, Quirk::Canvas];
    let is_any_named = all.iter().any(|&drawing| quirks.has(drawing));
    let drawings = all.into_iter().filter(|&drawing| quirks.has(drawing) || !is_any_named).collect_vec();
    let state = GameState::new(seed, quirks, Mutex::new(drawings));
    state.deals.lock().rng.shuffle(&mut state.stock.lock());
    let routes = Router::new()
        .route("/init.php", get(async |State(state): Shared| render(&InitPage { quirks: &state.quirks })))
        .route("/init2.php", any(start))
        .route("/play.php", any(play))
        .route("/gameover.php", post(judge))
        .route("/tiles/{name}", get(tile_picture))
        .route("/circuits.css", asset("text/css", include_str!("pages/circuits.css")))
        .route("/play.js", asset("text/javascript", include_str!("pages/play.js")))
        .fallback(async || not_found("The arcade has no such page."));
    state.open(Listing { name: "circuits", title: "Circuits", entry: "init.php" }, routes)
}

#[derive(Template)]
#[template(path = "arcade/circuits/pages/init.html")]
struct InitPage<'a> {
    quirks: &'a Quirks,
}

#[derive(Template)]
#[template(path = "arcade/circuits/pages/start.html")]
struct StartPage<'a> {
    id: &'a str,
}

#[derive(Template)]
#[template(path = "arcade/circuits/pages/play.html")]
struct PlayPage<'a> {
    id: &'a str,
    deal: &'a Deal,
    quirks: &'a Quirks,
    submits_itself: bool,
}

#[derive(Deserialize)]
struct Choice {
    /// A place in the list of sizes, from 1.
    sg: usize,
}

async fn start(State(state): Shared, Form(choice): Form<Choice>) -> Response {
    let Some(&(width, height)) = SIZES.get(choice.sg.wrapping_sub(1)) else {
        return not_found("There is no such size.");
    };
    let (mut deals, mut drawings) = (state.deals.lock(), state.stock.lock());
    drawings.rotate_left(1);
    let drawing = if state.quirks.is_for_people { Quirk::Images } else { drawings[0] };
    let (id, _) =
        deals.add(|_, rng| Deal { board: generate::scrambled(&generate::solved(width, height, rng), rng), drawing });
    render(&StartPage { id })
}

#[derive(Deserialize)]
struct PlayQuery {
    u2: String,
    framed: Option<String>,
}

async fn play(State(state): Shared, Query(PlayQuery { u2: id, framed }): Query<PlayQuery>) -> Response {
    let (mut deals, quirks) = (state.deals.lock(), &state.quirks);
    let Some(deal) = deals.find(&id) else { return not_found("That puzzle has expired.") };
    if quirks.has(Quirk::OtherFrame) && framed.is_none() {
        let [width, height] = [deal.board.width(), deal.board.height()].map(|tiles| tiles * TILE_PIXELS + 400);
        return render(&Framed { address: format!("play.php?u2={id}&framed=1"), width, height });
    }
    let submits_itself = deal.drawing == Quirk::Canvas || framed.is_some() || quirks.is_for_people;
    render(&PlayPage { id: &id, submits_itself, deal, quirks })
}

#[derive(Deserialize)]
struct Answer {
    u: String,
    /// A game ID.
    ans: String,
}

async fn judge(State(state): Shared, Form(answer): Form<Answer>) -> Response {
    let (mut deals, quirks) = (state.deals.lock(), &state.quirks);
    let Some(deal) = deals.find(&answer.u) else { return not_found("That puzzle has expired.") };
    let turned = Board::parse(&answer.ans).ok().map(|given| Board::plain(given.width, given.tiles));
    let is_right =
        turned.is_some_and(|turned| deal.board.clicks_to(&turned).is_some() && generate::obeys_rules(&turned));
    if is_right {
        deals.grant_win(&answer.u);
    }
    let heading = if quirks.has(Quirk::UnknownResults) { "Well wired!" } else { "Congratulations!" };
    match is_right {
        _ if quirks.is_for_people => baron::results(is_right, quirks),
        true => render(&Notice { heading, text: "Every bulb is lit." }),
        false => render(&Notice { heading: "Sorry!", text: "That circuit is not correct." }),
    }
}

#[derive(Template)]
#[template(path = "arcade/circuits/pages/tile.svg", escape = "none")]
struct TilePicture {
    /// A path from the middle to each side that has a wire.
    wires: String,
    is_bulb: bool,
    is_powered: bool,
    is_battery: bool,
}

/// As `9-on.svg`: the tile's hex digit, then `off`, `on` or `battery`.
async fn tile_picture(Path(name): Path<String>) -> Response {
    let parts = name.strip_suffix(".svg").and_then(|name| name.split_once('-'));
    let Some((tile, state)) = parts.and_then(|(wires, state)| Some((Tile(u8::from_str_radix(wires, 16).ok()?), state)))
    else {
        return not_found("There is no such tile.");
    };
    let arms = Side::ALL.into_iter().zip(["H52", "V-52", "H-52", "V52"]).filter(|&(side, _)| tile.has(side));
    let picture = TilePicture {
        wires: arms.map(|(_, arm)| format!("M0 0{arm}")).join(""),
        is_bulb: tile.0.count_ones() == 1,
        is_powered: state != "off",
        is_battery: state == "battery",
    };
    let headers = [(header::CONTENT_TYPE, "image/svg+xml"), (header::CACHE_CONTROL, "max-age=3600")];
    (headers, picture.to_string()).into_response()
}
