//! Scoring Boggle boards. The best public solver, hybrid-boggle, is in no package registry, so its speed is quoted.
//!
//! The boards are the million on which it is timed: `boggle.py` draws each tile evenly from A to Z, with the same
//! generator and seed. So their total must be the one that it publishes.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use puzzlehand::puzzles::{
    Dictionary,
    wordtwist::{Board, Scoring},
};

use crate::{
    comparison::Comparison,
    tools::{data, output, python, timed},
};

/// In boards a second.
const BEST_PUBLIC: f64 = 85_000.0;
const TARGET: f64 = 130_000.0;

const PUBLISHED_TOTAL: u32 = 41_134_010;

pub fn compare() -> Result<Vec<Comparison>> {
    let dictionary = Dictionary::parse(&data("boggle/enable2k.txt")?);
    let score = |board: &str| anyhow::Ok(Board::parse(board)?.score(&dictionary, Scoring::Boggle));
    let scored = data("boggle/scored_enable2k.tsv")?;
    for line in scored.lines() {
        let (board, expected) = line.split_once('\t').context("a board has no score")?;
        ensure!(score(board)? == expected.parse::<u32>()?, "{board} should score {expected}");
    }

    let boards = output(&mut python("boggle.py"))?;
    let (total, ours) = timed(|| boards.lines().map(score).sum::<Result<u32>>());
    let (total, count) = (total?, boards.lines().count() as f64);
    ensure!(total == PUBLISHED_TOTAL, "the boards total {total}, and should total {PUBLISHED_TOTAL}");
    Ok(vec![Comparison {
        work: format!("Boggle, parsing and scoring {count} random 4x4 boards"),
        ours,
        peer: "the best public solver (quoted, not run)",
        theirs: Duration::from_secs_f64(count / BEST_PUBLIC),
        target: Some(TARGET / BEST_PUBLIC),
        remark: format!(
            "{:.0} boards a second. Their total of {total}, and {} other boards' scores, are as it gives them.",
            count / ours.as_secs_f64(),
            scored.lines().count()
        ),
    }])
}
