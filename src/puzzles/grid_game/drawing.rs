//! Any grid game's board as shapes.

use serde_json::Value;

use super::{GridPuzzle, ToEnter};
use crate::puzzles::{
    Grid,
    drawing::{Anchor, Drawing, Drawings, middle, tint},
};

const CLUE_SIZE: f32 = 0.5;

pub(in crate::puzzles) fn draw<P: GridPuzzle>(puzzle: &P, play: &Value) -> Option<Drawings> {
    let answer = puzzle.answer_in(play).map(|answer| board(puzzle, Some(&answer)));
    Some(Drawings { puzzle: board(puzzle, None), answer })
}

fn board<P: GridPuzzle>(puzzle: &P, answer: Option<&Grid<char>>) -> Drawing {
    let (clues, (height, width)) = (puzzle.clues(), puzzle.clues().cells.size());
    let what = if answer.is_some() { "The solved board" } else { "The board" };
    let rule = Some(&clues.caption).filter(|rule| !rule.is_empty()).map(|rule| format!(": {rule}"));
    let mut drawing = Drawing::new(format!("{what}, {height} by {width}{}", rule.unwrap_or_default()));
    clues.cells.cells().for_each(|cell| drawing.square(cell, "paper"));

    let mut colours = clues.cells.map(|_| None);
    let lines = answer.map(|answer| puzzle.to_enter(answer));
    for (cells, index) in if let Some(ToEnter::Lines(lines)) = &lines { &lines[..] } else { &[] }.iter().zip(0..) {
        let colour = colours[cells[0]].unwrap_or(tint(index));
        drawing.line(cells.iter().copied().map(middle), 0.34, colour);
        cells.iter().for_each(|&cell| colours[cell] = Some(colour));
    }
    for (cell, clue) in clues.cells.iter() {
        let (sign, (x, y)) = (answer.map_or('.', |answer| answer[cell]), middle(cell));
        if let Some(colour) = colours[cell].filter(|_| !clue.is_empty()) {
            drawing.disc((x, y), 0.8, colour);
            drawing.sign(cell, colour, clue);
        } else if P::draw_cell(&mut drawing, cell, clue, sign) || colours[cell].is_some() {
            continue;
        } else if !clues.regions.is_empty() {
            let half = 0.08 * clue.chars().count() as f32;
            drawing.text((x - 0.42 + half, y - 0.3), 0.24, Anchor::Around, "paper", clue);
            drawing.text((x, y + 0.1), 0.54, Anchor::Around, "entered", sign.to_string().trim_matches('.'));
        } else if clue.is_empty() {
            drawing.sign(cell, "entered", sign.to_string().trim_matches('.'));
        } else {
            drawing.sign(cell, "paper", clue);
        }
    }
    drawing.walls(&puzzle.walled());

    for (clue, row) in clues.rows.iter().zip(0..) {
        drawing.text((-0.2, middle((row, 0)).1), CLUE_SIZE, Anchor::Left, "paper", clue.trim_matches('?'));
    }
    for (clue, column) in clues.columns.iter().zip(0..) {
        for (number, depth) in clue.trim_matches('?').split_whitespace().rev().zip(0u8..) {
            let point = (middle((0, column)).0, -0.4 - 0.6 * f32::from(depth));
            drawing.text(point, CLUE_SIZE, Anchor::Around, "paper", number);
        }
    }
    drawing
}
