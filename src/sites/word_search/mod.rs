//! Cool Math's Word Search, played by its pixels: start a puzzle, read it, drag each word, see the dialog.

mod config;
mod hunt;
mod scene;
mod start;

use std::time::Instant;

use itertools::Itertools;
use serde_json::json;

use self::hunt::{Hunt, Quarry};
pub use self::{config::Config, scene::Scene};
use super::{Halt, Phase, Player, Round, Verdict};
use crate::{
    browser::{Page, Surface},
    puzzles::{
        Dictionary,
        word_search::{Difficulty, Placement, Puzzle},
    },
    vision::word_search::SeenPuzzle,
};

/// How many guesses a dry run shows.
const GUESSES_SHOWN: usize = 12;

pub struct WordSearchPlayer {
    pub config: Config,
}

#[async_trait::async_trait]
impl Player for WordSearchPlayer {
    type Variant = Difficulty;

    fn strategy(&self) -> &'static str {
        "pixels"
    }

    async fn play(&self, &difficulty: &Difficulty, round: &mut Round<'_>) -> Result<(), Halt> {
        let (first, mut reading) = self.start_puzzle(round, difficulty).await?;
        round.begin_reading().await?;
        if difficulty == Difficulty::Maniac {
            // Whatever stands for the hidden words is not to be read as any.
            reading.bank.clear();
        }
        let words = reading.bank.iter().map(|entry| &entry.word).collect_vec();
        round.progress.puzzle = Some(json!({ "grid": reading.grid.rows(), "words": words }));
        let puzzle = reading.puzzle().map_err(Halt::Unsolved)?;
        round.phase(Phase::Solve);
        let bank = quarries(&reading, &puzzle);

        let (page, options) = (round.site.page, &self.config.options);
        let (config, surface, grid) = (&self.config, self.surface(page), &reading.grid);
        let mut hunt = Hunt { config, surface, grid, first: &first, latest: first.clone(), dialog: None };
        let mut shown = bank.iter().filter_map(|word| word.placements.first().copied()).collect_vec();
        if bank.is_empty() && round.dry_run {
            shown = guesses(round, &puzzle, GUESSES_SHOWN).await?;
        }
        let ends = shown.iter().flat_map(|drag| [drag.from, drag.to]).map(|cell| grid.middle_of(cell)).collect_vec();
        let findings = format!("read a grid of {} rows, and {} words", puzzle.rows().len(), bank.len());
        round.begin_entry(findings, surface.screenshot_marking(&ends)).await?;

        let pace = hunt.drag_bank(round, &bank).await?;
        let is_complete = !bank.is_empty() && hunt.unfound(&bank).is_empty();
        if is_complete && hunt.dialog.is_none() {
            round.progress.submitted = true;
            round.phase(Phase::Wait);
            surface.park_pointer().await?;
            hunt.watch(round.site.settings.deadlines.element, |_| false).await?;
        }
        // A bank that is all struck out, with no dialog, had a word that we did not see.
        if hunt.dialog.is_none() && (pace.is_some() || bank.is_empty()) {
            let most = if is_complete { options.guesses / 10 } else { options.guesses };
            let guesses = guesses(round, &puzzle, most).await?;
            round.phase(Phase::Enter);
            hunt.guess(round, &guesses, pace).await?;
        }
        if hunt.dialog.is_none() {
            return Err(no_dialog(&hunt.unfound(&bank), bank.len()));
        }
        self.read_verdict(round, &mut hunt).await?;
        if round.progress.verdict == Some(Verdict::Won) {
            page.leave_note(Some(&difficulty.to_string())).await?;
        }
        Ok(())
    }
}

impl WordSearchPlayer {
    fn surface<'a>(&'a self, page: &'a Page) -> Surface<'a> {
        Surface::new(page, &self.config.selectors.frame)
    }

    /// A dialog may slide or fade in, so its heading is read until it is one that we know.
    async fn read_verdict(&self, round: &mut Round<'_>, hunt: &mut Hunt<'_>) -> Result<(), Halt> {
        round.progress.submitted = true;
        round.phase(Phase::Wait);
        let give_up = Instant::now() + round.site.settings.deadlines.element;
        while hunt.dialog.as_ref().is_none_or(|dialog| dialog.verdict.is_none()) && Instant::now() < give_up {
            tokio::time::sleep(self.config.options.settle / 4).await;
            hunt.watch(self.config.options.settle, |_| false).await?;
        }
        let (heading, verdict) = hunt.dialog.take().map(|dialog| (dialog.heading, dialog.verdict)).unwrap_or_default();
        let unknown =
            || format!("the dialog says {heading:?}, which is not in sites.word-search.won_words or lost_words");
        round.progress.verdict = Some(verdict.ok_or_else(|| Halt::Page(unknown()))?);
        Ok(())
    }
}

/// A word that is not in the grid as read is tried wherever it nearly is.
fn quarries(reading: &SeenPuzzle, puzzle: &Puzzle) -> Vec<Quarry> {
    let quarries = reading.bank.iter().zip(puzzle.solve()).map(|(entry, finding)| Quarry {
        word: finding.word,
        area: entry.area,
        placements: if finding.placements.is_empty() { entry.hunches.clone() } else { finding.placements },
    });
    quarries.collect()
}

async fn guesses(round: &mut Round<'_>, puzzle: &Puzzle, most: usize) -> Result<Vec<Placement>, Halt> {
    let puzzle = puzzle.clone();
    let guesses = round.solve(move || puzzle.guesses(Dictionary::english())).await?;
    Ok(guesses.into_iter().take(most).map(|(_, placement)| placement).collect())
}

fn no_dialog(unfound: &[&Quarry], words: usize) -> Halt {
    match unfound.len() {
        _ if words == 0 => Halt::Unsolved(
            "with no bank to read, guessing did not find every word (settings sites.word-search.guesses and paces)"
                .into(),
        ),
        0 => Halt::Page("every word counted, but no dialog was recognised (setting sites.word-search.colours)".into()),
        left if left == words => Halt::Page("no drag counted, at any of sites.word-search.paces".into()),
        _ => Halt::Unsolved(format!("no drag counted for {}", unfound.iter().map(|quarry| &quarry.word).join(", "))),
    }
}
