//! Typing the words, best first, and seeing what became of them.

use std::{
    collections::HashMap,
    time::{Duration, Instant},
};

use async_trait::async_trait;
use itertools::Itertools;

use super::{
    Config,
    tally::{Tally, Typed},
};
use crate::{
    browser::{Action, BrowserError, Detail, Page},
    puzzles::wordtwist::Word,
    sites::{
        Halt, Round,
        config::Pattern,
        round::{ECHO, Goal, Move, Said, Sight, View},
    },
};

/// Few words go at first, and at a slow pace, so that little is lost if they do not land or time runs out.
const SMALL_BATCH: usize = 8;
const LARGE_BATCH: usize = 80;

/// For a page that is known to reply late.
const LATE_ECHO: Duration = Duration::from_millis(1500);

/// What the page has made of the words so far.
#[derive(Clone, Default)]
pub(super) struct Replies {
    tally: Tally,
    /// As the site shows it.
    score: Option<i64>,
}

pub(super) struct RepliesView<'a> {
    config: &'a Config,
    replies: Replies,
    /// Each word's estimated points.
    estimates: HashMap<String, u32>,
    /// Where in the page's log the latest batch begins.
    batch_start: usize,
    /// What the page said at the first look.
    first: Option<Said>,
}

impl<'a> RepliesView<'a> {
    pub fn new(config: &'a Config, words: &[Word]) -> Self {
        let estimates = words.iter().map(|word| (word.word.clone(), word.points)).collect();
        Self { config, replies: Replies::default(), estimates, batch_start: 0, first: None }
    }

    /// Returns how many entries the latest batch has.
    async fn read_log(&mut self, page: &Page) -> Result<usize, BrowserError> {
        let Config { selectors, options } = self.config;
        let arguments = (&selectors.field, &selectors.replies, self.batch_start);
        let entries: Vec<Typed> = page.run(include_str!("watch.js"), arguments).await?;
        self.replies.tally.note(&entries, &self.estimates, &options.patterns);
        Ok(entries.len())
    }
}

#[async_trait]
impl View for RepliesView<'_> {
    type Board = Replies;

    /// Each look is noted, so that a round that is cut off keeps what it has learned.
    async fn look(&mut self, round: &mut Round<'_>) -> Result<Sight<Replies>, Halt> {
        let (page, Config { selectors, options }) = (round.site.page, self.config);
        let parts = [(&selectors.field, Detail::Presence), (&*selectors.results, Detail::Look)];
        let (said, [field, results]) = self.config.signs().look(page, parts).await?;
        let is_over = field.is_empty() || said.adds_to(self.first.get_or_insert_with(|| said.clone()));
        if !is_over {
            self.read_log(page).await?;
        }

        let count = self.replies.score.filter(|_| is_over).unwrap_or(self.replies.tally.points());
        let shown = nearest(&options.patterns.score, &page.whole_text().await?, count);
        // The last words may have counted after our last look. A far higher figure is someone's record.
        let shown = shown.filter(|shown| !is_over || (count..=count + count / 10).contains(shown));
        let last = results.iter().find_map(|own| nearest(&options.patterns.final_score, &own.shown_text, count));
        self.replies.score = last.filter(|_| is_over).or(shown).or(self.replies.score);

        let (notes, Replies { tally, score }) = (round.notes(), &self.replies);
        (notes.score, notes.details, notes.rulings) = (*score, Some(tally.details(score.is_some())), tally.rulings());
        for (field, is_accepted) in [("accepted", true), ("refused", false)] {
            let words = notes.rulings.iter().filter(|&(_, &own)| own == is_accepted).map(|(word, _)| word.clone());
            notes.add_to_puzzle(field, words.sorted().collect_vec());
        }
        Ok(Sight { board: (!is_over).then(|| self.replies.clone()), said })
    }

    async fn prepare(&mut self, round: &mut Round<'_>) -> Result<(), Halt> {
        self.batch_start += self.read_log(round.site.page).await?;
        Ok(())
    }

    fn no_board(&self) -> Halt {
        BrowserError::Missing(self.config.selectors.field.clone()).into()
    }

    fn no_verdict(&self) -> Halt {
        let (confirm, results) = (&self.config.selectors.confirm, &*self.config.selectors.results);
        Halt::Page(format!(
            "no results show in {results} as sites.wordtwist.patterns.result has them, whether or not after {confirm}"
        ))
    }
}

/// A page may show a record too, so of its scores this is the one that is nearest to our own count.
fn nearest(pattern: &Pattern, text: &str, count: i64) -> Option<i64> {
    let scores = pattern.captures_iter(text).filter_map(|found| found.get(1)?.as_str().replace(',', "").parse().ok());
    scores.min_by_key(|&score: &i64| score.abs_diff(count))
}

pub(super) struct Words<'a> {
    pub config: &'a Config,
    /// Best first.
    pub words: &'a [Word],
    pub stop_at: Instant,
    /// Where the conduct rules apply, words go one at a time up to this score.
    pub modest_score: Option<i64>,
    /// How often each was typed.
    pub tries: HashMap<&'a str, usize>,
}

impl<'a> Words<'a> {
    fn left(&self, replies: &Replies) -> Vec<&'a Word> {
        let most_tries = self.config.options.paces.0.len() + 1;
        let untired =
            self.words.iter().filter(|word| self.tries.get(&*word.word).is_none_or(|&tries| tries < most_tries));
        replies.tally.not_landed(untired)
    }

    fn deaf(&self) -> Halt {
        Halt::Page(format!("no word goes into {} whole (setting sites.wordtwist.paces)", self.config.selectors.field))
    }
}

impl Goal<Replies> for Words<'_> {
    fn moves(&self, replies: &Replies) -> Result<Vec<Move>, Halt> {
        let (left, score) = (self.left(replies), replies.tally.points().max(replies.score.unwrap_or(0)));
        if Instant::now() >= self.stop_at || self.modest_score.is_some_and(|enough| score >= enough) {
            return Ok(Vec::new());
        } else if replies.tally.is_empty() && left.len() < self.words.len() {
            return Err(self.deaf());
        }
        let field = &self.config.selectors.field;
        Ok(left.iter().map(|word| vec![Action::TypeInto(field.clone(), word.word.to_lowercase() + "\n")]).collect())
    }

    fn note_made(&mut self, replies: &Replies, count: usize) {
        for word in self.left(replies).into_iter().take(count) {
            *self.tries.entry(&word.word).or_default() += 1;
        }
    }

    fn at_once(&self, _: &Replies, is_slowed: bool) -> usize {
        match self.modest_score {
            Some(_) => 1,
            None if is_slowed || self.tries.is_empty() => SMALL_BATCH,
            None => LARGE_BATCH,
        }
    }

    fn echo(&self, replies: &Replies) -> Duration {
        if replies.tally.replies_late { LATE_ECHO } else { ECHO }
    }

    fn counts_in_part(&self) -> bool {
        true
    }

    /// The words that are in still count.
    fn stuck(&self, replies: &Replies, _: usize) -> Result<(), Halt> {
        if replies.tally.is_empty() { Err(self.deaf()) } else { Ok(()) }
    }
}
