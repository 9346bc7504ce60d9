//! The arcade's own count of the wins that it grants, against which a player's log can be checked.

use std::{
    fs::File,
    io::Write,
    sync::{
        Arc, OnceLock,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use parking_lot::Mutex;

/// Of one game.
#[derive(Default)]
pub(super) struct Wins {
    count: AtomicU64,
    /// Of the latest, in a game that has one.
    pub score: Mutex<Option<u64>>,
    /// The game's name, and the file that gets a line with it for each win.
    pub log: OnceLock<(&'static str, Arc<File>)>,
}

impl Wins {
    pub fn count(&self) -> u64 {
        self.count.load(Relaxed)
    }

    pub fn add(&self) {
        self.count.fetch_add(1, Relaxed);
        if let Some((game, file)) = self.log.get()
            && let Err(error) = file.as_ref().write_all(format!("{game}\n").as_bytes())
        {
            tracing::warn!("cannot write to arcade.win_log: {error}");
        }
    }
}
