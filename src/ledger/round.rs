//! What is recorded of a round. Serialised, it is the JSON of `play --json` and `log --json`.

use jiff::Timestamp;
use serde::Serialize;
use strum::{Display, EnumIter, EnumString, IntoStaticStr};

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Display, EnumString, EnumIter, IntoStaticStr,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Target {
    Arcade,
    Live,
    Url,
}

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Display, EnumString, EnumIter, IntoStaticStr,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Outcome {
    /// The site said so.
    Won,
    /// The site said so.
    Lost,
    /// The answer went in, but no verdict was recognised.
    Unconfirmed,
    /// Nothing was submitted.
    Unsolved,
    /// The site refused or challenged us.
    Blocked,
    Error,
    Interrupted,
}

/// Milliseconds in each phase.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct Timings {
    pub open: f64,
    pub read: f64,
    pub solve: f64,
    pub enter: f64,
    pub hold: f64,
    pub wait: f64,
    pub total: f64,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct RoundRecord {
    pub id: i64,
    pub game: String,
    pub target: Target,
    pub variant: String,
    pub strategy: String,
    pub started_at: Timestamp,
    pub outcome: Outcome,
    pub reason: Option<String>,
    pub score: Option<i64>,
    /// A game's own figures, if it has any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub details: Option<serde_json::Value>,
    pub ms: Timings,
}
