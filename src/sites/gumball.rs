//! Operation Gumball: type a guess, wait until its balls have all rolled in, and count them.

use std::{
    convert::Infallible,
    sync::Arc,
    time::{Duration, Instant},
};

use itertools::Itertools;
use serde_json::{Value, json};

use super::{
    Halt, Phase, Round,
    screen::{Config, End, Screen},
};
use crate::{
    browser::BACKSPACE,
    puzzles::gumball::{Code, Feedback, Player, Rules, Strategy, Turn},
    vision::screen::{
        SeenGame,
        gumball::{Panel, Row, read},
    },
};

/// How long the game may take to show the keys that it got.
const ECHO: Duration = Duration::from_millis(500);
const TYPING_TRIES: usize = 5;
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
pub fn rules(SeenGame { level, board, .. }: &SeenGame<Panel>) -> Result<Rules, String> {
    let known = level.and_then(|level| Rules::level(level as usize));
    let repeats =
        board.rows.len() < EASY_ROWS && known.is_none_or(|rules| rules.repeats() || rules.digits() != board.digits);
    Rules::new(board.digits, 10, repeats, Some(board.rows.len())).map_err(|why| why.to_string())
}

/// Those of the rows that are full.
pub fn turns(Panel { digits, rows, .. }: &Panel) -> Result<Vec<Turn>, String> {
    let turn = |(row, number): (&Row, usize)| {
        let guess = row.typed.parse().map_err(|_| format!("row {number} reads as {}", row.typed))?;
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

    async fn play(&self, level: &super::LevelNumber, round: &mut Round<'_>) -> Result<(), Halt> {
        let (mut screen, first) = Screen::start_level(round, &self.config, *level, read).await?;
        let played = self.play_level(round, &mut screen, &first).await;
        screen.finish(round, played).await
    }
}

impl GumballPlayer {
    async fn play_level(
        &self,
        round: &mut Round<'_>,
        screen: &mut Screen<'_>,
        first: &SeenGame<Panel>,
    ) -> Result<Infallible, End> {
        let (rules, mut turns) = (rules(first).map_err(Halt::Page)?, turns(&first.board).map_err(Halt::Page)?);
        let player = Arc::new(Player::new(rules, self.strategy));
        round.allow(LONGEST_ROLL * first.board.rows.len() as u32);
        // A guess that was made before we came may still be rolling in.
        let mut unjudged = turns.pop().map(|turn| turn.guess);
        loop {
            if let Some(guess) = unjudged {
                if turns.len() + 1 >= first.board.rows.len() {
                    return screen.await_verdict(round, read).await;
                }
                turns.push(Turn { guess, feedback: await_balls(round, screen, turns.len()).await? });
            }
            round.progress.puzzle = Some(to_json(rules, &turns));
            let (player, history) = (Arc::clone(&player), turns.clone());
            let advice = round.solve(move || player.advise(&history)).await?;
            let advice = advice.map_err(|conflict| Halt::Unsolved(conflict.to_string()))?;
            let findings =
                format!("read {} guesses at {} digits, and would try {}", turns.len(), rules.digits(), advice.guess);
            screen.begin_entry(round, findings, Vec::new()).await?;
            round.progress.add_to_puzzle("guess", advice.guess.to_string());
            round.progress.details = Some(json!({ "guesses": turns.len() + 1, "allowed": first.board.rows.len() }));
            type_guess(round, screen, advice.guess, turns.len()).await?;
            unjudged = Some(advice.guess);
        }
    }
}

/// A full row submits itself, so the last digit goes in only once the others are seen to have.
async fn type_guess(round: &mut Round<'_>, screen: &mut Screen<'_>, guess: Code, row: usize) -> Result<(), End> {
    let digits = guess.to_string();
    let (start, last) = digits.split_at(digits.len() - 1);
    let mut standing = typed(&screen.look(round, read).await?, row);
    for _ in 0..TYPING_TRIES {
        screen.focus().await?;
        if standing > 0 {
            screen.press(&BACKSPACE.repeat(standing)).await?;
            standing = typed(&screen.watch(round, read, ECHO, |panel| typed(panel, row) == 0).await?, row);
        }
        if standing == 0 {
            screen.press(start).await?;
            standing = typed(&screen.watch(round, read, ECHO, |panel| typed(panel, row) == start.len()).await?, row);
            if standing == start.len() {
                screen.press(last).await?;
                let patience = round.site.page.patience();
                standing =
                    typed(&screen.watch(round, read, patience, |panel| typed(panel, row) > start.len()).await?, row);
                if standing > start.len() {
                    return Ok(());
                }
            }
        }
        screen.setbacks += 1;
    }
    Err(screen.deaf("the keys"))
}

/// A picture cannot tell the last ball from a pause before the next. The next row takes a digit only after the last.
async fn await_balls(round: &mut Round<'_>, screen: &mut Screen<'_>, row: usize) -> Result<Feedback, End> {
    round.phase(Phase::Wait);
    let since = Instant::now();
    while since.elapsed() < LONGEST_ROLL {
        let panel = screen.look(round, read).await?;
        match panel.rows.get(row).filter(|own| !own.is_rolling) {
            Some(own) if typed(&panel, row + 1) > 0 => return Ok(feedback(own)),
            // With the backspace, two tries never leave two digits.
            Some(_) => screen.press(&format!("{BACKSPACE}0")).await?,
            None => {}
        }
        tokio::time::sleep(PROBE_EVERY).await;
    }
    Err(Halt::Page(format!("the balls of row {} never came to rest, or the next row takes no digit", row + 1)).into())
}
