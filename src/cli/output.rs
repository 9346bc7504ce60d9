//! Tables for people and JSON Lines for programs. Text from a page or a file stays text.

use std::io::{self, IsTerminal, Write};

use anstyle::{Ansi256Color, Style};
use comfy_table::{
    Table,
    presets::{NOTHING, UTF8_FULL_CONDENSED},
};
use serde::Serialize;

use crate::{
    games::{Answer, Paint, PuzzleView, Tile},
    human::{printable, shortened},
};

/// Of an address in a table that is not for a terminal.
const NARROW_CELL: usize = 24;

/// Anything else, such as cron's mail, gets narrow tables with no lines.
pub fn is_terminal() -> bool {
    io::stdout().is_terminal()
}

/// A target or an address, for such a table.
pub fn narrow(place: &str) -> String {
    let bare = place.split_once("://").map_or(place, |(_, rest)| rest);
    // Pages of one site differ at their ends.
    shortened(&bare.chars().rev().collect::<String>(), NARROW_CELL).chars().rev().collect::<String>().replace('…', "~")
}

/// Prints text that was made here.
pub fn plain(text: &str) -> io::Result<()> {
    io::stdout().write_all(text.as_bytes())
}

/// The same, but its colours show only on a terminal that has them.
pub fn painted(text: &str) -> io::Result<()> {
    anstream::stdout().write_all(text.as_bytes())
}

pub fn line(text: &str) -> io::Result<()> {
    plain(&line_text(text))
}

pub fn line_text(text: &str) -> String {
    printable(text) + "\n"
}

pub fn json(value: &impl Serialize) -> anyhow::Result<()> {
    Ok(plain(&json_text(serde_json::to_string(value)?))?)
}

pub fn json_text(json: String) -> String {
    // JSON lets these control codes stand as they are, and some terminals obey them.
    let escape = |character: char| match character.is_control() {
        true => format!("\\u{:04x}", u32::from(character)),
        false => character.to_string(),
    };
    (if json.contains(char::is_control) { json.chars().map(escape).collect() } else { json }) + "\n"
}

pub fn table(header: &[impl AsRef<str>], rows: impl IntoIterator<Item = Vec<String>>) -> io::Result<()> {
    plain(&table_text(header, rows))
}

fn table_text(header: &[impl AsRef<str>], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut table = Table::new();
    table.load_style(if is_terminal() { UTF8_FULL_CONDENSED } else { NOTHING });
    table.set_header(header.iter().map(|name| printable(name.as_ref())));
    table.add_rows(rows.into_iter().map(|row| row.iter().map(|cell| printable(cell)).collect::<Vec<_>>()));
    if !is_terminal() {
        table.column_iter_mut().for_each(|column| _ = column.set_padding((0, 2)));
    }
    table.trim_fmt() + "\n"
}

/// The first row is the header. No rows make no table.
fn headed_table_text(rows: &[Vec<String>]) -> String {
    rows.split_first().map(|(header, rows)| table_text(header, rows.to_vec())).unwrap_or_default()
}

pub fn tiles(rows: &[Vec<Tile>]) -> io::Result<()> {
    painted(&tiles_text(rows))
}

fn tiles_text(rows: &[Vec<Tile>]) -> String {
    let paint = |Tile(paint, text): &Tile| {
        let on = |ink, ground| Ansi256Color(ink).on(Ansi256Color(ground)).bold();
        let style = match paint {
            Paint::Plain => Style::new(),
            Paint::Green => on(231, 28),
            Paint::Yellow => on(16, 220),
            Paint::Orange => on(16, 208),
            Paint::Red => on(231, 160),
            Paint::White => on(16, 254),
            Paint::Grey => on(231, 240),
        };
        format!("{style}{}{style:#}", printable(text))
    };
    rows.iter().map(|row| row.iter().map(paint).collect::<String>() + "\n").collect()
}

pub fn answer(answer: &Answer) -> io::Result<()> {
    painted(&answer_text(answer))
}

pub fn answer_text(answer: &Answer) -> String {
    let all = |lines: &[String]| lines.iter().map(|text| line_text(text)).collect::<String>();
    match answer {
        Answer::Solved { tiles, lines, table, .. } => {
            [tiles_text(tiles), all(lines), headed_table_text(table)].concat()
        }
        Answer::Unsolved { why, lines, .. } => [all(lines), line_text(&format!("unsolved: {why}"))].concat(),
        Answer::Invalid(why) => line_text(&format!("invalid: {why}")),
    }
}

pub fn puzzle(
    PuzzleView { board, drawing, tiles: rows, clues, answer, answer_drawing, .. }: &PuzzleView,
) -> io::Result<()> {
    line("The puzzle as read:")?;
    plain(&headed_table_text(board))?;
    tiles(rows)?;
    drawing.iter().try_for_each(|text| line(text))?;
    clues.iter().zip(1..).try_for_each(|(clue, number)| line(&format!("{number:>3}. {clue}")))?;
    if !answer.is_empty() || !answer_drawing.is_empty() {
        line("Its answer:")?;
    }
    answer_drawing.iter().try_for_each(|text| line(text))?;
    plain(&headed_table_text(answer))
}
