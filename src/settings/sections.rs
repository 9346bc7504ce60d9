//! The sections of `config/default.toml`, which says what each setting does.

use std::{
    net::{IpAddr, SocketAddr},
    num::{NonZeroU32, NonZeroUsize},
    path::PathBuf,
    time::Duration,
};

use serde::{Deserialize, Serialize};

use super::values::{browser_kind, cron, list, optional, optional_url, seconds, socket};
use crate::address::Address;

#[derive(Debug, Clone, Copy, Default, PartialEq, strum::Display, strum::EnumString, strum::EnumIter)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Format {
    #[default]
    Text,
    Json,
}

#[derive(Debug, Clone, Copy, PartialEq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum BrowserKind {
    #[strum(to_string = "chrome", serialize = "chromium")]
    Chrome,
    Firefox,
}

#[derive(Debug, Clone, Deserialize)]
pub struct BrowserSettings {
    #[serde(deserialize_with = "browser_kind")]
    pub kind: BrowserKind,
    #[serde(deserialize_with = "optional")]
    pub binary: Option<PathBuf>,
    #[serde(deserialize_with = "optional")]
    pub driver: Option<PathBuf>,
    #[serde(deserialize_with = "optional")]
    pub webdriver: Option<Address>,
    pub downloads: bool,
    #[serde(deserialize_with = "optional")]
    pub mirror: Option<Address>,
    pub headed: bool,
    pub window_width: u32,
    pub window_height: u32,
    pub pixel_ratio: f64,
    pub rounds: u32,
    pub sandbox: bool,
    pub keep_profile: bool,
    /// The host and port of a SOCKS proxy that every request must pass. No file sets it.
    #[serde(skip)]
    pub proxy: Option<(String, u16)>,
}

#[derive(Debug, Clone, Copy, Deserialize)]
pub struct Deadlines {
    #[serde(deserialize_with = "seconds")]
    pub start: Duration,
    #[serde(deserialize_with = "seconds")]
    pub page: Duration,
    #[serde(deserialize_with = "seconds")]
    pub element: Duration,
    #[serde(deserialize_with = "seconds")]
    pub call: Duration,
    #[serde(deserialize_with = "seconds")]
    pub verdict: Duration,
    #[serde(deserialize_with = "seconds")]
    pub round: Duration,
    #[serde(deserialize_with = "seconds")]
    pub turn: Duration,
    #[serde(deserialize_with = "seconds")]
    pub solve: Duration,
}

#[derive(Debug, Clone, Deserialize)]
pub struct ConductSettings {
    pub always: bool,
    #[serde(deserialize_with = "seconds")]
    pub pause: Duration,
    #[serde(deserialize_with = "seconds")]
    pub request_pause: Duration,
    #[serde(deserialize_with = "seconds")]
    pub hold_smallest: Duration,
    #[serde(deserialize_with = "seconds")]
    pub hold_largest: Duration,
    pub modest_score: u32,
    #[serde(deserialize_with = "seconds")]
    pub blocked_pause: Duration,
    #[serde(deserialize_with = "seconds")]
    pub longest_wait: Duration,
    #[serde(deserialize_with = "seconds")]
    pub local_pause: Duration,
    #[serde(deserialize_with = "list")]
    pub challenge_elements: Vec<String>,
    #[serde(deserialize_with = "list")]
    pub challenge_phrases: Vec<String>,
    #[serde(deserialize_with = "list")]
    pub harmless_phrases: Vec<String>,
}

impl ConductSettings {
    pub fn longest_hold(&self) -> Duration {
        self.hold_largest.max(self.hold_smallest)
    }
}

#[derive(Debug, Clone, Deserialize)]
pub struct HeuristicsFiles {
    #[serde(deserialize_with = "optional")]
    pub grammar: Option<PathBuf>,
    #[serde(deserialize_with = "optional")]
    pub learned: Option<PathBuf>,
    #[serde(deserialize_with = "optional")]
    pub lexicon: Option<PathBuf>,
    pub use_lexicon: bool,
}

