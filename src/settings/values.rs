//! Values that a file or a variable spells as text.

use std::{net::SocketAddr, str::FromStr, time::Duration};

use croner::Cron;
use jiff::{Span, SpanRelativeTo};
use serde::{Deserialize, Deserializer, de::Error};
use url::Url;

use super::{BrowserKind, Format};
use crate::{address, human};

const YEAR_SECONDS: f64 = 365.0 * 86_400.0;

pub fn optional<'de, D: Deserializer<'de>, T: FromStr<Err: std::fmt::Display>>(
    input: D,
) -> Result<Option<T>, D::Error> {
    let text = String::deserialize(input)?;
    (!text.is_empty()).then(|| text.parse().map_err(D::Error::custom)).transpose()
}

pub fn browser_kind<'de, D: Deserializer<'de>>(input: D) -> Result<BrowserKind, D::Error> {
    let text = String::deserialize(input)?;
    text.parse().map_err(|_| D::Error::custom(format!("{text:?} is neither chrome nor firefox")))
}

/// A number of seconds, or a length with units, such as "10s" or "1h 30m".
pub fn seconds<'de, D: Deserializer<'de>>(input: D) -> Result<Duration, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "expected a number of seconds, or a length such as \"10s\" or \"2h\"")]
    enum Length {
        Seconds(f64),
        Text(String),
    }
    let with_units = |text: &str| {
        let span: Span = text.to_lowercase().parse().ok()?;
        Some(span.to_duration(SpanRelativeTo::days_are_24_hours()).ok()?.as_secs_f64())
    };
    let seconds = match Length::deserialize(input)? {
        Length::Seconds(seconds) => seconds,
        Length::Text(text) => text.trim().parse().ok().or_else(|| with_units(text.trim())).ok_or_else(|| {
            D::Error::custom(format!(
                "{text:?} is not a number of seconds, or a length such as \"10s\", \"2h\" or \"1d\""
            ))
        })?,
    };
    let duration = (0.0..=YEAR_SECONDS).contains(&seconds).then(|| Duration::from_secs_f64(seconds));
    duration.ok_or_else(|| D::Error::custom(format!("{seconds} is not a number of seconds from 0 to a year")))
}

pub fn url<'de, D: Deserializer<'de>>(input: D) -> Result<Url, D::Error> {
    address::web_url(&String::deserialize(input)?).map_err(D::Error::custom)
}

pub fn optional_url<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Url>, D::Error> {
    optional::<_, String>(input)?.map(|text| address::web_url(&text).map_err(D::Error::custom)).transpose()
}

pub fn socket<'de, D: Deserializer<'de>>(input: D) -> Result<SocketAddr, D::Error> {
    address::socket(&String::deserialize(input)?).map_err(D::Error::custom)
}

pub fn format<'de, D: Deserializer<'de>>(input: D) -> Result<Format, D::Error> {
    human::choice(&String::deserialize(input)?).map_err(D::Error::custom)
}

pub fn cron<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Cron>, D::Error> {
    let parse = |text: String| {
        let checked = |cron: Cron| cron.find_next_occurrence(&jiff::ZonedDateTime::now(), false).map(|_| cron);
        text.parse()
            .and_then(checked)
            .map_err(|why| D::Error::custom(format!("{text:?} is not a cron schedule ({why})")))
    };
    optional::<_, String>(input)?.map(parse).transpose()
}

/// A variable has no lists, so it may hold its items between commas.
pub fn list<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<String>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "expected a list of texts")]
    enum List {
        Items(Vec<String>),
        Text(String),
    }
    Ok(match List::deserialize(input)? {
        List::Items(items) => items,
        List::Text(text) => text.split(',').map(str::trim).filter(|item| !item.is_empty()).map(Into::into).collect(),
    })
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;
    use crate::mangle;

    #[test]
    fn a_length_is_seconds_unless_it_has_units() {
        let read = |value: Value| seconds(value).ok().map(|length| length.as_secs_f64());
        for (text, length) in [("10s", 10.0), (" 2H", 7200.0), ("1h30m", 5400.0), ("1.5 min", 90.0), ("250ms", 0.25)] {
            assert_eq!(read(json!(text)), Some(length), "{text}");
        }
        assert_eq!([json!(7), json!("7"), json!("1 week")].map(read), [7.0, 7.0, 604_800.0].map(Some));
        assert_eq!([json!("-2s"), json!("2 months"), json!("soon"), json!(true)].map(read), [None; 4]);
    }

    #[test]
    fn damaged_values_are_refused_or_within_their_bounds() {
        mangle::check(&["90", "0.25", "1h 30m"], 500, |text| {
            let duration = seconds(config::Value::from(text));
            duration.inspect(|duration| assert!(duration.as_secs_f64() <= YEAR_SECONDS)).is_ok()
        });
        mangle::check(&["*/15 9-17 * * mon-fri", "0 12 1,15 * *"], 300, |text| cron(json!(text)).is_ok());
        mangle::check(&["chrome", "json"], 500, |text| {
            browser_kind(json!(text)).is_ok() || format(json!(text)).is_ok()
        });
        mangle::check(&["one, two,,three "], 500, |text| {
            let items = list(Value::from(text)).unwrap();
            assert!(items.iter().all(|item| !item.is_empty() && item.trim() == item));
            items.len() == 3
        });
    }
}
