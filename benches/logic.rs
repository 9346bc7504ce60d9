//! Times the real program on the logic work that has a stated target. Run by `make bench`.

mod tools;

use std::fs;

use anyhow::Result;
use itertools::Itertools;
use serde_json::{Value, json};
use tools::{data, puzzlehand_in, time_and_memory};

/// The usual, and ten times that.
const CORPUS_SIZES: [usize; 2] = [3_000, 30_000];

fn main() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let run = |work: &str, line: &str, exit_code| {
        let (time, mebibytes) = time_and_memory(&mut puzzlehand_in(scratch.path(), line), exit_code)?;
        println!("{time:>9.2?} {mebibytes:>4} MiB  {work}");
        anyhow::Ok(())
    };

    // No answer has this hash, so all 1,728,000 are tried.
    let category =
        |name: &str| json!({ "name": name, "items": (1..=5).map(|item| format!("{name}{item}")).collect_vec() });
    let puzzle = json!({ "categories": (["a", "b", "c", "d"].map(category)), "clues": [], "hash": { "md5": "0".repeat(32), "magic": "12345678" } });
    fs::write(scratch.path().join("4x5.json"), puzzle.to_string())?;
    run("every answer of a 4x5 against its hash", "solve logic 4x5.json --strategy hash", 1)?;

    for size in CORPUS_SIZES {
        fs::write(scratch.path().join("corpus.jsonl"), corpus(size)?)?;
        run(&format!("import {size} puzzles"), "corpus import corpus.jsonl", 0)?;
        run("export them", "corpus export", 0)?;
        run("learn from them, with the held-out run and the adoption check", "learn", 0)?;
        fs::remove_file(scratch.path().join("ledger.sqlite"))?;
    }
    Ok(())
}

/// The real puzzles over and over, without solutions. Each copy repeats other clues, so none is a duplicate.
fn corpus(size: usize) -> Result<String> {
    let mut puzzles: Vec<Value> = Vec::new();
    for name in ["easy-2024", "gridpuzzle", "large-2026"] {
        let text = data(&format!("logic/{name}.jsonl"))?;
        puzzles.extend(text.lines().map(serde_json::from_str).collect::<Result<Vec<_>, _>>()?);
    }
    let copies = (0..).cartesian_product(&puzzles).take(size).map(|(copy, puzzle): (usize, _)| {
        let clues = puzzle["clues"].as_array().map_or(&[][..], Vec::as_slice);
        let repeats = std::iter::repeat_n(&clues[copy % clues.len()], 1 + copy / clues.len());
        json!({ "story": puzzle["story"], "categories": puzzle["categories"], "clues": clues.iter().chain(repeats).collect_vec() })
    });
    Ok(copies.format("\n").to_string())
}
