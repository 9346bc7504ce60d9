//! Rounds that have begun and not ended, so that one whose process is killed still gets its record.

use anyhow::Result;
use rusqlite::params;
use serde::{Deserialize, Serialize};

use super::{Ledger, RoundRecord, rounds::unfinished};

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct OpenRound(i64);

/// A round that has ended, as it is noted outside the ledger until it is written.
#[derive(Serialize, Deserialize)]
pub struct Finished {
    pub open: OpenRound,
    pub record: RoundRecord,
}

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

    /// Records the open rounds of all owners but these: as `interrupted`, unless they are among the `finished`.
    /// Returns how many were interrupted.
    pub fn interrupt_all_but(&self, living: &[String], finished: &[Finished]) -> Result<usize> {
        const ORPHANS: &str = "SELECT * FROM flights WHERE owner NOT IN (SELECT value FROM json_each(?)) ORDER BY id";
        let living = serde_json::to_string(living)?;
        // Nearly always there are none, and a look needs no write lock.
        if !self.connection.prepare(ORPHANS)?.exists([&living])? {
            return Ok(0);
        }
        self.all_at_once(|| {
            let mut query = self.connection.prepare(ORPHANS)?;
            let orphans = query.query_and_then([&living], |row| {
                let round =
                    RoundRecord { reason: Some("the program died during this round".into()), ..unfinished(row)? };
                Ok((OpenRound(row.get("id")?), round))
            })?;
            let orphans: Vec<_> = orphans.collect::<Result<_>>()?;
            let mut count = 0;
            for (open, round) in orphans {
                let noted = finished.iter().find(|own| own.open == open && own.record.started_at == round.started_at);
                count += usize::from(noted.is_none());
                self.record(&mut noted.map_or(round, |own| own.record.clone()))?;
                self.close_round(open)?;
            }
            Ok(count)
        })
    }
}
