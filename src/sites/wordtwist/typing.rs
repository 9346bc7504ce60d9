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

/// For the reply to a batch's last word, and for that from a page that is known to reply late.
const REPLY_PATIENCE: Duration = Duration::from_millis(400);
const LATE_REPLY_PATIENCE: Duration = Duration::from_millis(1500);

pub(super) struct Typist<'a> {
    config: &'a Config,
    page: &'a Page,
    tally: Tally,
    /// Each word that has been typed, with its estimated points.
    offered: HashMap<String, u32>,
    /// Where in the page's log the latest batch begins.
    batch_start: usize,
}

impl<'a> Typist<'a> {
    pub fn new(config: &'a Config, page: &'a Page) -> Self {
        Self { config, page, tally: Tally::default(), offered: HashMap::new(), batch_start: 0 }
    }

    pub async fn type_words(&mut self, round: &mut Round<'_>, words: &[Word], stop_at: Instant) -> Result<(), Halt> {
        let (paces, is_paced) = (&self.config.options.paces, round.site.is_paced);
        let enough = if is_paced { round.site.settings.conduct.modest_score.into() } else { i64::MAX };
        let (mut level, mut tries) = (usize::from(is_paced), HashMap::<_, usize>::new());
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
        self.batch_start += self.read_log().await?;
        self.offered.extend(batch.iter().map(|word| (word.word.clone(), word.points)));
        for words in batch.chunks(if pace.word_ms == 0 { usize::MAX } else { 1 }) {
            let keys: String = words.iter().map(|word| word.word.to_lowercase() + "\n").collect();
            match self.page.type_into(&self.config.selectors.field, &keys, Duration::from_millis(pace.key_ms)).await {
                // An alert can cut the keys short. The log shows what landed.
                Ok(()) | Err(BrowserError::Script(_)) => tokio::time::sleep(Duration::from_millis(pace.word_ms)).await,
                Err(error) => return Err(error),
            }
        }
        let typed_at = Instant::now();
        loop {
            self.read_log().await?;
            let missed = self.tally.not_landed(batch.iter().copied()).len();
            if missed == 0
                || typed_at.elapsed() >= if self.tally.replies_late { LATE_REPLY_PATIENCE } else { REPLY_PATIENCE }
            {
                return Ok(missed);
            }
            tokio::time::sleep(REPLY_PATIENCE / 4).await;
        }
    }

    /// Returns how many entries the latest batch has.
    async fn read_log(&mut self) -> Result<usize, BrowserError> {
        let Config { selectors, options } = self.config;
        let arguments = (&selectors.field, &selectors.replies, self.batch_start);
        let entries: Vec<Entry> = self.page.run(include_str!("watch.js"), arguments).await?;
        self.tally.note(&entries, &self.offered, &options.patterns);
        Ok(entries.len())
    }

    /// After each batch, so that a round that is cut off keeps what it has learned.
    async fn report(&self, round: &mut Round<'_>) -> Result<(), BrowserError> {
        let shown = self.config.score_near(self.tally.points(), &self.page.whole_text().await?);
        round.progress.score = Some(shown.unwrap_or(self.tally.points()));
        round.progress.details = Some(self.tally.details(shown.is_some()));
        round.progress.rulings = self.tally.rulings();
        Ok(())
    }
}
