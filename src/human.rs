//! Figures, times and text as people read and write them.

use std::{fmt::Display, str::FromStr};

use itertools::Itertools;
use jiff::{Span, Timestamp, ZonedDateTime, civil::DateTime, tz::TimeZone};
use strum::IntoEnumIterator;

/// Room for a time with the longest name of a zone.
const MAX_MOMENT_BYTES: usize = 200;

/// Rounded down, so that 100% means all.
pub fn percent(share: f64) -> String {
    format!("{:.1}%", (share * 1000.0 + 1e-9).floor() / 10.0)
}

pub fn seconds(ms: f64) -> String {
    format!("{:.1} s", ms / 1000.0)
}

pub fn count(number: impl Into<u64>) -> String {
    let digits = number.into().to_string();
    digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).join(",")
}

/// As "1 round" and "1,200 rounds".
pub fn counted(number: u32, noun: &str) -> String {
    format!("{} {noun}{}", count(number), if number == 1 { "" } else { "s" })
}

pub fn local_time(time: Timestamp) -> String {
    in_local_time(time, "%Y-%m-%d %H:%M:%S")
}

pub fn in_local_time(time: Timestamp, format: &str) -> String {
    time.to_zoned_datetime(TimeZone::system()).strftime(format).to_string()
}

/// Local time falls back on UTC without a word.
pub fn time_zone_fault() -> Option<String> {
    let name = std::env::var("TZ").ok().filter(|_| TimeZone::try_system().is_err())?;
    Some(format!(
        "TZ is {name:?}, which is no time zone that this machine knows, so UTC is used; write one such as Europe/Paris"
    ))
}

/// Its start, if it has more than so many signs.
pub fn shortened(text: &str, most: usize) -> String {
    if text.chars().count() <= most { text.to_owned() } else { text.chars().take(most - 1).chain(['…']).collect() }
}

/// How far a time is from now, either way, in its largest unit.
pub fn distance(time: Timestamp) -> String {
    match Timestamp::now().duration_since(time).as_secs().abs() {
        seconds @ ..120 => format!("{seconds} s"),
        seconds @ ..7200 => format!("{} min", seconds / 60),
        seconds @ ..172_800 => format!("{} h", seconds / 3600),
        seconds => format!("{} days", seconds / 86_400),
    }
}

#[derive(Debug, thiserror::Error)]
#[error("write today, yesterday, a span such as 2h or 7d, or a date as 2026-12-01")]
pub struct NotAMoment;

/// A time with its zone, a local date or time, the start of today or yesterday, or how long ago.
pub fn moment(text: &str) -> Result<Timestamp, NotAMoment> {
    let parse = |text: &str| {
        let local = |_| text.parse::<DateTime>()?.to_zoned_datetime(TimeZone::system());
        let ago = |_| match (text.to_lowercase().as_str(), ZonedDateTime::now()) {
            ("today", now) => now.start_of_day(),
            ("yesterday", now) => now.yesterday()?.start_of_day(),
            (span, now) => now.checked_sub(span.parse::<Span>()?.abs()),
        };
        text.parse().or_else(|error| local(error).or_else(ago).map(|time| time.timestamp())).ok()
    };
    let moment = Some(text.trim()).filter(|text| text.len() <= MAX_MOMENT_BYTES).and_then(parse);
    moment.ok_or(NotAMoment)
}

#[derive(Debug, thiserror::Error)]
#[error("choose from {}", .names.join(", "))]
pub struct NotAChoice {
    names: Vec<String>,
}

/// One of a type's names.
pub fn choice<T: FromStr + IntoEnumIterator + Display>(name: &str) -> Result<T, NotAChoice> {
    name.trim().parse().map_err(|_| NotAChoice { names: T::iter().map(|choice| choice.to_string()).collect() })
}

/// What a setting lists.
pub fn choices<T: FromStr + IntoEnumIterator + Display>(setting: &str, names: &[String]) -> anyhow::Result<Vec<T>> {
    names.iter().map(|name| choice(name).map_err(|all| anyhow::anyhow!("{setting} has {name:?}; {all}"))).collect()
}

/// Control codes would drive the terminal.
pub fn printable(text: &str) -> String {
    text.replace(|character: char| character.is_control() && character != '\n', "\u{fffd}")
}

/// A round's own figures, as "words 412, accepted share 0.93".
pub fn details(details: &serde_json::Value) -> String {
    let figures = details.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null() && **value != false);
    let figures = figures.map(|(name, value)| match (name.replace('_', " "), value) {
        (name, serde_json::Value::Bool(_)) => name,
        (name, serde_json::Value::Object(parts)) => format!("{name} {}", itertools::join(parts.keys(), " and ")),
        (name, _) => format!("{name} {value}"),
    });
    figures.collect::<Vec<_>>().join(", ")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mangle;

    #[test]
    fn damaged_times_are_refused_or_can_be_shown() {
        let samples = [
            "2h",
            "Today",
            "yesterday",
            " 7 Days ago",
            "1y 2mo 30m",
            "2026-12-01",
            "2026-12-01T09:00Z",
            "2026-12-01 09:00:30.5",
        ];
        mangle::check(&samples, 3000, |text| {
            moment(text).is_ok_and(|time| local_time(time).len() > distance(time).len())
        });
        assert!(moment(&format!("2h{}5m", " ".repeat(MAX_MOMENT_BYTES))).is_err());
    }
}
