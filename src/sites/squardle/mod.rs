//! Squardle: begin a game, then read the hints and enter a guess until every cell is green.

mod config;
mod hints;

use std::{convert::Infallible, sync::Arc, time::Duration};

use itertools::Itertools;

pub use self::config::Config;
use self::hints::{HintsView, Turns};
use super::{
    Halt, Opening, Phase, Round, Verdict,
    round::{End, Entry, Goal, Move},
    vocabulary::{Doubts, Refusals},
};
use crate::{
    browser::{Action, BACKSPACE, BrowserError, ENTER, poll},
    puzzles::{
        Budget, Cancelled, Conflict,
        squardle::{Advice, MAX_TURNS, Player, Strategy, Turn, Word},
        wordle::Lists,
    },
};

/// The page is not known to say why a word gets no hints, nor to show what was typed. So each is tried twice.
const MOST_TRIES: usize = 2;

/// How long the rest of a guess's hints may come after the first.
const REVEAL: Duration = Duration::from_millis(1500);

#[derive(Debug, Clone, Copy, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Mode {
    Freeplay,
}

pub struct SquardlePlayer {
    pub config: Config,
    pub player: Arc<Player>,
    /// What the player was made of.
    pub lists: Arc<Lists>,
    pub strategy: Strategy,
}

#[async_trait::async_trait]
impl super::Player for SquardlePlayer {
    type Variant = Mode;

    fn strategy(&self) -> &'static str {
        self.strategy.into()
    }

    async fn play(&self, _: &Mode, round: &mut Round<'_>, opening: Opening) -> Result<Verdict, Halt> {
        self.start(round).await?;
        let dealt = round.deal(opening);
        round.begin_turns().await?;
        let (view, paces) = (HintsView::new(&self.config), self.config.options.paces.of_keys());
        End::of(self.guess(&mut Entry::of_turns(round, dealt, view, paces)).await)
    }
}

impl SquardlePlayer {
    async fn guess(&self, entry: &mut Entry<'_, '_, HintsView<'_>>) -> Result<Infallible, End> {
        let (patience, mut refusals, mut has_leftovers) =
            (entry.round.site.page.patience(), Refusals::default(), false);
        let mut board = entry.board().await?;
        if board.is_all_green() || board.is_spent() {
            return Err(Halt::AlreadyPlayed.into());
        }
        while !board.is_spent() {
            entry.round.notes().add_to_details("refused", refusals.count());
            let (player, lists, strategy) = (Arc::clone(&self.player), Arc::clone(&self.lists), self.strategy);
            let (doubts, turns, count) =
                (refusals.doubts(&entry.round.known_words), board.turns.clone(), board.turns.len());
            let advice =
                entry.round.solve(move |budget| advise(&player, &lists, strategy, &turns, &doubts, budget)).await?;
            let Advice { guess, likeliest, .. } = advice.map_err(|conflict| {
                Halt::Unsolved(format!("{conflict}; the board may have a word that no list has"))
            })?;
            let Some((word, _)) = guess.filter(|_| count < MAX_TURNS) else {
                entry.round.notes().add_to_puzzle("words", likeliest.to_string());
                // With some hints unseen, only the banner can tell that every cell is green.
                entry.believe_win_if(move |_| guess.is_none());
                break;
            };

            entry.findings = format!("read {count} turns, and would guess {word}");
            entry.view.typed.insert(count, word);
            let backspace = Duration::from_millis(self.config.options.backspace_ms);
            let mut goal = Guess { word, count, has_leftovers, tries: 0, backspace, patience: patience / 2 };
            board = entry.play_turn(&mut goal, board, |board| board.is_some_and(Turns::is_all_green)).await?;
            has_leftovers = board.turns.len() == count;
            if has_leftovers {
                entry.round.allow(2 * patience);
                refusals.add(word, false, &self.config.selectors.hints, entry.round.notes())?;
            } else {
                refusals.note_taken();
                board = entry.watch(REVEAL, |board| board.is_revealed).await?;
            }
            entry.round.phase(Phase::Read);
        }
        entry.await_verdict().await
    }

    async fn start(&self, round: &Round<'_>) -> Result<(), Halt> {
        let (page, Config { options, selectors }) = (round.site.page, &self.config);
        round.site.open_any(&options.paths).await?;
        // It fails until the page's scripts and word lists have come.
        let script = format!("() => {{ {}\n }}", options.start);
        let started = poll(page.patience(), || async { page.run::<()>(&script, ()).await.map(Some) }).await;
        if let Err(BrowserError::Script(why)) = &started {
            return Err(Halt::Page(format!("`{}` (setting sites.squardle.start) failed: {why}", options.start)));
        }
        started?;
        Ok(page.wait_to_show(&selectors.board).await?)
    }
}

struct Guess {
    word: Word,
    /// How many turns were played before it.
    count: usize,
    /// The letters of a word that was not taken may still be in the row.
    has_leftovers: bool,
    tries: usize,
    backspace: Duration,
    patience: Duration,
}

impl Goal<Turns> for Guess {
    fn moves(&self, board: &Turns) -> Result<Vec<Move>, Halt> {
        let backspace = [Action::Keys(BACKSPACE.into()), Action::Pause(self.backspace)];
        let clearing = std::iter::repeat_n(backspace, if self.has_leftovers { 5 } else { 0 }).flatten();
        let typing = clearing.chain([Action::Keys(format!("{}{ENTER}", self.word))]).collect();
        Ok(Vec::from_iter((board.turns.len() == self.count).then_some(typing)))
    }

    fn note_made(&mut self, _: &Turns, _: usize) {
        (self.tries, self.has_leftovers) = (self.tries + 1, true);
    }

    fn echo(&self, _: &Turns) -> Duration {
        self.patience
    }

    fn is_given_up(&self) -> bool {
        self.tries == MOST_TRIES
    }

    fn stuck(&self, _: &Turns, _: usize) -> Result<(), Halt> {
        Ok(())
    }
}

/// The usual advice, unless the site may refuse it or no listed board fits.
fn advise(
    usual: &Player,
    lists: &Lists,
    strategy: Strategy,
    turns: &[Turn],
    doubts: &Doubts,
    budget: &Budget,
) -> Result<Result<Advice, Conflict>, Cancelled> {
    let advice = usual.advise_within(turns, budget)?;
    if advice.as_ref().is_ok_and(|advice| advice.guess.is_none_or(|(word, _)| doubts.allow(word, lists))) {
        return Ok(advice);
    }
    let others = doubts.lists(lists).map(|lists| Player::new(&lists, strategy).advise_within(turns, budget));
    others.find_or_last(|own| !matches!(own, Ok(Err(_)))).unwrap_or(Ok(advice))
}
