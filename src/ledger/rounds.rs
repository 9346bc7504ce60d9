//! The table of rounds.

use std::str::FromStr;

use anyhow::{Context, Result};
use jiff::Timestamp;
use rusqlite::{OptionalExtension, Row, params};

use super::{BATCH, Ledger, RoundRecord, Timings};

const MATCHING: &str = "(?1 IS NULL OR game = ?1) AND (?2 IS NULL OR started_at >= ?2)";

#[derive(Debug, Default)]
pub struct Filter {
    pub game: Option<String>,
    pub since: Option<Timestamp>,
    /// Only this many of the latest.
    pub limit: Option<u32>,
}

impl Ledger {
    /// Stores a round, and sets its id.
    pub fn record(&self, round: &mut RoundRecord) -> Result<()> {
        let Timings { open, read, solve, enter, hold, wait, total } = round.ms;
        self.connection
            .execute(
                "INSERT INTO rounds (game, target, variant, strategy, started_at, outcome, reason, score,
                     open_ms, read_ms, solve_ms, enter_ms, hold_ms, wait_ms, total_ms)
                 VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                params![
                    round.game,
                    round.target.to_string(),
                    round.variant,
                    round.strategy,
                    round.started_at.as_second(),
                    round.outcome.to_string(),
                    round.reason,
                    round.score,
                    open,
                    read,
                    solve,
                    enter,
                    hold,
                    wait,
                    total,
                ],
            )
            .context("cannot record the round in the ledger")?;
        round.id = self.connection.last_insert_rowid();
        Ok(())
    }

    /// Visits the rounds that pass a filter, oldest first.
    pub fn for_each_round(&self, filter: &Filter, mut visit: impl FnMut(RoundRecord) -> Result<()>) -> Result<()> {
        let since = filter.since.map(Timestamp::as_second);
        let before_latest = format!("SELECT id FROM rounds WHERE {MATCHING} ORDER BY id DESC LIMIT 1 OFFSET ?3");
        let mut after: i64 = match filter.limit {
            Some(limit) => {
                let id =
                    self.connection.query_row(&before_latest, params![filter.game, since, limit], |row| row.get(0));
                id.optional()?.unwrap_or(0)
            }
            None => 0,
        };
        let mut batch = self
            .connection
            .prepare(&format!("SELECT * FROM rounds WHERE {MATCHING} AND id > ?3 ORDER BY id LIMIT {BATCH}"))?;
        loop {
            let rounds: Vec<_> =
                batch.query_and_then(params![filter.game, since, after], round)?.collect::<Result<_>>()?;
            let Some(last) = rounds.last() else { return Ok(()) };
            after = last.id;
            rounds.into_iter().try_for_each(&mut visit)?;
        }
    }
}

fn round(row: &Row<'_>) -> Result<RoundRecord> {
    Ok(RoundRecord {
        id: row.get("id")?,
        game: row.get("game")?,
        target: parsed(row, "target")?,
        variant: row.get("variant")?,
        strategy: row.get("strategy")?,
        started_at: Timestamp::from_second(row.get("started_at")?)?,
        outcome: parsed(row, "outcome")?,
        reason: row.get("reason")?,
        score: row.get("score")?,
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

fn parsed<T: FromStr>(row: &Row<'_>, column: &str) -> Result<T> {
    let text: String = row.get(column)?;
    text.parse().ok().with_context(|| format!("the ledger has an unknown {column}, {text:?}"))
}
