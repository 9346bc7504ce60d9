//! Which words each site has accepted or refused.

use std::collections::HashMap;

use anyhow::Result;
use rusqlite::params;

use super::{Ledger, Target};

/// Words in capitals, each with whether the site took it.
pub type Rulings = HashMap<String, bool>;

impl Ledger {
    pub fn rulings(&self, game: &str, target: Target) -> Result<Rulings> {
        let mut query = self.connection.prepare("SELECT word, accepted FROM words WHERE game = ? AND target = ?")?;
        let rows = query.query_map(params![game, target.to_string()], |row| Ok((row.get(0)?, row.get(1)?)))?;
        Ok(rows.collect::<Result<_, _>>()?)
    }

    pub fn remember(&self, game: &str, target: Target, rulings: &Rulings) -> Result<()> {
        let mut insert = self.connection.prepare("INSERT OR REPLACE INTO words VALUES (?, ?, ?, ?)")?;
        for (word, accepted) in rulings {
            insert.execute(params![game, target.to_string(), word, accepted])?;
        }
        Ok(())
    }
}
