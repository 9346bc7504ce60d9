//! Rules, text forms, solvers and generators. Pure: no async, no I/O, no browser.

pub mod booger;
pub mod calculator;
pub mod circuits;
mod conflict;
mod dictionary;
mod familiar;
pub mod gumball;
pub mod logic;
pub mod picnic;
pub mod ringers;
pub mod skribbl;
pub mod squardle;
pub mod wacky;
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

/// The rows of a typed grid, without the separators between their signs. A first line that is no row is a title.
fn typed_grid(text: &str, is_sign: fn(char) -> bool, most: usize) -> Result<Vec<Vec<char>>, ParseError> {
    let lines = typed_lines(text).zip(1..).flat_map(|(line, number)| line.split('/').map(move |row| (row, number)));
    let signs =
        |row: &str| row.replace('…', "...").chars().filter(|sign| !" \t,;|\"".contains(*sign)).take(most + 1).collect();
    let rows = lines.map(|(row, number)| (signs(row), number)).filter(|(row, _): &(Vec<_>, usize)| !row.is_empty());
    let mut rows: Vec<_> = rows.take(most + 2).collect();
    let is_row = |row: &[char]| row.iter().all(|&sign| is_sign(sign));
    if let [(first, _), (second, _), ..] = &rows[..]
        && (first.len() != second.len() || !is_row(first))
        && first.iter().filter(|sign| sign.is_lowercase() || !is_sign(**sign)).count() * 2 > first.len()
    {
        rows.remove(0);
    }
    let width = rows.first().ok_or_else(|| ParseError("there is no grid".into()))?.0.len();
    for (row, number) in &rows {
        let fault = match row.iter().find(|&&sign| !is_sign(sign)) {
            _ if row.len().max(rows.len()) > most => format!("a grid may have up to {most} rows and columns"),
            Some(sign) => format!("line {number} has {sign:?}, which means nothing here"),
            None if row.len() != width => {
                format!("line {number} has {} cells, and the first row has {width}", row.len())
            }
            None => continue,
        };
        return Err(ParseError(fault));
    }
    Ok(rows.into_iter().map(|(row, _)| row).collect())
}

/// The start of some text, for a message.
fn quoted(text: &str) -> String {
    const LONGEST: usize = 40;
    let start: String = text.chars().take(LONGEST).collect();
    format!("{start:?}{}", if start.len() < text.len() { "…" } else { "" })
}
