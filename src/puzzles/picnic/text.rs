//! A board as people type it.

use std::{fmt, str::FromStr};

use itertools::{Itertools, iproduct};

use super::{Board, Direction, Patch, board::MAX_SIDE};
use crate::puzzles::{Cell, ParseError, typed_grid};

/// In the order of [`Direction::ALL`].
const ARROWS: [char; 4] = ['^', '>', 'v', '<'];

impl FromStr for Board {
    type Err = ParseError;

    /// Reads rows of `.` for an empty cell, `F` for food, `H` for the head, and for each other ant an arrow to the next.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        let rows = typed_grid(text, |sign| ".fh^>v<".contains(sign.to_ascii_lowercase()), MAX_SIDE)?;
        let sign = |(row, column): Cell| Some(rows.get(row)?.get(column)?.to_ascii_lowercase());
        let (width, height) = (rows[0].len(), rows.len());
        let all = |signs: &str| {
            iproduct!(0..height, 0..width)
                .filter(|&cell| sign(cell).is_some_and(|own| signs.contains(own)))
                .collect_vec()
        };
        let [head] = all("h")[..] else { return Err(ParseError::new("a board has one H, for the head")) };
        let behind = |&ahead: &Cell| {
            (0..4).find_map(|way| {
                Some(Direction::ALL[way].from(ahead)).filter(|&cell| sign(cell) == Some(ARROWS[(way + 2) % 4]))
            })
        };
        let trail = std::iter::successors(Some(head), behind).collect_vec();
        match all("^>v<").into_iter().find(|cell| !trail.contains(cell)) {
            Some((row, column)) => {
                Err(ParseError::new(format!("the ant at {row},{column} is not in one line with the head")))
            }
            None => Self::new(width, height, &trail, &all("f")),
        }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.rows().join("\n"))
    }
}

impl Board {
    pub(crate) fn rows(&self) -> Vec<String> {
        let mut signs = self.patches.map(|&patch| if patch == Patch::Food { 'F' } else { '.' });
        signs[self.head()] = 'H';
        for (&ahead, &cell) in self.trail.iter().tuple_windows() {
            signs[cell] = Direction::between(cell, ahead).map_or('?', |way| ARROWS[way as usize]);
        }
        signs.row_texts()
    }
}
