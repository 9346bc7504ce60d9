//! How each clue was read, and a deduction that a person can follow and check.
//!
//! A match crosses out the rest of its row and column, and the steps take that as read.

mod deduce;
mod sheet;
#[cfg(test)]
pub(super) mod tests;
mod wording;

use serde::Serialize;

pub(crate) use self::sheet::Fact;
pub(super) use self::wording::Wording;
use super::{Heuristics, Puzzle, Unsolved, doubt::Readings, reader::Source};
use crate::puzzles::{Budget, Cancelled};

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
    /// `learned`, `written` or `formula`, or `None` if it was left out.
    pub read_by: Option<&'static str>,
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

/// Why there is no explanation.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Unexplained {
    #[error("puzzles of over {MAX_ITEMS} items are solved but not explained")]
    TooLarge,
    #[error(transparent)]
    Unsolved(Unsolved),
    #[error("the mark that {0} is wrong; clear it first")]
    WrongMark(String),
    #[error("the answer came from the page's hash, not from the clues")]
    FoundByHash,
}

impl Explanation {
    /// Explains the way from a player's `marks`, if any, to the answer.
    pub fn within(
        puzzle: &Puzzle,
        heuristics: &Heuristics,
        marks: &[Fact],
        budget: &Budget,
    ) -> Result<Result<Self, Unexplained>, Cancelled> {
        if puzzle.categories().len() * puzzle.items_per_category() > MAX_ITEMS {
            return Ok(Err(Unexplained::TooLarge));
        }
        let readings = Readings::new(puzzle, heuristics);
        let proof = match readings.prove(budget)? {
            Ok(proof) => proof,
            Err(why) => return Ok(Err(Unexplained::Unsolved(why))),
        };
        let wording = Wording { puzzle: &readings.puzzle, clues: &proof.constraints };
        if let Some(&wrong) = marks.iter().find(|mark| proof.answer.together(mark.subject, mark.object) != mark.same) {
            return Ok(Err(Unexplained::WrongMark(wording.facts(&[wrong]))));
        }
        let read = puzzle.clues().iter().zip(&readings.clues).enumerate().map(|(index, (text, clue))| {
            let (reading, read_by) = (wording.clue(index), proof.basis.takes(clue).then_some(clue.source));
            let reading = match read_by {
                None => "nothing, as it was left out".to_owned(),
                _ if clue.readings.len() > 1 => {
                    format!("{reading} (of its possible readings, the one that leaves one answer)")
                }
                _ => reading,
            };
            ReadClue { clue: index + 1, text: text.clone(), reading, read_by: read_by.map(Source::into) }
        });
        let steps = deduce::deduce(&proof.constraints, &proof.answer, marks, budget)?;
        Ok(Ok(Self { readings: read.collect(), steps: wording.steps(&steps) }))
    }
}
