//! Word searches: words that run in a straight line through a grid, in any of eight directions.
//!
//! ```
//! use puzzlehand::puzzles::word_search::Puzzle;
//!
//! let puzzle = Puzzle::parse("OXX\nXWX\nXXL\n\nowl")?;
//! let placement = puzzle.solve()[0].placements[0];
//! assert_eq!((placement.from, placement.to), ((0, 0), (2, 2)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod guess;
#[cfg(test)]
mod tests;
mod text;

use itertools::{Itertools, iproduct};

use super::{Budget, Cancelled, Cell, Grid, ParseError};

const LONGEST_SIDE: usize = 200;
const MOST_WORDS: usize = 2000;
const MOST_PLACEMENTS: usize = 20;

/// Steps down and across, in the order in which puzzles favour them.
pub(crate) const DIRECTIONS: [(isize, isize); 8] =
    [(0, 1), (1, 0), (1, 1), (-1, 1), (0, -1), (-1, 0), (-1, -1), (1, -1)];

/// Cool Math's. Maniac has a clock, and hides the words.
#[derive(Debug, Clone, Copy, PartialEq, strum::Display, strum::EnumString, strum::EnumIter)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Difficulty {
    Easy,
    Medium,
    Hard,
    Maniac,
}

/// A grid of up to 200 by 200 letters, and up to 2,000 words to find in it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Puzzle {
    grid: Grid<char>,
    words: Vec<String>,
}

/// Where a word lies.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, serde::Serialize)]
pub struct Placement {
    /// Its first letter.
    pub from: Cell,
    /// Its last letter.
    pub to: Cell,
}

/// What the search for one word found.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// As it was given.
    pub word: String,
    /// Up to 20. None if the word is not in the grid.
    pub placements: Vec<Placement>,
}

impl Placement {
    pub(crate) fn cells(self) -> impl Iterator<Item = Cell> {
        let Self { from, to } = self;
        let toward =
            |from: usize, to: usize, steps: usize| if to > from { from + steps } else { from - steps.min(from - to) };
        let steps = 0..=from.0.abs_diff(to.0).max(from.1.abs_diff(to.1));
        steps.map(move |steps| (toward(from.0, to.0, steps), toward(from.1, to.1, steps)))
    }
}

impl Puzzle {
    /// Letter case does not matter, and nor do spaces and marks in a row or a word.
    pub fn new(rows: &[impl AsRef<str>], words: &[impl AsRef<str>]) -> Result<Self, ParseError> {
        let grid = rows.iter().take(LONGEST_SIDE + 1).map(|row| letters(row.as_ref())).collect_vec();
        let width = grid.first().map_or(0, Vec::len);
        if grid.len().max(width) > LONGEST_SIDE || words.len() > MOST_WORDS {
            let why = format!(
                "a puzzle may have up to {LONGEST_SIDE} rows of {LONGEST_SIDE} letters, and {MOST_WORDS} words"
            );
            return Err(ParseError::new(why));
        } else if let Some((odd, row)) = grid.iter().find_position(|row| row.len() != width) {
            let why = format!("the grid is ragged: row {} has {} letters, and row 1 has {width}", odd + 1, row.len());
            return Err(ParseError::new(why).about_row(odd));
        }
        let grid = Grid::new(width, grid.concat()).ok_or_else(|| ParseError::new("there is no grid of letters"))?;
        let words = words.iter().map(|word| word.as_ref().trim()).filter(|word| !word.is_empty());
        Ok(Self { grid, words: words.map(str::to_owned).collect() })
    }

    /// The grid, in capitals.
    pub fn rows(&self) -> Vec<String> {
        self.grid.row_texts()
    }

    /// One finding for each word, in the order of the list.
    pub fn solve(&self) -> Vec<Finding> {
        Budget::in_full(|budget| self.solve_within(budget))
    }

    pub(crate) fn solve_within(&self, budget: &Budget) -> Result<Vec<Finding>, Cancelled> {
        let find =
            |word: &String| budget.unless_spent(Finding { word: word.clone(), placements: self.placements(word) });
        self.words.iter().map(find).collect()
    }

    fn placements(&self, word: &str) -> Vec<Placement> {
        let word = letters(word);
        let starts = self.grid.cells().filter(|&cell| word.first() == Some(&self.grid[cell])).collect_vec();
        let placements = iproduct!(DIRECTIONS, starts).filter_map(|(direction, from)| {
            let matching = self.ray(from, direction).zip(&word).take_while(|((_, own), wanted)| own == *wanted);
            matching.map(|((to, _), _)| Placement { from, to }).nth(word.len() - 1)
        });
        placements.unique().take(MOST_PLACEMENTS).collect()
    }

    /// From a cell to the grid's edge.
    fn ray(&self, from: Cell, (down, across): (isize, isize)) -> impl Iterator<Item = (Cell, char)> {
        let next = move |&(row, column): &Cell| row.checked_add_signed(down).zip(column.checked_add_signed(across));
        let cells = std::iter::successors(Some(from), next);
        cells.map_while(|cell| Some((cell, *self.grid.get(cell)?)))
    }
}

/// One capital for each letter or digit.
pub(crate) fn letters(text: &str) -> Vec<char> {
    let capital = |letter: char| letter.to_uppercase().exactly_one().unwrap_or(letter);
    text.chars().filter(|sign| sign.is_alphanumeric()).map(capital).collect()
}
