//! How a farm is doing. Serialised, it is `/api/status`, and what other processes read in the data folder.

use std::{path::Path, time::Duration};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{WorkerStatus, schedule::Wait};
use crate::{human, ledger::Target, owner};

/// A farm publishes far more often than this.
const LONGEST_SILENCE: Duration = Duration::from_secs(60);

#[derive(Debug, Serialize, Deserialize)]
pub struct Status {
    pub target: Target,
    pub started_at: Timestamp,
    /// When this was so.
    pub time: Timestamp,
    pub healthy: bool,
    /// Why it is not.
    pub trouble: Option<String>,
    /// Why the config files, as they are now, are not wholly in force.
    pub config: Option<String>,
    pub stopping: bool,
    pub workers: Vec<WorkerStatus>,
    pub games: Vec<GameStatus>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct GameStatus {
    pub game: String,
    pub target: Target,
    pub address: String,
    /// The same, if that is all that is known of it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub page: Option<String>,
    /// By a user, by a streak limit, or because its site has told us to stay away.
    pub paused: bool,
    pub waiting: Option<Wait>,
    pub until: Option<Timestamp>,
}

impl Status {
    /// Of each farm that is running on a data folder, the oldest first.
    pub fn published(data_dir: &Path) -> Vec<Self> {
        let mut all: Vec<Self> = owner::statuses(data_dir).iter().flat_map(|json| serde_json::from_str(json)).collect();
        for status in all.iter_mut().filter(|own| own.time + LONGEST_SILENCE < Timestamp::now()) {
            status.healthy = false;
            status.trouble = Some(format!("it has given no sign of life for {}", human::distance(status.time)));
        }
        all.sort_by_key(|status| status.started_at);
        all
    }
}
