//! Tables for people and JSON Lines for programs. Text from a page or a file stays text.

use std::io::{self, Write};

use comfy_table::{Table, presets::UTF8_FULL_CONDENSED};
use serde::Serialize;

const COMPLAINTS_SHOWN: usize = 20;

pub fn line(text: &str) -> io::Result<()> {
    writeln!(io::stdout(), "{}", printable(text))
}

pub fn json(value: &impl Serialize) -> anyhow::Result<()> {
    Ok(writeln!(io::stdout(), "{}", serde_json::to_string(value)?)?)
}

pub fn table(header: &[impl AsRef<str>], rows: impl IntoIterator<Item = Vec<String>>) -> io::Result<()> {
    let mut table = Table::new();
    table.load_style(UTF8_FULL_CONDENSED).set_header(header.iter().map(|name| printable(name.as_ref())));
    table.add_rows(rows.into_iter().map(|row| row.iter().map(|cell| printable(cell)).collect::<Vec<_>>()));
    writeln!(io::stdout(), "{table}")
}

/// Reports an error. If standard error is closed, there is nowhere left to say so.
pub fn complain(message: &str) {
    writeln!(io::stderr(), "puzzlehand: {}", printable(message)).ok();
}

pub fn complain_of_all(messages: &[String]) {
    messages.iter().take(COMPLAINTS_SHOWN).for_each(|message| complain(message));
    if messages.len() > COMPLAINTS_SHOWN {
        complain(&format!("and {} more like these", messages.len() - COMPLAINTS_SHOWN));
    }
}

/// Rounded down, so that 100% means all.
pub fn percent(share: f64) -> String {
    format!("{:.1}%", (share * 1000.0 + 1e-9).floor() / 10.0)
}

pub fn seconds(ms: f64) -> String {
    format!("{:.1} s", ms / 1000.0)
}

pub fn local_time(time: jiff::Timestamp) -> String {
    time.to_zoned_datetime(jiff::tz::TimeZone::system()).strftime("%Y-%m-%d %H:%M:%S").to_string()
}

/// Control codes would drive the terminal.
pub fn printable(text: &str) -> String {
    text.replace(|character: char| character.is_control() && character != '\n', "\u{fffd}")
}
