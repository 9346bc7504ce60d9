//! The sizes and difficulties that Puzzle Baron offers.

use std::{fmt, str::FromStr};

use itertools::Itertools;

use super::Puzzle;
use crate::puzzles::ParseError;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Size {
    pub categories: usize,
    pub items: usize,
}

impl Size {
    /// Smallest first.
    pub const OFFERED: [Self; 6] =
        [Self::new(3, 4), Self::new(3, 5), Self::new(4, 4), Self::new(4, 5), Self::new(4, 6), Self::new(4, 7)];

    pub const fn new(categories: usize, items: usize) -> Self {
        Self { categories, items }
    }

    pub fn of(puzzle: &Puzzle) -> Self {
        Self::new(puzzle.categories().len(), puzzle.items_per_category())
    }

    /// How many pairings make up an answer.
    pub fn marks(self) -> usize {
        (self.categories - 1) * self.items
    }
}

impl fmt::Display for Size {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}x{}", self.categories, self.items)
    }
}

impl FromStr for Size {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let wanted = text.to_lowercase().replace('×', "x").replace(' ', "");
        let size = Self::OFFERED.into_iter().find(|size| size.to_string() == wanted);
        size.ok_or_else(|| {
            ParseError::new(format!("logic has no size {text:?}; choose from {}", Self::OFFERED.iter().join(", ")))
        })
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Difficulty {
    Easy,
    Moderate,
    Challenging,
}

impl Difficulty {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Moderate, Self::Challenging];
}

impl FromStr for Difficulty {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let level = Self::ALL.into_iter().find(|level| level.to_string().eq_ignore_ascii_case(text.trim()));
        level.ok_or_else(|| {
            ParseError::new(format!("logic has no difficulty {text:?}; choose from {}", Self::ALL.iter().join(", ")))
        })
    }
}

/// Written "4x7 challenging".
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Variant {
    pub size: Size,
    pub difficulty: Difficulty,
}

impl fmt::Display for Variant {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} {}", self.size, self.difficulty)
    }
}

impl FromStr for Variant {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (size, difficulty) = text.split_once(' ').unwrap_or((text, ""));
        Ok(Self { size: size.parse()?, difficulty: difficulty.parse()? })
    }
}
