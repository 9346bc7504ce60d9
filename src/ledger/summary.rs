//! Success per game and target. Serialised, a summary or a part is a line of `stats --json`.

use std::collections::BTreeMap;

use anyhow::Result;
use itertools::Itertools;
use jiff::{Timestamp, tz::TimeZone};
use rusqlite::params;
use serde::Serialize;

use super::{
    Counts, Filter, Kind, Ledger, Streak, Unit,
    tallies::{Facet, Tally},
};

#[derive(Debug, Serialize)]
pub struct Summary {
    #[serde(flatten)]
    pub kind: Kind,
    #[serde(flatten)]
    pub counts: Counts,
    /// Of the rounds that were won or completed.
    pub median_ms: Option<f64>,
    pub p90_ms: Option<f64>,
    pub p99_ms: Option<f64>,
    pub last_played: Timestamp,
    pub strategies: BTreeMap<String, Record>,
    /// As it stands now, whatever the filter.
    pub streak: Streak,
}

#[derive(Debug, Default, Serialize)]
pub struct Record {
    pub rounds: u32,
    pub won: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, strum::Display, strum::EnumString, strum::EnumIter)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Grouping {
    Day,
    Week,
    Variant,
}

/// One day, week or variant of a game.
#[derive(Debug)]
pub struct Part {
    pub by: Grouping,
    /// A week has the date of its Monday.
    pub name: String,
    pub kind: Kind,
    pub counts: Counts,
}

impl Part {
    pub fn to_json(&self) -> serde_json::Value {
        let Self { by, name, kind, counts } = self;
        let objects = [serde_json::json!(kind), serde_json::json!({ by.to_string(): name }), serde_json::json!(counts)];
        objects.iter().filter_map(|object| object.as_object()).flat_map(Clone::clone).collect()
    }
}

impl Ledger {
    pub fn summaries(&self, filter: &Filter) -> Result<Vec<Summary>> {
        self.in_one_view(|| {
            let mut tallies = self.tallies(filter, Facet::Strategy)?;
            tallies.sort_by(|one, other| one.kind.cmp(&other.kind));
            tallies.chunk_by(|one, other| one.kind == other.kind).map(|group| self.summary(group, filter)).try_collect()
        })
    }

    fn summary(&self, tallies: &[Tally], filter: &Filter) -> Result<Summary> {
        let (kind, mut last_played) = (tallies[0].kind.clone(), tallies[0].last_started);
        let (mut counts, mut strategies) = (Counts::default(), BTreeMap::<_, Record>::new());
        for tally in tallies {
            counts.add(tally);
            let record = strategies.entry(tally.label.clone()).or_default();
            record.rounds += tally.rounds;
            record.won += if tally.outcome.is_success() { tally.rounds } else { 0 };
            last_played = last_played.max(tally.last_started);
        }
        let won = i64::from(counts.successes());
        // The mean of so many times, from the one that is at this share of them all, and on to quicker ones.
        let time_at = |percent: i64, count: i64| {
            // Each test is made on half of all wins, so only those that the filter needs are.
            let tests = [
                filter.outcomes.is_some().then_some("AND instr(?4, outcome)"),
                filter.since.map(|_| "AND started_at >= ?5"),
                filter.until.map(|_| "AND started_at < ?6"),
            ];
            let mut query = self.connection.prepare_cached(&format!(
                "SELECT avg(total_ms) FROM (
                     SELECT total_ms FROM rounds INDEXED BY wins_by_time
                     WHERE outcome IN ('won', 'completed') AND game = ?1 AND target = ?2 AND page IS ?3 {}
                     ORDER BY total_ms DESC LIMIT ?7 OFFSET ?8
                 )",
                tests.iter().flatten().join(" ")
            ))?;
            let ([.., outcomes], [since, until]) = (filter.values(), filter.seconds());
            // Counted from the slowest win, which is the nearer end.
            let (target, slower) = (kind.target.to_string(), won - 1 - won * percent / 100);
            let values = params![kind.game, target, kind.page, outcomes, since, until, count.min(won), slower];
            query.query_row(values, |row| row.get(0))
        };
        Ok(Summary {
            median_ms: time_at(50, 2 - won % 2)?,
            p90_ms: time_at(90, 1)?,
            p99_ms: time_at(99, 1)?,
            streak: self.streak(kind.subject(), kind.target)?,
            kind,
            counts,
            last_played,
            strategies,
        })
    }

    /// Days and weeks come in the order of time, and variants in that of their games.
    pub fn parts(&self, filter: &Filter, by: Grouping) -> Result<Vec<Part>> {
        let unit = match by {
            Grouping::Day => Unit::Day,
            Grouping::Week => Unit::Week,
            Grouping::Variant => return self.variants(filter),
        };
        let Some([first, last]) = self.first_and_last(filter)? else { return Ok(Vec::new()) };
        let starts = unit.starts(first, &TimeZone::system()).take_while(|start| start.timestamp() <= last).collect();
        let parts = self.periods(filter, starts)?.into_iter().flat_map(|period| {
            let name = period.start.date().to_string();
            period.counts.into_iter().map(move |(kind, counts)| Part { by, name: name.clone(), kind, counts })
        });
        Ok(parts.collect())
    }

    fn variants(&self, filter: &Filter) -> Result<Vec<Part>> {
        // So that 9x9 comes before 10x10.
        let numbers =
            |name: &str| name.split(|sign: char| !sign.is_ascii_digit()).flat_map(str::parse::<u32>).collect_vec();
        let mut counts = BTreeMap::<_, Counts>::new();
        for tally in self.in_one_view(|| self.tallies(filter, Facet::Variant))? {
            counts.entry((tally.kind.clone(), numbers(&tally.label), tally.label.clone())).or_default().add(&tally);
        }
        let part = |((kind, _, name), counts)| Part { by: Grouping::Variant, name, kind, counts };
        Ok(counts.into_iter().map(part).collect())
    }
}
