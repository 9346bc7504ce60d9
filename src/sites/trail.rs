//! The pages that a round has passed through, held in case it fails.

use std::{
    collections::BTreeSet,
    sync::{Mutex, MutexGuard, PoisonError},
};

use crate::browser::{BrowserError, Markup, Page, Selector};

/// A shorter value is no secret, and may well be an ordinary word of the page.
const SHORTEST_SECRET: usize = 8;

#[derive(Debug, Default)]
pub struct Trail {
    /// The selectors whose matches are counted at each stage, as a dry run wants.
    counted: Vec<Selector>,
    seen: Mutex<Seen>,
}

#[derive(Debug, Default)]
struct Seen {
    stages: Vec<Stage>,
    cookie_values: BTreeSet<String>,
}

#[derive(Debug)]
pub struct Stage {
    /// Fit for a file's name.
    pub name: String,
    pub markup: Markup,
    /// For each counted selector.
    pub matches: Vec<usize>,
}

impl Stage {
    /// The page from which the puzzle is read.
    pub const BOARD: &str = "board";
}

impl Trail {
    pub fn counting(counted: Vec<Selector>) -> Self {
        Self { counted, ..Self::default() }
    }

    pub async fn capture(&self, page: &Page, name: &str) -> Result<(), BrowserError> {
        let markup = page.markup().await?;
        let matches = if self.counted.is_empty() { Vec::new() } else { page.count_matches(&self.counted).await? };
        let name = name.chars().filter(char::is_ascii_alphanumeric).take(30).collect();
        let secrets =
            page.cookie_values().await.unwrap_or_default().into_iter().filter(|value| value.len() >= SHORTEST_SECRET);
        let mut seen = self.seen();
        seen.cookie_values.extend(secrets);
        seen.stages.push(Stage { name, markup, matches });
        Ok(())
    }

    pub fn take(&self) -> Vec<Stage> {
        std::mem::take(&mut self.seen().stages)
    }

    /// Pages repeat their cookies in links, fields and the console.
    pub fn without_cookies(&self, text: &str) -> String {
        self.seen().cookie_values.iter().rev().fold(text.to_owned(), |text, value| text.replace(value, "[cookie]"))
    }

    fn seen(&self) -> MutexGuard<'_, Seen> {
        self.seen.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
