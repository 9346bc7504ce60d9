//! Booger Gets an A: read the stacks and the target, click a sum, and look again.

use std::{
    convert::Infallible,
    time::{Duration, Instant},
};

use serde_json::json;

use super::{
    Halt, Opening, Player, Round, Verdict,
    round::End,
    screen::{self, Config, ScreenEntry},
};
use crate::{
    puzzles::booger::Board,
    vision::screen::booger::{Blackboard, GRID, read},
};

/// How long the game may take to count a sum, and to take its tiles away.
const ECHO: Duration = Duration::from_millis(700);

/// The slowest game brings a row well within this.
const LONGEST_LULL: Duration = Duration::from_secs(40);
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

    async fn play(&self, level: &super::LevelNumber, round: &mut Round<'_>, opening: Opening) -> Result<Verdict, Halt> {
        let (mut entry, _) = screen::start_level(round, opening, &self.config, *level, read).await?;
        let played = play_level(&mut entry, &self.config).await;
        screen::finish(entry, played).await
    }
}

async fn play_level(entry: &mut ScreenEntry<'_, '_, Blackboard>, config: &Config) -> Result<Infallible, End> {
    let (mut sums, mut highest, mut last_sum, mut seen) = (0, 0, Instant::now(), entry.board().await?);
    loop {
        let height = seen.stacks.iter().map(|stack| stack.height).max().unwrap_or(0);
        let board = seen.target.and_then(|target| Board::new(seen.stacks.clone(), target).ok());
        let cells = entry.round.solve(move |_| Ok(board.and_then(|board| board.solve()))).await?.unwrap_or_default();
        highest = highest.max(height);
        if seen.sums_left != Some(0) && seen.target.is_some() || sums == 0 {
            entry.round.notes().puzzle = Some(json!({ "grid": seen.rows(), "target": seen.target, "clicks": cells }));
        }
        entry.round.notes().details = Some(json!({ "sums": sums, "highest_stack": highest }));
        entry.findings = format!("read stacks of up to {height} tiles, and would click {}", cells.len());

        if seen.sums_left == Some(0) {
            return entry.await_verdict().await;
        } else if cells.is_empty() && last_sum.elapsed() > LONGEST_LULL {
            let why = if seen.target.is_some() { "no tiles make the target" } else { "the target cannot be read" };
            return Err(Halt::Unsolved(why.into()).into());
        } else if cells.is_empty() && height < SAFE_HEIGHT && seen.target.is_some() {
            entry.act(&entry.view.clicks([GRID.middle((0, 0))])).await?;
            let count = |board: &Blackboard| board.stacks.iter().map(|stack| stack.tiles.len()).sum::<usize>();
            seen = entry.watch(2 * ECHO, |now| count(now) >= count(&seen) + GRID.columns).await?;
        } else if cells.is_empty() {
            seen = entry.board().await?;
        } else {
            entry.round.notes().add_to_details("sums", sums + 1);
            let clicks = entry.view.clicks(cells.iter().map(|&cell| GRID.middle(cell)));
            entry.commit(&clicks, seen.sums_left.is_none_or(|left| left <= 1)).await?;
            let is_counted = |now: &Blackboard| (now.sums_left, now.target) != (seen.sums_left, seen.target);
            let now = entry.watch(ECHO, |now| is_counted(now) && now.picked().is_empty()).await?;
            let has_landed = is_counted(&now) || now.picked().is_empty() && now.rows()[1..] != seen.rows()[1..];
            if now.sums_left.zip(seen.sums_left).is_some_and(|(now, before)| now > before) {
                // A click that was on its way has dismissed the banner.
                return Err(entry.unconfirmed(Halt::Page("the level began again before its end was seen".into())));
            } else if !entry.note_landing(has_landed) {
                return Err(screen::deaf(config, "the clicks").into());
            } else if has_landed {
                entry.round.allow(SUM_TIME);
                (sums, last_sum) = (sums + 1, Instant::now());
            }
            seen = now;
        }
    }
}
