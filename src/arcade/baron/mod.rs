//! What the pages of Puzzle Baron's sites share.

use askama::Template;
use axum::{
    Json,
    http::StatusCode,
    response::{IntoResponse, Response},
};

use serde_json::json;

use super::{Quirks, quirks::Quirk, render};

pub const MD5_SCRIPT: &str = include_str!("md5.js");

#[derive(Template)]
#[template(path = "arcade/baron/notice.html")]
pub struct Notice<'a> {
    pub heading: &'a str,
    pub text: &'a str,
}

pub fn not_found(text: &str) -> Response {
    (StatusCode::NOT_FOUND, render(&Notice { heading: "Not found", text })).into_response()
}

/// The page that follows an answer. A person stays with the board, and gets only the verdict.
pub fn results(is_right: bool, quirks: &Quirks) -> Response {
    if quirks.is_for_people {
        return Json(if is_right { json!({ "isWon": true }) } else { json!({ "text": "That is not right yet." }) })
            .into_response();
    }
    render(&match is_right {
        true if quirks.has(Quirk::UnknownResults) => Notice { heading: "Well played!", text: "Your answer is right." },
        true => Notice { heading: "Congratulations!", text: "Your answer is right." },
        false => Notice { heading: "Sorry!", text: "That answer is not correct." },
    })
}

/// A game's page inside another, for the quirk `other-frame`.
#[derive(Template)]
#[template(path = "arcade/baron/framed.html")]
pub struct Framed {
    pub address: String,
    pub width: usize,
    pub height: usize,
}
