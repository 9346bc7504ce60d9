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
mod shape;
#[cfg(test)]
mod tests;
mod text;

use itertools::{Itertools, iproduct};
use rustc_hash::FxHashMap;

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
    /// Letter case does not matter, and nor do spaces and marks in a row or a word. But where the rows are
    /// of different lengths, they may draw a shape, whose holes then come out as dots.
    pub fn new(rows: &[impl AsRef<str>], words: &[impl AsRef<str>]) -> Result<Self, ParseError> {
        let rows = rows.iter().take(LONGEST_SIDE + 1).map(AsRef::as_ref).collect_vec();
        let grid = shape::cells(&rows).unwrap_or_else(|| rows.iter().map(|row| letters(row)).collect());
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
        let exact = self.words.iter().map(|word| letters(word));
        let (exact, mut plain) = (self.placements(exact, |letter| letter, budget), Vec::new());
        // Many grids leave out the accents that their lists have.
        if exact.iter().any(Vec::is_empty) {
            let spelled = |word: &String| letters(&String::from_iter(word.chars().flat_map(without_accent)));
            let cell = |letter| without_accent(letter).exactly_one().unwrap_or(letter);
            plain = self.placements(self.words.iter().map(spelled), cell, budget);
        }
        let findings = self.words.iter().zip(exact).enumerate().map(|(index, (word, exact))| Finding {
            word: word.clone(),
            placements: if exact.is_empty() { std::mem::take(&mut plain[index]) } else { exact },
        });
        budget.unless_spent(findings.collect())
    }

    /// Each ray is walked once, down a trie of all the words.
    fn placements(
        &self,
        words: impl Iterator<Item = Vec<char>>,
        read: impl Fn(char) -> char,
        budget: &Budget,
    ) -> Vec<Vec<Placement>> {
        let mut trie = FxHashMap::default();
        let mut add = |node, letter| {
            let new = trie.len() + 1;
            *trie.entry((node, letter)).or_insert(new)
        };
        let ends = words.map(|word| word.into_iter().take(LONGEST_SIDE + 1).fold(0, &mut add)).collect_vec();
        let mut found: FxHashMap<usize, Vec<Placement>> = ends.iter().map(|&end| (end, Vec::new())).collect();
        let signs = self.grid.map(|&letter| read(letter));
        let rays = iproduct!(DIRECTIONS, self.grid.cells().collect_vec()).take_while(|_| !budget.is_spent());
        for (direction, from) in rays {
            let mut node = 0;
            for (to, _) in self.ray(from, direction) {
                let Some(&next) = trie.get(&(node, signs[to])) else { break };
                node = next;
                let (places, place) = (found.get_mut(&node), Placement { from, to });
                if let Some(places) = places.filter(|own| own.len() < MOST_PLACEMENTS && !own.contains(&place)) {
                    places.push(place);
                }
            }
        }
        ends.iter().map(|end| found[end].clone()).collect()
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

/// Only for Latin letters: another script's would become quite different ones.
fn without_accent(letter: char) -> impl Iterator<Item = char> {
    let plain = deunicode::deunicode_char(letter).filter(|_| matches!(letter, 'À'..='ɏ' | 'Ḁ'..='ỿ'));
    plain.unwrap_or_default().chars().chain(plain.is_none().then_some(letter))
}
