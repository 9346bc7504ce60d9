//! The SQLite file that remembers every round, the corpus, rulings on words, and when each host may next be visited.

mod backup;
mod causes;
mod corpus;
mod digest;
mod file;
mod filter;
mod format;
mod open_rounds;
mod patience;
mod pauses;
mod periods;
mod puzzles;
mod round;
mod rounds;
mod steering;
mod streaks;
mod summary;
mod tallies;
#[cfg(test)]
pub mod tests;
mod words;

use std::path::PathBuf;

use anyhow::{Context, Result};
use rusqlite::{Connection, Row, Transaction, TransactionBehavior};

pub use self::{
    causes::{Cause, without_paths},
    corpus::{CorpusEntry, Source},
    filter::{Filter, Outcomes},
    open_rounds::Finished,
    patience::Patience,
    pauses::Pause,
    periods::{Period, Unit},
    round::{Outcome, RoundRecord, Target, Timings},
    steering::{Request, Switches},
    streaks::Streak,
    summary::{Grouping, Part, Summary},
    tallies::{Counts, Kind},
    words::Rulings,
};

/// Rows are read this many at a time, so that a slow reader never keeps a writer waiting.
const BATCH: u32 = 2000;

#[derive(Debug)]
pub struct Ledger {
    connection: Connection,
    path: PathBuf,
    patience: Option<Patience>,
}

impl Ledger {
    /// An empty ledger of no file.
    pub fn in_memory() -> Result<Self> {
        Ok(Self {
            connection: format::upgraded_copy(&Connection::open_in_memory()?)?,
            path: ":memory:".into(),
            patience: None,
        })
    }

    /// Has some readings agree with each other, whatever is written meanwhile.
    pub fn in_one_view<T>(&self, read: impl FnOnce() -> Result<T>) -> Result<T> {
        let _view = self.connection.is_autocommit().then(|| self.connection.unchecked_transaction()).transpose()?;
        read()
    }

    /// Makes many changes as one, which is far quicker and leaves none of them if it fails. With [`Patience`], they
    /// are made again until the disk has room.
    pub fn all_at_once<T>(&self, mut changes: impl FnMut() -> Result<T>) -> Result<T> {
        let mut write = || {
            let transaction = Transaction::new_unchecked(&self.connection, TransactionBehavior::Immediate)?;
            let result = changes()?;
            transaction.commit()?;
            anyhow::Ok(result)
        };
        loop {
            let error = match write() {
                Ok(result) => return Ok(result),
                Err(error) => error.downcast::<rusqlite::Error>()?,
            };
            if !self.patience.as_ref().is_some_and(|patience| patience.waits_out(&error)) {
                // SQLite's error has itself for a cause, and would be told twice.
                anyhow::bail!("cannot write the ledger {}: {error}", self.path.display());
            }
        }
    }
}

fn parsed<T: std::str::FromStr>(row: &Row<'_>, column: &str) -> Result<T> {
    let text: String = row.get(column)?;
    text.parse().ok().with_context(|| format!("the ledger has an unknown {column}, {text:?}"))
}
