//! The `TMPDIR` of a driver and its browser. It holds all that they leave, and marks their processes.

use std::{
    fs,
    os::unix::{ffi::OsStrExt, fs::DirBuilderExt},
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use anyhow::{Context, Result};
use rustix::process::{Pid, Signal, kill_process};

use super::Leftover;
use crate::owner::{Note, Owner};

const PREFIX: &str = "puzzlehand-";
const POLL: Duration = Duration::from_millis(10);
const CLEAN_UP_DEADLINE: Duration = Duration::from_secs(3);

/// Cleared away when dropped.
pub(super) struct Scratch {
    pub path: PathBuf,
    _note: Note,
}

impl Scratch {
    pub fn new(root: &Path, owner: &Owner) -> Result<Self> {
        // Short, since Chrome keeps a socket in it and a socket's path has a low limit.
        let name: String = PREFIX.chars().chain(std::iter::repeat_with(fastrand::alphanumeric).take(8)).collect();
        let path = std::path::absolute(root)?.join(name);
        // Noted before it exists, so that there is no moment at which a kill would lose it.
        let note = Leftover::Scratch(path.clone()).note(owner)?;
        let made = fs::create_dir_all(root).and_then(|()| fs::DirBuilder::new().mode(0o700).create(&path));
        made.with_context(|| format!("cannot make {}", path.display()))?;
        Ok(Self { path, _note: note })
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        clear_away(&self.path);
    }
}

/// Kills the processes that use a scratch folder, and deletes it.
pub(super) fn clear_away(scratch: &Path) {
    if !scratch.file_name().is_some_and(|name| name.as_bytes().starts_with(PREFIX.as_bytes())) {
        return;
    }
    // A dying process can still start another, or add a file.
    let give_up = Instant::now() + CLEAN_UP_DEADLINE;
    while Instant::now() < give_up {
        let users = processes_using(scratch);
        for &user in &users {
            kill_process(user, Signal::KILL).ok();
        }
        if users.is_empty() && (fs::remove_dir_all(scratch).is_ok() || !scratch.exists()) {
            return;
        }
        std::thread::sleep(POLL);
    }
    tracing::warn!("could not clear away {}", scratch.display());
}

/// Those that inherited it as `TMPDIR`, and Chrome's, which overwrite their environment. Only Linux can tell.
fn processes_using(scratch: &Path) -> Vec<Pid> {
    let (variable, flag) =
        (format!("TMPDIR={}\0", scratch.display()), format!("--user-data-dir={}/", scratch.display()));
    let processes = fs::read_dir("/proc").into_iter().flatten().flatten();
    let users = processes.filter_map(|entry| {
        let pid = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
        let has = |file, mark| {
            fs::read(entry.path().join(file)).is_ok_and(|text| String::from_utf8_lossy(&text).contains(mark))
        };
        (has("environ", &variable) || has("cmdline", &flag)).then_some(pid)
    });
    users.collect()
}
