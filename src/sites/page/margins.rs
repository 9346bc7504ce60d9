//! The numbers that stand beside a board's rows and columns.

use itertools::{Itertools, iproduct};

use crate::{
    puzzles::Clues,
    vision::{Ink, Rect, SeenBoard, quantile, rect},
};

/// In cells.
const FURTHEST: f32 = 9.0;
const FEWEST_LINES: usize = 4;

/// A number, or `None` for any other word, with where it is and its size.
type Figure = (Option<String>, Rect, f32);

/// The largest block of a lattice that has no number in it, since a table's clues may be in cells like the rest.
pub fn without_clue_cells(board: &SeenBoard) -> Option<SeenBoard> {
    let (height, width) = Some(board.cells.size()).filter(|&(height, width)| height.min(width) >= FEWEST_LINES)?;
    let has_number = match board.is_drawn {
        true => board.texts().map(|text| text.parse::<u8>().is_ok()),
        false => board
            .words()
            .map(|words| words.iter().any(|word| word.text.starts_with(|sign: char| sign.is_ascii_digit()))),
    };
    let mut best = (0..0, 0..0);
    for top in 0..height {
        let mut is_free = vec![true; width];
        for bottom in top..height {
            (0..width).for_each(|column| is_free[column] &= !has_number[(bottom, column)]);
            let runs = is_free
                .chunk_by(bool::eq)
                .scan(0, |end, run| Some((run[0], std::mem::replace(end, *end + run.len())..*end)));
            let blocks = runs.filter(|(is_free, _)| *is_free).map(|(_, columns)| (top..bottom + 1, columns));
            best = blocks.chain([best]).max_by_key(|(rows, columns)| rows.len() * columns.len())?;
        }
    }
    (best.0.len().min(best.1.len()) >= FEWEST_LINES).then(|| board.block(best.0, best.1))
}

/// For each pair of sides that has numbers for most lines: those of each line, from the one nearest to the left or the top.
pub(super) fn read(board: &SeenBoard) -> impl Iterator<Item = Clues> {
    let [rows, columns] =
        [0, 1].map(|axis| [false, true].into_iter().filter_map(|is_after| side(board, axis, is_after)).collect_vec());
    let blank = Clues::in_cells(board.cells.map(|_| String::new()));
    iproduct!(rows, columns).map(move |(rows, columns)| Clues { rows, columns, ..blank.clone() })
}

pub(super) fn sum(clues: &[String]) -> usize {
    clues.iter().flat_map(|clue| clue.split(' ')).filter_map(|number| number.parse::<usize>().ok()).sum()
}

/// For a game with one count to a line. One that has more is taken to have none.
pub(super) fn nearest_only(clues: Clues) -> Clues {
    let single = |clues: &[String]| {
        clues.iter().map(|clue| if clue.contains(' ') { String::new() } else { clue.clone() }).collect()
    };
    Clues { rows: single(&clues.rows), columns: single(&clues.columns), ..clues }
}

/// Axis 0 is the left and the right side, and 1 the top and the bottom.
fn side(board: &SeenBoard, axis: usize, is_after: bool) -> Option<Vec<String>> {
    let (bounds, pitch) = (board.bounds(), <[f32; 2]>::from(board.pitch())[axis]);
    let (edge, outwards) = if is_after { (bounds[axis + 2], 1.0) } else { (bounds[axis], -1.0) };
    let lines = (0..[board.cells.height(), board.cells.width()][axis])
        .map(|line| board.cells[if axis == 0 { (line, 0) } else { (0, line) }]);
    let strip = |mut own: Rect, length: f32| {
        let [near, far] = [2.0, length].map(|away| edge + outwards * away);
        (own[axis], own[axis + 2]) = (near.min(far), near.max(far));
        own
    };
    let figures =
        lines.map(|own| figures(board, strip(own, (FURTHEST * pitch).max(220.0)), strip(own, pitch))).collect_vec();
    // How far its near and its far end are from the board.
    let reach = |own: Rect| {
        if is_after { [own[axis] - edge, own[axis + 2] - edge] } else { [edge - own[axis + 2], edge - own[axis]] }
    };
    let figures = figures.into_iter().map(|line| {
        line.into_iter().sorted_by(|one, other| reach(one.1)[0].total_cmp(&reach(other.1)[0])).collect_vec()
    });
    let figures = figures.collect_vec();
    let sizes =
        figures.iter().filter_map(|line| line.first()).filter(|own| own.0.is_some()).map(|own| own.2).collect_vec();
    let usual = (sizes.len() * 2 > figures.len()).then(|| quantile(sizes, 0.5))?;
    let clue = |line: &Vec<Figure>| {
        let mut end = None;
        let is_next = |(number, own, size): &&Figure| {
            let is_near = end.replace(reach(*own)[1]).is_none_or(|end| reach(*own)[0] - end <= pitch.max(2.0 * usual));
            number.is_some() && is_near && (size - usual).abs() <= 0.25 * usual
        };
        let numbers = line.iter().take_while(is_next).sorted_by(|one, other| one.1[axis].total_cmp(&other.1[axis]));
        numbers.filter_map(|own| own.0.as_ref()).join(" ")
    };
    Some(figures.iter().map(clue).collect())
}

/// `near` is the part of the strip that tells its ground.
fn figures(board: &SeenBoard, strip: Rect, near: Rect) -> Vec<Figure> {
    if let Some(picture) = board.picture.as_ref().filter(|_| board.is_drawn) {
        let numbers = Ink::on_ground_of(picture, board.area(strip), board.area(near))
            .map(|ink| ink.numbers())
            .unwrap_or_default();
        return numbers.into_iter().map(|(area, number)| (number, board.rect(area), area.height() as f32)).collect();
    }
    let words = board
        .scene
        .words
        .iter()
        .filter(|word| rect::contains(strip, rect::middle(word.rect)) && word.text.contains(char::is_alphanumeric));
    let numbers = |text: &str| {
        let numbers = text.split([',', ';', '|', '·']).filter(|part| !part.is_empty()).collect_vec();
        numbers.iter().all(|part| part.parse::<u8>().is_ok()).then(|| numbers.join(" "))
    };
    words.map(|word| (numbers(&word.text), word.rect, word.size)).collect()
}
