//! A puzzle as it was stated, and its answer.

use itertools::Itertools;

use super::{Assignment, Heuristics, QuotedClue, Unsolved, constraint::Mask, doubt::Readings, proof::Proof, text};
use crate::puzzles::{Budget, ParseError};

const MAX_CATEGORIES: usize = 32;
const MAX_ITEMS: usize = Mask::BITS as usize;
const MAX_CLUES: usize = 1000;
const MAX_LABEL_CHARS: usize = 200;
const MAX_CLUE_CHARS: usize = 2000;

/// A named set of items, each of which belongs to one row of the answer.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Category {
    name: String,
    items: Vec<String>,
}

impl Category {
    /// Makes a category. White space in the name and the labels is reduced to single spaces.
    pub fn new(name: impl AsRef<str>, items: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        Self {
            name: single_spaced(name.as_ref()),
            items: items.into_iter().map(|item| single_spaced(item.as_ref())).collect(),
        }
    }

    /// The heading above the items.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The labels, in the order given.
    pub fn items(&self) -> &[String] {
        &self.items
    }
}

/// Why some input is not a logic puzzle.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct InvalidPuzzle(pub(crate) ParseError);

impl InvalidPuzzle {
    pub(super) fn new(why: impl Into<String>) -> Self {
        Self(ParseError::new(why))
    }
}

/// Categories of equal size, and the clues that match their items up.
#[derive(Debug, Clone, PartialEq)]
pub struct Puzzle {
    categories: Vec<Category>,
    clues: Vec<String>,
    units: Vec<(String, f64)>,
}

impl Puzzle {
    /// Makes a puzzle of 2 to 32 categories, each of 2 to 32 items, with up to 1,000 clues.
    ///
    /// # Errors
    /// If the categories differ in size, repeat a label, or pass a limit.
    pub fn new(
        categories: Vec<Category>,
        clues: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Self, InvalidPuzzle> {
        let clues = clues.into_iter().map(|clue| single_spaced(clue.as_ref())).filter(|clue| !clue.is_empty());
        let puzzle = Self {
            categories,
            units: Vec::new(),
            clues: clues.zip(1..).map(|(clue, number)| unnumbered(clue, number)).collect(),
        };
        puzzle.check().map_err(InvalidPuzzle)?;
        Ok(puzzle)
    }

    /// Reads the plain form: a line `Name: item, item, …` for each category, then the clues.
    ///
    /// # Errors
    /// If the text is not in that form, or fails the checks of [`Puzzle::new`].
    pub fn parse(text: &str) -> Result<Self, InvalidPuzzle> {
        text::parse(text)
    }

    /// Reads the clues and finds the one solution.
    ///
    /// # Errors
    /// If the clues that can be read do not leave exactly one solution.
    pub fn solve(&self) -> Result<Solution, Unsolved> {
        self.solve_with(Heuristics::shipped())
    }

    pub(crate) fn solve_with(&self, heuristics: &Heuristics) -> Result<Solution, Unsolved> {
        let readings = Readings::new(self, heuristics);
        Budget::in_full(|budget| Ok(readings.prove(budget)?.map(|proof| Solution::proven(self, &readings, &proof))))
    }

    /// Declares that a word after a number multiplies it, as "grand" does by 1,000.
    ///
    /// # Errors
    /// If the word is not one word of letters, or the size is not above zero.
    pub fn with_unit(mut self, word: &str, size: f64) -> Result<Self, InvalidPuzzle> {
        if word.is_empty()
            || !word.chars().all(|letter| letter.is_ascii_alphabetic())
            || !size.is_normal()
            || size < 0.0
        {
            return Err(InvalidPuzzle::new(format!("the unit {word:?} must be one word, with a size above zero")));
        }
        self.units.push((word.to_owned(), size));
        Ok(self)
    }

    pub(crate) fn units(&self) -> &[(String, f64)] {
        &self.units
    }

    /// With a last category of places in a row, from the left.
    pub(super) fn with_positions(&self) -> Self {
        let mut placed = self.clone();
        placed
            .categories
            .push(Category::new("Position", (1..=self.items_per_category()).map(|place| format!("position {place}"))));
        placed
    }

    /// The categories, in the order given.
    pub fn categories(&self) -> &[Category] {
        &self.categories
    }

    /// The clues, without their numbers.
    pub fn clues(&self) -> &[String] {
        &self.clues
    }

    /// How many items each category has.
    pub fn items_per_category(&self) -> usize {
        self.categories[0].items.len()
    }

    fn check(&self) -> Result<(), ParseError> {
        let count = self.categories.len();
        if !(2..=MAX_CATEGORIES).contains(&count) {
            return Err(ParseError::new(format!("a puzzle needs 2 to {MAX_CATEGORIES} categories, not {count}")));
        }
        (0..count).try_for_each(|index| self.check_category(index))?;
        let count = self.clues.len();
        if count > MAX_CLUES {
            return Err(ParseError::new(format!("a puzzle may have up to {MAX_CLUES} clues, not {count}")));
        }
        match self.clues.iter().position(|clue| clue.chars().count() > MAX_CLUE_CHARS) {
            Some(index) => Err(ParseError::new(format!("clue {} is over {MAX_CLUE_CHARS} characters", index + 1))),
            None => Ok(()),
        }
    }

    fn check_category(&self, index: usize) -> Result<(), ParseError> {
        let Category { name, items } = &self.categories[index];
        if items.iter().chain([name]).any(|label| label.chars().count() > MAX_LABEL_CHARS) {
            return Err(ParseError::new(format!("a label or category name is over {MAX_LABEL_CHARS} characters")));
        }
        let (count, expected) = (items.len(), self.items_per_category());
        let fault = if !(2..=MAX_ITEMS).contains(&count) {
            format!("needs 2 to {MAX_ITEMS} items, not {count}")
        } else if count != expected {
            format!("has {count} items, but {:?} has {expected}", self.categories[0].name)
        } else if items.iter().any(String::is_empty) {
            "has an empty label".to_owned()
        } else if let Some(label) = items.iter().duplicates().next() {
            format!("lists {label:?} twice")
        } else {
            return Ok(());
        };
        Err(ParseError::new(format!("category {name:?} {fault}")).about_row(index))
    }
}

/// The answer to a puzzle.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Solution {
    rows: Vec<Vec<String>>,
    assignment: Assignment,
    unread: Vec<QuotedClue>,
    is_in_place_order: bool,
}

