//! Cool Math's Word Search, played by its pixels: start a puzzle, read it, drag each word, see the dialog.

mod config;
mod dragging;
mod scene;
mod start;

use std::{convert::Infallible, sync::Arc};

use itertools::Itertools;
use serde_json::json;

use self::dragging::{Bank, BankWord, FrameView, Guesser};
pub use self::{config::Config, scene::Scene};
use super::{
    Halt, Opening, Phase, Player, Round, Verdict,
    round::{End, Entry, View},
};
use crate::{
    browser::Action,
    puzzles::{
        Dictionary,
        word_search::{Difficulty, Puzzle},
    },
};

pub struct WordSearchPlayer {
    pub config: Config,
}

#[async_trait::async_trait]
impl Player for WordSearchPlayer {
    type Variant = Difficulty;

    fn strategy(&self) -> &'static str {
        "pixels"
    }

    async fn play(&self, &difficulty: &Difficulty, round: &mut Round<'_>, opening: Opening) -> Result<Verdict, Halt> {
        let config = &self.open_game(round).await?;
        let (first, mut reading) = Self::start_puzzle(config, round, difficulty).await?;
        let dealt = round.deal(opening);
        round.begin_reading().await?;
        if difficulty == Difficulty::Maniac {
            // Whatever stands for the hidden words is not to be read as any.
            reading.bank.clear();
        }
        let words = reading.bank.iter().map(|entry| &entry.word).collect_vec();
        round.notes().puzzle = Some(json!({ "grid": reading.grid.rows(), "words": words }));
        let puzzle = reading.puzzle().map_err(|why| Halt::Unsolved(why.to_string()))?;
        round.phase(Phase::Solve);
        let words = reading.bank.iter().zip(puzzle.solve()).map(|(entry, finding)| BankWord {
            word: finding.word,
            area: entry.area,
            hunches: if finding.placements.is_empty() { entry.hunches.clone() } else { Vec::new() },
            placements: finding.placements,
            tries: 0,
        });
        let mut bank = Bank { config, grid: &reading.grid, first: &first, words: words.collect() };

        let page = round.site.page;
        let mut entry =
            Entry::of_turns(round, dealt, FrameView { config, heading: None }, config.options.paces.clone());
        entry.findings = format!("read a grid of {} rows, and {} words", puzzle.rows().len(), bank.words.len());
        let verdict = End::of(find_words(&mut entry, &mut bank, puzzle).await)?;
        if verdict.is_win() {
            page.leave_note(Some(&difficulty.to_string())).await?;
        }
        Ok(verdict)
    }
}

async fn find_words(
    entry: &mut Entry<'_, '_, FrameView<'_>>,
    bank: &mut Bank<'_>,
    puzzle: Puzzle,
) -> Result<Infallible, End> {
    let mut picture = entry.board().await?;
    let is_all_placed = !bank.words.is_empty() && bank.words.iter().all(|word| !word.placements.is_empty());
    if bank.words.iter().any(|word| !word.placements.is_empty()) {
        entry.play_turn(bank, picture, |_| true).await?;
        // The last word may have been the puzzle's last too, if what is left in the bank is none.
        let patience = if is_all_placed { entry.round.site.page.patience() } else { bank.config.options.dialog_delay };
        entry.act(&[Action::ParkPointer]).await?;
        entry.round.phase(Phase::Wait);
        picture = entry.watch(patience, |_| false).await?;
    }

    // A bank that is all struck out, with no dialog, had a word that we did not see.
    let (unfound, options) = (bank.unfound(&picture), &bank.config.options);
    let most = if is_all_placed && unfound.is_empty() { options.guesses / 10 } else { options.guesses };
    let hunches = unfound.iter().flat_map(|word| word.hunches.clone()).collect_vec();
    let words = entry.round.solve(move |budget| puzzle.guesses_within(Dictionary::english(), budget)).await?;
    let guesses = hunches.into_iter().chain(words.into_iter().take(most).map(|(_, placement)| placement)).collect_vec();
    let mut guesser = Guesser::new(bank, Arc::clone(&picture));
    guesser.guess(entry, &guesses).await?;

    let unfound = bank.unfound(&guesser.latest);
    Err(match unfound[..] {
        _ if bank.words.is_empty() => Halt::Unsolved(
            "with no bank to read, guessing did not find every word (settings sites.word-search.guesses and paces)"
                .into(),
        )
        .into(),
        [] => entry.unconfirmed(entry.view.no_verdict()),
        _ => Halt::Unsolved(format!("no drag counted for {}", unfound.iter().map(|own| &own.word).join(", "))).into(),
    })
}
