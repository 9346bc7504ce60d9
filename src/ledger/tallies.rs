//! Counting rounds without reading them: whole hours and days are already counted in `tallies`.

use std::collections::BTreeMap;

use anyhow::Result;
use jiff::Timestamp;
use rusqlite::params;

use super::{Filter, Ledger, Outcome, Summary, Target, parsed};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Span {
    Hour = 3600,
    /// In UTC.
    Day = 86_400,
    ThirtyDays = 2_592_000,
}

impl Span {
    /// The first start of such a span at or after a second.
    fn round_up(self, second: i64) -> i64 {
        (second + self as i64 - 1).div_euclid(self as i64) * self as i64
    }
}

/// One hour or day of a game's rounds.
#[derive(Debug, Clone, Copy)]
pub struct Period {
    pub start: Timestamp,
    pub rounds: u32,
    pub won: u32,
}

/// The rounds that have all of these in common.
pub(super) struct Tally {
    pub game: String,
    pub target: Target,
    pub page: Option<String>,
    pub strategy: String,
    pub outcome: Outcome,
    pub rounds: u32,
    pub last_started: Timestamp,
}

impl Ledger {
    /// Goes by the filter's game, target, page, outcome and time alone.
    pub(super) fn tallies(&self, filter: &Filter) -> Result<Vec<Tally>> {
        let (game, target, outcome, since) = filter.values();
        let mut query = self.connection.prepare_cached(
            "SELECT game, target, page, strategy, outcome, sum(rounds) AS count, max(last_started) AS last FROM (
                 SELECT game, target, coalesce(page, '') AS page, strategy, outcome, 1 AS rounds, started_at AS last_started
                 FROM rounds INDEXED BY rounds_by_start WHERE started_at >= ?4 AND started_at < ?5
                 UNION ALL SELECT game, target, page, strategy, outcome, rounds, last_started
                 FROM tallies WHERE span = 3600 AND start >= ?5 AND start < ?6
                 UNION ALL SELECT game, target, page, strategy, outcome, rounds, last_started
                 FROM tallies WHERE span = 86400 AND start >= ?6 AND start < ?7
                 UNION ALL SELECT game, target, page, strategy, outcome, rounds, last_started
                 FROM tallies WHERE span = 2592000 AND start >= ?7
             ) WHERE rounds > 0 AND (?1 IS NULL OR game = ?1) AND (?2 IS NULL OR target = ?2) AND (?3 IS NULL OR outcome = ?3)
                 AND (?8 IS NULL OR page = ?8)
             GROUP BY game, target, page, strategy, outcome",
        )?;
        let [hour, day, month] = [Span::Hour, Span::Day, Span::ThirtyDays].map(|span| span.round_up(since));
        let values = params![game, target, outcome, since, hour, day, month, filter.page];
        let tallies = query.query_and_then(values, |row| {
            Ok(Tally {
                game: row.get("game")?,
                target: parsed(row, "target")?,
                page: Some(row.get("page")?).filter(|page: &String| !page.is_empty()),
                strategy: row.get("strategy")?,
                outcome: parsed(row, "outcome")?,
                rounds: row.get("count")?,
                last_started: Timestamp::from_second(row.get("last")?)?,
            })
        })?;
        tallies.collect()
    }

    pub fn count_rounds(&self, filter: &Filter) -> Result<u32> {
        Ok(self.tallies(filter)?.iter().map(|tally| tally.rounds).sum())
    }

    /// The `count` hours or days up to and including the one that holds `end`, oldest first.
    pub fn history(&self, summary: &Summary, span: Span, count: u32, end: Timestamp) -> Result<Vec<Period>> {
        let length = span as i64;
        let first = span.round_up(end.as_second() + 1) - length * i64::from(count);
        let mut query = self.connection.prepare_cached(
            "SELECT start, sum(rounds), sum(iif(outcome IN ('won', 'completed'), rounds, 0)) FROM tallies
             WHERE span = ? AND start >= ? AND game = ? AND target = ? AND page = ? GROUP BY start",
        )?;
        let played = query.query_map(
            params![
                length,
                first,
                summary.game,
                summary.target.to_string(),
                summary.page.as_deref().unwrap_or_default()
            ],
            |row| Ok((row.get(0)?, (row.get(1)?, row.get(2)?))),
        )?;
        let played: BTreeMap<i64, (u32, u32)> = played.collect::<Result<_, _>>()?;
        let periods = (0..i64::from(count)).map(|index| first + index * length).map(|start| {
            let (rounds, won) = played.get(&start).copied().unwrap_or_default();
            Ok(Period { start: Timestamp::from_second(start)?, rounds, won })
        });
        periods.collect()
    }
}
