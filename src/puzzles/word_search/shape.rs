//! Grids that are no rectangles, such as a heart or a diamond.

use itertools::Itertools;

use super::{LONGEST_SIDE, letters};

const HOLE: char = '.';
const SEPARATORS: [char; 3] = [',', ';', '\t'];

/// `None` if the rows are equally long, or differ only as they would by a slip.
pub(super) fn cells(rows: &[&str]) -> Option<Vec<Vec<char>>> {
    if rows.iter().any(|row| row.len() > 16 * LONGEST_SIDE) || rows.iter().map(|row| letters(row).len()).all_equal() {
        return None;
    }
    let is_table = rows.iter().any(|row| row.contains(SEPARATORS));
    let signs = |row: &&str| match is_table {
        true => row
            .split(SEPARATORS)
            .map(|cell| cell.trim().chars().at_most_one().ok().map(|own| own.unwrap_or(' ')))
            .collect(),
        false => Some(row.chars().collect_vec()),
    };
    let rows: Vec<Vec<char>> = rows.iter().map(signs).collect::<Option<_>>()?;
    let places = rows.iter().flat_map(|row| row.iter().positions(|sign| sign.is_alphanumeric()).tuple_windows());
    let step = places.map(|(left, right)| right - left).min()?;
    let used = rows.iter().flat_map(|row| row.iter().positions(|sign| sign.is_alphanumeric())).collect_vec();
    let (&first, &last) = used.iter().minmax().into_option()?;
    let columns = (first..=last).step_by(step);
    let has_hole = |row: &&Vec<char>| {
        let end = row.iter().rposition(|sign| !sign.is_whitespace()).unwrap_or(0);
        columns.clone().any(|column| column <= end && !row[column].is_alphanumeric())
    };
    let cell =
        |row: &[char], column| row.get(column).and_then(|sign: &char| letters(&sign.to_string()).pop()).unwrap_or(HOLE);
    let is_shape = used.iter().all(|place| (place - first) % step == 0)
        && rows.iter().all(|row| !row.is_empty())
        && rows.iter().filter(has_hole).count() > 1;
    is_shape.then(|| rows.iter().map(|row| columns.clone().map(|column| cell(row, column)).collect()).collect())
}
