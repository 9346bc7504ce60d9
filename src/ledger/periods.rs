//! A span of time, cut into hours, days, weeks, months or years of local time.

use std::collections::BTreeMap;

use anyhow::Result;
use jiff::{Span, Timestamp, ZonedDateTime, tz::TimeZone};

use super::{Counts, Filter, Kind, Ledger};

#[derive(Debug, Clone, Copy, PartialEq, strum::Display, strum::EnumIter)]
#[strum(serialize_all = "lowercase")]
pub enum Unit {
    Hour,
    Day,
    /// From Monday.
    Week,
    Month,
    Year,
}

pub struct Period {
    pub start: ZonedDateTime,
    pub counts: BTreeMap<Kind, Counts>,
}

impl Unit {
    /// The start of each, from the one that holds a time.
    pub fn starts(self, time: Timestamp, zone: &TimeZone) -> impl Iterator<Item = ZonedDateTime> {
        let (day, none) = (zone.to_datetime(time).date(), Span::new());
        let (first, step) = match self {
            Self::Hour | Self::Day => (Ok(day), none.days(1)),
            Self::Week => (day.checked_sub(none.days(day.weekday().to_monday_zero_offset())), none.weeks(1)),
            Self::Month => (Ok(day.first_of_month()), none.months(1)),
            Self::Year => (Ok(day.first_of_year()), none.years(1)),
        };
        // Hours are those of UTC, which are the ones that are tallied.
        let hour = move |index| Timestamp::from_second((time.as_second().div_euclid(3600) + index) * 3600).ok();
        (0..).map_while(move |index| match self {
            Self::Hour => Some(hour(index)?.to_zoned_datetime(zone.clone())),
            _ => first
                .clone()
                .and_then(|first| first.checked_add(step.checked_mul(index)?)?.to_zoned_datetime(zone.clone()))
                .ok(),
        })
    }
}

impl Ledger {
    /// When the first and the last of all rounds in the filter's time began.
    pub fn first_and_last(&self, filter: &Filter) -> Result<Option<[Timestamp; 2]>> {
        let end = |which: &str| {
            let query = format!("SELECT {which}(started_at) FROM rounds WHERE started_at >= ? AND started_at < ?");
            let second: Option<i64> = self.connection.query_row(&query, filter.seconds(), |row| row.get(0))?;
            anyhow::Ok(second.map(Timestamp::from_second).transpose()?)
        };
        Ok(end("min")?.zip(end("max")?).map(Into::into))
    }

    /// The first and the last period reach as far as the filter does, so each of its rounds is in exactly one.
    pub fn periods(&self, filter: &Filter, starts: Vec<ZonedDateTime>) -> Result<Vec<Period>> {
        let edges: Vec<_> = starts.iter().skip(1).map(|start| Some(start.timestamp())).collect();
        let edges = [&[filter.since][..], &edges, &[filter.until]].concat();
        let period = |(start, ends): (_, &[_])| {
            Ok(Period { start, counts: self.counts(&Filter { since: ends[0], until: ends[1], ..filter.clone() })? })
        };
        self.in_one_view(|| starts.into_iter().zip(edges.windows(2)).map(period).collect())
    }
}
