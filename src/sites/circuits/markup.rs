//! Reading tiles from HTML that the user has described.

use std::num::NonZeroI32;

use itertools::Itertools;
use serde::Deserialize;

use super::Config;
use crate::{
    puzzles::circuits::{Board, Side, Tile},
    sites::{PageError, config::Pattern, saved},
};

#[derive(Debug, Clone, Deserialize)]
pub struct Markup {
    shapes: Vec<Shape>,
    turn: Pattern,
    quarter: NonZeroI32,
}

#[derive(Debug, Clone, Deserialize)]
struct Shape {
    pattern: Pattern,
    wires: Wires,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(try_from = "String")]
struct Wires(Tile);

#[derive(Debug, thiserror::Error)]
#[error("wires are some of N, E, S and W, and not {0:?}")]
struct NotWires(String);

impl TryFrom<String> for Wires {
    type Error = NotWires;

    fn try_from(text: String) -> Result<Self, NotWires> {
        let bits =
            text.to_uppercase().chars().try_fold(0, |bits, side| Some(bits | Side::ALL["ENWS".find(side)?].bit()));
        bits.map(|bits| Self(Tile(bits))).ok_or(NotWires(text))
    }
}

impl Markup {
    pub fn tile(&self, html: &str) -> Result<Tile, PageError> {
        let shape = self.shapes.iter().find(|shape| shape.pattern.is_match(html)).ok_or_else(|| {
            let start: String = html.chars().take(200).collect();
            PageError::Unexpected(format!("nothing in sites.circuits.markup.shapes matches {start}"))
        })?;
        let turned = self.turn.captures(html).and_then(|found| found.get(1)?.as_str().parse::<f64>().ok());
        let quarters = (turned.unwrap_or(0.0) / f64::from(self.quarter.get())).round().rem_euclid(4.0);
        Ok(shape.wires.0.turned(quarters as u8))
    }
}

impl Config {
    /// A saved page has no layout, so its width is taken to be one at which it has a solution.
    pub fn read_saved_page(&self, html: &str) -> Result<Board, PageError> {
        if !self.reads_markup() {
            let why = "the site's markup is unknown; give a picture, or describe it in sites.circuits.markup";
            return Err(PageError::Unexpected(why.into()));
        }
        let tiles = saved::select(html, &self.selectors.tiles, |tile| tile.html())?;
        let tiles: Vec<_> = tiles.iter().map(|html| self.options.markup.tile(html)).try_collect()?;
        let widths = (1..=tiles.len()).filter(|width| tiles.len() % width == 0);
        let boards = widths.sorted_by_key(|&width| width.abs_diff(tiles.len() / width));
        let board = boards.map(|width| Board::plain(width, tiles.clone())).find_or_first(|board| board.solve().is_ok());
        board.ok_or_else(|| PageError::Unexpected("the page has no tiles".into()))
    }
}
