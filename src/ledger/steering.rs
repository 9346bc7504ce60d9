//! What users have asked of the farms that share the data folder.

use std::collections::BTreeMap;

use anyhow::Result;
use rusqlite::params;

use super::{Ledger, parsed};

const ALL: &str = "*";

/// Farms read them every second, so a few are enough.
const REQUESTS_KEPT: u32 = 200;

/// Which games and pages a user has paused.
#[derive(Debug, Clone, Default)]
pub struct Switches(BTreeMap<String, bool>);

#[derive(Debug, Clone, Copy, PartialEq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Request {
    /// Wait no longer after a failure or a refusal.
    Resume,
    /// One round, whatever the schedule says.
    Play,
}

impl Switches {
    pub fn is_paused(&self, subject: &str) -> bool {
        self.0.get(subject).or(self.0.get(ALL)) == Some(&true)
    }

    pub fn are_all_paused(&self) -> bool {
        self.0.contains_key(ALL) && self.0.values().all(|&is_paused| is_paused)
    }

    /// Those that are paused by name.
    pub fn named(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str).filter(|&subject| subject != ALL && self.is_paused(subject))
    }
}

/// A `subject` is a game or a page's address, and `None` is all of them.
impl Ledger {
    pub fn switches(&self) -> Result<Switches> {
        let mut query = self.connection.prepare_cached("SELECT subject, is_paused FROM switches")?;
        Ok(Switches(query.query_map([], |row| row.try_into())?.collect::<Result<_, _>>()?))
    }

    pub fn switch(&self, subject: Option<&str>, is_paused: bool) -> Result<()> {
        self.connection.execute("DELETE FROM switches WHERE ?1 IS NULL OR subject = ?1", [subject])?;
        let subject = subject.unwrap_or(ALL);
        if self.switches()?.is_paused(subject) != is_paused {
            self.connection.execute("INSERT INTO switches VALUES (?, ?)", params![subject, is_paused])?;
        }
        Ok(())
    }

    pub fn request(&self, request: Request, subject: Option<&str>) -> Result<()> {
        self.connection
            .execute("INSERT INTO requests (kind, subject) VALUES (?, ?)", params![request.to_string(), subject])?;
        self.connection.execute("DELETE FROM requests WHERE id <= last_insert_rowid() - ?", [REQUESTS_KEPT])?;
        Ok(())
    }

    /// Those after the one with the id `seen`, which is then the last one's.
    pub fn new_requests(&self, seen: &mut i64) -> Result<Vec<(Request, Option<String>)>> {
        let mut query = self.connection.prepare_cached("SELECT * FROM requests WHERE id > ? ORDER BY id")?;
        let requests = query.query_and_then([*seen], |row| {
            *seen = row.get("id")?;
            Ok((parsed(row, "kind")?, row.get("subject")?))
        });
        requests?.collect()
    }
}
