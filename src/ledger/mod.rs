//! The SQLite file that remembers every round, the corpus, and when each host may next be visited.
//!
//! It keeps SQLite's rollback journal: unlike a write-ahead log, that lets `stats` and `log` read
//! without making a file, in a read-only folder too.

mod corpus;
mod pauses;
mod round;
mod rounds;
mod summary;

use std::{path::Path, time::Duration};

use anyhow::{Context, Result, ensure};
use rusqlite::{Connection, OpenFlags};
use rusqlite_migration::{M, Migrations};

pub use self::{
    corpus::{Source, Specimen},
    pauses::Pause,
    round::{Outcome, RoundRecord, Target, Timings},
    rounds::Filter,
    summary::{Summary, Tally},
};

const FILE_NAME: &str = "ledger.sqlite";

/// Rows are read this many at a time, so that a slow reader never keeps a writer waiting.
const BATCH: u32 = 2000;

/// The format's version is the number of these that have run. A released one never changes.
const MIGRATIONS: &[M<'_>] =
    &[M::up(include_str!("migrations/1-rounds.sql")), M::up(include_str!("migrations/2-corpus.sql"))];

#[derive(Debug)]
pub struct Ledger {
    connection: Connection,
}

impl Ledger {
    /// Opens the ledger for writing, making or upgrading it if need be.
    pub fn open(data_dir: &Path) -> Result<Self> {
        let open = || -> Result<Self> {
            std::fs::create_dir_all(data_dir)?;
            // Two runs that start together must not both migrate.
            let lock = std::fs::File::create(data_dir.join("ledger.lock"))?;
            lock.lock()?;
            let (mut connection, _) = connect(data_dir, OpenFlags::default())?;
            ensure!(!connection.is_readonly(rusqlite::MAIN_DB)?, "it is read-only");
            Migrations::from_slice(MIGRATIONS).to_latest(&mut connection)?;
            Ok(Self { connection })
        };
        open().with_context(|| format!("cannot write the ledger {}", data_dir.join(FILE_NAME).display()))
    }

    /// Opens the ledger without changing it. `None` if nothing has been recorded.
    pub fn open_to_read(data_dir: &Path) -> Result<Option<Self>> {
        let open = || -> Result<Option<Self>> {
            if !data_dir.join(FILE_NAME).try_exists()? {
                return Ok(None);
            }
            // Not read-only, so that SQLite can roll back what a crashed writer left half done.
            let (connection, version) = connect(data_dir, OpenFlags::default() - OpenFlags::SQLITE_OPEN_CREATE)?;
            connection.pragma_update(None, "query_only", true)?;
            Ok((version > 0).then_some(Self { connection }))
        };
        open().with_context(|| format!("cannot read the ledger {}", data_dir.join(FILE_NAME).display()))
    }
}

fn connect(data_dir: &Path, flags: OpenFlags) -> Result<(Connection, u32)> {
    let connection = Connection::open_with_flags(data_dir.join(FILE_NAME), flags)?;
    connection.busy_timeout(Duration::from_secs(30))?;
    let version: u32 = connection.pragma_query_value(None, "user_version", |row| row.get(0))?;
    ensure!(version as usize <= MIGRATIONS.len(), "it has format {version}, from a newer puzzlehand than this one");
    Ok((connection, version))
}