#[derive(Debug, Clone, Deserialize)]
pub struct Retries {
    pub tries: NonZeroU32,
    #[serde(deserialize_with = "seconds")]
    pub pause: Duration,
    #[serde(deserialize_with = "seconds")]
    pub longest_wait: Duration,
}

/// Serialised, it is what the script that looks for a dialog's button goes by.
#[derive(Debug, Clone, Deserialize, Serialize)]
pub struct DismissSettings {
    pub decline: Buttons,
    pub close: Buttons,
    pub options: Buttons,
    pub confirm: Buttons,
    pub accept: Buttons,
    #[serde(deserialize_with = "list")]
    pub consent_words: Vec<String>,
    #[serde(deserialize_with = "seconds", skip_serializing)]
    pub person_wait: Duration,
}

#[derive(Debug, Clone, Deserialize, Serialize)]
pub struct Buttons {
    #[serde(deserialize_with = "list")]
    pub selectors: Vec<String>,
    #[serde(deserialize_with = "list")]
    pub labels: Vec<String>,
}

#[derive(Debug, Clone, Deserialize)]
pub struct FarmSettings {
    pub workers: NonZeroUsize,
    #[serde(deserialize_with = "socket")]
    pub listen: SocketAddr,
    #[serde(deserialize_with = "optional_url")]
    pub webhook: Option<url::Url>,
    #[serde(deserialize_with = "super::values::format")]
    pub webhook_format: Format,
    #[serde(deserialize_with = "list")]
    pub hosts: Vec<String>,
    #[serde(deserialize_with = "optional")]
    pub password: Option<String>,
    #[serde(deserialize_with = "optional")]
    pub published_on: Option<IpAddr>,
    #[serde(deserialize_with = "list")]
    pub private_pages: Vec<String>,
    pub failure_limit: NonZeroU32,
    pub unconfirmed_limit: NonZeroU32,
    #[serde(deserialize_with = "seconds")]
    pub backoff: Duration,
    #[serde(deserialize_with = "seconds")]
    pub probe: Duration,
    #[serde(deserialize_with = "seconds")]
    pub idle: Duration,
    #[serde(deserialize_with = "seconds")]
    pub grace: Duration,
}

/// When and how much `farm` plays one game.
#[derive(Debug, Clone, Deserialize)]
pub struct GameSettings {
    pub enabled: bool,
    #[serde(deserialize_with = "list")]
    pub variants: Vec<String>,
    pub weight: NonZeroU32,
    #[serde(deserialize_with = "seconds")]
    pub pause: Duration,
    pub daily_cap: u32,
    #[serde(deserialize_with = "cron")]
    pub cron: Option<croner::Cron>,
    pub cron_rounds: NonZeroU32,
}

/// What `[pages.NAME]` has besides.
#[derive(Debug, Clone, Deserialize)]
pub struct PageSettings {
    #[serde(deserialize_with = "super::values::url")]
    pub url: url::Url,
    /// Empty for whichever the page has.
    #[serde(default)]
    pub game: String,
}

#[derive(Debug, Clone, Deserialize)]
pub struct ArcadeSettings {
    #[serde(deserialize_with = "optional")]
    pub listen: Option<SocketAddr>,
    #[serde(deserialize_with = "optional")]
    pub host: Option<String>,
    #[serde(deserialize_with = "optional")]
    pub win_log: Option<PathBuf>,
    pub corpus_limit: u32,
    pub goal_tile: u16,
    pub chaos_rate: f64,
    #[serde(deserialize_with = "list")]
    pub chaos_faults: Vec<String>,
    #[serde(deserialize_with = "list")]
    pub quirks: Vec<String>,
    #[serde(deserialize_with = "seconds")]
    pub pre_roll: Duration,
    pub delays: f64,
    pub tempo: f64,
    #[serde(skip)]
    pub is_for_people: bool,
}

impl ArcadeSettings {
    /// With no trap and no advert.
    pub fn for_people(self) -> Self {
        Self { is_for_people: true, quirks: Vec::new(), pre_roll: Duration::ZERO, ..self }
    }
}
