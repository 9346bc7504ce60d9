//! All that a grid game needs of its rules, to be solved, drawn, dealt and played.

mod drawing;
#[cfg(test)]
pub(super) mod tests;
mod text;

use std::fmt;

use fastrand::Rng;
use itertools::{Itertools, iproduct};
use serde_json::{Value, json};

pub(super) use self::{drawing::draw, text::JOINTS};
use super::{Budget, Cell, Grid, ParseError, Puzzle, drawing::Drawing};

/// A puzzle that is answered with a sign in each cell, where `.` is none.
pub(crate) trait GridPuzzle: Puzzle + Clone + Send + Sync + 'static {
    /// The game's.
    const NAME: &'static str;

    /// What most people call it.
    const OTHER_NAME: Option<&'static str> = None;

    /// Those that its site has, as rows and columns, from the smallest. Empty if there is no choice.
    const SIZES: &'static [(usize, usize)];

    /// From the easiest. Empty if there is no choice.
    const DIFFICULTIES: &'static [&'static str];

    /// Whether its board can be read from a picture, as one of plain digits can.
    const HAS_PLAIN_DIGITS: bool = false;

    /// The field of [`Self::answer_json`] that has the rows of signs.
    const SIGNS_FIELD: &'static str = "solution";

    /// A puzzle with exactly one solution.
    fn generate(variant: Variant, rng: &mut Rng) -> Self;

    fn from_clues(clues: &Clues) -> Result<Self, ParseError>;

    fn clues(&self) -> Clues;

    fn to_json(&self) -> Value;

    /// It may stop with anything once the budget is spent.
    fn search(&self, budget: &Budget) -> Result<GridSolution, NoSolution>;

    /// The same, for a game in which it saves much time not to look for a second answer.
    fn search_once(&self, budget: &Budget) -> Result<GridSolution, NoSolution> {
        self.search(budget)
    }

    /// Whether an answer of the right size is whole and obeys the rules. It judges the solver, so it shares no code with it.
    fn obeys_rules(&self, answer: &Grid<char>) -> bool;

    fn to_enter(&self, answer: &Grid<char>) -> ToEnter;

    /// How a sign looks in a drawing.
    fn drawn(sign: char) -> char {
        sign
    }

    /// For a cell that shows more than its clue or its sign as text. Says whether it is one.
    fn draw_cell(_: &mut Drawing, _: Cell, _clue: &str, _sign: char) -> bool {
        false
    }

    /// The groups of cells to put walls around.
    fn walled(&self) -> Grid<usize> {
        self.clues().owners()
    }

    /// The one in a round's notes or in the fields of `solve`, if it is right.
    fn answer_in(&self, json: &Value) -> Option<Grid<char>> {
        super::json::signs(json, Self::SIGNS_FIELD).filter(|answer| self.check(answer))
    }

    fn drawing(&self, answer: Option<&Grid<char>>) -> Vec<String> {
        text::lines(&self.clues(), answer.map(|answer| answer.map(|&sign| Self::drawn(sign))).as_ref())
    }

    fn answer_json(&self, answer: &Grid<char>) -> Value {
        json!({ "solution": answer.row_texts() })
    }

    fn check(&self, answer: &Grid<char>) -> bool {
        answer.size() == self.clues().cells.size() && self.obeys_rules(answer)
    }

    /// From the smallest and easiest.
    fn variants() -> Vec<Variant> {
        let sizes = (0..Self::SIZES.len().max(1)).map(|place| Self::SIZES.get(place).copied());
        let variant =
            |(size, hardness)| Variant { size, difficulty: Self::DIFFICULTIES.get(hardness).copied(), hardness };
        iproduct!(sizes, 0..Self::DIFFICULTIES.len().max(1)).map(variant).collect()
    }
}

/// What a board shows before it is played.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Clues {
    /// Empty where there is none.
    pub cells: Grid<String>,
    /// The groups of cells that walls enclose. Empty if the game has none, or they cannot be seen.
    pub regions: Vec<Vec<Cell>>,
    /// What stands beside each row and each column, if anything does.
    pub rows: Vec<String>,
    pub columns: Vec<String>,
    /// What stands over the whole board.
    pub caption: String,
}

impl Clues {
    pub fn in_cells(cells: Grid<String>) -> Self {
        Self { cells, regions: Vec::new(), rows: Vec::new(), columns: Vec::new(), caption: String::new() }
    }

    pub fn of_signs(signs: &Grid<char>) -> Self {
        Self::in_cells(signs.map(|&sign| if sign == '.' { String::new() } else { sign.into() }))
    }

    /// The place of each cell's region.
    pub fn owners(&self) -> Grid<usize> {
        let mut owners = self.cells.map(|_| 0);
        for (place, cells) in self.regions.iter().enumerate() {
            cells.iter().for_each(|&cell| owners[cell] = place);
        }
        owners
    }

    /// Those of each row and each column, as `read` takes them.
    pub(super) fn of_lines<T>(&self, read: impl Fn(&str) -> Result<T, ParseError>) -> Result<[Vec<T>; 2], ParseError> {
        let (height, width) = self.cells.size();
        if (self.rows.len(), self.columns.len()) != (height, width) {
            let (rows, columns) = (self.rows.len(), self.columns.len());
            return Err(ParseError::new(format!(
                "the board has {height} rows and {width} columns, and clues for {rows} and {columns}"
            )));
        }
        let read_all = |noun, texts: &[String]| super::json::entries(noun, texts, |text| read(text));
        Ok([read_all("row", &self.rows)?, read_all("column", &self.columns)?])
    }
}

/// What a player does to a board to answer it.
pub(crate) enum ToEnter {
    /// Each of these cells has its sign typed into it.
    Signs(Vec<Cell>),
    /// Each cell is clicked.
    Marks(Vec<Cell>),
    /// The pointer is dragged through each list of cells.
    Lines(Vec<Vec<Cell>>),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Variant {
    /// Rows and columns.
    pub size: Option<(usize, usize)>,
    pub difficulty: Option<&'static str>,
    /// The difficulty's place, from 0.
    pub hardness: usize,
}

impl Variant {
    pub fn size_name(self) -> Option<String> {
        self.size.map(|(rows, columns)| format!("{rows}x{columns}"))
    }

    pub(super) fn filled_with<T: Clone>(self, value: T) -> Grid<T> {
        let (rows, columns) = self.size.expect("the game has sizes");
        Grid::from_fn(columns, rows, |_| value.clone())
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}", [self.size_name().as_deref(), self.difficulty].iter().flatten().format(" "))
    }
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct GridSolution {
    pub grid: Grid<char>,
    /// `None` if no other was looked for, or that search reached its limit.
    pub is_unique: Option<bool>,
}

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub(crate) enum NoSolution {
    /// With the reason.
    #[error("the puzzle has no solution: {0}")]
    Impossible(String),
    #[error("no solution was found within the limit of search")]
    GaveUp,
}

/// All the cells of a grid, in a random order.
pub(super) fn shuffled_cells<T>(grid: &Grid<T>, rng: &mut Rng) -> Vec<Cell> {
    let mut cells = grid.cells().collect_vec();
    rng.shuffle(&mut cells);
    cells
}
