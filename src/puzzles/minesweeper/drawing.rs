//! A field as shapes.

use serde_json::Value;

use super::Field;
use crate::puzzles::{
    Cell,
    drawing::{Drawing, Drawings, middle},
    json,
};

pub(super) fn draw(field: &Field, play: &Value) -> Drawings {
    let tile = |number: &Option<u8>| match number {
        None => ("grey", String::new()),
        Some(number) => ("paper", number.to_string().replace('0', "")),
    };
    let puzzle = Drawing::of_tiles("The last field that was read", &field.numbers.map(tile));
    let mut answer = puzzle.captioned("Green cells are safe, a yellow one is a guess, and each dot is a mine");
    let (opened, is_won) = (json::cells(play, "clicks"), play["won"] == true);
    let mut safe = json::cells(play, "safe");
    let mut guesses = Vec::from_iter(serde_json::from_value::<Cell>(play["guess"].clone()));
    if is_won { &mut safe } else { &mut guesses }.extend(&opened);
    // The last click of a round may open more than its own cell, so only what was sure before it is called a mine.
    let mines = [json::cells(play, "mines"), json::cells(play, "found")].concat();
    for (cells, colour) in [(&safe, "green"), (&guesses, "yellow")] {
        cells.iter().for_each(|&cell| answer.tile(middle(cell), 1.0, colour, ""));
    }
    mines.iter().for_each(|&cell| answer.disc(middle(cell), 0.5, "black"));
    Drawings { puzzle, answer: (safe.len() + guesses.len() + mines.len() > 0).then_some(answer) }
}
