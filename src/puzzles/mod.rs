//! Rules, text forms, solvers and generators. Pure: no async, no I/O, no browser.

pub mod calculator;
pub mod circuits;
mod conflict;
mod dictionary;
mod familiar;
pub mod logic;
pub mod ringers;
pub mod skribbl;
pub mod squardle;
pub mod word_search;
pub mod wordle;
pub mod wordtwist;

pub use conflict::Conflict;
pub use dictionary::Dictionary;

/// A row and a column, each counted from 0.
pub type Cell = (usize, usize);

/// Why some text is not a puzzle, in words for the person who gave it.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParseError(pub(crate) String);

/// Without the fence and the quotation marks that pasting from a chat or a spreadsheet adds.
fn typed_lines(text: &str) -> impl Iterator<Item = &str> {
    let is_padding = |sign: char| sign.is_whitespace() || matches!(sign, ',' | ';' | '"' | '\u{feff}' | '\u{200b}');
    let lines = text.lines().flat_map(|line| line.split('\r'));
    lines.map(move |line| line.trim_matches(is_padding)).filter(|line| !line.starts_with("```"))
}

/// The start of some text, for a message.
fn quoted(text: &str) -> String {
    const LONGEST: usize = 40;
    let start: String = text.chars().take(LONGEST).collect();
    format!("{start:?}{}", if start.len() < text.len() { "…" } else { "" })
}
