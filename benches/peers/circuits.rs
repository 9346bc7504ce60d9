//! Circuits against Simon Tatham's Net, on boards that Net generates from seeds.
//!
//! Net solves only a board that it has just generated, so its time is that with `--test-solve` less that without.
//! Generating takes several times as long as solving, so both sides take each board's quickest of several runs.

use std::{process::Command, time::Duration};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use puzzlehand::puzzles::circuits::Board;

use crate::{
    comparison::Comparison,
    tools::{output, timed},
};

const NET: &str = "/usr/games/sgt-net";
const SIDE: usize = 50;
const BOARDS: u32 = 50;
const RUNS: usize = 9;
const TARGET: f64 = 3.0;

pub fn compare() -> Result<Vec<Comparison>> {
    let [mut ours, mut generating, mut with_solving] = [Duration::ZERO; 3];
    for seed in 1..=BOARDS {
        let net = |flags: &[&str]| {
            timed(|| output(Command::new(NET).args(["--generate", "1", &format!("{SIDE}x{SIDE}#{seed}")]).args(flags)))
        };
        let mut quickest = [Duration::MAX; 3];
        for _ in 0..RUNS {
            let ((id, without), (same_id, with)) = (net(&[]), net(&["--test-solve"]));
            let id = id?;
            ensure!(id == same_id?, "seed {seed} gave two boards");
            let (solution, own) = timed(|| anyhow::Ok(Board::parse(&id)?.solve()?));
            check(&id, solution?.clicks()).with_context(|| format!("our solution for seed {seed} is wrong"))?;
            quickest.iter_mut().zip([own, without, with]).for_each(|(least, time)| *least = time.min(*least));
        }
        for (sum, time) in [&mut ours, &mut generating, &mut with_solving].into_iter().zip(quickest) {
            *sum += time / BOARDS;
        }
    }
    Ok(vec![Comparison {
        work: format!("Circuits, a {SIDE}x{SIDE} board from its ID"),
        ours,
        peer: "sgt-net",
        theirs: with_solving.checked_sub(generating).context("sgt-net's times are too noisy")?,
        target: Some(TARGET),
        remark: format!("All {BOARDS} solved. Its figure is {with_solving:.1?} less {generating:.1?}."),
    }])
}

/// The rules, without our library: every wire meets another, and they make one tree of all the tiles.
fn check(id: &str, clicks: &[u8]) -> Result<()> {
    // In the order of a tile's bits.
    const SIDES: [(isize, isize); 4] = [(0, 1), (-1, 0), (0, -1), (1, 0)];
    let digits = id.trim().split_once(':').context("no game ID")?.1.chars().filter_map(|digit| digit.to_digit(16));
    let tiles = digits.zip(clicks).map(|(wires, turns)| (wires | wires << 4) >> turns & 15).collect_vec();
    ensure!(tiles.len() == SIDE * SIDE, "it has {} tiles", tiles.len());
    let (mut is_reached, mut trail) = (vec![false; tiles.len()], vec![(0, None)]);
    while let Some((tile, entrance)) = trail.pop() {
        ensure!(!std::mem::replace(&mut is_reached[tile], true), "it has a loop");
        for side in (0..4).filter(|&side| tiles[tile] >> side & 1 == 1 && entrance != Some(side)) {
            let step = |from: usize, by| from.checked_add_signed(by).filter(|&to| to < SIDE).context("a wire leaves");
            let other = step(tile / SIDE, SIDES[side].0)? * SIDE + step(tile % SIDE, SIDES[side].1)?;
            let facing = (side + 2) % 4;
            ensure!(tiles[other] >> facing & 1 == 1, "it has a loose end");
            trail.push((other, Some(facing)));
        }
    }
    ensure!(!is_reached.contains(&false), "it has an island");
    Ok(())
}
