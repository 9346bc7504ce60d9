//! Sudoku: fill the grid so that each row, column and box has each digit from 1 to 9 once.
//!
//! The solver keeps, for each digit, the set of cells where it may be. It fills each cell that has one digit left, and
//! places each digit that has one cell left in some unit. Only then does it guess, where the candidates are fewest.

#[cfg(test)]
mod tests;

use std::{array, sync::LazyLock};

use fastrand::Rng;
use itertools::{Itertools, iproduct};
use serde_json::{Value, json};

use super::{
    Budget, Cell, Clues, Grid, GridPuzzle, GridSolution, NoSolution, ParseError, Puzzle, ToEnter, Variant,
    drawing::Drawings, json, members, typed::square::Square,
};

const SQUARE: Square = Square { side: 9 };

/// With 0 for an empty cell.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Sudoku(Grid<u8>);

impl Puzzle for Sudoku {
    const ARGUMENT_TEST: Option<fn(&str) -> bool> = Some(|argument| !argument.contains(char::is_alphabetic));

    fn from_text(text: &str) -> Result<Self, ParseError> {
        SQUARE.parse(text).map(Self)
    }

    fn from_json(json: &Value) -> Result<Self, ParseError> {
        json["grid"].as_str().map_or_else(|| json::grid(json, Self::from_text), Self::from_text)
    }

    fn split(text: &str) -> Vec<&str> {
        SQUARE.split(text)
    }

    fn draw(&self, play: &Value) -> Option<Drawings> {
        super::grid_game::draw(self, play)
    }

    #[cfg(test)]
    fn samples() -> Vec<String> {
        tests::samples()
    }
}

impl GridPuzzle for Sudoku {
    const NAME: &'static str = "sudoku";
    const HAS_PLAIN_DIGITS: bool = true;
    const SIZES: &'static [(usize, usize)] = &[];
    const DIFFICULTIES: &'static [&'static str] = &["easy", "medium", "difficult", "insane"];

    fn generate(variant: Variant, rng: &mut Rng) -> Self {
        let (least_clues, singles_suffice) = [(38, true), (30, true), (28, false), (17, false)][variant.hardness];
        loop {
            let puzzle = Self::filled(rng).thinned(least_clues, rng);
            if Candidates::of(&puzzle).settle().is_some_and(|settled| settled.open == 0) == singles_suffice {
                return puzzle;
            }
        }
    }

    fn from_clues(Clues { cells, regions, .. }: &Clues) -> Result<Self, ParseError> {
        // The site has puzzles with crooked boxes too, whose clues may well have another solution by our rules.
        let are_boxes = regions.iter().all(|cells| cells.len() == 9);
        if are_boxes && !regions.iter().all(|cells| cells.iter().copied().map(box_of).all_equal()) {
            return Err(ParseError::new("its boxes are not the usual squares"));
        }
        SQUARE.read(cells).map(Self)
    }

    fn clues(&self) -> Clues {
        Clues::of_signs(&self.signs())
    }

    fn to_json(&self) -> Value {
        json!({ "grid": self.signs().row_texts() })
    }

    fn search(&self, budget: &Budget) -> Result<GridSolution, NoSolution> {
        let found = self.solutions(budget);
        let solution = found.first().map(|own| GridSolution { grid: own.signs(), is_unique: Some(found.len() == 1) });
        let why = || self.clash().unwrap_or("every way to fill it repeats a digit".into());
        solution.ok_or_else(|| NoSolution::Impossible(why()))
    }

    fn obeys_rules(&self, answer: &Grid<char>) -> bool {
        let boxes = answer.regions(|one, other| box_of(one) == box_of(other));
        self.signs().iter().all(|(cell, &clue)| clue == '.' || answer[cell] == clue)
            && answer.lines().chain(boxes).all(|cells| cells.iter().map(|&cell| answer[cell]).sorted().eq('1'..='9'))
    }

    fn walled(&self) -> Grid<usize> {
        self.0.map_cells(|(row, column), _| row / 3 * 3 + column / 3)
    }

    fn to_enter(&self, _: &Grid<char>) -> ToEnter {
        ToEnter::Signs(self.0.cells_with(0).collect())
    }

    /// In a form that can be pasted back.
    fn drawing(&self, answer: Option<&Grid<char>>) -> Vec<String> {
        let signs = answer.cloned().unwrap_or_else(|| self.signs());
        let rows = signs.rows().map(|row| row.chunks(3).map(|signs| signs.iter().join(" ")).join(" │ ")).collect_vec();
        rows.chunks(3).collect_vec().join(&"──────┼───────┼──────".to_owned())
    }
}

