//! Typing the words, best first, and again more slowly where they did not land.

use std::{
    collections::HashMap,
    time::{Duration, Instant},
};

use itertools::Itertools;

use super::{
    Config,
    config::Pace,
    tally::{Entry, Tally},
};
use crate::{
    browser::{BrowserError, Page},
    puzzles::wordtwist::Word,
    sites::{Halt, Round},
};

/// Few words go at first, and at a slow pace, so that little is lost if they do not land or time runs out.
const SMALL_BATCH: usize = 8;
const LARGE_BATCH: usize = 80;

/// For the reply to a batch's last word.
const REPLY_PATIENCE: Duration = Duration::from_millis(400);

pub(super) struct Typist<'a> {
    config: &'a Config,
    page: &'a Page,
    tally: Tally,
    /// Each word that has been typed, with its estimated points.
    offered: HashMap<String, u32>,
    /// The page's log is read again from its last entry, to which replies may yet be added.
    last_entry: usize,
}

impl<'a> Typist<'a> {
    pub fn new(config: &'a Config, page: &'a Page) -> Self {
        Self { config, page, tally: Tally::default(), offered: HashMap::new(), last_entry: 0 }
    }

    pub async fn type_words(&mut self, round: &mut Round<'_>, words: &[Word], stop_at: Instant) -> Result<(), Halt> {
        let (paces, is_paced) = (&self.config.options.paces, round.site.is_paced);
        let enough = if is_paced { round.site.settings.conduct.modest_score.into() } else { i64::MAX };
        let (mut level, mut tries) = (usize::from(is_paced), HashMap::<_, usize>::new());
        self.read_log().await?;
        while Instant::now() < stop_at && self.tally.points().max(round.progress.score.unwrap_or(0)) < enough {
            let size = match level {
                _ if is_paced => 1,
                0 if !self.offered.is_empty() => LARGE_BATCH,
                _ => SMALL_BATCH,
            };
            let untired = words.iter().filter(|word| tries.get(&word.word).is_none_or(|&tries| tries <= paces.0.len()));
            let batch = self.tally.not_landed(untired).into_iter().take(size).collect_vec();
            if batch.is_empty() {
                break;
            }
            batch.iter().for_each(|word| *tries.entry(&word.word).or_default() += 1);
            let missed = self.type_batch(&batch, paces.after(level)).await?;
            level += usize::from(missed * 5 > batch.len());
            self.report(round).await?;
            if self.tally.is_empty() && level > paces.0.len() {
                let field = &self.config.selectors.field;
                return Err(Halt::Page(format!("no word goes into {field} whole (setting sites.wordtwist.paces)")));
            }
        }
        Ok(())
    }

    /// Returns how many did not land.
    async fn type_batch(&mut self, batch: &[&Word], pace: Pace) -> Result<usize, BrowserError> {
        self.offered.extend(batch.iter().map(|word| (word.word.clone(), word.points)));
        for words in batch.chunks(if pace.word_ms == 0 { usize::MAX } else { 1 }) {
            let keys: String = words.iter().map(|word| word.word.to_lowercase() + "\n").collect();
            match self.page.type_into(&self.config.selectors.field, &keys, Duration::from_millis(pace.key_ms)).await {
                // An alert can cut the keys short. The log shows what landed.
                Ok(()) | Err(BrowserError::Script(_)) => tokio::time::sleep(Duration::from_millis(pace.word_ms)).await,
                Err(error) => return Err(error),
            }
        }
        let give_up = Instant::now() + REPLY_PATIENCE;
        loop {
            self.read_log().await?;
            let missed = self.tally.not_landed(batch.iter().copied()).len();
            if missed == 0 || Instant::now() >= give_up {
                return Ok(missed);
            }
            tokio::time::sleep(REPLY_PATIENCE / 4).await;
        }
    }

    async fn read_log(&mut self) -> Result<(), BrowserError> {
        let Config { selectors, options } = self.config;
        let arguments = (&selectors.field, &selectors.replies, self.last_entry);
        let entries: Vec<Entry> = self.page.run(include_str!("watch.js"), arguments).await?;
        self.last_entry += entries.len().saturating_sub(1);
        self.tally.note(&entries, &self.offered, &options.patterns);
        Ok(())
    }

    /// After each batch, so that a round that is cut off keeps what it has learned.
    async fn report(&self, round: &mut Round<'_>) -> Result<(), BrowserError> {
        let text = self.page.whole_text().await?;
        let scores = self.config.options.patterns.score.captures_iter(&text);
        // A record may be on show too, so a figure that the replies add up to is preferred.
        let shown = scores.filter_map(|found| found.get(1)?.as_str().parse().ok());
        let shown = shown.min_by_key(|&score: &i64| score.abs_diff(self.tally.points()));
        round.progress.score = Some(shown.unwrap_or(self.tally.points()));
        round.progress.details = Some(self.tally.details(shown.is_some()));
        round.progress.rulings = self.tally.rulings();
        Ok(())
    }
}