impl Solution {
    pub(crate) fn new(puzzle: &Puzzle, assignment: Assignment) -> Self {
        let labels = |row: &Vec<usize>| {
            let cells = row.iter().zip(&puzzle.categories);
            cells.map(|(&index, category)| category.items[index].clone()).collect()
        };
        Self {
            rows: assignment.rows().iter().map(labels).collect(),
            assignment,
            unread: Vec::new(),
            is_in_place_order: false,
        }
    }

    pub(super) fn proven(puzzle: &Puzzle, readings: &Readings<'_>, proof: &Proof<'_>) -> Self {
        let count = puzzle.categories.len();
        let mut solution = Self::new(puzzle, proof.answer.first_categories(count));
        solution.unread = QuotedClue::all(puzzle, readings.unread(proof));
        if readings.puzzle.categories.len() > count {
            let places = proof.answer.rows().iter().map(|row| row[count]);
            solution.rows = places.zip(solution.rows).sorted().map(|(_, row)| row).collect();
            solution.is_in_place_order = true;
        }
        solution
    }

    /// One row for each item of the first category, with columns in the puzzle's category order.
    pub fn rows(&self) -> &[Vec<String>] {
        &self.rows
    }

    /// Whether the clues speak of places in a row that no category gives. The rows are then in the order of those
    /// places, from the left.
    pub fn is_in_place_order(&self) -> bool {
        self.is_in_place_order
    }

    /// The clues that could not be read, or not in full. The others leave only this answer.
    pub fn unread(&self) -> &[QuotedClue] {
        &self.unread
    }

    pub(crate) fn assignment(&self) -> &Assignment {
        &self.assignment
    }
}

fn single_spaced(text: &str) -> String {
    text.split_whitespace().join(" ")
}

fn unnumbered(clue: String, number: usize) -> String {
    let rest = clue.strip_prefix(&number.to_string()).and_then(|rest| rest.strip_prefix(['.', ')'])?.strip_prefix(' '));
    rest.map(str::to_owned).unwrap_or(clue)
}
