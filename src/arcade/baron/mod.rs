//! What the pages of Puzzle Baron's sites share.

use askama::Template;
use axum::{
    http::StatusCode,
    response::{IntoResponse, Response},
};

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

/// The page that follows an answer.
pub fn results(is_right: bool, quirks: &Quirks) -> Response {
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
