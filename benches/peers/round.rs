//! Whole 4x7 rounds in the arcade, with its delays off, against plain scripts that are given the answers.

use std::{
    fs,
    process::Command,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use serde_json::Value;

use crate::{
    comparison::Comparison,
    tools::{Started, data, median, puzzlehand_in, python},
};

/// After one that warms the browser.
const ROUNDS: usize = 15;

/// The browser, the peer, its script, and how many times as fast we should enter and play a whole round.
/// Playwright drives only a Firefox of its own.
const PEERS: [(&str, &str, &str, [f64; 2]); 3] = [
    ("chrome", "Python Selenium", "selenium_round.py", [3.0, 5.0]),
    ("chrome", "Playwright", "playwright_round.py", [1.0, 1.0]),
    ("firefox", "Python Selenium", "selenium_round.py", [3.0, 2.0]),
];

pub fn compare() -> Result<Vec<Comparison>> {
    let (folder, puzzles) = (tempfile::tempdir()?, puzzles()?);
    fs::write(folder.path().join("corpus.jsonl"), puzzles.iter().join("\n"))?;
    let answers: Vec<_> = puzzles.iter().map(|puzzle| cells(puzzle).context("a puzzle has no answer")).try_collect()?;
    // It deals the puzzles in order, over and over.
    let mut arcade = puzzlehand_in(folder.path(), "arcade --listen 127.0.0.1:0 --corpus corpus.jsonl");
    let mut arcade = Started::new(arcade.env("PUZZLEHAND_ARCADE_DELAYS", "0"))?;
    let address = format!("{}logic/", arcade.address()?);

    let mut comparisons = Vec::new();
    for (browser, peer, script, targets) in PEERS {
        let flags = format!("--size 4x7 --difficulty challenging --browser {browser} --url {address}");
        let play = format!("play logic --json --rounds {} {flags}", puzzles.len());
        let ours = times(&mut puzzlehand_in(folder.path(), &play))?;
        let theirs = times(python(script).args([browser, &address]).args(&answers))?;
        for (index, (work, target)) in
            ["Entering a 4x7 answer", "A whole 4x7 round"].into_iter().zip(targets).enumerate()
        {
            comparisons.push(Comparison {
                work: format!("{work} in {browser}"),
                ours: ours[index],
                peer,
                theirs: theirs[index],
                target: Some(target),
                remark: format!("Both won all {ROUNDS}."),
            });
        }
    }
    Ok(comparisons)
}

fn puzzles() -> Result<Vec<Value>> {
    let all: Vec<Value> = data("logic/large-2026.jsonl")?.lines().map(serde_json::from_str).try_collect()?;
    let length = |list: &Value| list.as_array().map_or(0, Vec::len);
    let largest =
        all.into_iter().filter(|puzzle| (length(&puzzle["categories"]), length(&puzzle["solution"])) == (4, 7));
    // Without a difficulty, a puzzle is dealt whichever is asked for.
    Ok(largest.take(ROUNDS + 1).update(|puzzle| puzzle["difficulty"] = Value::Null).collect())
}

/// "A2C1" pairs the second item of the first category with the first item of the third.
fn cells(puzzle: &Value) -> Option<String> {
    let place = |row: &Value, category: usize| {
        Some(1 + puzzle["categories"][category]["items"].as_array()?.iter().position(|item| *item == row[category])?)
    };
    let pairs = puzzle["solution"].as_array()?.iter().cartesian_product((1..).zip(['B', 'C', 'D']));
    let cells =
        pairs.map(|(row, (category, letter))| Some(format!("A{}{letter}{}", place(row, 0)?, place(row, category)?)));
    Some(cells.collect::<Option<Vec<_>>>()?.join(","))
}

/// The medians of entering, and of the time from one round's line to the next, which takes in our ledger too.
fn times(player: &mut Command) -> Result<[Duration; 2]> {
    let (mut player, mut rounds) = (Started::new(player)?, Vec::new());
    for line in &mut player.lines {
        let enter = serde_json::from_str::<Value>(&line?)?["ms"]["enter"].as_f64().context("a round has no times")?;
        rounds.push((Duration::from_secs_f64(enter / 1e3), Instant::now()));
    }
    ensure!(player.process.wait()?.success() && rounds.len() == ROUNDS + 1, "not every round was won");
    let wholes = rounds.iter().tuple_windows().map(|((_, last), (_, next))| *next - *last);
    Ok([median(rounds[1..].iter().map(|&(enter, _)| enter)), median(wholes)])
}
