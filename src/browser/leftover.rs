//! What a browser would leave behind if the program were killed, and clearing that away later.

use std::path::PathBuf;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::{remote, scratch};
use crate::{
    owner::{Note, Owner},
    settings::BrowserSettings,
};

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Leftover {
    /// With the processes that use it.
    Scratch(PathBuf),
    /// On a WebDriver server. Only its origin is noted, as its address may hold a password.
    Session { origin: String, id: String },
}

impl Leftover {
    pub(super) fn note(&self, owner: &Owner) -> Result<Note> {
        owner.note(&serde_json::to_string(self)?)
    }

    pub fn from_note(text: &str) -> Option<Self> {
        serde_json::from_str(text).ok()
    }

    /// A session on any server but the one in use is left to that server's timeout.
    pub async fn clear_away(self, settings: &BrowserSettings) {
        match (self, &settings.webdriver) {
            (Self::Scratch(path), _) => drop(tokio::task::spawn_blocking(move || scratch::clear_away(&path)).await),
            (Self::Session { origin, id }, Some(server)) if origin == server.origin() => {
                remote::end_session(server, &id).await
            }
            (Self::Session { .. }, _) => {}
        }
    }
}
