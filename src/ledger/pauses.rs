//! When each host may next be visited. Stored, so that restarts and overlapping runs keep to it.

use anyhow::Result;
use jiff::Timestamp;
use rusqlite::{OptionalExtension, params};

use super::Ledger;

#[derive(Debug, Clone, PartialEq)]
pub struct Pause {
    pub until: Timestamp,
    /// What the site said, if this is more than the usual pause between rounds.
    pub refusal: Option<String>,
}

impl Ledger {
    pub fn pause_of(&self, host: &str) -> Result<Option<Pause>> {
        let query = "SELECT until, refusal FROM pauses WHERE host = ?";
        let row = self.connection.query_row(query, [host], |row| Ok((row.get(0)?, row.get(1)?))).optional()?;
        row.map(|(until, refusal)| Ok(Pause { until: Timestamp::from_millisecond(until)?, refusal })).transpose()
    }

    /// Each host that has turned us away and is still paused, with what it said.
    pub fn refusals(&self) -> Result<Vec<(String, Pause)>> {
        let mut query = self.connection.prepare("SELECT host FROM pauses WHERE refusal IS NOT NULL AND until > ?")?;
        let hosts = query.query_and_then([Timestamp::now().as_millisecond()], |row| {
            let host: String = row.get(0)?;
            Ok(self.pause_of(&host)?.map(|pause| (host, pause)))
        })?;
        hosts.filter_map(Result::transpose).collect()
    }

    pub fn lift_pause(&self, host: &str) -> Result<()> {
        self.connection.execute("DELETE FROM pauses WHERE host = ?", [host])?;
        Ok(())
    }

    /// Pauses a host, unless it is already paused for longer.
    pub fn pause(&self, host: &str, pause: &Pause) -> Result<()> {
        self.connection.execute(
            "INSERT INTO pauses (host, until, refusal) VALUES (?1, ?2, ?3)
             ON CONFLICT (host) DO UPDATE SET until = ?2, refusal = ?3 WHERE until < ?2",
            params![host, pause.until.as_millisecond(), pause.refusal],
        )?;
        Ok(())
    }
}
