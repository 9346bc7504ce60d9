//! Wordle's optimal tree. The best public solver is in no package registry, so its time is a quoted one.

use std::time::Duration;

use anyhow::{Result, ensure};
use puzzlehand::puzzles::wordle::{Lists, Player};

use crate::{comparison::Comparison, tools::timed};

const BEST_PUBLIC: Duration = Duration::from_millis(2700);
const TARGET: Duration = Duration::from_secs(2);
const OPTIMUM: usize = 7920;

pub fn compare() -> Result<Vec<Comparison>> {
    let (lengths, ours) = timed(|| {
        let player = Player::new(Lists::original().clone());
        player.survey(player.lists.answers())
    });
    let total: usize = lengths.iter().map(|(length, games)| length * games).sum();
    ensure!(total == OPTIMUM, "the tree takes {total} guesses, and the optimum is {OPTIMUM}");
    Ok(vec![Comparison {
        work: "Wordle's optimal tree from SALET".into(),
        ours,
        peer: "the best public solver (quoted, not run)",
        theirs: BEST_PUBLIC,
        target: Some(BEST_PUBLIC.div_duration_f64(TARGET)),
        remark: format!("{total} guesses."),
    }])
}
