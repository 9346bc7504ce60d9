//! Calcudoku, or KenKen: fill a square so that each row and column has each digit once, and the digits of each cage give
//! its target. To subtract or divide, start from the largest.

#[cfg(test)]
mod tests;
mod text;

use fastrand::Rng;
use itertools::Itertools;
use serde_json::{Value, json};

use super::{
    Budget, Cell, Clues, Grid, GridPuzzle, GridSolution, NoSolution, ParseError, ToEnter, Variant,
    engine::{Clue, Draft, Fact, Model, Takes},
    grid_game::shuffled_cells,
};

/// The ways to fill so many cells are listed. Only sums and products can be larger.
const MOST_LISTED: usize = 4;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Calcudoku {
    side: usize,
    /// Each cell is in one. They are in order, and so are their cells.
    cages: Vec<Cage>,
}

#[derive(Debug, Clone, PartialEq)]
struct Cage {
    cells: Vec<Cell>,
    target: u64,
    /// One of `+ - * /`, `=` for a single cell, or `?` for any.
    op: char,
}

impl GridPuzzle for Calcudoku {
    const NAME: &'static str = "calcudoku";
    const OTHER_NAME: Option<&'static str> = Some("kenken");
    const SIZES: &'static [(usize, usize)] = &[(4, 4), (5, 5), (6, 6), (7, 7), (8, 8), (9, 9)];
    const DIFFICULTIES: &'static [&'static str] = &["easy", "moderate", "challenging"];

    fn generate(variant: Variant, rng: &mut Rng) -> Self {
        Caged::finished(variant, [Takes::Propagation, Takes::Either, Takes::Search][variant.hardness], rng).puzzle
    }

    fn from_clues(clues: &Clues) -> Result<Self, ParseError> {
        text::from_clues(clues)
    }

    fn clues(&self) -> Clues {
        let mut cells = Grid::from_fn(self.side, self.side, |_| String::new());
        for Cage { cells: own, target, op } in &self.cages {
            cells[own[0]] = format!("{target}{op}").replace('*', "x").replace('/', "÷").replace('=', "");
        }
        Clues { regions: self.cages.iter().map(|cage| cage.cells.clone()).collect(), ..Clues::in_cells(cells) }
    }

    fn to_json(&self) -> Value {
        let cages = self.cages.iter().map(|cage| json!({ "target": cage.target, "op": cage.op, "cells": cage.cells }));
        json!({ "size": self.side, "cages": cages.collect_vec() })
    }

    fn search(&self, budget: &Budget) -> Result<GridSolution, NoSolution> {
        self.model().solve(budget)
    }

    fn obeys_rules(&self, answer: &Grid<char>) -> bool {
        let digits =
            |cells: &[Cell]| cells.iter().map(|&cell| answer[cell].to_digit(10).map_or(0.0, f64::from)).collect_vec();
        let is_met = |cage: &Cage| {
            let falling = digits(&cage.cells).into_iter().sorted_by(|one, other| other.total_cmp(one));
            let step = |op, so_far, digit| match op {
                '-' => so_far - digit,
                '*' => so_far * digit,
                '/' => so_far / digit,
                _ => so_far + digit,
            };
            let mut ops = "+-*/".chars().filter(|&op| op == cage.op || "=?".contains(cage.op));
            ops.any(|op| falling.clone().reduce(|so_far, digit| step(op, so_far, digit)) == Some(cage.target as f64))
        };
        answer.lines().all(|line| line.iter().map(|&cell| answer[cell]).sorted().eq(('1'..='9').take(self.side)))
            && self.cages.iter().all(is_met)
    }

    fn to_enter(&self, answer: &Grid<char>) -> ToEnter {
        ToEnter::Signs(answer.cells().collect())
    }
}

/// What an operation makes of some digits, if that is a whole number.
fn result(op: char, digits: &[u64]) -> Option<u64> {
    let (largest, sum, product) = (*digits.iter().max()?, digits.iter().sum(), digits.iter().product::<u64>());
    match op {
        '-' => (2 * largest).checked_sub(sum),
        '*' => Some(product),
        '/' => (largest * largest).is_multiple_of(product).then(|| largest * largest / product),
        _ => Some(sum),
    }
}

impl Calcudoku {
    fn model(&self) -> Model {
        let mut model = Model::new(Grid::from_fn(self.side, self.side, |_| '.'));
        let digits = ('1'..='9').take(self.side).map(|digit| model.signs(digit, |_| true)).collect_vec();
        for cell in digits[0].cells() {
            model.exactly(1, digits.iter().map(|places| places[cell]));
        }
        for line in digits[0].lines() {
            digits.iter().for_each(|places| model.exactly(1, line.iter().map(|&cell| places[cell])));
        }
        for cage in &self.cages {
            model.clue(Clue::At("cage that begins", cage.cells[0]), |model| cage.state(model, &digits));
        }
        model
    }
}

