//! What is recorded of a round. Serialised, it is the JSON of `play --json` and `log --json`.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter, EnumString, IntoStaticStr};

#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    Display,
    EnumString,
    EnumIter,
    IntoStaticStr,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Target {
    Arcade,
    Live,
    Url,
    /// One of which nothing was known.
    Page,
}

#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    Display,
    EnumString,
    EnumIter,
    IntoStaticStr,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Outcome {
    /// The site said so.
    Won,
    /// The site said so.
    Lost,
    /// A page of which nothing was known said nothing, and its board read back as a whole answer.
    Completed,
    /// The answer went in, but no verdict was recognised.
    Unconfirmed,
    /// Nothing was submitted.
    Unsolved,
    /// The site refused or challenged us.
    Blocked,
    Error,
    Interrupted,
}

impl Outcome {
    pub fn is_success(self) -> bool {
        matches!(self, Self::Won | Self::Completed)
    }

    /// A round that we cut off ourselves says nothing of the game.
    pub fn is_failure(self) -> bool {
        !self.is_success() && self != Self::Interrupted
    }
}

/// Milliseconds in each phase.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Timings {
    pub open: f64,
    pub read: f64,
    pub solve: f64,
    pub enter: f64,
    pub hold: f64,
    pub wait: f64,
    pub total: f64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RoundRecord {
    pub id: i64,
    pub game: String,
    pub target: Target,
    /// The address, if the target is a page.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub page: Option<String>,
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

impl RoundRecord {
    /// What its streak and its words are kept under: its page, or else its game.
    pub fn subject(&self) -> &str {
        self.page.as_deref().unwrap_or(&self.game)
    }
}
