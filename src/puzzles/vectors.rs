//! Vectors: from each number, draw arrows up, down, left and right that together cover that many cells. Every cell with
//! no number is covered by just one arrow.

#[cfg(test)]
mod tests;

use fastrand::Rng;
use itertools::{Itertools, iproduct};
use serde_json::{Value, json};

use super::{
    Budget, Cell, Clues, Grid, GridPuzzle, GridSolution, NoSolution, ParseError, Puzzle, ToEnter, Variant,
    drawing::Drawings,
    engine::{Clue, Draft, Fact, Model, Takes},
    grid_game::shuffled_cells,
    typed::table::{BLANKS, Table, is_number},
};

const SOURCE: char = 'o';

/// By the side that they point to.
const ARROWS: [char; 4] = ['^', '>', 'v', '<'];

const NUMBERS: Table = Table { is_cell: is_number, blanks: BLANKS, most: 100 };

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Vectors(Grid<Option<usize>>);

impl Puzzle for Vectors {
    fn from_text(text: &str) -> Result<Self, ParseError> {
        Self::from_clues(&Clues::in_cells(NUMBERS.parse(text)?))
    }

    fn from_json(json: &Value) -> Result<Self, ParseError> {
        Self::from_clues(&Clues::in_cells(NUMBERS.read_json(json, "grid")?))
    }

    fn draw(&self, play: &Value) -> Option<Drawings> {
        super::grid_game::draw(self, play)
    }

    #[cfg(test)]
    fn samples() -> Vec<String> {
        super::grid_game::tests::samples::<Self>()
    }
}

impl GridPuzzle for Vectors {
    const NAME: &'static str = "vectors";
    const SIZES: &'static [(usize, usize)] = &[(5, 5), (7, 7), (8, 8), (9, 9), (10, 10), (11, 11), (15, 15)];
    const DIFFICULTIES: &'static [&'static str] = &[];

    fn generate(variant: Variant, rng: &mut Rng) -> Self {
        Drawn::finished(variant, Takes::Either, rng).puzzle()
    }

    fn from_clues(clues: &Clues) -> Result<Self, ParseError> {
        Ok(Self(NUMBERS.read(&clues.cells)?.map(|text| text.parse().ok())))
    }

    fn clues(&self) -> Clues {
        Clues::in_cells(self.0.map(|number| number.iter().join("")))
    }

    fn to_json(&self) -> Value {
        json!({ "grid": self.0.rows().collect_vec() })
    }

    fn search(&self, budget: &Budget) -> Result<GridSolution, NoSolution> {
        self.model().solve(budget)
    }

    /// Arrows cannot overlap, so they cover every cell if their lengths add up to that many.
    fn obeys_rules(&self, answer: &Grid<char>) -> bool {
        Drawn(answer.clone()).puzzle() == *self
            && self.0.values().iter().flatten().sum::<usize>() == self.0.cells_with(None).count()
    }

    fn to_enter(&self, answer: &Grid<char>) -> ToEnter {
        let arrows = iproduct!(answer.cells_with(SOURCE), 0..4)
            .map(|(source, side)| [source].into_iter().chain(arrow(answer, source, side)).collect_vec());
        ToEnter::Lines(arrows.filter(|cells| cells.len() > 1).collect())
    }

    fn drawn(sign: char) -> char {
        ARROWS.iter().position(|&own| own == sign).map_or(sign, |side| ['↑', '→', '↓', '←'][side])
    }
}

/// The cells of an answer that one arrow covers.
fn arrow(answer: &Grid<char>, source: Cell, side: usize) -> impl Iterator<Item = Cell> {
    answer.ray(source, side).take_while(move |&cell| answer[cell] == ARROWS[side])
}

impl Vectors {
    fn model(&self) -> Model {
        let (grid, mut model) = (&self.0, Model::new(self.0.map(|number| number.map_or('.', |_| SOURCE))));
        let mut covers = grid.map(|_| [Fact::FALSE; 4]);
        for (source, &number) in grid.iter() {
            let (Some(number), mut own) = (number, Vec::new()) else { continue };
            for (side, sign) in ARROWS.into_iter().enumerate() {
                let mut nearer = Fact::TRUE;
                for cell in grid.ray(source, side).take_while(|&cell| grid[cell].is_none()).take(number) {
                    let covered = model.sign(cell, sign);
                    model.any([!covered, nearer]);
                    (covers[cell][side], nearer) = (covered, covered);
                    own.push(covered);
                }
            }
            model.clue(Clue::At("number", source), |model| model.exactly(number, own));
        }
        for cell in grid.cells_with(None) {
            model.clue(Clue::At("empty cell", cell), |model| model.exactly(1, covers[cell]));
        }
        model
    }
}

/// An answer.
struct Drawn(Grid<char>);

impl Drawn {
    fn puzzle(&self) -> Vectors {
        let length = |source| (0..4).flat_map(|side| arrow(&self.0, source, side)).count();
        Vectors(self.0.map_cells(|cell, &sign| (sign == SOURCE).then(|| length(cell))))
    }
}

impl Draft for Drawn {
    /// Each free cell makes an arrow longer, or else becomes a source with arrows of its own.
    fn new(variant: Variant, rng: &mut Rng) -> Self {
        let mut answer = variant.filled_with('.');
        for cell in shuffled_cells(&answer, rng) {
            let can_reach = |&side: &usize| {
                answer.beside(cell, side ^ 2).is_some_and(|last| [SOURCE, ARROWS[side]].contains(&answer[last]))
            };
            match (answer[cell], (0..4).find(can_reach)) {
                ('.', Some(side)) => answer[cell] = ARROWS[side],
                ('.', None) => {
                    answer[cell] = SOURCE;
                    for (side, sign) in ARROWS.into_iter().enumerate() {
                        let free = answer.ray(cell, side).take_while(|&other| answer[other] == '.');
                        free.take(rng.usize(1..6)).collect_vec().into_iter().for_each(|other| answer[other] = sign);
                    }
                }
                _ => {}
            }
        }
        // A source that found no room takes a cell from the tip of another's arrow.
        for (source, side) in iproduct!(answer.cells_with(SOURCE).collect_vec(), 0..4) {
            let is_spare = |&cell: &Cell| {
                let own = ARROWS.iter().position(|&sign| sign == answer[cell]);
                own.is_some_and(|own| {
                    arrow(&answer, cell, own).next().is_none()
                        && answer.beside(cell, own ^ 2).is_some_and(|last| answer[last] != SOURCE)
                })
            };
            let is_bare = (0..4).all(|own| arrow(&answer, source, own).next().is_none());
            if let Some(cell) = answer.beside(source, side).filter(|cell| is_bare && is_spare(cell)) {
                answer[cell] = ARROWS[side];
            }
        }
        Self(answer)
    }

    fn model(&self) -> Model {
        self.puzzle().model()
    }

    /// A new source takes over the rest of the cell's arrow. At the tip it would be a 0, so it steps back if it can.
    fn mend(&mut self, doubtful: Cell, _: &mut Rng) -> bool {
        let Some(side) = ARROWS.iter().position(|&sign| sign == self.0[doubtful]) else { return false };
        let is_tip = arrow(&self.0, doubtful, side).next().is_none();
        let before = self.0.beside(doubtful, side ^ 2).filter(|&cell| is_tip && self.0[cell] != SOURCE);
        self.0[before.unwrap_or(doubtful)] = SOURCE;
        true
    }
}
