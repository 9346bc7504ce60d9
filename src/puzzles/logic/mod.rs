//! Grid logic puzzles with clues in English.
//!
//! A clue is read into one constraint, or into several candidates where its words leave doubt. An
//! answer is given only when every reading that leaves exactly one solution leaves the same one. A clue that cannot
//! be read is left out, and then no reading of the others may allow a second solution.
//!
//! ```
//! use puzzlehand::puzzles::logic::Puzzle;
//!
//! let puzzle = Puzzle::parse(
//!     "Heights: 40 feet, 60 feet, 80 feet
//!      Fliers: Nora, Omar, Pia
//!      1. Nora's kite flew 40 feet higher than Pia's.",
//! )?;
//! assert_eq!(puzzle.solve()?.rows()[1], ["60 feet", "Omar"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod assignment;
mod constraint;
mod doubt;
mod drawing;
mod explain;
mod export;
pub(crate) mod generate;
mod hash;
mod heuristics;
pub(crate) mod learn;
mod proof;
mod puzzle;
mod reader;
mod record;
mod relation;
mod report;
mod solver;
mod story;
mod strategy;
#[cfg(test)]
mod tests;
mod text;
mod tokens;
mod unsolved;
mod variant;

pub(crate) use assignment::Assignment;
pub(crate) use constraint::{Constraint, Gap, Item};
pub(crate) use explain::{Explanation, Fact, Unexplained, WordedStep};
pub(crate) use hash::PageHash;
pub(crate) use heuristics::{Grammar, Heuristics, VocabularyFile};
pub use puzzle::{Category, InvalidPuzzle, Puzzle, Solution};
pub(crate) use record::Record;
pub(crate) use report::Report;
pub(crate) use strategy::{Attempt, Strategy};
pub use unsolved::{QuotedClue, Unsolved};
pub(crate) use variant::{Difficulty, Size, Variant};
