//! Rounds over time, as the bars of an SVG.

use jiff::tz::TimeZone;

use crate::{
    human,
    ledger::{Period, Span},
};

pub(super) struct Chart {
    pub bars: Vec<Bar>,
    pub tallest: u32,
    pub unit: &'static str,
    pub first: String,
    pub last: String,
}

/// Heights are percentages.
pub(super) struct Bar {
    pub height: f64,
    pub failed: f64,
    pub title: String,
}

/// So that one failure among thousands of wins still shows.
const LEAST_HEIGHT: f64 = 2.5;

impl Chart {
    pub fn new(periods: &[Period], span: Span) -> Self {
        let (unit, zone, format) = match span {
            Span::Hour => ("an hour", TimeZone::system(), "%-d %b %H:%M"),
            Span::Day => ("a day (UTC)", TimeZone::UTC, "%-d %b"),
            Span::ThirtyDays => ("in 30 days", TimeZone::UTC, "%-d %b %Y"),
        };
        let label = |period: &Period| period.start.to_zoned_datetime(zone.clone()).strftime(format).to_string();
        let tallest = periods.iter().map(|period| period.rounds).max().unwrap_or(0);
        let height = |rounds: u32| match rounds {
            0 => 0.0,
            _ => (f64::from(rounds) * 100.0 / f64::from(tallest)).max(LEAST_HEIGHT),
        };
        let bars = periods.iter().map(|period| Bar {
            height: height(period.rounds),
            failed: height(period.rounds - period.won),
            title: format!("{}: {} of {} won", label(period), human::count(period.won), human::count(period.rounds)),
        });
        let [first, last] = [periods.first(), periods.last()].map(|period| period.map(label).unwrap_or_default());
        Self { bars: bars.collect(), tallest, unit, first, last }
    }
}
