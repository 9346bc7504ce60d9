//! Booger Gets an A: pick tiles that add up to a target, while new rows fall on the stacks.
//!
//! ```
//! use puzzlehand::puzzles::booger::Board;
//!
//! let board: Board = "target 5\n2..\n1..\n235".parse()?;
//! assert_eq!(board.solve(), Some(vec![(0, 0), (1, 0), (2, 0)]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(test)]
mod tests;

use std::{str::FromStr, sync::LazyLock};

use itertools::Itertools;
use regex::Regex;

use super::{Cell, ParseError, typed::check_size, typed_grid};

const MAX_SIDE: usize = 12;
const MAX_TARGET: u32 = 200;

/// A stack counts this many times as much as one that is a tile lower.
const STEEPNESS: f64 = 2.0;

/// A tile that can be clicked.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Tile {
    /// Rows count from the top.
    pub cell: Cell,
    /// The number on it.
    pub value: u32,
    /// It has been clicked.
    pub is_picked: bool,
}

/// A column of tiles.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Stack {
    /// From the top.
    pub tiles: Vec<Tile>,
    /// With those that are still falling, or that could not be read.
    pub height: usize,
}

/// The stacks, and the sum that is wanted.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Board {
    pub(crate) stacks: Vec<Stack>,
    pub(crate) target: u32,
}

/// Some tiles, and what taking them is worth: lower stacks, and then fewer tiles to fall.
#[derive(Clone, Default)]
struct Choice {
    relief: f64,
    cells: Vec<Cell>,
}

impl Board {
    /// There may be up to 12 stacks of 12 tiles, and a target from 1 to 200.
    pub fn new(stacks: Vec<Stack>, target: u32) -> Result<Self, ParseError> {
        if stacks.len() > MAX_SIDE || stacks.iter().any(|stack| stack.tiles.len().max(stack.height) > MAX_SIDE) {
            Err(ParseError::new(format!("there may be up to {MAX_SIDE} stacks of {MAX_SIDE} tiles")))
        } else if !(1..=MAX_TARGET).contains(&target) {
            Err(ParseError::new(format!("the target must be from 1 to {MAX_TARGET}")))
        } else {
            Ok(Self { stacks, target })
        }
    }

    /// From rows of digits, with `.` for a gap and `?` for a tile that is not known. A tile above a gap is falling.
    pub fn from_grid(grid: &str, target: u32) -> Result<Self, ParseError> {
        let rows = typed_grid(grid, |sign| "123456789.?".contains(sign), MAX_SIDE)?;
        let stack = |column: usize| {
            let settled = (0..rows.len()).rev().take_while(|&row| rows[row][column] != '.').collect_vec();
            let tile = |&row: &usize| {
                Some(Tile { cell: (row, column), value: rows[row][column].to_digit(10)?, is_picked: false })
            };
            Stack { tiles: settled.iter().rev().filter_map(tile).collect(), height: settled.len() }
        };
        Self::new((0..rows[0].len()).map(stack).collect(), target)
    }

    /// The tiles to click, for the sum that leaves the stacks lowest. `None` if no tiles make the target.
    ///
    /// Tiles that are picked stay so if they can. If not, the first clicks put them back.
    pub fn solve(&self) -> Option<Vec<Cell>> {
        let picked = self.stacks.iter().flat_map(|stack| &stack.tiles).filter(|tile| tile.is_picked).collect_vec();
        let rest = picked.iter().try_fold(self.target, |rest, tile| rest.checked_sub(tile.value));
        rest.and_then(|rest| self.best(rest, true)).or_else(|| {
            let afresh = self.best(self.target, false)?;
            Some(picked.iter().map(|tile| tile.cell).chain(afresh).collect())
        })
    }

    /// The tiles that can be clicked, as a grid.
    pub(crate) fn rows(&self) -> Vec<String> {
        let height = self.stacks.iter().flat_map(|stack| &stack.tiles).map(|tile| tile.cell.0 + 1).max().unwrap_or(0);
        (0..height).map(|row| self.stacks.iter().map(|stack| stack.sign(row)).collect()).collect()
    }

    fn best(&self, sum: u32, keeps_picked: bool) -> Option<Vec<Cell>> {
        // For each sum, the best choice from the stacks so far.
        let mut best = vec![None; sum as usize + 1];
        best[0] = Some(Choice::default());
        for stack in &self.stacks {
            let earlier = best.clone();
            for (own_sum, own) in stack.choices(sum, keeps_picked).iter().enumerate() {
                for (before, slot) in earlier.iter().zip(&mut best[own_sum..]) {
                    if let (Some(own), Some(before)) = (own, before) {
                        keep_better(slot, before.relief + own.relief, || [&before.cells[..], &own.cells].concat());
                    }
                }
            }
        }
        best.pop()?.map(|choice| choice.cells)
    }
}

impl Stack {
    pub(crate) fn sign(&self, row: usize) -> char {
        match self.tiles.iter().find(|tile| tile.cell.0 == row) {
            Some(tile) => char::from_digit(tile.value, 10).unwrap_or('?'),
            None if self.tiles.first().is_some_and(|top| top.cell.0 < row) => '?',
            None => '.',
        }
    }

    /// The best for each sum up to `most`.
    fn choices(&self, most: u32, keeps_picked: bool) -> Vec<Option<Choice>> {
        let free = self.tiles.iter().filter(|tile| !(keeps_picked && tile.is_picked)).collect_vec();
        let height = self.height.max(self.tiles.len()) - (self.tiles.len() - free.len());
        let mut best = vec![None; most as usize + 1];
        for set in 0..1_u32 << free.len() {
            let tiles = free.iter().enumerate().filter(|(index, _)| set >> index & 1 == 1).map(|(_, tile)| tile);
            if let Some(slot) = best.get_mut(tiles.clone().map(|tile| tile.value as usize).sum::<usize>()) {
                let lowered = STEEPNESS.powi(height as i32) - STEEPNESS.powi(height as i32 - set.count_ones() as i32);
                // A lower set has its tiles nearer the top.
                keep_better(slot, lowered - f64::from(set) * 1e-6, || tiles.map(|tile| tile.cell).collect());
            }
        }
        best
    }
}

fn keep_better(slot: &mut Option<Choice>, relief: f64, cells: impl FnOnce() -> Vec<Cell>) {
    if slot.as_ref().is_none_or(|kept| relief > kept.relief) {
        *slot = Some(Choice { relief, cells: cells() });
    }
}

impl FromStr for Board {
    type Err = ParseError;

    /// Reads `target 8`, before or after a grid as [`Board::from_grid`] takes it.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        static TARGET: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"(?i)\b(?:target|sum)[\s:=,;]*([0-9]+)").expect("a fixed pattern"));
        check_size(text)?;
        let found =
            TARGET.captures(text).ok_or_else(|| ParseError::new("there is no target; add one as `target 8`"))?;
        // The lines keep their numbers.
        let grid = TARGET.replace(text, found[0].replace(|sign| sign != '\n' && sign != '\r', ""));
        Self::from_grid(&grid, found[1].parse().unwrap_or(u32::MAX))
    }
}
