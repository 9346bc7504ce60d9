//! The SQLite file that remembers every round, the corpus, rulings on words, and when each host may next be visited.
//!
//! It keeps SQLite's rollback journal: unlike a write-ahead log, that lets `stats` and `log` read
//! without making a file, in a read-only folder too.

mod causes;
mod corpus;
mod digest;
mod filter;
mod format;
mod open_rounds;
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

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use rusqlite::{Connection, OpenFlags, Row, Transaction, TransactionBehavior};

pub use self::{
    causes::{Cause, without_paths},
    corpus::{CorpusEntry, Source},
    filter::{Filter, Outcomes},
    pauses::Pause,
    periods::{Period, Unit},
    round::{Outcome, RoundRecord, Target, Timings},
    steering::{Request, Switches},
    streaks::Streak,
    summary::{Grouping, Part, Summary},
    tallies::{Counts, Kind},
    words::Rulings,
};

const FILE_NAME: &str = "ledger.sqlite";

/// Rows are read this many at a time, so that a slow reader never keeps a writer waiting.
const BATCH: u32 = 2000;

#[derive(Debug)]
pub struct Ledger {
    connection: Connection,
    path: PathBuf,
}

impl Ledger {
    /// Opens the ledger for writing, making it, or backing it up and upgrading it, if need be.
    pub fn open(data_dir: &Path) -> Result<Self> {
        let open = || -> Result<Self> {
            // Two runs that start together must not both migrate.
            let _lock = crate::owner::lock(&data_dir.join("ledger.lock"))?;
            let (mut connection, version) = connect(data_dir, OpenFlags::default())?;
            ensure!(!connection.is_readonly(rusqlite::MAIN_DB)?, "it is read-only");
            format::upgrade(&mut connection, version, data_dir)?;
            Ok(Self { connection, path: data_dir.join(FILE_NAME) })
        };
        open().with_context(|| format!("cannot write the ledger {}", data_dir.join(FILE_NAME).display()))
    }

    /// Opens the ledger without changing it. It is empty if nothing has been recorded.
    pub fn open_to_read(data_dir: &Path) -> Result<Self> {
        let open = || -> Result<Self> {
            if !data_dir.join(FILE_NAME).try_exists()? {
                return Self::in_memory();
            }
            // Not read-only, so that SQLite can roll back what a crashed writer left half done.
            let (connection, version) = connect(data_dir, OpenFlags::default() - OpenFlags::SQLITE_OPEN_CREATE)?;
            connection.pragma_update(None, "query_only", true)?;
            let connection = if version < format::LATEST { format::upgraded_copy(&connection)? } else { connection };
            Ok(Self { connection, path: data_dir.join(FILE_NAME) })
        };
        open().with_context(|| format!("cannot read the ledger {}", data_dir.join(FILE_NAME).display()))
    }

    /// An empty ledger of no file.
    pub fn in_memory() -> Result<Self> {
        Ok(Self { connection: format::upgraded_copy(&Connection::open_in_memory()?)?, path: ":memory:".into() })
    }

    /// Has some readings agree with each other, whatever is written meanwhile.
    pub fn in_one_view<T>(&self, read: impl FnOnce() -> Result<T>) -> Result<T> {
        let _view = self.connection.is_autocommit().then(|| self.connection.unchecked_transaction()).transpose()?;
        read()
    }

    /// Whether there is a file, and so whether [`Self::open`] would make none.
    pub fn exists(data_dir: &Path) -> bool {
        data_dir.join(FILE_NAME).exists()
    }

    /// Makes many changes as one, which is far quicker and leaves none of them if it fails.
    pub fn all_at_once<T>(&self, changes: impl FnOnce() -> Result<T>) -> Result<T> {
        let write = || {
            let transaction = Transaction::new_unchecked(&self.connection, TransactionBehavior::Immediate)?;
            let result = changes()?;
            transaction.commit()?;
            Ok(result)
        };
        write().map_err(|error: anyhow::Error| match error.downcast_ref::<rusqlite::Error>() {
            // SQLite's error has itself for a cause, and would be told twice.
            Some(cause) => anyhow::anyhow!("cannot write the ledger {}: {cause}", self.path.display()),
            None => error,
        })
    }
}

fn connect(data_dir: &Path, flags: OpenFlags) -> Result<(Connection, u32)> {
    let connection = Connection::open_with_flags(data_dir.join(FILE_NAME), flags)?;
    connection.busy_timeout(Duration::from_secs(30))?;
    let version: u32 = connection.pragma_query_value(None, "user_version", |row| row.get(0))?;
    ensure!(
        version <= format::LATEST,
        "it has format {version}, from a newer puzzlehand than this one, which knows up to {}; upgrade, or put a backup from the same folder in its place",
        format::LATEST
    );
    Ok((connection, version))
}

fn parsed<T: std::str::FromStr>(row: &Row<'_>, column: &str) -> Result<T> {
    let text: String = row.get(column)?;
    text.parse().ok().with_context(|| format!("the ledger has an unknown {column}, {text:?}"))
}
