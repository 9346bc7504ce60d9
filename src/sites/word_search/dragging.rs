//! Dragging words, and seeing whether they count.
//!
//! A drag that began on the dialog could press NEW PUZZLE and hide a win. So the picture is looked
//! at after any drag that may be the last.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use async_trait::async_trait;
use itertools::Itertools;
use serde_json::json;

use super::{Config, Scene};
use crate::{
    browser::{Action, Target},
    puzzles::word_search::Placement,
    sites::{
        Halt, Round,
        round::{End, Entry, Goal, Move, Sight, View},
    },
    vision::{Area, Picture, word_search::LetterGrid},
};

/// This share of a bank word's area changes when it is struck out.
const STRUCK: f32 = 0.15;

/// This share of the grid, at least, changes when a word is marked in it.
const MARKED: f32 = 0.003;

/// A pace at which none of this many of the best guesses counts is too quick.
const TRIAL_GUESSES: usize = 10;

/// With more words of the bank left than this, some of which may be no words at all, no one guess can win.
const MOST_MISREAD: usize = 2;

pub(super) struct FrameView<'a> {
    pub config: &'a Config,
    /// The heading of the dialog that last showed.
    pub heading: Option<String>,
}

#[async_trait]
impl View for FrameView<'_> {
    type Board = Arc<Picture>;

    async fn look(&mut self, round: &mut Round<'_>) -> Result<Sight<Arc<Picture>>, Halt> {
        let picture = round.site.page.picture(&self.config.selectors.frame, true).await?;
        let lines = if let Scene::Dialog(dialog) = self.config.scene(&picture) { Some(dialog.lines) } else { None };
        self.heading = lines.as_ref().map(|lines| lines.join(" "));
        let said = self.config.options.phrases.in_heading(lines.as_deref().unwrap_or_default());
        Ok(Sight { board: lines.is_none().then(|| Arc::new(picture)), said })
    }

    fn no_board(&self) -> Halt {
        self.no_verdict()
    }

    fn no_verdict(&self) -> Halt {
        Halt::Page(match &self.heading {
            Some(heading) => {
                format!("the dialog says {heading:?}, which is not in sites.word-search.won_words or lost_words")
            }
            None => "every word counted, but no dialog was recognised (setting sites.word-search.colours)".into(),
        })
    }
}

pub(super) struct BankWord {
    pub word: String,
    pub area: Area,
    /// Where the grid has it, to be tried in turn since only one counts.
    pub placements: Vec<Placement>,
    /// For a word that is not in the grid as read: where it nearly is.
    pub hunches: Vec<Placement>,
    pub tries: usize,
}

/// Every word of the bank is to be struck out.
pub(super) struct Bank<'a> {
    pub config: &'a Config,
    pub grid: &'a LetterGrid,
    pub first: &'a Picture,
    pub words: Vec<BankWord>,
}

impl Bank<'_> {
    /// The words that the bank still shows as it did at first.
    pub fn unfound(&self, now: &Picture) -> Vec<&BankWord> {
        self.words.iter().filter(|word| self.is_unfound(word, now)).collect()
    }

    pub fn drag(&self, Placement { from, to }: Placement) -> Action {
        let ends = [from, to].map(|cell| Target::spot(&self.config.selectors.frame, self.grid.cells[cell].middle()));
        Action::Drag(ends.into())
    }

    fn is_unfound(&self, word: &BankWord, now: &Picture) -> bool {
        self.first.change(now, word.area) < STRUCK
    }

    /// The least tried come first, so that a word that never counts holds up no other.
    fn to_drag(&self, now: &Picture) -> Vec<usize> {
        let left = self.words.iter().positions(|word| !word.placements.is_empty() && self.is_unfound(word, now));
        left.sorted_by_key(|&index| self.words[index].tries).collect()
    }
}

