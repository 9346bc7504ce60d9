//! Operation Gumball: type a guess, wait until its balls have all rolled in, and count them.

use std::{
    convert::Infallible,
    sync::Arc,
    time::{Duration, Instant},
};

use itertools::Itertools;
use serde_json::{Value, json};

use super::{
    Halt, Opening, PageError, Phase, Round, Verdict,
    round::{End, Goal, Move},
    screen::{self, Config, ScreenEntry},
};
use crate::{
    browser::{Action, BACKSPACE},
    puzzles::gumball::{Feedback, Player, Rules, Strategy, Turn},
    vision::screen::{
        SeenGame,
        gumball::{Panel, Row, read},
    },
};

/// How long the game may take to show the keys that it got.
const ECHO: Duration = Duration::from_millis(500);
const PROBE_EVERY: Duration = Duration::from_millis(80);

/// Six balls take the original about ten seconds.
const LONGEST_ROLL: Duration = Duration::from_secs(25);

/// Easy mode has this many guesses, and never a repeat.
const EASY_ROWS: usize = 15;

pub struct GumballPlayer {
    pub config: Config,
    pub strategy: Strategy,
}

/// A level that cannot be read may have repeats.
pub fn rules(SeenGame { level, board, .. }: &SeenGame<Panel>) -> Result<Rules, PageError> {
    let known = level.and_then(|level| Rules::level(level as usize));
    let repeats =
        board.rows.len() < EASY_ROWS && known.is_none_or(|rules| rules.repeats() || rules.digits() != board.digits);
    Ok(Rules::new(board.digits, 10, repeats, Some(board.rows.len()))?)
}

/// Those of the rows that are full.
pub fn turns(Panel { digits, rows, .. }: &Panel) -> Result<Vec<Turn>, PageError> {
    let turn = |(row, number): (&Row, usize)| {
        let guess =
            row.typed.parse().map_err(|_| PageError::Unexpected(format!("row {number} reads as {}", row.typed)))?;
        Ok(Turn { guess, feedback: feedback(row) })
    };
    rows.iter().take_while(|row| row.typed.len() == *digits).zip(1..).map(turn).collect()
}

/// As `solve` takes it.
pub fn to_json(rules: Rules, turns: &[Turn]) -> Value {
    let history =
        turns.iter().map(|Turn { guess, feedback }| json!([guess.to_string(), feedback.exact, feedback.misplaced]));
    json!({
        "digits": rules.digits(), "symbols": rules.symbols(), "repeats": rules.repeats(), "budget": rules.budget(),
        "history": history.collect_vec(),
    })
}

fn feedback(row: &Row) -> Feedback {
    Feedback { exact: row.greens, misplaced: row.reds }
}

fn typed(panel: &Panel, row: usize) -> usize {
    panel.rows.get(row).map_or(0, |row| row.typed.len())
}

#[async_trait::async_trait]
impl super::Player for GumballPlayer {
    type Variant = super::LevelNumber;

    fn strategy(&self) -> &'static str {
        self.strategy.into()
    }

    async fn play(&self, level: &super::LevelNumber, round: &mut Round<'_>, opening: Opening) -> Result<Verdict, Halt> {
        let (mut entry, first) = screen::start_level(round, opening, &self.config, *level, read).await?;
        let played = self.play_level(&mut entry, &first).await;
        screen::finish(entry, played).await
    }
}

