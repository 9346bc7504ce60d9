//! Dragging words until the dialog shows.
//!
//! A drag that began on the dialog could press NEW PUZZLE and hide a win. So the picture is looked
//! at after any drag that may be the last.

use std::{
    collections::HashSet,
    time::{Duration, Instant},
};

use itertools::Itertools;

use super::{Config, Scene, scene::Dialog};
use crate::{
    browser::{Pace, Stroke, Surface},
    puzzles::word_search::Placement,
    sites::{Halt, Round},
    vision::{Area, Picture, word_search::LetterGrid},
};

const LOOK_EVERY: Duration = Duration::from_millis(50);

/// This share of a bank word's area changes when it is struck out.
const STRUCK: f32 = 0.15;

/// This share of the grid, at least, changes when a word is marked in it.
const MARKED: f32 = 0.003;

/// A pace at which none of this many of the best guesses counts is too quick.
const TRIAL_GUESSES: usize = 10;

/// A word of the bank.
pub(super) struct Quarry {
    pub word: String,
    pub area: Area,
    /// To be tried in turn, since only one counts.
    pub placements: Vec<Placement>,
}

pub(super) struct Hunt<'a> {
    pub config: &'a Config,
    pub surface: Surface<'a>,
    pub grid: &'a LetterGrid,
    pub first: &'a Picture,
    pub latest: Picture,
    pub dialog: Option<Dialog>,
}

impl Hunt<'_> {
    pub fn stroke(&self, placement: Placement) -> Stroke {
        Stroke { from: self.grid.middle_of(placement.from), to: self.grid.middle_of(placement.to) }
    }

    /// The words that the bank still shows as it did at first.
    pub fn unfound<'q>(&self, bank: &'q [Quarry]) -> Vec<&'q Quarry> {
        bank.iter().filter(|word| self.first.change(&self.latest, word.area) < STRUCK).collect()
    }

    /// Returns the quickest pace at which a word counted.
    pub async fn drag_bank(&mut self, round: &Round<'_>, bank: &[Quarry]) -> Result<Option<Pace>, Halt> {
        let mut working = None;
        for &pace in &self.config.options.paces.0 {
            for attempt in 0.. {
                let unfound = self.unfound(bank);
                let strokes = unfound.iter().filter_map(|word| word.placements.get(attempt));
                let strokes = strokes.map(|&placement| self.stroke(placement)).collect_vec();
                if strokes.is_empty() || self.dialog.is_some() {
                    break;
                }
                round.allow(pace.time_for(strokes.len()) + self.config.options.settle);
                self.surface.perform(&strokes, pace).await?;
                let hoped_for = unfound.len() - strokes.len();
                self.watch(self.config.options.settle, |hunt| hunt.unfound(bank).len() <= hoped_for).await?;
                if self.unfound(bank).len() < unfound.len() {
                    working.get_or_insert(pace);
                } else if working.is_none() {
                    break;
                }
            }
        }
        Ok(working)
    }

    /// Tries `guesses` in turn, at `pace` if one is known to work.
    pub async fn guess(&mut self, round: &Round<'_>, guesses: &[Placement], pace: Option<Pace>) -> Result<(), Halt> {
        let options = &self.config.options;
        round.allow(options.guess_time);
        let (give_up, mut found) = (Instant::now() + options.guess_time, Vec::new());
        let (trial, rest) = guesses.split_at(TRIAL_GUESSES.min(guesses.len()));
        let mut working = pace.unwrap_or(options.paces.after(0));
        for pace in pace.map_or(options.paces.0.clone(), |pace| vec![pace]) {
            self.try_each(trial, pace, &mut found, give_up).await?;
            if !found.is_empty() {
                working = pace;
                break;
            }
        }
        self.try_each(rest, working, &mut found, give_up).await
    }

    async fn try_each(
        &mut self,
        guesses: &[Placement],
        pace: Pace,
        found: &mut Vec<HashSet<(usize, usize)>>,
        give_up: Instant,
    ) -> Result<(), Halt> {
        for &guess in guesses {
            if self.dialog.is_some() || Instant::now() >= give_up {
                break;
            } else if found.iter().any(|word| guess.cells().filter(|cell| word.contains(cell)).count() > 2) {
                // It runs along a word that is found, as a part of it or with more letters.
                continue;
            }
            let before = self.latest.clone();
            self.surface.perform(&[self.stroke(guess)], pace).await?;
            self.watch(Duration::ZERO, |_| true).await?;
            let area = self.grid.area();
            let is_unchanged = |hunt: &Self| before.change(&hunt.latest, area) < MARKED;
            if !is_unchanged(self) {
                // The mark of a wrong guess fades, and that of the last word is followed by the dialog.
                self.watch(self.config.options.dialog_delay, is_unchanged).await?;
                let is_marked = |cell| before.change(&self.latest, self.grid.area_of(cell)) > STRUCK / 2.0;
                found.extend(guess.cells().all(is_marked).then(|| guess.cells().collect()));
            }
        }
        Ok(())
    }

    /// Looks until the dialog shows, or `is_done`, or the time is up.
    pub async fn watch(&mut self, patience: Duration, is_done: impl Fn(&Self) -> bool) -> Result<(), Halt> {
        let give_up = Instant::now() + patience;
        loop {
            let is_last_look = Instant::now() >= give_up;
            self.latest = self.surface.picture().await?;
            self.dialog = if let Scene::Dialog(dialog) = self.config.scene(&self.latest) { Some(dialog) } else { None };
            if is_last_look || self.dialog.is_some() || is_done(self) {
                return Ok(());
            }
            tokio::time::sleep(LOOK_EVERY).await;
        }
    }
}
