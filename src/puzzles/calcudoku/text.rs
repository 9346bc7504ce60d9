//! Reads a Calcudoku from text, from JSON or from a board.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;
use serde_json::Value;

use super::{Cage, Calcudoku, MOST_LISTED};
use crate::puzzles::{
    Cell, Clues, ParseError, Puzzle,
    drawing::Drawings,
    json, quoted,
    typed::table::{Table, is_label},
};

const LABELS: Table = Table { is_cell: is_label, blanks: &[], most: 9 };

/// A label, a target, and perhaps an operation.
static CLUE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(\w+)[\s:=,;"]+([0-9]+)(?:[\s,;"]*([-+*/×÷−–?]|[xX](?:\s*$|[,;]))|([xX]))?"#).expect("valid pattern")
});

impl Puzzle for Calcudoku {
    /// A square with a label in each cell, and then the clue of each label.
    fn from_text(text: &str) -> Result<Self, ParseError> {
        let rows = LABELS.rows(text, |_| false)?;
        let (square, list) = rows.split_at(rows.first().map_or(0, |first| first.cells.len().min(rows.len())));
        let (labels, mut clues) = (LABELS.grid(square)?, Vec::new());
        for row in list {
            if CLUE.replace_all(row.line, "").contains(char::is_alphanumeric) && !row.line.trim_end().ends_with(':') {
                return Err(ParseError::line_has(
                    row.number,
                    format!("{}, which is no clue like `A 12x`", quoted(row.line)),
                ));
            }
            clues.extend(CLUE.captures_iter(row.line).map(|found| (row.number, found)));
        }
        let ignores_case = clues.iter().map(|(_, found)| found[1].to_uppercase()).all_unique();
        let cages = clues.iter().map(|(number, found)| {
            let is_own =
                |label: &str| label == &found[1] || ignores_case && label.to_uppercase() == found[1].to_uppercase();
            let cells = labels.cells().filter(|&cell| is_own(&labels[cell])).collect();
            let op = found.get(3).or(found.get(4)).map_or("", |op| op.as_str());
            Cage::new(cells, &found[2], op).map_err(|why| why.on_line(*number))
        });
        Self::new(labels.width(), cages.try_collect()?)
    }

    fn from_json(json: &Value) -> Result<Self, ParseError> {
        let cages = json::entries("cage", json::list(json, "cages")?, |cage| {
            let cells = serde_json::from_value(cage["cells"].clone());
            let cells = cells.map_err(|_| json::must_be("cells", "a list of [row, column], each from 0"))?;
            Cage::new(cells, &json::plain(&cage["target"]), &json::plain(&cage["op"]))
        })?;
        let area = cages.iter().map(|cage| cage.cells.len()).sum::<usize>();
        Self::new(json::count(json, "size")?.unwrap_or(area.isqrt()), cages)
    }

    fn draw(&self, play: &Value) -> Option<Drawings> {
        crate::puzzles::grid_game::draw(self, play)
    }

    #[cfg(test)]
    fn samples() -> Vec<String> {
        crate::puzzles::grid_game::tests::samples::<Self>()
    }
}

pub(super) fn from_clues(Clues { cells, regions, .. }: &Clues) -> Result<Calcudoku, ParseError> {
    let cages = regions.iter().map(|region| {
        // A digit that has been entered may follow the clue, or stand alone in its cell.
        let clues = region.iter().filter_map(|&cell| {
            let (target, rest) = cells[cell].split_at(cells[cell].bytes().take_while(u8::is_ascii_digit).count());
            let op = rest.trim_start_matches(|sign: char| sign.is_whitespace() || sign.is_ascii_digit());
            (!target.is_empty() && (region.len() == 1 || !op.is_empty())).then_some((target, op))
        });
        let (target, op) = clues.exactly_one().map_err(|_| {
            ParseError::new(format!("the cage that begins in {} does not have just one clue", place(region[0])))
        })?;
        Cage::new(region.clone(), target, op)
    });
    Calcudoku::new(cells.width().max(cells.height()), cages.try_collect()?)
}

fn place((row, column): Cell) -> String {
    format!("row {}, column {}", row.saturating_add(1), column.saturating_add(1))
}

impl Cage {
    fn new(mut cells: Vec<Cell>, target: &str, op: &str) -> Result<Self, ParseError> {
        cells.sort_unstable();
        let target = target.parse().map_err(|_| ParseError::new(format!("{} is no target", quoted(target))))?;
        let op = match op.chars().next().unwrap_or('?') {
            _ if cells.is_empty() => return Err(ParseError::new("its cage has no cell")),
            _ if cells.len() == 1 => '=',
            own @ ('+' | '?') => own,
            '-' | '−' | '–' => '-',
            '*' | 'x' | 'X' | '×' => '*',
            '/' | '÷' | ':' => '/',
            _ => return Err(ParseError::new(format!("{} is no operation for {} cells", quoted(op), cells.len()))),
        };
        if cells.len() > MOST_LISTED && !"+*".contains(op) {
            return Err(ParseError::new(format!("a cage of more than {MOST_LISTED} cells must add or multiply")));
        } else if target > u32::MAX.into() {
            return Err(ParseError::new(format!("a target may be up to {}", u32::MAX)));
        }
        Ok(Self { cells, target, op })
    }
}

impl Calcudoku {
    fn new(side: usize, mut cages: Vec<Cage>) -> Result<Self, ParseError> {
        if !(1..=LABELS.most).contains(&side) {
            return Err(ParseError::new(format!(
                "a grid may have up to {} rows and columns, and needs one",
                LABELS.most
            )));
        }
        let counts = cages.iter().flat_map(|cage| cage.cells.iter().copied()).counts();
        let outside = counts.keys().copied().filter(|cell| cell.0.max(cell.1) >= side).min();
        let inside = (0..side).cartesian_product(0..side).find(|cell| counts.get(cell) != Some(&1));
        let fault = match (outside, inside) {
            (Some(cell), _) => format!("{} is outside the grid", place(cell)),
            (_, Some(cell)) if counts.contains_key(&cell) => format!("{} has more than one clue", place(cell)),
            (_, Some(cell)) => format!("{} is in no cage that has a clue", place(cell)),
            (None, None) => {
                cages.sort_by_key(|cage| cage.cells[0]);
                return Ok(Self { side, cages });
            }
        };
        Err(ParseError::new(fault))
    }
}
