//! Tables for people and JSON Lines for programs. Text from a page or a file stays text.

use std::io::{self, Write};

use anstyle::{Ansi256Color, Style};
use comfy_table::{Table, presets::UTF8_FULL_CONDENSED};
use serde::Serialize;

use crate::{
    games::{Answer, Exhibit, Paint, Tile},
    human::printable,
};

pub fn line(text: &str) -> io::Result<()> {
    writeln!(io::stdout(), "{}", printable(text))
}

pub fn json(value: &impl Serialize) -> anyhow::Result<()> {
    // JSON lets these control codes stand as they are, and some terminals obey them.
    let escape = |character: char| match character.is_control() {
        true => format!("\\u{:04x}", u32::from(character)),
        false => character.to_string(),
    };
    let text = serde_json::to_string(value)?;
    let text = if text.contains(char::is_control) { text.chars().map(escape).collect() } else { text };
    Ok(writeln!(io::stdout(), "{text}")?)
}

pub fn table(header: &[impl AsRef<str>], rows: impl IntoIterator<Item = Vec<String>>) -> io::Result<()> {
    let mut table = Table::new();
    table.load_style(UTF8_FULL_CONDENSED).set_header(header.iter().map(|name| printable(name.as_ref())));
    table.add_rows(rows.into_iter().map(|row| row.iter().map(|cell| printable(cell)).collect::<Vec<_>>()));
    writeln!(io::stdout(), "{table}")
}

/// The first row is the header. No rows make no table.
fn headed_table(rows: &[Vec<String>]) -> io::Result<()> {
    rows.split_first().map_or(Ok(()), |(header, rows)| table(header, rows.to_vec()))
}

/// In colour, on a terminal that has it.
pub fn tiles(rows: &[Vec<Tile>]) -> io::Result<()> {
    let painted = |Tile(paint, text): &Tile| {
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
    rows.iter().try_for_each(|row| writeln!(anstream::stdout(), "{}", row.iter().map(painted).collect::<String>()))
}

pub fn answer(answer: &Answer) -> io::Result<()> {
    match answer {
        Answer::Solved { tiles: rows, lines, table, .. } => {
            tiles(rows)?;
            lines.iter().try_for_each(|text| line(text))?;
            headed_table(table)
        }
        Answer::Unsolved { why, lines, .. } => {
            lines.iter().try_for_each(|text| line(text))?;
            line(&format!("unsolved: {why}"))
        }
        Answer::Invalid(why) => line(&format!("invalid: {why}")),
    }
}

pub fn exhibit(Exhibit { board, drawing, tiles: rows, clues, answer, answer_drawing, .. }: &Exhibit) -> io::Result<()> {
    line("The puzzle as read:")?;
    headed_table(board)?;
    tiles(rows)?;
    drawing.iter().try_for_each(|text| line(text))?;
    clues.iter().zip(1..).try_for_each(|(clue, number)| line(&format!("{number:>3}. {clue}")))?;
    if !answer.is_empty() || !answer_drawing.is_empty() {
        line("Its answer:")?;
    }
    answer_drawing.iter().try_for_each(|text| line(text))?;
    headed_table(answer)
}
