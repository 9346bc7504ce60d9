//! The ledger's formats, and upgrading from one to the next.

use std::{fs::Permissions, os::unix::fs::PermissionsExt, path::Path, time::Duration};

use anyhow::{Context, Result};
use rusqlite::{Connection, backup::Backup, functions::FunctionFlags};
use rusqlite_migration::{M, Migrations};

use super::causes::cause_of;

/// A format's version is the number of these that have run. A released one never changes.
const MIGRATIONS: &[M<'_>] = &[
    M::up(include_str!("migrations/1-rounds.sql")),
    M::up(include_str!("migrations/2-corpus.sql")),
    M::up(include_str!("migrations/3-farm.sql")),
    M::up(include_str!("migrations/4-words.sql")),
    M::up(include_str!("migrations/5-pages.sql")),
    M::up(include_str!("migrations/6-steering.sql")),
];

pub(super) const LATEST: u32 = MIGRATIONS.len() as u32;

/// Nothing is changed unless a backup is safely in the data folder.
pub(super) fn upgrade(ledger: &mut Connection, version: u32, data_dir: &Path) -> Result<()> {
    if (1..LATEST).contains(&version) {
        let backup = data_dir.join(format!("ledger-format-{version}.sqlite"));
        back_up(ledger, &backup)
            .with_context(|| format!("it was not upgraded, as it cannot be backed up to {}", backup.display()))?;
        tracing::info!("upgrading the ledger from format {version} to {LATEST}; its backup is {}", backup.display());
    }
    migrate(ledger)
}

fn migrate(ledger: &mut Connection) -> Result<()> {
    ledger.create_scalar_function("cause_of", 1, FunctionFlags::SQLITE_UTF8, |call| {
        Ok(cause_of(&call.get::<String>(0)?))
    })?;
    Ok(Migrations::from_slice(MIGRATIONS).to_latest(ledger)?)
}

/// So that queries know one format only, and an older file stays as it is.
pub(super) fn upgraded_copy(original: &Connection) -> Result<Connection> {
    let mut copy = copy(original, Connection::open_in_memory()?)?;
    migrate(&mut copy)?;
    Ok(copy)
}

/// By way of a draft, so that a file of this name is always whole.
pub(super) fn back_up(ledger: &Connection, backup: &Path) -> Result<()> {
    let folder = std::path::absolute(backup)?.with_file_name("");
    // As SQLite would make it, and not for its owner alone.
    let draft = tempfile::Builder::new().permissions(Permissions::from_mode(0o644)).tempfile_in(folder)?;
    // With no log, the copy is one file, and can be read anywhere.
    copy(ledger, Connection::open(&draft)?)?.pragma_update(None, "journal_mode", "delete")?;
    Ok(draft.into_temp_path().persist(backup).map_err(|failure| failure.error)?)
}

fn copy(original: &Connection, mut copy: Connection) -> Result<Connection> {
    Backup::new(original, &mut copy)?.run_to_completion(i32::MAX, Duration::from_millis(20), None)?;
    Ok(copy)
}
