//! Checking the ledger, copying it, and putting a copy back.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use rusqlite::Connection;

use super::{
    Ledger,
    file::{WAY_BACK, connect_to_read, lock_in, path_in},
    format,
};
use crate::owner::{self, Census};

/// What SQLite keeps beside a database.
const COMPANIONS: [&str; 3] = ["-wal", "-shm", "-journal"];

impl Ledger {
    /// Reads all of it.
    pub fn check(&self) -> Result<()> {
        check(&self.connection).with_context(|| format!("{} is damaged; {WAY_BACK}", self.path.display()))
    }

    /// As it is at one moment, whatever is written meanwhile. A damaged one does not replace an earlier backup.
    pub fn back_up(&self, backup: &Path) -> Result<()> {
        let [own, other] = [&self.path, backup].map(|path| path.canonicalize().ok());
        ensure!(own.is_some(), "there is no ledger to back up yet");
        ensure!(own != other, "{} is the ledger itself", backup.display());
        self.check()?;
        self.copy_to(backup).with_context(|| format!("cannot write {}", backup.display()))
    }

    pub(super) fn copy_to(&self, path: &Path) -> Result<()> {
        format::back_up(&self.connection, path)
    }

    /// Returns the new name of the ledger that was there, if one was.
    pub fn restore(data_dir: &Path, backup: &Path) -> Result<Option<PathBuf>> {
        let open = || {
            let (connection, version) = connect_to_read(backup)?;
            ensure!(version > 0 && connection.table_exists(None, "rounds")?, "it is no ledger");
            check(&connection).map(|()| connection)
        };
        let connection = open().with_context(|| format!("cannot restore {}", backup.display()))?;
        let (_lock, census) = (owner::lock(&lock_in(data_dir))?, Census::take(data_dir)?);
        ensure!(census.living.is_empty(), "a farm or a run is using the ledger; stop it first");

        let (path, draft) = (path_in(data_dir), data_dir.join("ledger-restored.sqlite"));
        format::back_up(&connection, &draft).with_context(|| format!("cannot write {}", draft.display()))?;
        drop(connection);
        let old =
            data_dir.join(format!("ledger-replaced-{}.sqlite", jiff::Timestamp::now().strftime("%Y%m%dT%H%M%S%.3f")));
        let had_one = path.exists();
        for ending in [""].into_iter().chain(COMPANIONS) {
            let [from, to] = [&path, &old].map(|own| own.with_extension(format!("sqlite{ending}")));
            if from.exists() {
                fs::rename(from, to)?;
            }
        }
        fs::rename(draft, path)?;
        Ok(had_one.then_some(old))
    }
}

fn check(connection: &Connection) -> Result<()> {
    let finding: String = connection.query_row("PRAGMA integrity_check(1)", [], |row| row.get(0))?;
    ensure!(finding == "ok", "{}", finding.replace('\n', " "));
    Ok(())
}
