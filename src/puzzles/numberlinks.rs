//! Numberlinks: join each pair of equal numbers by a path. Paths do not cross or share a cell, and together they fill
//! the board, unless `fill` is false.
//!
//! An answer's signs are the lines that its paths draw, such as `┌` and `─`. Numbers alone could not tell the way of a
//! path that runs beside itself.

mod generate;
mod search;
#[cfg(test)]
mod tests;

use fastrand::Rng;
use itertools::Itertools;
use serde_json::{Value, json};

use super::{
    Budget, Cell, Clues, Grid, GridPuzzle, GridSolution, NoSolution, ParseError, Puzzle, ToEnter, Variant,
    drawing::Drawings,
    engine::{Draft, Takes},
    grid_game::JOINTS,
    json,
    typed::table::{BLANKS_AND_ZERO, Table, after_name, is_number},
};

const ENDS: Table = Table {
    is_cell: |cell| is_number(cell) || matches!(cell.as_bytes(), [letter] if letter.is_ascii_alphabetic()),
    blanks: BLANKS_AND_ZERO,
    most: 60,
};

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Numberlinks {
    /// With 0 for an empty cell.
    ends: Grid<usize>,
    must_fill: bool,
}

impl Puzzle for Numberlinks {
    fn from_text(text: &str) -> Result<Self, ParseError> {
        let mut notes = json!({});
        let rows =
            ENDS.rows(text, |line| after_name(line, &["fill"]).map(|own| notes["fill"] = own.into()).is_some())?;
        Self::new(&ENDS.grid(&rows)?, json::switch(&notes, "fill")?)
    }

    fn from_json(json: &Value) -> Result<Self, ParseError> {
        Self::new(&ENDS.read_json(json, "grid")?, json::switch(json, "fill")?)
    }

    fn draw(&self, play: &Value) -> Option<Drawings> {
        super::grid_game::draw(self, play)
    }

    #[cfg(test)]
    fn samples() -> Vec<String> {
        super::grid_game::tests::samples::<Self>()
    }
}

impl GridPuzzle for Numberlinks {
    const NAME: &'static str = "numberlinks";
    const OTHER_NAME: Option<&'static str> = Some("numberlink");
    const SIZES: &'static [(usize, usize)] = &[(5, 5), (7, 7), (8, 8), (9, 9), (10, 10), (12, 12), (15, 15)];
    const DIFFICULTIES: &'static [&'static str] = &[];
    const SIGNS_FIELD: &'static str = "paths";

    fn generate(variant: Variant, rng: &mut Rng) -> Self {
        generate::Paths::finished(variant, Takes::Either, rng).puzzle()
    }

    fn from_clues(clues: &Clues) -> Result<Self, ParseError> {
        Self::new(&ENDS.read(&clues.cells)?, None)
    }

    fn clues(&self) -> Clues {
        Clues::in_cells(self.ends.map(|&number| if number == 0 { String::new() } else { number.to_string() }))
    }

    fn to_json(&self) -> Value {
        json!({ "grid": self.ends.rows().collect_vec(), "fill": self.must_fill })
    }

    fn search(&self, budget: &Budget) -> Result<GridSolution, NoSolution> {
        let grid = search::any_answer(self, budget)?;
        Ok(GridSolution { is_unique: search::is_only_answer(self, &grid, budget), grid })
    }

    fn search_once(&self, budget: &Budget) -> Result<GridSolution, NoSolution> {
        Ok(GridSolution { grid: search::any_answer(self, budget)?, is_unique: None })
    }

    fn obeys_rules(&self, answer: &Grid<char>) -> bool {
        let paths = self.paths(answer);
        let mut redrawn = answer.map(|_| 0);
        for (&one, &other) in paths.iter().flat_map(|path| path.iter().tuple_windows()) {
            let side = (0..4).take_while(|&side| answer.beside(one, side) != Some(other)).count();
            redrawn[one] |= 1 << side;
            redrawn[other] |= 1 << (side ^ 2);
        }
        let joins_a_pair = |path: &Vec<Cell>| {
            let numbers = path.iter().map(|&cell| self.ends[cell]).collect_vec();
            matches!(&numbers[..], [first, between @ .., last] if first == last && between.iter().all(|&own| own == 0))
        };
        paths.iter().all(joins_a_pair)
            && paths.iter().flatten().all_unique()
            && redrawn.map(|&sides| if sides == 0 { '.' } else { JOINTS[sides] }) == *answer
            && !(self.must_fill && answer.values().contains(&'.'))
    }

    fn to_enter(&self, answer: &Grid<char>) -> ToEnter {
        ToEnter::Lines(self.paths(answer))
    }

    fn answer_json(&self, answer: &Grid<char>) -> Value {
        let mut numbers = self.ends.clone();
        for path in self.paths(answer) {
            path.iter().for_each(|&cell| numbers[cell] = self.ends[path[0]]);
        }
        json!({ "solution": numbers.rows().collect_vec(), Self::SIGNS_FIELD: answer.row_texts() })
    }
}

impl Numberlinks {
    /// Letters are numbered from A, after any numbers. Their case matters only if it must.
    fn new(labels: &Grid<String>, must_fill: Option<bool>) -> Result<Self, ParseError> {
        let filled = || labels.values().iter().filter(|label| !label.is_empty());
        let ignores_case = filled().counts_by(|label| label.to_uppercase()).values().all(|&count| count <= 2);
        let highest = filled().filter_map(|label| label.parse().ok()).max().unwrap_or(0);
        let ends = labels.map(|label| match label.bytes().next() {
            Some(small @ b'a'..=b'z') => highest + usize::from(small - b'a') + if ignores_case { 1 } else { 27 },
            Some(capital @ b'A'..=b'Z') => highest + usize::from(capital - b'A') + 1,
            _ => label.parse().unwrap_or(0),
        });
        let counts = ends.values().iter().counts();
        if let Some((cell, number)) = ends.iter().find(|&(_, number)| *number != 0 && counts[number] != 2) {
            return Err(ParseError::new(format!(
                "{} must be in two cells, and is in {}",
                labels[cell], counts[number]
            )));
        }
        Ok(Self { ends, must_fill: must_fill.unwrap_or(true) })
    }

    /// Follows the lines from the first cell of each number, as far as they go.
    fn paths(&self, answer: &Grid<char>) -> Vec<Vec<Cell>> {
        let follow = |(start, _)| {
            let mut path = vec![start];
            while let Some(&last) = path.last().filter(|_| path.len() <= answer.values().len()) {
                let sides = JOINTS.iter().position(|&own| own == answer[last]).unwrap_or(0);
                let mut onward =
                    (0..4).filter(|side| sides >> side & 1 == 1).filter_map(|side| answer.beside(last, side));
                let Some(next) = onward.find(|cell| path.iter().rev().nth(1) != Some(cell)) else { break };
                path.push(next);
            }
            path
        };
        self.ends.iter().filter(|&(_, &number)| number != 0).unique_by(|&(_, number)| number).map(follow).collect()
    }
}
