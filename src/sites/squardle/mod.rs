//! Squardle: begin a game, then read the hints and enter a guess until every cell is green.

mod config;
mod hints;

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use itertools::Itertools;
use serde_json::{Value, json};

pub use self::config::Config;
use self::hints::Marks;
use super::{
    Halt, Phase, Round, Verdict,
    vocabulary::{Doubts, Refusals},
};
use crate::{
    browser::{BACKSPACE, BrowserError, ENTER, Page},
    puzzles::{
        Conflict,
        squardle::{Advice, Hint, MAX_TURNS, Player, Standing, Strategy, Turn, Word},
        wordle::Lists,
    },
};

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

    async fn play(&self, _: &Mode, round: &mut Round<'_>) -> Result<(), Halt> {
        let (page, selectors) = (round.site.page, &self.config.selectors);
        let (mut typed, mut refusals, mut setbacks) = (BTreeMap::new(), Refusals::default(), 0);
        self.start(round).await?;
        round.begin_turns().await?;
        // A banner that seems to show all along is hidden in some way that we do not see.
        let is_banner_honest = !page.shows(&selectors.lost).await?;
        loop {
            let turns = self.config.turns(&self.config.read(page).await?, &typed).map_err(Halt::Page)?;
            let (standing, count) = (Standing::after(&turns), turns.len());
            round.progress.puzzle = Some(json!({ "turns": turns.iter().map(turn_json).collect_vec() }));
            round.progress.details = Some(json!({ "guesses": count, "refused": refusals.count() }));
            let is_all_seen = turns.iter().flat_map(Turn::hints).all(|(.., hint)| hint != Hint::Unknown);
            let is_spent = standing.guesses_left == 0 && is_all_seen;
            if standing.line.is_some() && (is_spent || is_banner_honest && page.shows(&selectors.lost).await?) {
                round.progress.submitted = true;
                page.wait_to_show(&selectors.lost).await?;
                return finish(round, Verdict::Lost("game over".into()), typed.is_empty());
            }

            let (player, lists, strategy) = (Arc::clone(&self.player), Arc::clone(&self.lists), self.strategy);
            let doubts = refusals.doubts(round.progress);
            let advice = round.solve(move || advise(&player, &lists, strategy, &turns, &doubts)).await?;
            let Advice { guess, likeliest, .. } = advice.map_err(|conflict| {
                Halt::Unsolved(format!("{conflict}; the board may have a word that no list has"))
            })?;
            let Some((guess, _)) = guess.filter(|_| count < MAX_TURNS) else {
                round.progress.add_to_puzzle("words", likeliest.to_string());
                // With some hints unseen, only the banner can tell that every cell is green.
                if standing.line.is_some() {
                    round.progress.submitted = true;
                    page.wait_to_show(&selectors.won).await?;
                }
                return finish(round, Verdict::Won, typed.is_empty());
            };
            round.begin_entry(format!("read {count} turns, and would guess {guess}"), page.screenshot()).await?;
            typed.insert(count, guess);
            if self.enter(round, guess, count, &mut setbacks).await? {
                refusals.note_taken();
            } else {
                round.allow(2 * page.patience());
                refusals.add(guess, false, &selectors.hints, round.progress)?;
            }
            round.phase(Phase::Read);
        }
    }
}

impl SquardlePlayer {
    async fn start(&self, round: &Round<'_>) -> Result<(), Halt> {
        let (page, Config { options, selectors }) = (round.site.page, &self.config);
        round.site.open_any(&options.paths).await?;
        // It fails until the page's scripts and word lists have come.
        let script = format!("() => {{ {}\n }}", options.start);
        let started = page.poll(page.patience(), || async { page.run::<()>(&script, ()).await.map(Some) }).await;
        if let Err(BrowserError::Script(why)) = &started {
            return Err(Halt::Page(format!("`{}` (setting sites.squardle.start) failed: {why}", options.start)));
        }
        started?;
        Ok(page.wait_to_show(&selectors.board).await?)
    }

    /// Says whether the word got hints. The page is not known to say why one does not, so it is tried twice.
    async fn enter(&self, round: &mut Round<'_>, word: Word, count: usize, setbacks: &mut usize) -> Result<bool, Halt> {
        let (page, options) = (round.site.page, &self.config.options);
        for tries in 0..2 {
            let pause = Duration::from_millis(options.paces.after(*setbacks + tries));
            round.progress.submitted = true;
            page.press_keys(&format!("{word}{ENTER}"), pause).await?;
            round.phase(Phase::Wait);
            let mut is_taken = self.await_marks(page, count, page.patience() / 2, |_| true).await?;
            if !is_taken {
                round.phase(Phase::Enter);
                page.press_keys(&BACKSPACE.repeat(5), Duration::from_millis(options.backspace_ms)).await?;
                is_taken = self.await_marks(page, count, Duration::ZERO, |_| true).await?;
            }
            round.progress.submitted = false;
            if is_taken {
                *setbacks += tries;
                return Ok(self.await_marks(page, count, REVEAL, Marks::is_whole).await.map(|_| true)?);
            }
        }
        Ok(false)
    }

    /// Whether the guess of this number comes to have marks that pass a test.
    async fn await_marks(
        &self,
        page: &Page,
        guess: usize,
        patience: Duration,
        test: fn(&Marks) -> bool,
    ) -> Result<bool, BrowserError> {
        let look = || async { Ok(self.config.read(page).await?.get(guess).is_some_and(test)) };
        page.comes_true(patience, look).await
    }
}

fn finish(round: &mut Round<'_>, verdict: Verdict, was_over_at_start: bool) -> Result<(), Halt> {
    if was_over_at_start {
        return Err(Halt::AlreadyPlayed);
    }
    round.progress.verdict = Some(verdict);
    Ok(())
}

/// The usual advice, unless the site may refuse it or no listed board fits.
fn advise(
    usual: &Player,
    lists: &Lists,
    strategy: Strategy,
    turns: &[Turn],
    doubts: &Doubts,
) -> Result<Advice, Conflict> {
    let advice = usual.advise(turns);
    if advice.as_ref().is_ok_and(|advice| advice.guess.is_none_or(|(word, _)| doubts.allow(word, lists))) {
        return advice;
    }
    let others = doubts.lists(lists).map(|lists| Player::new(&lists, strategy).advise(turns));
    others.find_or_last(Result::is_ok).unwrap_or(advice)
}

fn turn_json(Turn { line, guess, row, column }: &Turn) -> Value {
    let [row, column] = [row, column].map(|hints| hints.iter().join(" "));
    json!({ "line": line.index(), "guess": guess.to_string(), "row": row, "col": column })
}
