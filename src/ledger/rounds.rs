//! The table of rounds.

use anyhow::Result;
use itertools::Itertools;
use jiff::Timestamp;
use rusqlite::{Row, params};

use super::{BATCH, Ledger, Outcome, RoundRecord, Target, Timings, parsed};

#[derive(Debug, Clone, Default)]
pub struct Filter {
    pub game: Option<String>,
    pub target: Option<Target>,
    pub page: Option<String>,
    pub outcome: Option<Outcome>,
    pub since: Option<Timestamp>,
    /// Only ids between these. Ids rise in the order that rounds end.
    pub after: Option<i64>,
    pub before: Option<i64>,
    /// Only this many of the latest.
    pub limit: Option<u32>,
}

impl Filter {
    pub fn of(game: &str, target: Target) -> Self {
        Self { game: Some(game.to_owned()), target: Some(target), ..Self::default() }
    }

    pub(super) fn values(&self) -> (Option<&str>, Option<String>, Option<String>, i64) {
        (
            self.game.as_deref(),
            self.target.map(|target| target.to_string()),
            self.outcome.map(|outcome| outcome.to_string()),
            self.since.unwrap_or(Timestamp::MIN).as_second(),
        )
    }
}

impl Ledger {
    /// Stores a round, and sets its id.
    pub fn record(&self, round: &mut RoundRecord) -> Result<()> {
        let Timings { open, read, solve, enter, hold, wait, total } = round.ms;
        self.connection.execute(
            "INSERT INTO rounds (game, target, variant, strategy, started_at, outcome, reason, score, details,
                     open_ms, read_ms, solve_ms, enter_ms, hold_ms, wait_ms, total_ms, page)
                 VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            params![
                round.game,
                round.target.to_string(),
                round.variant,
                round.strategy,
                round.started_at.as_second(),
                round.outcome.to_string(),
                round.reason,
                round.score,
                round.details.as_ref().map(ToString::to_string),
                open,
                read,
                solve,
                enter,
                hold,
                wait,
                total,
                round.page,
            ],
        )?;
        round.id = self.connection.last_insert_rowid();
        Ok(())
    }

    pub fn round(&self, id: i64) -> Result<Option<RoundRecord>> {
        self.connection
            .prepare_cached("SELECT * FROM rounds WHERE id = ?")?
            .query_and_then([id], round)?
            .next()
            .transpose()
    }

    pub fn last_round_id(&self) -> Result<i64> {
        Ok(self.connection.query_row("SELECT coalesce(max(id), 0) FROM rounds", [], |row| row.get(0))?)
    }

    pub fn amend_reason(&self, round: &RoundRecord) -> Result<()> {
        self.connection.execute("UPDATE rounds SET reason = ? WHERE id = ?", params![round.reason, round.id])?;
        Ok(())
    }

    /// Visits the rounds that pass a filter, oldest first.
    pub fn for_each_round(&self, filter: &Filter, mut visit: impl FnMut(RoundRecord) -> Result<()>) -> Result<()> {
        if let Some(limit) = filter.limit {
            return self
                .latest_ids(filter, limit)?
                .into_iter()
                .rev()
                .try_for_each(|id| self.round(id)?.map_or(Ok(()), &mut visit));
        }
        let (game, target, outcome, since) = filter.values();
        let (mut after, before) = (filter.after.unwrap_or(0), filter.before.unwrap_or(i64::MAX));
        let mut batch = self.connection.prepare(&format!(
            "SELECT * FROM rounds NOT INDEXED WHERE (?1 IS NULL OR game = ?1) AND (?2 IS NULL OR target = ?2)
             AND (?3 IS NULL OR outcome = ?3) AND started_at >= ?4 AND id > ?5 AND id < ?6
             AND (?7 IS NULL OR page = ?7) ORDER BY id LIMIT {BATCH}"
        ))?;
        loop {
            let values = params![game, target, outcome, since, after, before, filter.page];
            let rounds: Vec<_> = batch.query_and_then(values, round)?.collect::<Result<_>>()?;
            let Some(last) = rounds.last() else { return Ok(()) };
            after = last.id;
            rounds.into_iter().try_for_each(&mut visit)?;
        }
    }

    /// The latest `count` rounds that pass a filter, newest first.
    pub fn latest_rounds(&self, filter: &Filter, count: u32) -> Result<Vec<RoundRecord>> {
        let _view = self.connection.unchecked_transaction()?;
        self.latest_ids(filter, count)?.into_iter().filter_map(|id| self.round(id).transpose()).collect()
    }

    /// The tallies say which kinds of round there are to find, and how many, so no search runs through the table.
    fn latest_ids(&self, filter: &Filter, count: u32) -> Result<Vec<i64>> {
        let tallies =
            self.tallies(filter)?.into_iter().map(|tally| ((tally.game, tally.target, tally.outcome), tally.rounds));
        let mut query = self.connection.prepare(
            "SELECT id FROM rounds INDEXED BY rounds_by_kind
             WHERE game = ? AND target = ? AND outcome = ? AND started_at >= ? AND id < ?
             AND (?7 IS NULL OR page = ?7) ORDER BY id DESC LIMIT ?6",
        )?;
        let (mut ids, since, before) = (Vec::new(), filter.values().3, filter.before.unwrap_or(i64::MAX));
        for ((game, target, outcome), rounds) in tallies.into_grouping_map().sum() {
            let values =
                params![game, target.to_string(), outcome.to_string(), since, before, rounds.min(count), filter.page];
            ids.extend(query.query_map(values, |row| row.get(0))?.collect::<Result<Vec<i64>, _>>()?);
        }
        Ok(ids.into_iter().sorted().rev().take(count as usize).collect())
    }
}

fn round(row: &Row<'_>) -> Result<RoundRecord> {
    Ok(RoundRecord {
        id: row.get("id")?,
        game: row.get("game")?,
        target: parsed(row, "target")?,
        page: row.get("page")?,
        variant: row.get("variant")?,
        strategy: row.get("strategy")?,
        started_at: Timestamp::from_second(row.get("started_at")?)?,
        outcome: parsed(row, "outcome")?,
        reason: row.get("reason")?,
        score: row.get("score")?,
        details: row.get::<_, Option<String>>("details")?.map(|json| serde_json::from_str(&json)).transpose()?,
        ms: Timings {
            open: row.get("open_ms")?,
            read: row.get("read_ms")?,
            solve: row.get("solve_ms")?,
            enter: row.get("enter_ms")?,
            hold: row.get("hold_ms")?,
            wait: row.get("wait_ms")?,
            total: row.get("total_ms")?,
        },
    })
}
