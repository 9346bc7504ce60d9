//! Seeing the board: in a picture of the page, or in its HTML.

use std::time::{Duration, Instant};

use itertools::Itertools;

use super::{CircuitsPlayer, Ending};
use crate::{
    browser::{BrowserError, Surface},
    puzzles::circuits::{Board, Solution},
    sites::{Halt, Phase, Round},
    vision::{self, Spot, circuits::SeenCircuit},
};

/// Between two looks, so that a tile in mid-turn comes to rest.
const SETTLE: Duration = Duration::from_millis(150);

impl CircuitsPlayer {
    /// A board that is still being drawn has no solution, so it is read until it has one.
    pub(super) async fn read_and_solve(&self, round: &mut Round<'_>) -> Result<(SeenCircuit, Solution), Halt> {
        let give_up = Instant::now() + round.site.settings.deadlines.element;
        loop {
            let is_last_look = Instant::now() >= give_up;
            let failure = match self.read(round, self.surface(round.site.page)).await? {
                None => self.no_board(),
                Some(reading) => {
                    let board = reading.board.clone();
                    round.progress.variant = board.size();
                    round.progress.puzzle = Some(serde_json::json!({ "board": board.to_string() }));
                    match round.solve(move || board.solve()).await? {
                        Ok(solution) => return Ok((reading, solution)),
                        Err(why) => Halt::Unsolved(format!("as it was read, {why}")),
                    }
                }
            };
            if is_last_look {
                return Err(failure);
            }
            round.phase(Phase::Read);
            tokio::time::sleep(SETTLE).await;
        }
    }

    /// Waits for the tiles to be at rest. `None` if the board has gone, as under the results.
    pub(super) async fn read_again(
        &self,
        round: &mut Round<'_>,
        goal: &Board,
        ending: Option<&Ending<'_>>,
    ) -> Result<Option<SeenCircuit>, Halt> {
        let (give_up, mut earlier) = (Instant::now() + round.site.settings.deadlines.element, None);
        let first_picture = round.progress.picture.clone();
        loop {
            tokio::time::sleep(SETTLE).await;
            let is_last_look = Instant::now() >= give_up;
            let may_be_over =
                if let Some(ending) = ending { matches!(ending.verdict().await, Ok(Some(_))) } else { false };
            // Results that lie over the board are not to be dismissed.
            let reading =
                match self.read(round, Surface { uncovers: !may_be_over, ..self.surface(round.site.page) }).await {
                    // The results may be taking the page's place, or lying over the board.
                    Err(Halt::Browser(BrowserError::Script(_) | BrowserError::Missing(_))) => None,
                    Err(Halt::Browser(BrowserError::Unclickable { .. })) if !is_last_look => None,
                    reading => reading?,
                };
            round.progress.picture.clone_from(&first_picture);
            let reading = reading.filter(|reading| reading.board.clicks_to(goal).is_some());
            if is_last_look
                || may_be_over && reading.is_none()
                || reading.as_ref().is_some_and(|now| now.board == *goal || reading == earlier)
            {
                return Ok(reading);
            }
            earlier = reading;
        }
    }

    pub(super) fn no_board(&self) -> Halt {
        let selectors = &self.config.selectors;
        match self.config.reads_markup() {
            true => BrowserError::Missing(selectors.tiles.clone()).into(),
            false => Halt::Page(format!(
                "no board can be seen in {}; if it looks unlike ours, describe it in sites.circuits.markup",
                selectors.board
            )),
        }
    }

    async fn read(&self, round: &mut Round<'_>, surface: Surface<'_>) -> Result<Option<SeenCircuit>, Halt> {
        let (page, selectors) = (round.site.page, &self.config.selectors);
        if !self.config.reads_markup() {
            let picture = surface.picture().await?;
            return round.look(picture, vision::circuits::read).await;
        }
        let tiles: Vec<(String, Spot)> =
            page.run(include_str!("tiles.js"), (&selectors.tiles, &selectors.board)).await?;
        let width = 1 + tiles.iter().tuple_windows().take_while(|((_, one), (_, next))| next.0 > one.0).count();
        if tiles.is_empty() || !tiles.len().is_multiple_of(width) {
            return Ok(None);
        }
        let wires =
            tiles.iter().map(|(html, _)| self.config.options.markup.tile(html)).try_collect().map_err(Halt::Page)?;
        Ok(Some(SeenCircuit {
            board: Board::plain(width, wires),
            middles: tiles.iter().map(|&(_, middle)| middle).collect(),
        }))
    }
}
