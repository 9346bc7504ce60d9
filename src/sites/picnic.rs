//! Picnic: follow the ants step by step, and press an arrow between two steps.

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
    browser::{ARROWS, Action, Probe},
    puzzles::picnic::{Board, Direction, Patch, Planner, Strategy},
    vision::{
        EvenCells,
        screen::picnic::{Blanket, KEPT_POINTS, POINTS, patch, read},
    },
};

/// After this long with no change on the blanket, the whole picture is looked at.
const LULL: Duration = Duration::from_millis(2500);
const LONGEST_STANDSTILL: Duration = Duration::from_secs(20);

/// A look can miss some steps, so a trail this far short of full may fill the blanket before the next.
const MOST_MISSED_FOODS: usize = 3;

/// What each step adds to the round's deadline.
const STEP_TIME: Duration = Duration::from_secs(1);

#[derive(Debug, Clone)]
pub struct Variant {
    /// One of the site config's sizes.
    pub size: String,
    /// One of the game's `DIFFICULTIES`.
    pub difficulty: &'static str,
}

impl std::fmt::Display for Variant {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{} {}", self.size, self.difficulty)
    }
}

pub struct PicnicPlayer {
    pub config: Config,
    pub strategy: Strategy,
}

#[async_trait::async_trait]
impl Player for PicnicPlayer {
    type Variant = Variant;

    fn strategy(&self) -> &'static str {
        self.strategy.into()
    }

    async fn play(
        &self,
        Variant { size, difficulty }: &Variant,
        round: &mut Round<'_>,
        opening: Opening,
    ) -> Result<Verdict, Halt> {
        let asked = [("size", size.clone()), ("difficulty", difficulty.to_string())];
        let (mut entry, first) = screen::start(round, opening, &self.config, &asked, read).await?;
        let difficulty = first.board.difficulty.unwrap_or(difficulty);
        entry.round.notes().variant = format!("{}x{} {difficulty}", first.board.grid.columns, first.board.grid.rows);
        let played = self.steer(&mut entry, first.board).await;
        screen::finish(entry, played).await
    }
}

impl PicnicPlayer {
    async fn steer(&self, entry: &mut ScreenEntry<'_, '_, Blanket>, first: Blanket) -> Result<Infallible, End> {
        let count = |wanted| first.patches.iter().filter(|&&patch| patch == wanted).count();
        entry.round.notes().puzzle = first.game.as_ref().map(|board| json!({ "grid": board.rows() }));
        entry.findings = format!("read {} ants and {} foods", count(Patch::Ant), count(Patch::Food));
        entry.act(&entry.view.focus()).await?;
        entry.view.open_feed().await?;

        let (mut planner, mut told) = (Planner::new(self.strategy), None);
        let (mut board, grid) = find_trail(entry).await?;
        let start = board.rows();
        let (mut steps, mut keys, mut late, mut began) = (0_u32, 0, 0, Instant::now());
        while let Some(way) = planner.steer(&board) {
            let key = Vec::from_iter(
                (told.or(board.heading()) != Some(way)).then(|| Action::Keys(ARROWS[way as usize].into())),
            );
            entry.commit(&key, board.trail.len() + MOST_MISSED_FOODS >= grid.columns * grid.rows).await?;
            keys += key.len();
            told = Some(way);
            let step_ms =
                (steps > 1).then(|| (began.elapsed().as_secs_f64() * 1e4 / f64::from(steps - 1)).round() / 10.0);
            let ants = board.trail.len();
            entry.round.notes().details =
                Some(json!({ "ants": ants, "steps": steps, "keys": keys, "late_keys": late, "step_ms": step_ms }));
            entry.round.notes().puzzle = Some(json!({ "grid": board.rows(), "start": start }));
            entry.round.allow(STEP_TIME);

            let next = next_step(entry, &board, way, grid).await?;
            late += usize::from(!next.trail.contains(&way.from(board.head())));
            steps += next.trail.iter().position(|&cell| cell == board.head()).unwrap_or(1) as u32;
            began = if steps <= 1 { Instant::now() } else { began };
            board = next;
        }
        entry.await_verdict().await
    }
}

async fn find_trail(entry: &mut ScreenEntry<'_, '_, Blanket>) -> Result<(Board, EvenCells), End> {
    let Blanket { game, grid, .. } = entry.watch(entry.round.site.page.patience(), |seen| seen.game.is_some()).await?;
    Ok((game.ok_or_else(|| Halt::Page("the ants on the blanket make no single trail".into()))?, grid))
}

/// The board once its head has moved.
async fn next_step(
    entry: &mut ScreenEntry<'_, '_, Blanket>,
    board: &Board,
    told: Direction,
    grid: EvenCells,
) -> Result<Board, End> {
    let since = Instant::now();
    while since.elapsed() < LONGEST_STANDSTILL {
        let probed = match entry.view.feed.as_ref().zip(entry.view.transform) {
            Some((feed, frame)) => {
                let [left, top, right, bottom] = grid.part((0, 0), [0.0, 0.0, grid.columns as f32, grid.rows as f32]);
                let [(left, top), (right, bottom)] = [(left, top), (right, bottom)].map(|corner| frame.pixel(corner));
                let (place, columns, rows) = ([left, top, right, bottom], grid.columns, grid.rows);
                feed.next(Probe { place, columns, rows, points: POINTS, kept: KEPT_POINTS }, LULL).await?
            }
            None => None,
        };
        let patches = match probed {
            Some(points) => points.chunks(KEPT_POINTS * KEPT_POINTS).map(patch).collect(),
            None => entry.board().await?.patches,
        };
        let next = match board.followed(patches, told) {
            Some(next) => next,
            None => find_trail(entry).await?.0,
        };
        if next.head() != board.head() {
            return Ok(next);
        }
    }
    Err(Halt::Page("the ants do not move".into()).into())
}
