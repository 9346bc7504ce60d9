//! How each game has fared of late on each target. An interrupted round counts for nothing.

use anyhow::Result;
use rusqlite::{OptionalExtension, params};
use serde::Serialize;

use super::{Ledger, Target};

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct Streak {
    /// In a row, up to now.
    pub wins: u32,
    /// Since the last win, not counting unconfirmed rounds.
    pub failures: u32,
    /// Since the last win.
    pub unconfirmed: u32,
}

impl Streak {
    /// Rounds since the last win.
    pub fn setbacks(self) -> u32 {
        self.failures + self.unconfirmed
    }
}

impl Ledger {
    pub fn streak(&self, game: &str, target: Target) -> Result<Streak> {
        let streak = self.connection.query_row(
            "SELECT wins, failures, unconfirmed FROM streaks WHERE game = ? AND target = ?",
            params![game, target.to_string()],
            |row| Ok(Streak { wins: row.get(0)?, failures: row.get(1)?, unconfirmed: row.get(2)? }),
        );
        Ok(streak.optional()?.unwrap_or_default())
    }

    /// Notes whether an alert stands, and says if that is a change. Of all the workers and
    /// processes that see one streak, only one is thus told to send the message.
    pub fn set_alerted(&self, game: &str, target: Target, alerted: bool) -> Result<bool> {
        const DIFFERS: &str = "WHERE game = ?1 AND target = ?2 AND alerted <> ?3";
        let values = params![game, target.to_string(), alerted];
        // Nearly always there is nothing to change, and a look needs no write lock.
        if !self.connection.prepare(&format!("SELECT 1 FROM streaks {DIFFERS}"))?.exists(values)? {
            return Ok(false);
        }
        let update = format!("UPDATE streaks SET alerted = ?3 {DIFFERS}");
        self.all_at_once(|| Ok(self.connection.execute(&update, values)? > 0))
    }
}