impl GumballPlayer {
    async fn play_level(
        &self,
        entry: &mut ScreenEntry<'_, '_, Panel>,
        first: &SeenGame<Panel>,
    ) -> Result<Infallible, End> {
        let (rules, mut turns, allowed) = (rules(first)?, turns(&first.board)?, first.board.rows.len());
        let (player, patience) = (Arc::new(Player::new(rules, self.strategy)), entry.round.site.page.patience());
        entry.round.allow(LONGEST_ROLL * allowed as u32);
        // A guess that was made before we came may still be rolling in.
        let mut unjudged = turns.pop().map(|turn| turn.guess);
        loop {
            if let Some(guess) = unjudged {
                if turns.len() + 1 >= allowed {
                    return entry.await_verdict().await;
                }
                turns.push(Turn { guess, feedback: await_balls(entry, turns.len()).await? });
            }
            entry.round.notes().puzzle = Some(to_json(rules, &turns));
            let (player, history, row) = (Arc::clone(&player), turns.clone(), turns.len());
            let advice = entry.round.solve(move |budget| player.advise_within(&history, budget)).await?;
            let guess = advice.map_err(|conflict| Halt::Unsolved(conflict.to_string()))?.guess;
            entry.findings = format!("read {row} guesses at {} digits, and would try {guess}", rules.digits());
            entry.act(&entry.view.focus()).await?;
            entry.round.notes().add_to_puzzle("guess", guess.to_string());
            entry.round.notes().details = Some(json!({ "guesses": row + 1, "allowed": allowed }));

            let may_be_the_code = turns.iter().all(|turn| Feedback::of(turn.guess, guess) == turn.feedback);
            let focus = entry.view.focus();
            let mut goal = Guess {
                config: &self.config,
                digits: guess.to_string(),
                row,
                focus,
                passes: 0,
                has_typed: false,
                patience,
            };
            let panel = entry.board().await?;
            entry.play_turn(&mut goal, panel, move |_| may_be_the_code).await?;
            unjudged = Some(guess);
        }
    }
}

/// A full row submits itself. Digits are told by their number, which is read more surely than they are.
struct Guess<'a> {
    config: &'a Config,
    digits: String,
    row: usize,
    focus: Vec<Action>,
    passes: usize,
    /// The row has been empty, so what it has now is ours.
    has_typed: bool,
    patience: Duration,
}

impl Guess<'_> {
    /// How many of its first digits are in. With one missing there is no telling which, so then none count.
    fn kept(&self, panel: &Panel) -> usize {
        Some(typed(panel, self.row)).filter(|&count| self.has_typed && count + 1 >= self.digits.len()).unwrap_or(0)
    }

    fn to_clear(&self, panel: &Panel) -> usize {
        typed(panel, self.row) - self.kept(panel)
    }
}

impl Goal<Panel> for Guess<'_> {
    fn moves(&self, panel: &Panel) -> Result<Vec<Move>, Halt> {
        let keys = BACKSPACE.repeat(self.to_clear(panel)) + self.digits.get(self.kept(panel)..).unwrap_or_default();
        let mut moves = keys.chars().map(|key| vec![Action::Keys(key.into())]).collect_vec();
        // Keys that went astray may have had no focus.
        if let Some(first) = moves.first_mut().filter(|_| self.passes > 2) {
            first.splice(..0, self.focus.clone());
        }
        Ok(moves)
    }

    fn at_once(&self, panel: &Panel, _: bool) -> usize {
        Some(self.to_clear(panel)).filter(|&count| count > 0).unwrap_or(usize::MAX)
    }

    fn note_made(&mut self, before: &Panel, _: usize) {
        (self.passes, self.has_typed) = (self.passes + 1, self.to_clear(before) == 0);
    }

    fn echo(&self, before: &Panel) -> Duration {
        if self.kept(before) + 1 == self.digits.len() { self.patience } else { ECHO }
    }

    fn stuck(&self, _: &Panel, _: usize) -> Result<(), Halt> {
        Err(screen::deaf(self.config, "the keys"))
    }
}

/// A picture cannot tell the last ball from a pause before the next. The next row takes a digit only after the last.
async fn await_balls(entry: &mut ScreenEntry<'_, '_, Panel>, row: usize) -> Result<Feedback, End> {
    let since = Instant::now();
    while since.elapsed() < LONGEST_ROLL {
        entry.round.phase(Phase::Wait);
        let panel = entry.board().await?;
        match panel.rows.get(row).filter(|own| !own.is_rolling) {
            Some(own) if typed(&panel, row + 1) > 0 => return Ok(feedback(own)),
            // With the backspace, two tries never leave two digits.
            Some(_) => entry.act(&[BACKSPACE, "0"].map(|key| Action::Keys(key.into()))).await?,
            None => {}
        }
        tokio::time::sleep(PROBE_EVERY).await;
    }
    Err(Halt::Page(format!("the balls of row {} never came to rest, or the next row takes no digit", row + 1)).into())
}
