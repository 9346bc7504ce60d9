//! How each clue was read, and a deduction that a person can follow and check.
//!
//! A match crosses out the rest of its row and column, and the steps take that as read.

mod deduce;
mod sheet;
#[cfg(test)]
mod tests;
mod wording;

use serde::Serialize;

pub(crate) use self::sheet::Fact;
use self::wording::Wording;
use super::{Heuristics, Puzzle, doubt::Readings};

/// Past this many items a deduction is too long to read, and slow to find.
const MAX_ITEMS: usize = 80;

#[derive(Debug, Serialize)]
pub(crate) struct Explanation {
    pub readings: Vec<ReadClue>,
    pub steps: Vec<WordedStep>,
}

#[derive(Debug, Serialize)]
pub(crate) struct ReadClue {
    /// From 1.
    pub clue: usize,
    pub text: String,
    pub reading: String,
}

#[derive(Debug, Serialize)]
pub(crate) struct WordedStep {
    pub text: String,
    pub clue: Option<usize>,
    /// The earlier steps that it uses, from 1.
    pub uses: Vec<usize>,
    pub concludes: Vec<WordedFact>,
    /// What would follow if the conclusion were false, ending in a contradiction.
    pub otherwise: Vec<String>,
}

#[derive(Debug, Serialize)]
pub(crate) struct WordedFact {
    /// Each is a category's index and a label.
    pub items: [(usize, String); 2],
    pub same: bool,
}

impl Explanation {
    /// Explains the way from a player's `marks`, if any, to the answer.
    pub fn new(puzzle: &Puzzle, heuristics: &Heuristics, marks: &[Fact]) -> Result<Self, String> {
        if puzzle.categories().len() * puzzle.items_per_category() > MAX_ITEMS {
            return Err(format!("puzzles of over {MAX_ITEMS} items are solved but not explained"));
        }
        let readings = Readings::new(puzzle, heuristics);
        let proof = readings.prove().map_err(|why| why.to_string())?;
        let wording = Wording { puzzle: &readings.puzzle, clues: &proof.constraints };
        if let Some(&wrong) = marks.iter().find(|mark| proof.answer.together(mark.subject, mark.object) != mark.same) {
            return Err(format!("the mark that {} is wrong; clear it first", wording.facts(&[wrong])));
        }
        let read = puzzle.clues().iter().zip(&readings.clues).enumerate().map(|(index, (text, candidates))| {
            let doubt =
                if candidates.len() > 1 { " (of its possible readings, the one that leaves one answer)" } else { "" };
            ReadClue { clue: index + 1, text: text.clone(), reading: format!("{}{doubt}", wording.clue(index)) }
        });
        Ok(Self {
            readings: read.collect(),
            steps: wording.steps(&deduce::deduce(&proof.constraints, &proof.answer, marks)),
        })
    }
}
