//! Booger Gets an A: read the stacks and the target, click a sum, and look again.

use std::{
    convert::Infallible,
    time::{Duration, Instant},
};

use itertools::Itertools;
use serde_json::json;

use super::{
    Halt, Player, Round,
    screen::{Config, End, Screen},
};
use crate::{
    puzzles::booger::Board,
    vision::screen::booger::{Blackboard, GRID, read},
};

/// How long the game may take to count a sum, and to take its tiles away.
const ECHO: Duration = Duration::from_millis(700);

/// The slowest game brings a row well within this.
const LONGEST_LULL: Duration = Duration::from_secs(40);
const MOST_SETBACKS_IN_A_ROW: usize = 6;
const SUM_TIME: Duration = Duration::from_secs(3);

/// With no sum to make and no stack this high, the next row is called early.
const SAFE_HEIGHT: usize = 5;

pub struct BoogerPlayer {
    pub config: Config,
}

#[async_trait::async_trait]
impl Player for BoogerPlayer {
    type Variant = super::LevelNumber;

    fn strategy(&self) -> &'static str {
        "lowest"
    }

    async fn play(&self, level: &super::LevelNumber, round: &mut Round<'_>) -> Result<(), Halt> {
        let (mut screen, first) = Screen::start_level(round, &self.config, *level, read).await?;
        let played = play_level(round, &mut screen, first.board).await;
        screen.finish(round, played).await
    }
}

async fn play_level(round: &mut Round<'_>, screen: &mut Screen<'_>, mut seen: Blackboard) -> Result<Infallible, End> {
    let (mut sums, mut highest, mut setbacks, mut last_sum) = (0, 0, 0, Instant::now());
    while setbacks < MOST_SETBACKS_IN_A_ROW {
        let height = seen.stacks.iter().map(|stack| stack.height).max().unwrap_or(0);
        let board = seen.target.and_then(|target| Board::new(seen.stacks.clone(), target).ok());
        let cells = round.solve(move || board?.solve()).await?.unwrap_or_default();
        let spots = cells.iter().map(|&cell| GRID.middle(cell)).collect_vec();
        highest = highest.max(height);
        round.progress.puzzle = Some(json!({ "grid": seen.rows(), "target": seen.target }));
        round.progress.details = Some(json!({ "sums": sums, "highest_stack": highest }));
        let findings = format!("read stacks of up to {height} tiles, and would click {}", cells.len());
        screen.begin_entry(round, findings, spots.clone()).await?;

        if seen.sums_left == Some(0) {
            return screen.await_verdict(round, read).await;
        } else if cells.is_empty() && last_sum.elapsed() > LONGEST_LULL {
            let why = if seen.target.is_some() { "no tiles make the target" } else { "the target cannot be read" };
            return Err(Halt::Unsolved(why.into()).into());
        } else if cells.is_empty() && height < SAFE_HEIGHT && seen.target.is_some() {
            screen.click([GRID.middle((0, 0))]).await?;
            let count = |board: &Blackboard| board.stacks.iter().map(|stack| stack.tiles.len()).sum::<usize>();
            seen = screen.watch(round, read, 2 * ECHO, |now| count(now) >= count(&seen) + GRID.columns).await?;
        } else if cells.is_empty() {
            seen = screen.look(round, read).await?;
        } else {
            round.progress.details = Some(json!({ "sums": sums + 1, "highest_stack": highest }));
            screen.click(spots).await?;
            let is_counted = |now: &Blackboard| (now.sums_left, now.target) != (seen.sums_left, seen.target);
            let now = screen.watch(round, read, ECHO, |now| is_counted(now) && now.picked().is_empty()).await?;
            if now.sums_left.zip(seen.sums_left).is_some_and(|(now, before)| now > before) {
                // A click that was on its way has dismissed the banner.
                round.progress.submitted = true;
                return Err(Halt::Page("the level began again before its end was seen".into()).into());
            } else if is_counted(&now) || now.picked().is_empty() && now.rows()[1..] != seen.rows()[1..] {
                round.allow(SUM_TIME);
                (sums, setbacks, last_sum) = (sums + 1, 0, Instant::now());
            } else {
                (setbacks, screen.setbacks) = (setbacks + 1, screen.setbacks + 1);
            }
            seen = now;
        }
    }
    Err(screen.deaf("the clicks"))
}
