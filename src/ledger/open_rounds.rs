//! Rounds that have begun and not ended, so that one whose process is killed still gets its record.

use anyhow::Result;
use jiff::Timestamp;
use rusqlite::params;

use super::{Ledger, Outcome, RoundRecord, Timings, parsed};

#[derive(Debug)]
pub struct OpenRound(i64);

impl Ledger {
    pub fn open_round(&self, owner: &str, round: &RoundRecord) -> Result<OpenRound> {
        self.all_at_once(|| {
            self.connection.execute(
                "INSERT INTO flights (owner, game, target, variant, strategy, started_at, page) VALUES (?, ?, ?, ?, ?, ?, ?)",
                params![
                    owner,
                    round.game,
                    round.target.to_string(),
                    round.variant,
                    round.strategy,
                    round.started_at.as_second(),
                    round.page
                ],
            )?;
            Ok(OpenRound(self.connection.last_insert_rowid()))
        })
    }

    /// Belongs in one transaction with the round's record.
    pub fn close_round(&self, OpenRound(id): OpenRound) -> Result<()> {
        self.connection.execute("DELETE FROM flights WHERE id = ?", [id])?;
        Ok(())
    }

    /// Records as `interrupted` the open rounds of all owners but these. Returns how many.
    pub fn interrupt_all_but(&self, living: &[String]) -> Result<usize> {
        self.all_at_once(|| {
            let mut query = self
                .connection
                .prepare("SELECT * FROM flights WHERE owner NOT IN (SELECT value FROM json_each(?)) ORDER BY id")?;
            let orphans = query.query_and_then([serde_json::to_string(living)?], |row| {
                let round = RoundRecord {
                    id: 0,
                    game: row.get("game")?,
                    target: parsed(row, "target")?,
                    page: row.get("page")?,
                    variant: row.get("variant")?,
                    strategy: row.get("strategy")?,
                    started_at: Timestamp::from_second(row.get("started_at")?)?,
                    outcome: Outcome::Interrupted,
                    reason: Some("the program died during this round".into()),
                    score: None,
                    details: None,
                    ms: Timings::default(),
                };
                Ok((OpenRound(row.get("id")?), round))
            })?;
            let orphans: Vec<_> = orphans.collect::<Result<_>>()?;
            let count = orphans.len();
            for (open, mut round) in orphans {
                self.record(&mut round)?;
                self.close_round(open)?;
            }
            Ok(count)
        })
    }
}