impl Goal<Arc<Picture>> for Bank<'_> {
    fn moves(&self, now: &Arc<Picture>) -> Result<Vec<Move>, Halt> {
        let next =
            |BankWord { placements, tries, .. }: &BankWord| vec![self.drag(placements[tries % placements.len()])];
        Ok(self.to_drag(now).into_iter().map(|index| next(&self.words[index])).collect())
    }

    fn note_made(&mut self, before: &Arc<Picture>, count: usize) {
        self.to_drag(before).into_iter().take(count).for_each(|index| self.words[index].tries += 1);
    }

    fn echo(&self, _: &Arc<Picture>) -> Duration {
        self.config.options.settle
    }

    /// What was read as a word of the bank may be none.
    fn doubtful_moves(&self) -> usize {
        1
    }

    /// If some words counted, the others may have been misread, and are left to guessing.
    fn stuck(&self, now: &Arc<Picture>, _: usize) -> Result<(), Halt> {
        match self.unfound(now).len() < self.words.len() {
            true => Ok(()),
            false => Err(Halt::Page("no drag counted, at any of sites.word-search.paces".into())),
        }
    }
}

/// Drags lines of letters that may be words, where the bank is hidden or was misread.
pub(super) struct Guesser<'a> {
    bank: &'a Bank<'a>,
    pub latest: Arc<Picture>,
    /// The guesses that stayed marked.
    found: Vec<Placement>,
    give_up: Instant,
}

impl<'a> Guesser<'a> {
    pub fn new(bank: &'a Bank<'a>, latest: Arc<Picture>) -> Self {
        Self { bank, latest, found: Vec::new(), give_up: Instant::now() + bank.config.options.guess_time }
    }

    pub async fn guess(&mut self, entry: &mut Entry<'_, '_, FrameView<'_>>, guesses: &[Placement]) -> Result<(), End> {
        entry.round.allow(self.bank.config.options.guess_time);
        let (trial, rest) = guesses.split_at(TRIAL_GUESSES.min(guesses.len()));
        entry.end_dry_run(&trial.iter().map(|&guess| self.bank.drag(guess)).collect_vec()).await?;
        self.try_each(entry, trial).await?;
        while !self.has_any_counted() && entry.slow_down() {
            self.try_each(entry, trial).await?;
        }
        if !self.has_any_counted() {
            entry.speed_up();
        }
        self.try_each(entry, rest).await
    }

    fn has_any_counted(&self) -> bool {
        !self.found.is_empty() || self.bank.unfound(&self.latest).len() < self.bank.words.len()
    }

    async fn try_each(&mut self, entry: &mut Entry<'_, '_, FrameView<'_>>, guesses: &[Placement]) -> Result<(), End> {
        let (grid, options) = (self.bank.grid, &self.bank.config.options);
        for &guess in guesses {
            if Instant::now() >= self.give_up {
                break;
            } else if self.found.iter().any(|word| guess.cells().filter(|cell| word.cells().contains(cell)).count() > 2)
            {
                // It runs along a word that is found, as a part of it or with more letters.
                continue;
            }
            let may_win = self.has_any_counted() && self.bank.unfound(&self.latest).len() <= MOST_MISREAD;
            // If it wins, the round ends before it is seen to count.
            entry.round.notes().add_to_puzzle("guessed", json!([&self.found[..], &[guess]].concat()));
            entry.commit(&[self.bank.drag(guess)], may_win).await?;
            // The mark of a wrong guess fades, and that of the last word is followed by the dialog.
            let (before, area) = (Arc::clone(&self.latest), grid.area());
            self.latest = entry.watch(options.dialog_delay, |now| before.change(now, area) < MARKED).await?;
            let is_marked = |cell| before.change(&self.latest, grid.cells[cell].area()) > STRUCK / 2.0;
            self.found.extend(guess.cells().all(is_marked).then_some(guess));
            entry.round.notes().add_to_puzzle("guessed", json!(self.found));
        }
        Ok(())
    }
}
