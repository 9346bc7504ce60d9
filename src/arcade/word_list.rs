//! The words that Wordle and Squardle take.

use serde::Deserialize;

use super::{Quirks, quirks::Quirk};
use crate::puzzles::wordle::{Lists, Word};

#[derive(Deserialize)]
pub(super) struct Guess {
    pub word: String,
}

const OUR_OPENERS: [&str; 2] = ["salet", "raise"];

pub(super) fn takes(word: Word, quirks: &Quirks) -> bool {
    let is_struck = quirks.has(Quirk::OtherWords) && OUR_OPENERS.contains(&word.to_string().as_str());
    Lists::original().takes(word) && !is_struck
}
