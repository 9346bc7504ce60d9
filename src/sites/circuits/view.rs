//! Seeing the board: in a picture of the page, or in its HTML.

use std::time::Instant;

use async_trait::async_trait;
use itertools::Itertools;
use serde_json::json;

use super::Config;
use crate::{
    browser::{BrowserError, Detail, Target},
    puzzles::circuits::{self, Solution},
    sites::{
        Halt, PageError, Phase, Round,
        pixels::Surface,
        round::{Sight, Signs, View},
    },
    vision::{
        Board, Element,
        circuits::{SeenCircuit, read},
    },
};

pub(super) struct Tiles {
    /// The clockwise turns that each still needs.
    pub clicks: Vec<u8>,
    pub targets: Vec<Target>,
}

pub(super) struct CircuitView<'a> {
    config: &'a Config,
    surface: Surface<'a>,
    pub solution: Solution,
}

impl<'a> CircuitView<'a> {
    /// A board that is still being drawn has no solution, so it is read until it has one.
    pub async fn read_and_solve(config: &'a Config, round: &mut Round<'_>) -> Result<Self, Halt> {
        let (page, since, mut surface) = (round.site.page, Instant::now(), Surface::new(&config.selectors.board));
        let mut failure = config.no_board();
        loop {
            let is_last_look = since.elapsed() >= page.patience();
            let seen = match config.reads_markup() {
                true => config.read_tiles(&page.elements(&config.selectors.tiles, Detail::Whole).await?)?,
                false => surface.read_first(round, read).await?,
            };
            if let Some(SeenCircuit { board, .. }) = seen {
                round.notes().variant = board.size();
                round.notes().puzzle = Some(json!({ "board": board.to_string() }));
                match round.solve(move |budget| board.solve_within(budget)).await? {
                    Ok(solution) => return Ok(Self { config, surface, solution }),
                    Err(why) => failure = Halt::Unsolved(format!("as it was read, {why}")),
                }
            }
            if is_last_look {
                return Err(failure);
            }
            round.phase(Phase::Read);
            surface.try_another(round, since).await?;
        }
    }
}

#[async_trait]
impl View for CircuitView<'_> {
    type Board = Tiles;

    async fn look(&mut self, round: &mut Round<'_>) -> Result<Sight<Tiles>, Halt> {
        let Config { options, selectors } = self.config;
        let signs = Signs { text: Some((&selectors.results, &options.phrases)), ..Signs::default() };
        let (said, [tiles]) = signs.look(round.site.page, [(&selectors.tiles, Detail::Whole)]).await?;
        let seen = match self.config.reads_markup() {
            true => self.config.read_tiles(&tiles)?,
            false => self.surface.read_again(round, &said, read).await?,
        };
        let board = seen.and_then(|SeenCircuit { board, cells }| {
            let clicks = board.clicks_to(self.solution.board())?;
            Some(Tiles { clicks, targets: self.surface.targets(&cells, &selectors.tiles) })
        });
        Ok(Sight { board, said })
    }

    fn no_board(&self) -> Halt {
        self.config.no_board()
    }

    fn no_verdict(&self) -> Halt {
        Halt::no_phrase("circuits")
    }
}

impl Config {
    fn read_tiles(&self, elements: &[Element]) -> Result<Option<SeenCircuit>, PageError> {
        let Some(cells) = Board::of_elements(elements) else { return Ok(None) };
        let tiles = cells.values().iter().filter_map(|cell| cell.element);
        let tiles = tiles.map(|index| self.options.markup.tile(&elements[index].html)).try_collect()?;
        Ok(Some(SeenCircuit { board: circuits::Board::plain(cells.width(), tiles), cells }))
    }

    fn no_board(&self) -> Halt {
        match self.reads_markup() {
            true => BrowserError::Missing(self.selectors.tiles.clone()).into(),
            false => Halt::Page(format!(
                "no board can be seen in {}; if it looks unlike ours, describe it in sites.circuits.markup",
                self.selectors.board
            )),
        }
    }
}
