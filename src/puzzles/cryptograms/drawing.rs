//! A cryptogram as boxes, each over its letter of the cipher.

use itertools::Itertools;

use crate::puzzles::drawing::{Anchor, Drawing};

/// In signs.
const WIDTH: usize = 16;

pub(super) fn boxes(caption: &str, cipher: &str, plain: Option<&str>) -> Drawing {
    let (mut drawing, mut row, mut column) = (Drawing::new(caption), 0.0, 0);
    let mut plain = plain.unwrap_or_default().chars();
    for word in cipher.split(' ').map(|word| word.chars().collect_vec()) {
        if column > 0 && column + word.len() > WIDTH {
            (row, column) = (row + 1.6, 0);
        }
        for sign in word {
            let (point, own) = ((column as f32 + 0.5, row + 0.5), plain.next().map(String::from).unwrap_or_default());
            if sign.is_alphabetic() {
                drawing.tile(point, 1.0, if own.is_empty() { "paper" } else { "green" }, &own.to_uppercase());
                drawing.text((point.0, point.1 + 0.74), 0.42, Anchor::Around, "paper", &sign.to_string());
            } else {
                drawing.text(point, 0.6, Anchor::Around, "paper", &sign.to_string());
            }
            column += 1;
        }
        plain.next();
        column += 1;
    }
    drawing
}
