//! Where's Wacky: turn two cards at a time, and clear the pairs.
//!
//! ```
//! use puzzlehand::puzzles::wacky::Memory;
//!
//! let memory: Memory<char> = "?A./B?A".parse()?;
//! assert_eq!(memory.pair(), Some([(0, 1), (1, 2)]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(test)]
mod tests;

use std::{collections::BTreeMap, str::FromStr};

use itertools::Itertools;

use super::{Cell, ParseError, typed_grid};

const MAX_SIDE: usize = 20;

/// A level's columns and rows.
pub fn size_of_level(level: usize) -> (usize, usize) {
    ((2 + level / 2).min(10), (2 + level.saturating_sub(1) / 2).min(10))
}

/// What a card shows when it is turned.
pub trait Face {
    /// Below 1, the two are taken for a pair.
    fn unlikeness(&self, other: &Self) -> f32;
}

impl Face for char {
    fn unlikeness(&self, other: &Self) -> f32 {
        if self == other { 0.0 } else { f32::INFINITY }
    }
}

/// The cards that are left, and the faces that have been seen.
#[derive(Debug, Clone)]
pub struct Memory<F> {
    cards: BTreeMap<Cell, Option<F>>,
    /// Turned together, and no pair.
    mismatches: Vec<[Cell; 2]>,
}

impl<F: Face> Memory<F> {
    /// With all the cards unseen.
    pub fn new(cards: impl IntoIterator<Item = Cell>) -> Self {
        Self { cards: cards.into_iter().map(|cell| (cell, None)).collect(), mismatches: Vec::new() }
    }

    /// How many cards there are.
    pub fn cards_left(&self) -> usize {
        self.cards.len()
    }

    /// Notes a card's face.
    pub fn see(&mut self, cell: Cell, face: F) {
        self.cards.insert(cell, Some(face));
    }

    /// Notes that a card has left the table.
    pub fn remove(&mut self, cell: Cell) {
        self.cards.remove(&cell);
    }

    /// Notes that two cards were turned together and stayed, however alike they look.
    pub fn tell_apart(&mut self, one: Cell, other: Cell) {
        self.mismatches.extend([[one, other], [other, one]]);
    }

    /// The two known cards that are most surely a pair. Once all are known, any two that may be.
    pub fn pair(&self) -> Option<[Cell; 2]> {
        self.likest(self.cards.keys().copied().array_combinations())
    }

    /// The card to begin a turn with: one of a known pair, or else a new one.
    pub fn first(&self) -> Option<Cell> {
        self.pair().map(|[one, _]| one).or_else(|| self.unseen().next())
    }

    /// The card to go with one that is turned: its partner if that is known, or else a new one, or else any.
    pub fn second(&self, first: Cell) -> Option<Cell> {
        let mut others = self.cards.keys().copied().filter(|&cell| cell != first);
        let partner = self.likest(others.clone().map(|other| [first, other])).map(|[_, other]| other);
        partner.or_else(|| self.unseen().find(|&cell| cell != first)).or_else(|| others.next())
    }

    fn unseen(&self) -> impl Iterator<Item = Cell> {
        self.cards.iter().filter(|(_, face)| face.is_none()).map(|(&cell, _)| cell)
    }

    fn likest(&self, pairs: impl Iterator<Item = [Cell; 2]>) -> Option<[Cell; 2]> {
        let limit = if self.unseen().next().is_some() { 1.0 } else { f32::INFINITY };
        let face = |cell| self.cards.get(&cell)?.as_ref();
        let rated = pairs.filter_map(|pair| Some((face(pair[0])?.unlikeness(face(pair[1])?), pair)));
        let possible = rated.filter(|(unlikeness, pair)| *unlikeness < limit && !self.mismatches.contains(pair));
        possible.min_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, pair)| pair)
    }
}

impl FromStr for Memory<char> {
    type Err = ParseError;

    /// Reads up to 20 rows of `?` for an unseen card, `.` for a gap, and a letter or a digit for each known face.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        Ok(Self::of_rows(&parse_rows(text)?))
    }
}

impl Memory<char> {
    pub(crate) fn of_rows(rows: &[String]) -> Self {
        let signs = rows
            .iter()
            .zip(0..)
            .flat_map(|(signs, row)| signs.chars().zip(0..).map(move |(sign, column)| ((row, column), sign)));
        let cards = signs.filter(|&(_, sign)| sign != '.').map(|(cell, sign)| (cell, (sign != '?').then_some(sign)));
        Self { cards: cards.collect(), mismatches: Vec::new() }
    }
}

pub(crate) fn parse_rows(text: &str) -> Result<Vec<String>, ParseError> {
    let rows = typed_grid(text, |sign| sign.is_alphanumeric() || "?.".contains(sign), MAX_SIDE)?;
    Ok(rows.into_iter().map(String::from_iter).collect())
}