impl Sudoku {
    pub fn signs(&self) -> Grid<char> {
        self.0.map(|&digit| if digit == 0 { '.' } else { char::from(b'0' + digit) })
    }

    /// Up to two, which is enough to tell whether there is only one.
    fn solutions(&self, budget: &Budget) -> Vec<Self> {
        let (mut found, mut untried) = (Vec::new(), vec![Candidates::of(self)]);
        while let Some(candidates) = untried.pop().filter(|_| found.len() < 2 && !budget.is_spent()) {
            let Some(settled) = candidates.settle() else { continue };
            let Some((digit, cell)) = settled.best_guess() else {
                found.push(settled.answer());
                continue;
            };
            let (mut with, mut without) = (settled.clone(), settled);
            with.force(digit, 1 << cell);
            without.places[digit] &= !(1 << cell);
            untried.extend([without, with]);
        }
        found
    }

    /// Two clues that repeat a digit in a unit.
    fn clash(&self) -> Option<String> {
        let (digits, name) = (self.0.values(), |cell| format!("row {}, column {}", cell / 9 + 1, cell % 9 + 1));
        let mut pairs = (0..81).flat_map(|one| members(LAYOUT.peers[one]).map(move |other| (one, other)));
        let (one, other) = pairs.find(|&(one, other)| digits[one] != 0 && digits[one] == digits[other])?;
        Some(format!("the {} in {} clashes with the one in {}", digits[one], name(one), name(other)))
    }

    /// The boxes on a diagonal share no line, so they can be filled in any way, and the rest to match.
    fn filled(rng: &mut Rng) -> Self {
        let mut boxes: [[u8; 9]; 3] = [array::from_fn(|index| index as u8 + 1); 3];
        boxes.iter_mut().for_each(|digits| rng.shuffle(digits));
        let digit = |(row, column): (usize, usize)| {
            if row / 3 == column / 3 { boxes[row / 3][row % 3 * 3 + column % 3] } else { 0 }
        };
        Self(Grid::from_fn(9, 9, digit)).solutions(&Budget::full()).swap_remove(0)
    }

    /// Takes out clues at random, for as long as one solution is left.
    fn thinned(mut self, least_clues: usize, rng: &mut Rng) -> Self {
        let (mut cells, mut clues) = (self.0.cells().collect_vec(), 81);
        rng.shuffle(&mut cells);
        while let Some(cell) = cells.pop().filter(|_| clues > least_clues) {
            let digit = std::mem::take(&mut self.0[cell]);
            if self.solutions(&Budget::full()).len() == 1 { clues -= 1 } else { self.0[cell] = digit }
        }
        self
    }
}

fn box_of((row, column): Cell) -> Cell {
    (row / 3, column / 3)
}

/// A bit for each cell, row by row.
type Cells = u128;

const ALL_CELLS: Cells = (1 << 81) - 1;

struct Layout {
    /// The rows, the columns and the boxes.
    units: [Cells; 27],
    /// For each cell, a bit for each of its three units.
    units_of: [u32; 81],
    /// For each cell, the others of its units.
    peers: [Cells; 81],
}

