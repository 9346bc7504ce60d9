//! Waiting for a ledger that another program has locked, or whose disk is full.

use std::{
    sync::Arc,
    thread::sleep,
    time::{Duration, Instant},
};

use anyhow::Result;
use parking_lot::Mutex;
use tokio_util::sync::CancellationToken;

use super::{Ledger, file::is_of_disk};

const LOCK_POLL: Duration = Duration::from_millis(20);
const DISK_POLL: Duration = Duration::from_secs(1);

/// Other runs hold the lock for moments all the time.
const USUAL_LOCK: Duration = Duration::from_secs(1);

/// Trouble that no wait has met again for this long is over.
const MEMORY: Duration = Duration::from_secs(2);

/// Its clones share what they have met.
#[derive(Debug, Clone)]
pub struct Patience {
    /// For a lock. With none, a full disk is waited out too.
    limit: Option<Duration>,
    stop: CancellationToken,
    met: Arc<Mutex<Option<(Instant, String)>>>,
}

impl Patience {
    pub fn new(limit: Option<Duration>, stop: &CancellationToken) -> Self {
        Self { limit, stop: stop.clone(), met: Arc::default() }
    }

    /// What is being waited out now.
    pub fn trouble(&self) -> Option<String> {
        self.met.lock().clone().filter(|(time, _)| time.elapsed() < MEMORY).map(|(_, trouble)| trouble)
    }

    /// Says whether to try again, after a while.
    pub(super) fn waits_out(&self, error: &rusqlite::Error) -> bool {
        let waits =
            self.limit.is_none() && !self.stop.is_cancelled() && error.sqlite_error_code().is_some_and(is_of_disk);
        if waits {
            self.meet(format!("the ledger cannot be written: {error}"));
            sleep(DISK_POLL);
        }
        waits
    }

    fn meet(&self, trouble: String) {
        if self.trouble().is_none() {
            tracing::warn!("{trouble}; waiting, and keeping any finished round");
        }
        *self.met.lock() = Some((Instant::now(), trouble));
    }
}

impl Ledger {
    pub fn with_patience(mut self, patience: &Patience) -> Result<Self> {
        let own = patience.clone();
        self.connection.busy_handler(Some(move |tries: i32| {
            let waited = LOCK_POLL * tries.unsigned_abs();
            if waited > USUAL_LOCK {
                own.meet("another program has the ledger locked".to_owned());
            }
            sleep(LOCK_POLL);
            // A run that is stopped still has its last round to write.
            own.limit.is_none_or(|limit| waited < limit) && !(own.stop.is_cancelled() && waited > 2 * USUAL_LOCK)
        }))?;
        Ok(Self { patience: Some(patience.clone()), ..self })
    }
}
