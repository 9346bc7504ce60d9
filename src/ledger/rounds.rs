//! The table of rounds.

use anyhow::Result;
use itertools::Itertools;
use jiff::Timestamp;
use rusqlite::{Row, params};

use super::{BATCH, Filter, Ledger, Outcome, RoundRecord, Timings, causes::cause_of, parsed, tallies::Facet};

impl Ledger {
    /// Stores a round, and sets its id.
    pub fn record(&self, round: &mut RoundRecord) -> Result<()> {
        let Timings { open, read, solve, enter, hold, wait, total } = round.ms;
        self.connection.execute(
            "INSERT INTO rounds (game, target, variant, strategy, started_at, outcome, reason, score, details,
                     open_ms, read_ms, solve_ms, enter_ms, hold_ms, wait_ms, total_ms, page, cause)
                 VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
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
                round.reason.as_deref().map(cause_of),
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
        let ([game, target, page, outcomes], [since, until]) = (filter.values(), filter.seconds());
        let (mut after, before) = (filter.after.unwrap_or(0), filter.before.unwrap_or(i64::MAX));
        let mut batch = self.connection.prepare(&format!(
            "SELECT * FROM rounds NOT INDEXED WHERE {} AND started_at >= ?5 AND started_at < ?6
             AND id > ?7 AND id < ?8 ORDER BY id LIMIT {BATCH}",
            Filter::TEST
        ))?;
        loop {
            let values = params![game, target, page, outcomes, since, until, after, before];
            let rounds: Vec<_> = batch.query_and_then(values, round)?.collect::<Result<_>>()?;
            let Some(last) = rounds.last() else { return Ok(()) };
            after = last.id;
            rounds.into_iter().try_for_each(&mut visit)?;
        }
    }

    /// The latest `count` rounds that pass a filter, newest first.
    pub fn latest_rounds(&self, filter: &Filter, count: u32) -> Result<Vec<RoundRecord>> {
        self.in_one_view(|| {
            self.latest_ids(filter, count)?.into_iter().filter_map(|id| self.round(id).transpose()).collect()
        })
    }

    /// The tallies say which kinds of round there are to find, how many, and between which ids. So no search runs
    /// through the table.
    fn latest_ids(&self, filter: &Filter, count: u32) -> Result<Vec<i64>> {
        let tallies = self.tallies(filter, Facet::Strategy)?;
        let kinds = tallies.iter().into_group_map_by(|own| (&own.kind.game, own.kind.target, own.outcome));
        let mut query = self.connection.prepare(
            "SELECT id FROM rounds INDEXED BY rounds_by_kind
             WHERE game = ? AND target = ? AND outcome = ? AND started_at >= ? AND started_at < ?
             AND id >= ? AND id < ? AND (?8 IS NULL OR page = ?8) ORDER BY id DESC LIMIT ?9",
        )?;
        let (mut ids, [since, until]) = (Vec::new(), filter.seconds());
        for ((game, target, outcome), own) in kinds {
            let (rounds, first) =
                (own.iter().map(|own| own.rounds).sum::<u32>(), own.iter().map(|own| own.first_round).min());
            let before = own.iter().map(|own| own.last_round + 1).max().min(filter.before.or(Some(i64::MAX)));
            let (target, outcome) = (target.to_string(), outcome.to_string());
            let values = params![game, target, outcome, since, until, first, before, filter.page, rounds.min(count)];
            ids.extend(query.query_map(values, |row| row.get(0))?.collect::<Result<Vec<i64>, _>>()?);
        }
        Ok(ids.into_iter().sorted().rev().take(count as usize).collect())
    }
}

/// What is known of a round at its start, from the columns that `rounds` and `flights` share.
pub(super) fn unfinished(row: &Row<'_>) -> Result<RoundRecord> {
    Ok(RoundRecord {
        id: 0,
        game: row.get("game")?,
        target: parsed(row, "target")?,
        page: row.get("page")?,
        variant: row.get("variant")?,
        strategy: row.get("strategy")?,
        started_at: Timestamp::from_second(row.get("started_at")?)?,
        outcome: Outcome::Interrupted,
        reason: None,
        score: None,
        details: None,
        ms: Timings::default(),
    })
}

fn round(row: &Row<'_>) -> Result<RoundRecord> {
    Ok(RoundRecord {
        id: row.get("id")?,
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
        ..unfinished(row)?
    })
}
