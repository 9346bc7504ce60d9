//! Ways of getting an answer: from the clues, from the page's hash, or from both.

use super::{Heuristics, PageHash, Record, Report, Size, Solution, Unsolved, hash::OutOfReach};
use crate::puzzles::{Budget, Cancelled};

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

/// Why a strategy found no answer.
#[derive(Debug, PartialEq, thiserror::Error)]
pub(crate) enum NotFound {
    #[error(transparent)]
    ByClues(Unsolved),
    #[error("{0}; no answer within reach matches the page's hash")]
    ByCluesOrHash(Unsolved),
    #[error("no answer matches the page's hash")]
    ByHash,
    #[error("the hash strategy needs a page's hash, and there is none")]
    NoHash,
    #[error(transparent)]
    OutOfReach(OutOfReach),
    #[error("the answer to the clues does not match the page's hash (setting sites.logic.check_hash)")]
    HashDisagrees,
}

pub(crate) struct Attempt {
    /// The answer, and the strategy that found it.
    pub found: Result<(Solution, Strategy), NotFound>,
    pub report: Report,
}

impl Strategy {
    /// The record's own solution is never used.
    pub fn solve_within(self, record: &Record, heuristics: &Heuristics, budget: &Budget) -> Result<Attempt, Cancelled> {
        let Record { puzzle, hash, .. } = record;
        let found_by = |strategy| move |answer| (Solution::new(puzzle, answer), strategy);
        if self == Self::Hash {
            let size = Size::of(puzzle);
            let found = match (hash, PageHash::check_reach(size)) {
                (None, _) => Err(NotFound::NoHash),
                (_, Err(why)) => Err(NotFound::OutOfReach(why)),
                (Some(hash), Ok(())) => hash.crack(size, budget)?.map(found_by(self)).ok_or(NotFound::ByHash),
            };
            return Ok(Attempt { found, report: Report::default() });
        }
        let (by_clues, mut report) = Report::solve(puzzle, heuristics, budget)?;
        let found = match (by_clues, hash) {
            (Ok(solution), Some(hash)) if !hash.matches(solution.assignment()) => {
                report.answers.clear();
                Err(NotFound::HashDisagrees)
            }
            (Ok(solution), _) => Ok((solution, Self::Clues)),
            // Clues that were read and cannot all hold are a fault to report, not a gap to fill.
            (Err(why @ Unsolved::Contradictory(_)), _) | (Err(why), None) => Err(NotFound::ByClues(why)),
            (Err(why), Some(hash)) => {
                let answer = hash.referee(puzzle, heuristics, budget)?;
                report.settled.take_if(|_| answer.is_some());
                answer.map(found_by(Self::Refereed)).ok_or(NotFound::ByCluesOrHash(why))
            }
        };
        Ok(Attempt { found, report })
    }
}
