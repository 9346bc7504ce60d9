//! Variants that are levels.

use std::{fmt, num::ParseIntError, str::FromStr};

/// Counted from 1.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct LevelNumber(pub usize);

impl fmt::Display for LevelNumber {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "level {}", self.0)
    }
}

/// From "level 7", or "7".
impl FromStr for LevelNumber {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<Self, ParseIntError> {
        text.to_lowercase().trim().trim_start_matches("level").trim().parse().map(Self)
    }
}
