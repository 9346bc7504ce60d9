//! The pages that a round has passed through, held in case it fails.

use std::collections::BTreeSet;

use parking_lot::{Mutex, MutexGuard};
use percent_encoding::percent_decode_str;
use url::form_urlencoded::byte_serialize;

use super::Mends;
use crate::{
    address::Address,
    browser::{BrowserError, Markup, Page, Selector},
};

#[derive(Debug)]
pub struct Trail {
    /// The selectors whose matches are counted at each stage, as a dry run wants.
    counted: Vec<Selector>,
    seen: Mutex<Seen>,
    mends: Mutex<Mends>,
}

#[derive(Debug, Default)]
struct Seen {
    stages: Vec<SavedPage>,
    secrets: BTreeSet<String>,
}

#[derive(Debug)]
pub struct SavedPage {
    /// Fit for a file's name.
    pub name: String,
    pub markup: Markup,
    /// For each counted selector.
    pub matches: Vec<usize>,
}

impl SavedPage {
    /// The page from which the puzzle is read.
    pub const BOARD: &str = "board";
}

impl Trail {
    pub fn new(address: &Address, counted: Vec<Selector>) -> Self {
        let secrets = address.0.password().map(|password| format!(":{password}@")).into_iter().collect();
        Self { counted, seen: Mutex::new(Seen { secrets, stages: Vec::new() }), mends: Mutex::default() }
    }

    pub async fn capture(&self, page: &Page, name: &str) -> Result<(), BrowserError> {
        let markup = match page.markup().await {
            // A stage is not worth failing a round for.
            Err(BrowserError::Script(_)) => return page.leave_frames().await,
            markup => markup?,
        };
        let matches = if self.counted.is_empty() { Vec::new() } else { page.count_matches(&self.counted).await? };
        let name = name.chars().filter(char::is_ascii_alphanumeric).take(30).collect();
        let cookies = page.cookie_values().await.unwrap_or_default();
        let mut seen = self.seen.lock();
        seen.secrets.extend(cookies.iter().filter(|value| may_be_secret(value)).flat_map(|value| spellings(value)));
        seen.stages.push(SavedPage { name, markup, matches });
        Ok(())
    }

    pub fn mends(&self) -> MutexGuard<'_, Mends> {
        self.mends.lock()
    }

    pub fn take(&self) -> Vec<SavedPage> {
        std::mem::take(&mut self.seen.lock().stages)
    }

    /// Pages repeat their cookies in links, fields and the console.
    pub fn without_secrets(&self, text: &str) -> String {
        self.seen.lock().secrets.iter().rev().fold(text.to_owned(), |text, value| text.replace(value, "[secret]"))
    }
}

/// A short value or a plain word is none, and may well be part of the page's own text or markup.
fn may_be_secret(value: &str) -> bool {
    let is_word = value.chars().all(|letter| letter.is_ascii_lowercase() || matches!(letter, '-' | '_'));
    value.len() >= if is_word { 20 } else { 8 }
}

/// As a cookie, a script, an address and an attribute would each have it.
fn spellings(value: &str) -> [String; 4] {
    let decoded = percent_decode_str(value).decode_utf8_lossy().into_owned();
    [
        value.to_owned(),
        byte_serialize(decoded.as_bytes()).collect(),
        decoded.replace('&', "&amp;").replace('"', "&quot;"),
        decoded,
    ]
}