impl Cage {
    /// A large cage is taken cell by cell, with a fact for each target that may be left for its other cells.
    fn state(&self, model: &mut Model, digits: &[Grid<Fact>]) {
        let (peeled, last) = self.cells.split_at(if self.cells.len() > MOST_LISTED { self.cells.len() - 2 } else { 0 });
        let mut targets = vec![(self.target, Fact::TRUE)];
        for cell in peeled {
            let mut ways = Vec::new();
            let mut rests: Vec<(u64, Fact)> = Vec::new();
            for (&(target, is_left), (digit, places)) in targets.iter().cartesian_product((1..).zip(digits)) {
                let whole = target.is_multiple_of(digit).then(|| target / digit);
                let Some(rest) = (if self.op == '*' { whole } else { target.checked_sub(digit) }) else { continue };
                let known = rests.iter().find(|own| own.0 == rest).copied();
                ways.push(vec![
                    is_left,
                    places[*cell],
                    known.unwrap_or_else(|| *rests.push_mut((rest, model.helper()))).1,
                ]);
            }
            let cell_digits = digits.iter().map(|places| places[*cell]);
            model.one_way(&ways, targets.iter().chain(&rests).map(|own| own.1).chain(cell_digits));
            targets = rests;
        }

        let (ops, mut ways) = (if self.op == '?' { vec!['+', '-', '*', '/'] } else { vec![self.op] }, Vec::new());
        fillings(last, digits.len() as u64, &mut Vec::new(), &mut |own| {
            let met = targets.iter().filter(|(target, _)| ops.iter().any(|&op| result(op, own) == Some(*target)));
            let placed = last.iter().zip(own).map(|(&cell, &digit)| digits[digit as usize - 1][cell]);
            ways.extend(met.map(|&(_, is_left)| placed.clone().chain([is_left]).collect()));
        });
        let cell_digits = last.iter().flat_map(|&cell| digits.iter().map(move |places| places[cell]));
        model.one_way(&ways, targets.iter().map(|own| own.1).chain(cell_digits));
    }
}

/// Hands on each way to fill some cells that repeats no digit in a line.
fn fillings(cells: &[Cell], highest: u64, chosen: &mut Vec<u64>, take: &mut impl FnMut(&[u64])) {
    let Some(next) = cells.get(chosen.len()) else { return take(chosen) };
    for digit in 1..=highest {
        if !cells.iter().zip(&*chosen).any(|(cell, &own)| own == digit && (cell.0 == next.0 || cell.1 == next.1)) {
            chosen.push(digit);
            fillings(cells, highest, chosen, take);
            chosen.pop();
        }
    }
}

struct Caged {
    puzzle: Calcudoku,
    answer: Grid<u64>,
}

impl Caged {
    fn add_cage(&mut self, mut cells: Vec<Cell>, rng: &mut Rng) {
        cells.sort_unstable();
        let digits = cells.iter().map(|&cell| self.answer[cell]).collect_vec();
        let ops = ["=", "+--*///", "+*"][cells.len().min(3) - 1].chars();
        let clues = ops.filter_map(|op| Some((op, result(op, &digits)?))).collect_vec();
        let (op, target) = clues[rng.usize(..clues.len())];
        self.puzzle.cages.push(Cage { cells, target, op });
        self.puzzle.cages.sort_by_key(|cage| cage.cells[0]);
    }
}

impl Draft for Caged {
    fn new(variant: Variant, rng: &mut Rng) -> Self {
        let mut is_caged = variant.filled_with(false);
        let side = is_caged.width();
        let mut orders = [(); 3].map(|()| (0..side).collect_vec());
        orders.iter_mut().for_each(|order| rng.shuffle(order));
        let answer =
            is_caged.map_cells(|(row, column), _| orders[2][(orders[0][row] + orders[1][column]) % side] as u64 + 1);
        let mut draft = Self { puzzle: Calcudoku { side, cages: Vec::new() }, answer };
        for first in shuffled_cells(&is_caged, rng) {
            let (mut cells, mut next) = (Vec::new(), Some(first).filter(|&first| !is_caged[first]));
            let size = rng.usize(2..=[2, 3, 4][variant.hardness]);
            while let Some(cell) = next.filter(|_| cells.len() < size) {
                is_caged[*cells.push_mut(cell)] = true;
                let free = cells.iter().flat_map(|&own| is_caged.neighbours(own)).filter(|&other| !is_caged[other]);
                next = rng.choice(free.collect_vec());
            }
            if !cells.is_empty() {
                draft.add_cage(cells, rng);
            }
        }
        draft
    }

    fn model(&self) -> Model {
        self.puzzle.model()
    }

    /// Gives the cell's cage another clue, or now and then takes the cell out of it.
    fn mend(&mut self, doubtful: Cell, rng: &mut Rng) -> bool {
        let place = self.puzzle.cages.iter().take_while(|cage| !cage.cells.contains(&doubtful)).count();
        let (cells, is_cut) = (self.puzzle.cages.remove(place).cells, rng.u8(..3) == 0);
        let stays = |cell: Cell| cells.contains(&cell) && !(is_cut && cell == doubtful);
        let parts = self.answer.regions(|one, other| stays(one) && stays(other));
        parts.into_iter().filter(|part| cells.contains(&part[0])).for_each(|part| self.add_cage(part, rng));
        true
    }
}
