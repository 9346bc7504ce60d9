//! Reading a Calcudoku: the clue in the corner of each cage, and the walls between the cages.

use std::collections::HashMap;

use itertools::{Itertools, iproduct};

use crate::{
    puzzles::{Cell, Clues, Grid},
    vision::{SeenBoard, quantile, rect},
};

/// Each way of telling walls from other lines that leaves one clue in each cage.
pub(super) fn read(board: &SeenBoard) -> impl Iterator<Item = Clues> {
    let (rows, columns) = board.cells.size();
    let is_square = rows == columns && (3..=9).contains(&rows) && board.picture.is_some();
    let corners = is_square
        .then(|| corners(board))
        .filter(|corners| corners.values().iter().filter(|own| !own.is_empty()).count() >= rows);
    corners.into_iter().flat_map(move |corners| {
        let regions = [line_strength, ground_difference]
            .into_iter()
            .filter_map(|measure| cages(board, &corners, measure))
            .collect_vec();
        regions.into_iter().map(move |regions| {
            let mut cells = corners.clone();
            // Some pages do not say which operation it is.
            for &cell in regions.iter().filter(|cage| cage.len() > 1).flatten() {
                if cells[cell].ends_with(|sign: char| sign.is_ascii_digit()) {
                    cells[cell].push('?');
                }
            }
            Clues { regions, ..Clues::in_cells(cells) }
        })
    })
}

/// For clues of which an operation may have been misread.
pub(super) fn with_any_operation(clues: &Clues) -> Clues {
    let mut cells = clues.cells.clone();
    for &cell in clues.regions.iter().filter(|cage| (2..=4).contains(&cage.len())).flatten() {
        cells[cell] = cells[cell].replace(['+', '*', '/'], "?");
    }
    Clues { cells, ..clues.clone() }
}

fn corners(board: &SeenBoard) -> Grid<String> {
    let words = board.words();
    board.cells.map_cells(|cell, &own| {
        let (width, height) = rect::size(own);
        let corner = [own[0] + 1.0, own[1] + 1.0, own[0] + 0.95 * width, own[1] + 0.45 * height];
        match &board.texts()[cell] {
            // A cage of one cell may come filled in.
            text if text.parse::<u8>().is_ok() && words[cell].len() <= 1 => text.clone(),
            _ if board.is_drawn => board.ink(corner).map(|ink| ink.sum()).unwrap_or_default(),
            _ => {
                let clue: String = words[cell]
                    .iter()
                    .filter(|word| rect::contains(corner, rect::middle(word.rect)))
                    .map(|word| &word.text[..])
                    .collect();
                // The operation may come first.
                let (target, operation): (String, String) = clue.chars().partition(char::is_ascii_digit);
                [target, operation].concat()
            }
        }
    })
}

type Measure = fn(&SeenBoard, Cell, Cell) -> f32;

fn cages(board: &SeenBoard, corners: &Grid<String>, measure: Measure) -> Option<Vec<Vec<Cell>>> {
    let pairs = corners
        .cells()
        .flat_map(|cell| corners.neighbours(cell).filter(move |&next| next > cell).map(move |next| (cell, next)));
    let strengths: HashMap<_, _> = pairs.map(|(cell, next)| ((cell, next), measure(board, cell, next))).collect();
    let limits = strengths.values().copied().sorted_by(f32::total_cmp).dedup();
    let mut splits =
        limits.map(|limit| corners.regions(|one, other| strengths[&(one.min(other), one.max(other))] <= limit));
    splits.find(|cages| cages.iter().all(|cage| cage.iter().filter(|&&cell| !corners[cell].is_empty()).count() == 1))
}

/// How much ink there is across the line between two cells, away from the corner that has the clue.
fn line_strength(board: &SeenBoard, cell: Cell, next: Cell) -> f32 {
    let (Some(picture), axis) = (&board.picture, usize::from(cell.0 != next.0)) else { return 0.0 };
    let [own, other] = [cell, next].map(|cell| board.area(board.cells[cell]).rect());
    let (line, reach) = (
        (own[axis + 2] + other[axis]) / 2.0,
        (0.09 * rect::size(own).0 + (other[axis] - own[axis + 2]).max(0.0) / 2.0).ceil() as i32,
    );
    let ink = |(share, step): (f32, i32)| {
        let mut spot = [own[1 - axis] + share * (own[3 - axis] - own[1 - axis]); 2];
        spot[axis] = line + step as f32;
        f32::from(
            [cell, next]
                .map(|cell| picture.at(spot.into()).distance(board.looks()[cell].ground))
                .into_iter()
                .fold(u8::MAX, u8::min),
        )
    };
    quantile([0.55, 0.62, 0.69, 0.76, 0.83].map(|share| iproduct!([share], -reach..=reach).map(ink).sum()), 0.6)
}

fn ground_difference(board: &SeenBoard, cell: Cell, next: Cell) -> f32 {
    board.looks()[cell].ground.distance(board.looks()[next].ground).into()
}