static LAYOUT: LazyLock<Layout> = LazyLock::new(|| {
    let own = |cell: usize| [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3];
    let units: [Cells; 27] =
        array::from_fn(|unit| (0..81).filter(|&cell| own(cell).contains(&unit)).map(|cell| 1 << cell).sum());
    Layout {
        units,
        units_of: array::from_fn(|cell| own(cell).iter().map(|unit| 1 << unit).sum()),
        peers: array::from_fn(|cell| own(cell).iter().fold(0, |peers, &unit| peers | units[unit]) & !(1 << cell)),
    }
});

/// Here the digits count from 0.
#[derive(Clone)]
struct Candidates {
    /// For each digit, the cells where it is or may be.
    places: [Cells; 9],
    /// For each digit, a bit for each unit that does not have it yet.
    lacking: [u32; 9],
    /// The cells that are not filled yet.
    open: Cells,
}

impl Candidates {
    fn of(Sudoku(clues): &Sudoku) -> Self {
        let mut candidates = Self { places: [ALL_CELLS; 9], lacking: [(1 << 27) - 1; 9], open: ALL_CELLS };
        for (cell, &clue) in clues.values().iter().enumerate().filter(|&(_, &clue)| clue != 0) {
            candidates.force(usize::from(clue) - 1, 1 << cell);
        }
        candidates
    }

    /// Leaves a cell no other digit.
    fn force(&mut self, digit: usize, cell: Cells) {
        let own = self.places[digit];
        self.places.iter_mut().for_each(|places| *places &= !cell);
        self.places[digit] = own;
    }

    /// The cells with at least one candidate, with at least two, and with at least three.
    fn counts(&self) -> [Cells; 3] {
        self.places
            .iter()
            .fold([0; 3], |[one, two, three], places| [one | places, two | one & places, three | two & places])
    }

    /// Takes singles until there is none. `None` if a cell is left with no digit, or a digit with no cell in a unit.
    fn settle(mut self) -> Option<Self> {
        let (layout, mut scanned) = (&*LAYOUT, [0; 9]);
        loop {
            let [some, several, _] = self.counts();
            let singles = self.open & !several;
            if some != ALL_CELLS {
                return None;
            } else if singles != 0 {
                self.fill(singles, layout);
                continue;
            }
            let Some(digit) = (0..9).find(|&digit| self.places[digit] != scanned[digit]) else { return Some(self) };
            scanned[digit] = self.places[digit];
            for unit in members(self.lacking[digit].into()) {
                let places = scanned[digit] & layout.units[unit];
                if places & places.checked_sub(1)? == 0 {
                    self.force(digit, places);
                }
            }
        }
    }

    /// Two peers with the same single take it from each other, and so are found to have no digit.
    fn fill(&mut self, singles: Cells, layout: &Layout) {
        self.open &= !singles;
        for (places, lacking) in self.places.iter_mut().zip(&mut self.lacking) {
            for cell in members(*places & singles) {
                *places &= !layout.peers[cell];
                *lacking &= !layout.units_of[cell];
            }
        }
    }

    /// A digit and a cell to try it in: of the cells with two candidates, the one that bears on most others; or else
    /// the digit with the fewest cells left in a unit. `None` if the grid is full.
    fn best_guess(&self) -> Option<(usize, usize)> {
        let (layout, [_, two, three]) = (&*LAYOUT, self.counts());
        if let Some(cell) = members(two & !three).max_by_key(|&cell| (layout.peers[cell] & self.open).count_ones()) {
            return Some((self.first_digit(cell), cell));
        }
        let options = iproduct!(0..9, layout.units).map(|(digit, unit)| (digit, self.places[digit] & unit & self.open));
        let (digit, places) =
            options.filter(|&(_, places)| places != 0).min_by_key(|(_, places)| places.count_ones())?;
        Some((digit, places.trailing_zeros() as usize))
    }

    fn first_digit(&self, cell: usize) -> usize {
        self.places.iter().position(|places| places >> cell & 1 == 1).expect("a settled cell has a digit")
    }

    fn answer(&self) -> Sudoku {
        Sudoku(Grid::from_fn(9, 9, |(row, column)| self.first_digit(row * 9 + column) as u8 + 1))
    }
}
