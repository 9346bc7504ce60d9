//! Lasergrids, or Akari: place lasers that light every white cell. A laser lights its row and column as far as a wall,
//! and may not light another. A number on a wall says how many lasers share a side with it.

#[cfg(test)]
mod tests;

use fastrand::Rng;
use itertools::Itertools;
use serde_json::{Value, json};

use super::{
    Budget, Cell, Clues, Grid, GridPuzzle, GridSolution, NoSolution, ParseError, Puzzle, ToEnter, Variant,
    drawing::{Drawing, Drawings, middle},
    engine::{Clue, Draft, Model, Takes},
    grid_game::shuffled_cells,
    typed::table::{BLANKS, Table},
};

const LASER: char = '*';
const WALL: char = '#';

const WALLS: Table = Table {
    is_cell: |cell| ["0", "1", "2", "3", "4", "#", "x", "X", "█", "■"].contains(&cell),
    blanks: BLANKS,
    most: 120,
};

/// Each cell is `.`, a wall or a digit.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Lasergrids(Grid<char>);

impl Puzzle for Lasergrids {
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

impl GridPuzzle for Lasergrids {
    const NAME: &'static str = "lasergrids";
    const OTHER_NAME: Option<&'static str> = Some("akari");
    const SIZES: &'static [(usize, usize)] = &[(7, 7), (10, 10), (15, 15), (20, 20)];
    const DIFFICULTIES: &'static [&'static str] = &["easy", "moderate", "challenging"];

    fn generate(variant: Variant, rng: &mut Rng) -> Self {
        Lit::finished(variant, [Takes::Propagation, Takes::Either, Takes::Search][variant.hardness], rng).puzzle()
    }

    fn from_clues(clues: &Clues) -> Result<Self, ParseError> {
        let sign = |text: &String| text.chars().next().map_or('.', |own| if own.is_ascii_digit() { own } else { WALL });
        Ok(Self(WALLS.read(&clues.cells)?.map(sign)))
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

    fn obeys_rules(&self, answer: &Grid<char>) -> bool {
        let sees_laser = |cell| {
            let first_met = |side| answer.ray(cell, side).map(|other| answer[other]).find(|&sign| sign != '.');
            (0..4).any(|side| first_met(side) == Some(LASER))
        };
        answer.iter().all(|(cell, &sign)| match (self.0[cell], sign) {
            ('.', '.') => sees_laser(cell),
            ('.', LASER) => !sees_laser(cell),
            (WALL, WALL) => true,
            (own, _) => {
                let count = answer.neighbours(cell).filter(|&other| answer[other] == LASER).count();
                own == sign && own.to_digit(10) == Some(count as u32)
            }
        })
    }

    fn draw_cell(drawing: &mut Drawing, cell: Cell, clue: &str, sign: char) -> bool {
        if !clue.is_empty() {
            drawing.square(cell, "dark");
            drawing.sign(cell, "dark", clue.trim_matches(WALL));
        } else if sign == LASER {
            drawing.disc(middle(cell), 0.7, "yellow");
            drawing.disc(middle(cell), 0.3, "red");
        }
        true
    }

    fn to_enter(&self, answer: &Grid<char>) -> ToEnter {
        ToEnter::Marks(answer.cells_with(LASER).collect())
    }
}

impl Lasergrids {
    fn model(&self) -> Model {
        let (grid, mut model) = (&self.0, Model::new(self.0.clone()));
        let lasers = model.signs(LASER, |cell| grid[cell] == '.');
        let beam = |cell, side| grid.ray(cell, side).take_while(|&other| grid[other] == '.').map(|other| lasers[other]);
        for (cell, &sign) in grid.iter() {
            if let Some(count) = sign.to_digit(10) {
                let around = grid.neighbours(cell).map(|other| lasers[other]);
                model.clue(Clue::At("number", cell), |model| model.exactly(count as usize, around));
            } else if sign == '.' {
                model.any((0..4).flat_map(|side| beam(cell, side)).chain([lasers[cell]]));
                // Each stretch between walls is stated from its first cell.
                for side in [1, 2].into_iter().filter(|side| beam(cell, side ^ 2).next().is_none()) {
                    model.at_most_one(beam(cell, side).chain([lasers[cell]]));
                }
            }
        }
        model
    }
}

/// An answer, in which a wall that shows its number is `0`.
struct Lit(Grid<char>);

impl Lit {
    fn light_up(&mut self, rng: &mut Rng) {
        for cell in shuffled_cells(&self.0, rng) {
            let met = |side| self.0.ray(cell, side).map(|other| self.0[other]).find(|&sign| sign != '.');
            if self.0[cell] == '.' && (0..4).all(|side| met(side) != Some(LASER)) {
                self.0[cell] = LASER;
            }
        }
    }

    fn puzzle(&self) -> Lasergrids {
        Lasergrids(self.0.map_cells(|cell, &sign| match sign {
            '0' => char::from(b'0' + self.0.neighbours(cell).filter(|&other| self.0[other] == LASER).count() as u8),
            LASER => '.',
            other => other,
        }))
    }
}

impl Draft for Lit {
    fn new(variant: Variant, rng: &mut Rng) -> Self {
        let numbered_share = [0.8, 0.45, 0.2][variant.hardness];
        let mut draft = Self(variant.filled_with('.').map(|&white| match rng.f32() < 0.19 {
            true if rng.f32() < numbered_share => '0',
            true => WALL,
            false => white,
        }));
        draft.light_up(rng);
        draft
    }

    fn model(&self) -> Model {
        self.puzzle().model()
    }

    /// Numbers a wall beside the cell, or else walls the cell up.
    fn mend(&mut self, doubtful: Cell, rng: &mut Rng) -> bool {
        let walls = self.0.neighbours(doubtful).filter(|&cell| self.0[cell] == WALL).collect_vec();
        match rng.choice(walls) {
            Some(wall) => self.0[wall] = '0',
            None if self.0[doubtful] == LASER => return false,
            None => self.0[doubtful] = WALL,
        }
        self.light_up(rng);
        true
    }
}
