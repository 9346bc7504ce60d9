//! A board as lines of text, for a font of even width.

use itertools::Itertools;

use super::Clues;
use crate::puzzles::{Cell, Grid};

/// By the sides that have a line, with a bit for each, clockwise from the top.
pub(in crate::puzzles) const JOINTS: [char; 16] =
    [' ', '╵', '╶', '└', '╷', '│', '┌', '├', '╴', '┘', '─', '┴', '┐', '┤', '┬', '┼'];

pub(super) fn lines(clues: &Clues, answer: Option<&Grid<char>>) -> Vec<String> {
    let sign_at = |cell: Cell| answer.map_or('.', |answer| answer[cell]);
    let stacks = clues.columns.iter().map(|clue| clue.split_whitespace().collect_vec()).collect_vec();
    let texts = clues.cells.values().iter().map(String::as_str).chain(stacks.iter().flatten().copied());
    let width = texts.map(|text| text.chars().count()).max().unwrap_or(0).max(1);
    let mut lines = Vec::from_iter((!clues.caption.is_empty()).then(|| clues.caption.clone()));
    if !clues.regions.is_empty() {
        lines.extend(walled(clues, width, sign_at));
        return lines;
    }
    let texts = clues.cells.map_cells(|cell, clue| padded(clue, sign_at(cell), width + 1));
    let rows = texts.rows().map(<[String]>::concat).zip(clues.rows.iter().map(Some).chain(std::iter::repeat(None)));
    lines.extend(rows.map(|(row, clue)| clue.map_or(row.clone(), |clue| format!("{row} {clue}"))));
    for depth in 0..stacks.iter().map(Vec::len).max().unwrap_or(0) {
        lines.push(stacks.iter().map(|stack| format!("{:width$} ", stack.get(depth).unwrap_or(&""))).collect());
    }
    lines.iter().map(|line| line.trim_end().to_owned()).collect()
}

/// A cell's clue, or else its sign. A block or a line goes on to the next cell.
fn padded(clue: &str, sign: char, width: usize) -> String {
    let filler = match JOINTS.iter().position(|&own| own == sign) {
        Some(sides) if sides & 2 != 0 => '─',
        _ if sign == '█' => sign,
        _ => ' ',
    };
    let own = clue.is_empty().then_some(sign);
    clue.chars().chain(own).chain(std::iter::repeat(filler)).take(width).collect()
}

/// If the cells have clues, each takes two lines: the clue above, and the sign below.
fn walled(clues: &Clues, width: usize, sign_at: impl Fn(Cell) -> char) -> Vec<String> {
    let owners = clues.owners();
    let (rows, columns, width) = (owners.height(), owners.width(), width.max(3));
    let has_top = |(row, column): Cell| owners.get((row, column)) != owners.get((row.wrapping_sub(1), column));
    let has_left = |(row, column): Cell| owners.get((row, column)) != owners.get((row, column.wrapping_sub(1)));
    let line = |row: usize, before: &dyn Fn(Cell) -> char, inside: &dyn Fn(Cell) -> String| {
        let cells = (0..columns).map(|column| format!("{}{}", before((row, column)), inside((row, column))));
        cells.chain([before((row, columns)).into()]).collect::<String>()
    };
    let joint = |cell @ (row, column): Cell| {
        let (above, left) = ((row.wrapping_sub(1), column), (row, column.wrapping_sub(1)));
        let sides = [has_left(above), has_top(cell), has_left(cell), has_top(left)];
        JOINTS[sides.iter().rev().fold(0, |bits, &side| 2 * bits + usize::from(side))]
    };
    let rule = |row| line(row, &joint, &|cell| if has_top(cell) { "─" } else { " " }.repeat(width));
    let wall = |cell| if has_left(cell) { '│' } else { ' ' };
    let has_clues = clues.cells.values().iter().any(|clue| !clue.is_empty());
    let bands = (0..rows).flat_map(|row| {
        let clues = has_clues.then(|| line(row, &wall, &|cell| format!("{:width$}", clues.cells[cell])));
        [Some(rule(row)), clues, Some(line(row, &wall, &|cell| format!("{:^width$}", sign_at(cell))))]
    });
    bands.flatten().chain([rule(rows)]).collect()
}
