//! A level as people type it, and as JSON.

use std::{fmt, str::FromStr, sync::LazyLock};

use itertools::Itertools;
use regex::Regex;
use serde_json::{Value, json};

use super::{Button, Level, Portal, button::plain};
use crate::puzzles::{ParseError, quoted, typed_lines};

const EXAMPLE: &str = "write a level as: start 0 goal 8 moves 3 buttons +2 +3";
const MAX_BYTES: usize = 10_000;

static KEYWORD: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\b(?:(start)|(goal|target)|(moves?)|(buttons?)|(portals?)|(level))\b").expect("a fixed pattern")
});

/// The most pieces that spaces can cut a label into, as in `x - 3`.
const MOST_PIECES: usize = 3;

impl FromStr for Level {
    type Err = ParseError;

    /// Reads `start 0 goal 8 moves 3 buttons +2 +3`, perhaps with `portal 3 to 0`, in any order and on any lines.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        if text.len() > MAX_BYTES {
            return Err(ParseError::new(format!("a level's text may have up to {MAX_BYTES} bytes")));
        }
        let text = plain(&typed_lines(text).join("\n")).replace([',', ';', ':', '"', '|'], " ");
        let mut parts = [None; 6];
        for (found, rest) in KEYWORD.captures_iter(&text).zip(KEYWORD.split(&text).skip(1)) {
            let index = found.iter().skip(1).position(|group| group.is_some()).unwrap_or_default();
            if parts[index].replace(rest.trim_start_matches([' ', '=']).trim()).is_some() && index < 5 {
                let why = ParseError::new(format!("`{}` comes twice; begin each level on a new line", &found[0]));
                return Err(why.at_line(&text, rest));
            }
        }
        let part = |index: usize, name: &str| {
            parts[index].ok_or_else(|| ParseError::new(format!("there is no `{name}`; {EXAMPLE}")))
        };
        let number = |index, name| {
            let given = part(index, name)?;
            // The comma of 1,000 has become a space.
            let grouped = given
                .split_once(' ')
                .filter(|(_, group)| group.len() == 3)
                .map(|(start, group)| [start, group].concat());
            grouped.as_deref().unwrap_or(given).parse::<i64>().map_err(|_| {
                ParseError::new(format!("`{name}` must be a whole number, not {}", quoted(given))).at_line(&text, given)
            })
        };
        let (start, goal, moves) = (number(0, "start")?, number(1, "goal")?, moves(number(2, "moves")?)?);
        let (labels, places) = (part(3, "buttons")?, parts[4].filter(|&places| places != "none"));
        let buttons = buttons(labels).map_err(|why| why.at_line(&text, labels))?;
        let portal = places.map(|places| portal(places).map_err(|why| why.at_line(&text, places))).transpose()?;
        Self::new(start, goal, moves, buttons, portal)
    }
}

/// A piece that is no label by itself is joined with the next ones.
fn buttons(text: &str) -> Result<Vec<Button>, ParseError> {
    let text = text.split("=>").map(str::trim).join("=>");
    let pieces = text.split_whitespace().collect_vec();
    let (mut rest, mut buttons) = (&pieces[..], Vec::new());
    while !rest.is_empty() {
        let count = (1..=rest.len().min(MOST_PIECES)).find(|&count| rest[..count].concat().parse::<Button>().is_ok());
        let label;
        (label, rest) = rest.split_at(count.unwrap_or(1));
        buttons.push(label.concat().parse()?);
    }
    Ok(buttons)
}

fn moves(number: i64) -> Result<u32, ParseError> {
    if number < 0 {
        Err(ParseError::new("`moves` cannot be negative"))
    } else {
        Ok(number.try_into().unwrap_or(u32::MAX))
    }
}

fn portal(text: &str) -> Result<Portal, ParseError> {
    let places =
        text.split(|sign: char| !sign.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect_tuple();
    let fault = || ParseError::new("write a portal as `portal 3 to 0`, where the units are place 0");
    places.map(|(from, to)| Portal { from, to }).ok_or_else(fault)
}

impl fmt::Display for Level {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { start, goal, moves, buttons, portal } = self;
        write!(formatter, "start {start} goal {goal} moves {moves} buttons {}", buttons.iter().join(" "))?;
        portal.iter().try_for_each(|Portal { from, to }| write!(formatter, " portal {from} to {to}"))
    }
}

impl Level {
    /// Each level of a text that has several: a new one begins where a keyword comes again.
    pub(crate) fn split(text: &str) -> Vec<&str> {
        let (mut starts, mut seen, mut at) = (vec![0], [false; 6], 0);
        // A line between an empty one and a new level is its heading, though `2` would pass for a button.
        let (mut heading, mut follows_gap) = (None, false);
        for line in text.split_inclusive(if text.contains('\n') { '\n' } else { '\r' }) {
            let lower = line.to_lowercase();
            let keywords = KEYWORD
                .captures_iter(&lower)
                .filter_map(|found| found.iter().skip(1).position(|group| group.is_some()))
                .collect_vec();
            if seen[..4] == [true; 4] && keywords.iter().any(|&index| seen[index] || index == 5)
                || keywords.iter().any(|&index| index < 5 && seen[index])
            {
                starts.push(heading.unwrap_or(at));
                seen = [false; 6];
            }
            heading = (follows_gap && keywords.is_empty() && !line.trim().is_empty()).then_some(at);
            follows_gap = line.trim().is_empty();
            keywords.into_iter().for_each(|index| seen[index] = true);
            at += line.len();
        }
        starts.into_iter().chain([text.len()]).tuple_windows().map(|(start, end)| &text[start..end]).collect()
    }

    pub(crate) fn from_json(json: &Value) -> Result<Self, ParseError> {
        let fault = |text: &str| ParseError::new(text);
        let number = |name: &str| {
            let whole = json[name].as_f64().filter(|number| number.fract() == 0.0).map(|number| number as i64);
            let number = whole.or_else(|| json[name].as_str()?.trim().parse().ok());
            number.ok_or_else(|| fault(&format!("`{name}` must be a whole number")))
        };
        let (start, goal, moves) = (number("start")?, number("goal")?, moves(number("moves")?)?);
        let labels = json["buttons"].as_array().ok_or_else(|| fault("`buttons` must be a list of labels"))?;
        let buttons = labels
            .iter()
            .map(|label| label.as_str().map_or_else(|| label.to_string().parse(), str::parse))
            .try_collect()?;
        let portal = serde_json::from_value(json["portal"].clone());
        Self::new(
            start,
            goal,
            moves,
            buttons,
            portal.map_err(|_| fault("`portal` must be null, or have `from` and `to`"))?,
        )
    }

    pub(crate) fn to_json(&self) -> Value {
        let Self { start, goal, moves, buttons, portal } = self;
        let buttons = buttons.iter().map(ToString::to_string).collect_vec();
        json!({ "start": start, "goal": goal, "moves": moves, "buttons": buttons, "portal": portal })
    }
}
