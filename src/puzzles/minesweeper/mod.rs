//! Minesweeper: a number counts the mines in the eight cells around it. Open every cell that has none.

mod chances;
mod drawing;
#[cfg(test)]
mod tests;

use itertools::Itertools;
use serde_json::{Value, json};

use self::chances::Chances;
use super::{
    Budget, Cell, Grid, NoSolution, ParseError, Puzzle,
    drawing::Drawings,
    json,
    typed::table::{Table, after_name},
};

/// A flag may be wrong, so it is only an unopened cell.
const CELLS: Table = Table {
    is_cell: |cell| matches!(cell.as_bytes(), [b'0'..=b'8']),
    blanks: &[".", "?", "#", "F", "f", "*", "_", "-", "·"],
    most: 60,
};

/// Of the cells that are equally safe, so many are tried for what they would tell.
const MOST_TRIED: usize = 12;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Field {
    /// `None` where it is not opened.
    pub numbers: Grid<Option<u8>>,
    /// In all, if that is known.
    pub mines: Option<usize>,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Advice {
    /// Of the unopened cells, those that are sure to have no mine, and those that are sure to have one.
    pub safe: Vec<Cell>,
    pub mines: Vec<Cell>,
    /// If none is safe: the safest, with its chance of a mine.
    pub guess: Option<(Cell, f64)>,
}

impl Puzzle for Field {
    fn from_text(text: &str) -> Result<Self, ParseError> {
        let mut notes = json!({});
        let rows = CELLS.rows(text, |line| {
            let before = || line.trim().to_lowercase().strip_suffix("mines").map(str::to_owned);
            let count = after_name(line, &["mines"]).map(str::to_owned).or_else(before);
            count.map(|count| notes["mines"] = count.into()).is_some()
        })?;
        Self::new(&CELLS.grid(&rows)?, &notes)
    }

    fn from_json(json: &Value) -> Result<Self, ParseError> {
        Self::new(&CELLS.read_json(json, "grid")?, json)
    }

    fn draw(&self, play: &Value) -> Option<Drawings> {
        Some(drawing::draw(self, play))
    }

    #[cfg(test)]
    fn samples() -> Vec<String> {
        vec![r#"{"grid": ["01.", "12.", "..."], "mines": 2}"#.into()]
    }
}

impl Field {
    fn new(cells: &Grid<String>, notes: &Value) -> Result<Self, ParseError> {
        Ok(Self { numbers: cells.map(|cell| cell.parse().ok()), mines: json::count(notes, "mines")? })
    }

    /// With `.` for a cell that is not opened.
    pub fn signs(&self) -> Grid<char> {
        self.numbers.map(|number| number.map_or('.', |number| char::from(b'0' + number)))
    }

    /// It may stop with anything once the budget is spent.
    pub fn advise(&self, budget: &Budget) -> Result<Advice, NoSolution> {
        let chances = Chances::of(self, budget)?;
        let [safe, mines] = [0.0, 1.0].map(|chance| chances.of_cells.cells_with(Some(chance)).collect_vec());
        let least = chances.least().filter(|_| safe.is_empty());
        let guess = least.and_then(|least| Some((self.most_telling(&chances, least, budget)?, least)));
        Ok(Advice { safe, mines, guess })
    }

    /// The safest of the cells that touch a number, for a page that lays its mines against any other guess.
    pub fn guess_beside_numbers(&self, budget: &Budget) -> Option<Cell> {
        let chances = Chances::of(self, budget).ok()?.of_cells;
        let beside =
            chances.iter().filter(|&(cell, _)| self.numbers.touching(cell).any(|other| self.numbers[other].is_some()));
        let unsure = beside.filter_map(|(cell, chance)| Some((cell, chance.filter(|&own| own < 1.0)?)));
        unsure.min_by(|one, other| one.1.total_cmp(&other.1)).map(|(cell, _)| cell)
    }

    /// Of the safest cells, the one after which the next move is likely to be safest.
    fn most_telling(&self, chances: &Chances, least: f64, budget: &Budget) -> Option<Cell> {
        let safest = chances.of_cells.iter().filter(|(_, own)| own.is_some_and(|own| own <= least + 1e-9));
        let unopened_around = |cell| self.numbers.touching(cell).filter_map(|other| chances.of_cells[other]);
        // The likelier a cell is to show no new mine, the more it may open.
        let promise = |cell| unopened_around(cell).filter(|&own| own < 1.0).map(|own| 1.0 - own).product::<f64>();
        let tried = safest
            .map(|(cell, _)| cell)
            .k_largest_by(MOST_TRIED, |&one, &other| promise(one).total_cmp(&promise(other)));
        let worth = |cell: Cell| {
            let outcomes = (0..=unopened_around(cell).count() as u8).filter_map(|number| {
                let mut opened = self.clone();
                opened.numbers[cell] = Some(number);
                Chances::of(&opened, budget).ok()
            });
            let next_safety =
                |after: &Chances| after.least().map_or(1.0, |least| if least == 0.0 { 1.1 } else { 1.0 - least });
            outcomes.map(|after| (after.log_ways - chances.log_ways).exp() * next_safety(&after)).sum::<f64>()
        };
        tried.rev().map(|cell| (cell, worth(cell))).max_by(|one, other| one.1.total_cmp(&other.1)).map(|(cell, _)| cell)
    }
}
