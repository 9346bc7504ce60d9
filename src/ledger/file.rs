//! Opening the ledger's file.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use rusqlite::{Connection, ErrorCode, OpenFlags};
use url::Url;

use super::{Ledger, format};
use crate::owner;

pub(super) const WAY_BACK: &str = "`puzzlehand restore FILE` puts a backup in its place";

/// A reader can keep the log from being emptied for long. It shrinks to this afterwards.
const MOST_LOG_BYTES: u32 = 8 << 20;

pub(super) fn path_in(data_dir: &Path) -> PathBuf {
    data_dir.join("ledger.sqlite")
}

/// Held while the file is made, upgraded or replaced.
pub(super) fn lock_in(data_dir: &Path) -> PathBuf {
    data_dir.join("ledger.lock")
}

impl Ledger {
    /// Opens the ledger for writing, making it, or backing it up and upgrading it, if need be.
    pub fn open(data_dir: &Path) -> Result<Self> {
        let path = path_in(data_dir);
        let open = || -> Result<Connection> {
            let was_used = lock_in(data_dir).exists();
            let _lock = owner::lock(&lock_in(data_dir))?;
            if !path.try_exists()? {
                if was_used {
                    tracing::warn!("{} has gone, so a new ledger is begun; {WAY_BACK}", path.display());
                }
                Self::in_memory()?.copy_to(&path)?;
            }
            let (mut connection, version) = connect(&path)?;
            ensure!(!connection.is_readonly(rusqlite::MAIN_DB)?, "it is read-only");
            format::upgrade(&mut connection, version, data_dir)?;
            // With a write-ahead log, no reader holds up a writer. If it cannot be had now, the next run tries.
            if is_on_local_disk(data_dir) {
                connection.busy_timeout(Duration::from_secs(1))?;
                connection.pragma_update(None, "journal_mode", "wal").ok();
                connection.busy_timeout(BUSY_TIMEOUT)?;
                connection.pragma_update(None, "journal_size_limit", MOST_LOG_BYTES)?;
            }
            Ok(connection)
        };
        let connection =
            open().map_err(with_advice).with_context(|| format!("cannot write the ledger {}", path.display()))?;
        Ok(Self { connection, path, patience: None })
    }

    /// Opens the ledger without changing it. It is empty if nothing has been recorded.
    pub fn open_to_read(data_dir: &Path) -> Result<Self> {
        let path = path_in(data_dir);
        let open = || -> Result<Connection> {
            if !path.try_exists()? {
                return Ok(Self::in_memory()?.connection);
            }
            let (connection, version) = connect_to_read(&path)?;
            if version < format::LATEST { format::upgraded_copy(&connection) } else { Ok(connection) }
        };
        let connection =
            open().map_err(with_advice).with_context(|| format!("cannot read the ledger {}", path.display()))?;
        Ok(Self { connection, path, patience: None })
    }

    /// Whether there is a file, and so whether [`Self::open`] would make none.
    pub fn exists(data_dir: &Path) -> bool {
        path_in(data_dir).exists()
    }
}

const BUSY_TIMEOUT: Duration = Duration::from_secs(30);

/// Not read-only, so that SQLite can roll back what a crashed writer left half done.
fn connect(path: &Path) -> Result<(Connection, u32)> {
    // A new one is never empty, as it is made under another name. SQLite would take this for one.
    ensure!(path.metadata()?.len() > 0, "it has been emptied; {WAY_BACK}, or delete it to begin anew");
    with_version(Connection::open_with_flags(path, OpenFlags::default() - OpenFlags::SQLITE_OPEN_CREATE)?)
}

pub(super) fn connect_to_read(path: &Path) -> Result<(Connection, u32)> {
    let has_log = || path.with_extension("sqlite-wal").metadata().is_ok_and(|log| log.len() > 0);
    let (connection, version) = match connect(path) {
        // The log's index cannot be made in a read-only folder or on a full disk. With no log, the file is all there is.
        Err(error) if code(&error).is_some_and(is_of_disk) && !has_log() => {
            let address = Url::from_file_path(std::path::absolute(path)?).ok().context("it has no address")?;
            with_version(Connection::open_with_flags(
                format!("{address}?immutable=1"),
                OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI,
            )?)?
        }
        connected => connected?,
    };
    connection.pragma_update(None, "query_only", true)?;
    Ok((connection, version))
}

fn with_version(connection: Connection) -> Result<(Connection, u32)> {
    connection.busy_timeout(BUSY_TIMEOUT)?;
    let version: u32 = connection.pragma_query_value(None, "user_version", |row| row.get(0))?;
    ensure!(
        version <= format::LATEST,
        "it has format {version}, from a newer puzzlehand than this one, which knows up to {}; upgrade, or put a backup from the same folder in its place",
        format::LATEST
    );
    Ok((connection, version))
}

fn code(error: &anyhow::Error) -> Option<ErrorCode> {
    error.downcast_ref::<rusqlite::Error>()?.sqlite_error_code()
}

pub(super) fn is_of_disk(code: ErrorCode) -> bool {
    matches!(code, ErrorCode::DiskFull | ErrorCode::SystemIoFailure | ErrorCode::CannotOpen | ErrorCode::ReadOnly)
}

fn with_advice(error: anyhow::Error) -> anyhow::Error {
    match code(&error) {
        Some(ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt) => anyhow::anyhow!("{error}; {WAY_BACK}"),
        _ => error,
    }
}

/// The log's index is shared memory, which two machines, or a virtual one and its host, do not share.
#[cfg(target_os = "linux")]
fn is_on_local_disk(folder: &Path) -> bool {
    // NFS, SMB, CIFS, SMB 2, FUSE and virtiofs, 9P, Ceph, AFS and VirtualBox.
    const SHARED: [u32; 9] =
        [0x6969, 0x517b, 0xff53_4d42, 0xfe53_4d42, 0x6573_5546, 0x0102_1997, 0x00c3_6400, 0x5346_414f, 0x786f_4256];
    rustix::fs::statfs(folder).is_ok_and(|disk| !SHARED.contains(&(disk.f_type as u32)))
}

#[cfg(not(target_os = "linux"))]
fn is_on_local_disk(folder: &Path) -> bool {
    rustix::fs::statfs(folder).is_ok_and(|disk| disk.f_flags & libc::MNT_LOCAL as u32 != 0)
}
