//! Rooks: put one rook in each row and each column, and none on a wall.

use fastrand::Rng;
use serde_json::{Value, json};

use super::{
    Budget, Cell, Clues, Grid, GridPuzzle, GridSolution, NoSolution, ParseError, Puzzle, ToEnter, Variant,
    drawing::Drawings,
    engine::{Draft, Model, Takes},
    typed::table::{BLANKS, Table},
};

const ROOK: char = '*';
const WALL: char = '#';

/// How a board is typed. The table puts up with titles, separators and spreadsheets.
const WALLS: Table = Table { is_cell: |cell| cell == "#", blanks: BLANKS, most: 30 };

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Rooks(Grid<char>);

impl Puzzle for Rooks {
    fn from_text(text: &str) -> Result<Self, ParseError> {
        Self::from_clues(&Clues::in_cells(WALLS.parse(text)?))
    }

    fn from_json(json: &Value) -> Result<Self, ParseError> {
        Self::from_clues(&Clues::in_cells(WALLS.read_json(json, "grid")?))
    }

    fn draw(&self, play: &Value) -> Option<Drawings> {
        super::grid_game::draw(self, play)
    }

    #[cfg(test)]
    fn samples() -> Vec<String> {
        super::grid_game::tests::samples::<Self>()
    }
}

impl GridPuzzle for Rooks {
    const NAME: &'static str = "rooks";
    const SIZES: &'static [(usize, usize)] = &[(4, 4), (6, 6)];
    const DIFFICULTIES: &'static [&'static str] = &[];

    fn generate(variant: Variant, rng: &mut Rng) -> Self {
        Placed::finished(variant, Takes::Either, rng).puzzle()
    }

    fn from_clues(clues: &Clues) -> Result<Self, ParseError> {
        Ok(Self(WALLS.read(&clues.cells)?.map(|text| if text.is_empty() { '.' } else { WALL })))
    }

    fn clues(&self) -> Clues {
        Clues::of_signs(&self.0)
    }

    fn to_json(&self) -> Value {
        json!({ "grid": self.0.row_texts() })
    }

    fn search(&self, budget: &Budget) -> Result<GridSolution, NoSolution> {
        self.model().solve(budget)
    }

    /// This judges the solver, so it does not use the model.
    fn obeys_rules(&self, answer: &Grid<char>) -> bool {
        let has_one = |line: Vec<Cell>| line.into_iter().filter(|&cell| answer[cell] == ROOK).count() == 1;
        answer.iter().all(|(cell, &sign)| sign == self.0[cell] || (sign, self.0[cell]) == (ROOK, '.'))
            && answer.lines().all(has_one)
    }

    fn to_enter(&self, answer: &Grid<char>) -> ToEnter {
        ToEnter::Marks(answer.cells_with(ROOK).collect())
    }
}

impl Rooks {
    /// The rules, as the shared solver takes them.
    fn model(&self) -> Model {
        let mut model = Model::new(self.0.clone());
        let rooks = model.signs(ROOK, |cell| self.0[cell] == '.');
        rooks.lines().for_each(|line| model.exactly(1, line.into_iter().map(|cell| rooks[cell])));
        model
    }
}

/// An answer, to which walls are added until it is the only one.
struct Placed(Grid<char>);

impl Placed {
    fn puzzle(&self) -> Rooks {
        Rooks(self.0.map(|&sign| if sign == ROOK { '.' } else { sign }))
    }
}

impl Draft for Placed {
    fn new(variant: Variant, rng: &mut Rng) -> Self {
        let empty = variant.filled_with('.');
        let mut columns = Vec::from_iter(0..empty.width());
        rng.shuffle(&mut columns);
        Self(empty.map_cells(|(row, column), &sign| if columns[row] == column { ROOK } else { sign }))
    }

    fn model(&self) -> Model {
        self.puzzle().model()
    }

    fn mend(&mut self, doubtful: Cell, _: &mut Rng) -> bool {
        let is_free = self.0[doubtful] == '.';
        if is_free {
            self.0[doubtful] = WALL;
        }
        is_free
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzles::grid_game::tests::*;

    #[test]
    fn typed_and_dealt_puzzles_are_solved() {
        reads_alike::<Rooks>(&["#.\n..", "My puzzle\n# .\n. ."]);
        assert_eq!(answer::<Rooks>("#.\n.."), "#* *.");
        deals_puzzles_with_one_solution::<Rooks>();
    }
}
