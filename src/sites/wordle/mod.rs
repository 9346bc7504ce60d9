//! Wordle: pass the gates, then read the board and enter a guess until the game ends.

mod board;
mod config;
mod entry;

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use itertools::Itertools;
use serde_json::json;

pub use self::config::Config;
use self::{
    board::Complaint,
    entry::{Reply, Typist},
};
use super::{
    Halt, Phase, Round, Verdict,
    vocabulary::{Doubts, Refusals},
};
use crate::puzzles::{
    Conflict,
    wordle::{Advice, Adviser, Player, Row, Strategy},
};

#[derive(Debug, Clone, Copy, PartialEq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Mode {
    Normal,
    Hard,
}

/// On other lists the opener takes some seconds, which are not counted against the round.
const LONGEST_SEARCH: Duration = Duration::from_secs(60);

pub struct WordlePlayer {
    pub config: Config,
    /// For normal mode, and for hard mode.
    pub advisers: Arc<[Adviser; 2]>,
}

#[async_trait::async_trait]
impl super::Player for WordlePlayer {
    type Variant = Mode;

    fn strategy(&self) -> &'static str {
        self.advisers[0].player().strategy.into()
    }

    async fn play(&self, &asked: &Mode, round: &mut Round<'_>) -> Result<(), Halt> {
        let (page, mut mode) = (round.site.page, asked);
        let (mut typist, mut refusals) = (Typist::new(&self.config, page), Refusals::default());
        round.site.open_any(&self.config.options.paths).await?;
        typist.pass_gates(round).await?;
        round.begin_turns().await?;
        loop {
            let (board, is_hard) = (typist.settled().await?, mode == Mode::Hard);
            let history = board.rows.iter().map(|row| [row.guess.to_string(), row.colours.to_string()]).collect_vec();
            round.progress.puzzle = Some(json!({ "history": history, "hard": is_hard }));
            round.progress.details = Some(json!({ "guesses": history.len(), "refused": refusals.count() }));
            if board.is_over() && !typist.has_entered {
                return Err(Halt::AlreadyPlayed);
            } else if board.is_over() {
                let lost = || Verdict::Lost(format!("all {} rows are used", board.height));
                round.progress.verdict = Some(if board.is_won() { Verdict::Won } else { lost() });
                return Ok(());
            }

            let (advisers, doubts, rows) = (Arc::clone(&self.advisers), refusals.doubts(round.progress), board.rows);
            let began = Instant::now();
            round.allow(LONGEST_SEARCH);
            let advice = round.solve(move || advise(&advisers[usize::from(is_hard)], &rows, &doubts)).await?;
            round.give_back(LONGEST_SEARCH.saturating_sub(began.elapsed()));
            let Advice { guess, remaining, .. } = advice.map_err(|conflict| Halt::Unsolved(conflict.to_string()))?;
            let findings =
                format!("read {} rows, which leave {} words, and would guess {guess}", history.len(), remaining.len());
            round.begin_entry(findings, page.screenshot()).await?;
            match typist.enter(round, guess, history.len()).await? {
                Reply::Moved => refusals.note_taken(),
                Reply::Complaint(Complaint::HardMode) if !is_hard => {
                    (mode, round.progress.variant) = (Mode::Hard, Mode::Hard.to_string())
                }
                reply => {
                    round.allow(page.patience());
                    let is_said = matches!(reply, Reply::Complaint(Complaint::UnknownWord));
                    refusals.add(guess, is_said, &self.config.selectors.tiles, round.progress)?;
                }
            }
            round.phase(Phase::Read);
        }
    }
}

/// The usual advice, unless the site may refuse it or no listed word fits.
fn advise(adviser: &Adviser, history: &[Row], doubts: &Doubts) -> Result<Advice, Conflict> {
    let usual = adviser.player();
    let advice = adviser.advise(history);
    if advice.as_ref().is_ok_and(|advice| doubts.allow(advice.guess, &usual.lists)) {
        return advice;
    }
    // Searching for another opener would take seconds, in every round.
    let is_slow = history.is_empty() && usual.strategy == Strategy::Optimal;
    let strategy = if is_slow { Strategy::Entropy } else { usual.strategy };
    let others = doubts.lists(&usual.lists).map(|lists| Player { lists, strategy, opener: None, ..usual.clone() });
    others.map(|player| player.advise(history)).find_or_last(Result::is_ok).unwrap_or(advice)
}
