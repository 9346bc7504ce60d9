//! Telling the site's verdict from whatever else its page says.

use std::collections::HashSet;

use super::Config;
use crate::{
    browser::{BrowserError, Page},
    sites::Verdict,
};

pub(super) struct Ending<'a> {
    config: &'a Config,
    page: &'a Page,
    document: String,
    /// What the page has said while the board was unsolved.
    chatter: HashSet<String>,
}

impl<'a> Ending<'a> {
    pub async fn new(config: &'a Config, page: &'a Page) -> Result<Self, BrowserError> {
        let mut ending = Self { config, page, document: page.arrival().await?.document, chatter: HashSet::new() };
        ending.note_chatter().await.map(|_| ending)
    }

    /// Says whether the board's page is still there.
    pub async fn note_chatter(&mut self) -> Result<bool, BrowserError> {
        let lines = self.page.text(&self.config.selectors.results).await?;
        let is_there = self.page.arrival().await?.document == self.document;
        self.chatter.extend(lines.into_iter().filter(|_| is_there));
        Ok(is_there)
    }

    /// The first new line that is one.
    pub async fn verdict(&self) -> Result<Option<Verdict>, BrowserError> {
        // A page that congratulates people as it goes along is believed only once it has gone.
        let is_chatty = self.chatter.iter().any(|line| self.meaning(line) == Some(Verdict::Won));
        if is_chatty && self.page.arrival().await?.document == self.document {
            return Ok(None);
        }
        let lines = self.page.text(&self.config.selectors.results).await?;
        Ok(lines.iter().filter(|line| !self.chatter.contains(*line)).find_map(|line| self.meaning(line)))
    }

    fn meaning(&self, line: &str) -> Option<Verdict> {
        let options = &self.config.options;
        let has =
            |phrases: &[String]| phrases.iter().any(|phrase| line.to_lowercase().contains(&phrase.to_lowercase()));
        let lost = || has(&options.lost_words).then(|| Verdict::Lost(line.chars().take(200).collect()));
        has(&options.won_words).then_some(Verdict::Won).or_else(lost).filter(|_| !has(&options.other_words))
    }
}
