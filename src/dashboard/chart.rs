//! Rounds over time, as the bars of an SVG.

use anyhow::Result;
use itertools::Itertools;
use jiff::{SignedDuration, Timestamp, tz::TimeZone};
use strum::IntoEnumIterator;

use crate::{
    human,
    ledger::{Counts, Filter, Kind, Ledger, Period, Unit},
};

/// Two days of hours. Each bar has rounds to count at its edges, so a year is shown by the month.
const MOST_BARS: usize = 49;

/// So that one failure among thousands of wins still shows.
const LEAST_HEIGHT: f64 = 6.0;

/// All of a filter's time, in the shortest units that fit a chart.
pub(super) struct Timeline {
    pub unit: Unit,
    periods: Vec<Period>,
}

pub(super) struct Chart {
    pub bars: Vec<Bar>,
    pub unit: Unit,
}

pub(super) struct Bar {
    pub name: String,
    pub counts: Counts,
}

/// Lengths are percentages of the chart's height.
pub(super) struct Block {
    pub class: &'static str,
    pub top: f64,
    pub height: f64,
}

impl Timeline {
    pub fn new(ledger: &Ledger, filter: &Filter, shortest: Unit, now: Timestamp, zone: &TimeZone) -> Result<Self> {
        let [first, last] = ledger.first_and_last(filter)?.unwrap_or([now; 2]);
        let end = match (filter.since, filter.until) {
            (_, Some(until)) => (until - SignedDuration::from_secs(1)).min(now.max(last)),
            (Some(_), None) => now.max(last),
            (None, None) => last,
        };
        // A few rounds are not stretched over the whole chart, and years before the first are not shown.
        let least = SignedDuration::from_hours(if shortest == Unit::Hour { 23 } else { 6 * 24 });
        let earliest = first.min(end.saturating_sub(SignedDuration::from_hours(31 * 24))?);
        let begin = filter.since.map_or(first.min(end.saturating_sub(least)?), |since| since.max(earliest).min(end));
        let starts = |unit: Unit| unit.starts(begin, zone).take_while(|start| start.timestamp() <= end);
        let mut units = Unit::iter().skip_while(|&unit| unit != shortest);
        let unit = units.find(|&unit| starts(unit).nth(MOST_BARS).is_none()).unwrap_or(Unit::Year);
        Ok(Self { unit, periods: ledger.periods(filter, starts(unit).collect())? })
    }

    pub fn chart(&self, counts: impl Fn(&Kind) -> bool) -> Chart {
        let format = match self.unit {
            Unit::Hour => "%-d %b %H:%M",
            Unit::Day | Unit::Week => "%a %-d %b",
            Unit::Month => "%b %Y",
            Unit::Year => "%Y",
        };
        let bar = |period: &Period| Bar {
            name: period.start.strftime(format).to_string(),
            counts: period.counts.iter().filter(|(kind, _)| counts(kind)).map(|(_, own)| own).sum(),
        };
        Chart { bars: self.periods.iter().map(bar).collect(), unit: self.unit }
    }
}

impl Chart {
    pub fn total(&self) -> Counts {
        self.bars.iter().map(|bar| &bar.counts).sum()
    }

    pub fn tallest(&self) -> u32 {
        self.bars.iter().map(|bar| bar.counts.rounds()).max().unwrap_or(0)
    }

    /// From the bottom.
    pub fn blocks(&self, Bar { counts, .. }: &Bar) -> Vec<Block> {
        let rounds =
            [("failed", counts.failures()), ("won", counts.successes()), ("interrupted", counts.interrupted())];
        let (room, mut top) = (100.0 - 2.0 * LEAST_HEIGHT, 100.0);
        let blocks = rounds.into_iter().filter(|&(_, rounds)| rounds > 0).map(|(class, rounds)| {
            let height = (f64::from(rounds) * room / f64::from(self.tallest())).round().max(LEAST_HEIGHT);
            top -= height;
            Block { class, top, height }
        });
        blocks.collect()
    }

    /// A bar's mean time, as a percentage of the longest.
    pub fn time_height(&self, bar: &Bar) -> Option<f64> {
        Some((bar.counts.mean_ms()? * 100.0 / self.longest_ms().max(1.0)).round())
    }

    pub fn longest_ms(&self) -> f64 {
        self.bars.iter().filter_map(|bar| bar.counts.mean_ms()).fold(0.0, f64::max)
    }
}

/// As the pages write them.
impl Counts {
    pub(super) fn success_words(&self) -> String {
        self.success().map_or("–".into(), human::percent)
    }

    pub(super) fn mean_words(&self) -> String {
        self.mean_ms().map_or("–".into(), human::seconds)
    }

    pub(super) fn words(&self) -> String {
        let won = format!("{} won", human::count(self.successes()));
        let others = [(self.failures(), "failed"), (self.interrupted(), "interrupted")];
        let others = others.into_iter().filter(|&(rounds, _)| rounds > 0);
        [won].into_iter().chain(others.map(|(rounds, name)| format!("{} {name}", human::count(rounds)))).join(", ")
    }
}

#[cfg(test)]
mod tests {
    use proptest::{collection::vec, option, prelude::*, sample::select};

    use super::*;
    use crate::ledger::tests::{config, some_round};

    /// The day after Europe's clocks go back.
    const NOW: i64 = 1_792_972_800 + 1234;

    /// From minutes to years ago, and a little ahead, as after a clock is set back.
    fn some_time() -> impl Strategy<Value = Timestamp> {
        (select(vec![7, 900, 1800, 40_000, 3_000_000]), -3..100i64)
            .prop_map(|(step, steps)| Timestamp::from_second(NOW - step * steps).unwrap())
    }

    proptest! {
        #![proptest_config(config())]

        #[test]
        fn each_chart_sums_to_its_row_and_to_stats(
            mut rounds in vec(some_round(some_time()), 0..60),
            (since, until) in (option::of(some_time()), option::of(some_time())),
            shortest in select(vec![Unit::Hour, Unit::Day]),
            zone in select(vec!["UTC0", "CET-1CEST,M3.5.0,M10.5.0/3", "NPT-5:45", "NST3:30"]),
        ) {
            let (ledger, zone) = (Ledger::in_memory().unwrap(), TimeZone::posix(zone).unwrap());
            rounds.iter_mut().for_each(|round| ledger.record(round).unwrap());
            let Ok(filter) = Filter { since, until, ..Filter::default() }.checked() else { return Ok(()) };
            let timeline = Timeline::new(&ledger, &filter, shortest, Timestamp::from_second(NOW).unwrap(), &zone).unwrap();
            prop_assert!((1..=MOST_BARS).contains(&timeline.periods.len()));
            for summary in ledger.summaries(&filter).unwrap() {
                prop_assert_eq!(timeline.chart(|kind| *kind == summary.kind).total(), summary.counts);
            }

            // Each round is also in the bar of its own time.
            let (chart, span) = (timeline.chart(|_| true), since.unwrap_or(Timestamp::MIN)..until.unwrap_or(Timestamp::MAX));
            let times = rounds.iter().map(|round| round.started_at).filter(|time| span.contains(time));
            let bars = times.counts_by(|time| timeline.periods.iter().rposition(|own| own.start.timestamp() <= time));
            for (index, bar) in chart.bars.iter().enumerate() {
                prop_assert_eq!(bar.counts.rounds() as usize, bars.get(&Some(index)).copied().unwrap_or(0));
                prop_assert!(chart.blocks(bar).iter().all(|block| block.top >= -1.0));
            }
            prop_assert!(!bars.contains_key(&None));
        }
    }
}
