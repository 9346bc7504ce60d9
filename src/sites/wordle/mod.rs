//! Wordle: pass the gates, then read the board and enter a guess until the game ends.

mod config;
mod rows;
mod typing;

use std::{
    convert::Infallible,
    sync::Arc,
    time::{Duration, Instant},
};

use itertools::Itertools;

pub use self::config::Config;
use self::{
    rows::{Complaint, Rows, RowsView},
    typing::Guess,
};
use super::{
    Halt, Opening, Phase, Round, Verdict,
    round::{End, Entry},
    vocabulary::{Doubts, Refusals},
};
use crate::puzzles::{
    Budget, Cancelled, Conflict,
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

    async fn play(&self, &asked: &Mode, round: &mut Round<'_>, opening: Opening) -> Result<Verdict, Halt> {
        let mut view = RowsView::new(&self.config);
        round.site.open_any(&self.config.options.paths).await?;
        view.pass_gates(round).await?;
        let dealt = round.deal(opening);
        round.begin_turns().await?;
        End::of(self.guess(&mut Entry::of_turns(round, dealt, view, self.config.options.paces.of_keys()), asked).await)
    }
}

impl WordlePlayer {
    async fn guess(&self, entry: &mut Entry<'_, '_, RowsView<'_>>, mut mode: Mode) -> Result<Infallible, End> {
        let (patience, mut refusals, mut is_first) = (entry.round.site.page.patience(), Refusals::default(), true);
        let mut board = entry.board().await?;
        loop {
            entry.round.notes().add_to_details("refused", refusals.count());
            if board.is_over() {
                return if is_first { Err(Halt::AlreadyPlayed.into()) } else { entry.await_verdict().await };
            }
            let (round, played, is_hard) = (&mut *entry.round, board.rows.len(), mode == Mode::Hard);
            let (advisers, doubts, rows) =
                (Arc::clone(&self.advisers), refusals.doubts(&round.known_words), board.rows.clone());
            let began = Instant::now();
            round.allow(LONGEST_SEARCH);
            let advice =
                round.solve(move |budget| advise(&advisers[usize::from(is_hard)], &rows, &doubts, budget)).await?;
            round.give_back(LONGEST_SEARCH.saturating_sub(began.elapsed()));
            let Advice { guess, remaining, .. } = advice.map_err(|conflict| Halt::Unsolved(conflict.to_string()))?;

            entry.findings =
                format!("read {played} rows, which leave {} words, and would guess {guess}", remaining.len());
            let mut goal =
                Guess::new(&self.config, guess.to_string(), played, std::mem::take(&mut is_first), patience / 2);
            let is_ours = move |board: Option<&Rows>| {
                board.is_some_and(|board| board.rows.get(played) == Some(&Row::of(guess, guess)))
            };
            board = entry.play_turn(&mut goal, board, is_ours).await?;
            match board.complaint {
                _ if board.rows.len() != played => refusals.note_taken(),
                Some(Complaint::HardMode) if !is_hard => {
                    (mode, entry.round.notes().variant) = (Mode::Hard, Mode::Hard.to_string())
                }
                complaint => {
                    entry.round.allow(patience);
                    let is_said = complaint == Some(Complaint::UnknownWord);
                    refusals.add(guess, is_said, &self.config.selectors.tiles, entry.round.notes())?;
                }
            }
            entry.round.phase(Phase::Read);
        }
    }
}

/// The usual advice, unless the site may refuse it or no listed word fits.
fn advise(
    adviser: &Adviser,
    history: &[Row],
    doubts: &Doubts,
    budget: &Budget,
) -> Result<Result<Advice, Conflict>, Cancelled> {
    let usual = adviser.player();
    let advice = adviser.advise_within(history, budget)?;
    if advice.as_ref().is_ok_and(|advice| doubts.allow(advice.guess, &usual.lists)) {
        return Ok(advice);
    }
    // Searching for another opener would take seconds, in every round.
    let is_slow = history.is_empty() && usual.strategy == Strategy::Optimal;
    let strategy = if is_slow { Strategy::Entropy } else { usual.strategy };
    let others = doubts.lists(&usual.lists).map(|lists| Player { lists, strategy, opener: None, ..usual.clone() });
    others
        .map(|player| player.advise_within(history, budget))
        .find_or_last(|own| !matches!(own, Ok(Err(_))))
        .unwrap_or(Ok(advice))
}
