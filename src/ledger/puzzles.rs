//! The puzzle of each recent round, as it was read.

use anyhow::Result;
use rusqlite::{OptionalExtension, params};
use serde_json::Value;

use super::{Ledger, RoundRecord};

impl Ledger {
    /// Only the latest `keep` of the round's target stay.
    pub fn attach_puzzle(&self, round: &RoundRecord, puzzle: &Value, keep: u32) -> Result<()> {
        let target = round.target.to_string();
        self.connection
            .execute("INSERT INTO puzzles VALUES (?, ?, ?)", params![round.id, target, puzzle.to_string()])?;
        self.connection.execute(
            "DELETE FROM puzzles WHERE target = ?1
             AND round <= (SELECT round FROM puzzles WHERE target = ?1 ORDER BY round DESC LIMIT 1 OFFSET ?2)",
            params![target, keep],
        )?;
        Ok(())
    }

    pub fn puzzle_of(&self, round: i64) -> Result<Option<Value>> {
        let text = self.connection.query_row("SELECT puzzle FROM puzzles WHERE round = ?", [round], |row| row.get(0));
        Ok(text.optional()?.map(|text: String| serde_json::from_str(&text)).transpose()?)
    }
}
