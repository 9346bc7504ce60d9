//! Ways of getting an answer: from the clues, from the page's hash, or from both.

use super::{Heuristics, Record, Size, Solution, Unsolved};

#[derive(
    Debug, Clone, Copy, Default, PartialEq, strum::Display, strum::EnumIter, strum::EnumString, strum::IntoStaticStr,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub(crate) enum Strategy {
    #[default]
    Clues,
    Hash,
    /// What [`Strategy::Clues`] becomes when the hash has to settle what the clues leave open.
    #[strum(serialize = "clues+hash")]
    Refereed,
}

impl Strategy {
    /// Returns the answer and the strategy that found it. The record's own solution is never used.
    pub fn solve(self, record: &Record, heuristics: &Heuristics) -> Result<(Solution, Self), String> {
        let Record { puzzle, hash, .. } = record;
        if self == Self::Hash {
            let hash = hash.as_ref().ok_or("the hash strategy needs a page's hash, and there is none")?;
            return Ok((Solution::new(puzzle, hash.crack(Size::of(puzzle))?), self));
        }
        match (puzzle.solve_with(heuristics), hash) {
            (Ok(solution), Some(hash)) if !hash.matches(solution.assignment()) => {
                Err("the answer to the clues does not match the page's hash (setting sites.logic.check_hash)".into())
            }
            (Ok(solution), _) => Ok((solution, Self::Clues)),
            // Clues that were read and cannot all hold are a fault to report, not a gap to fill.
            (Err(why @ Unsolved::Contradictory(_)), _) | (Err(why), None) => Err(why.to_string()),
            (Err(why), Some(hash)) => match hash.referee(puzzle, heuristics) {
                Some(answer) => Ok((Solution::new(puzzle, answer), Self::Refereed)),
                None => Err(format!("{why}; no answer within reach matches the page's hash")),
            },
        }
    }
}
