//! Times the real program on the logic work that has a stated target. Run by `make bench`.

use std::{
    fs,
    path::Path,
    process::{Command, Stdio},
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use serde_json::{Value, json};

const CORPUS_SIZE: usize = 30_000;

fn main() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let run = |work: &str, line: &str, exit_code| measure(scratch.path(), work, line, exit_code);

    // No answer has this hash, so all 1,728,000 are tried.
    let category =
        |name: &str| json!({ "name": name, "items": (1..=5).map(|item| format!("{name}{item}")).collect_vec() });
    let puzzle = json!({ "categories": (["a", "b", "c", "d"].map(category)), "clues": [], "hash": { "md5": "0".repeat(32), "magic": "12345678" } });
    fs::write(scratch.path().join("4x5.json"), puzzle.to_string())?;
    run("every answer of a 4x5 against its hash", "solve logic 4x5.json --strategy hash", 1)?;

    fs::write(scratch.path().join("corpus.jsonl"), corpus()?)?;
    run("solve 30,000 puzzles", "solve logic corpus.jsonl --json", 0)?;
    run("import them", "corpus import corpus.jsonl", 0)?;
    run("export them", "corpus export", 0)?;
    run("learn from them, with the held-out run and the adoption check", "learn", 0)
}

/// The real puzzles over and over, without solutions. Each copy repeats other clues, so none is a duplicate.
fn corpus() -> Result<String> {
    let mut puzzles: Vec<Value> = Vec::new();
    for name in ["easy-2024", "gridpuzzle", "large-2026"] {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../shared/data/logic/{name}.jsonl"));
        let text = fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))?;
        puzzles.extend(text.lines().map(serde_json::from_str).collect::<Result<Vec<_>, _>>()?);
    }
    let copies = (0..).cartesian_product(&puzzles).take(CORPUS_SIZE).map(|(copy, puzzle): (usize, _)| {
        let clues = puzzle["clues"].as_array().map_or(&[][..], Vec::as_slice);
        let repeats = std::iter::repeat_n(&clues[copy % clues.len()], 1 + copy / clues.len());
        json!({ "story": puzzle["story"], "categories": puzzle["categories"], "clues": clues.iter().chain(repeats).collect_vec() })
    });
    Ok(copies.format("\n").to_string())
}

fn measure(folder: &Path, work: &str, line: &str, exit_code: i32) -> Result<()> {
    let start = Instant::now();
    let mut command = Command::new(env!("CARGO_BIN_EXE_puzzlehand"));
    command.args(line.split(' ')).current_dir(folder).env("PUZZLEHAND_DATA_DIR", folder).env("RUST_LOG", "error");
    let (mut child, mut peak_kib) = (command.stdout(Stdio::null()).spawn()?, 0);
    while child.try_wait()?.is_none() {
        peak_kib = peak_memory(child.id()).unwrap_or(peak_kib);
        std::thread::sleep(Duration::from_millis(2));
    }
    ensure!(child.wait()?.code() == Some(exit_code), "`puzzlehand {line}` failed");
    println!("{:>7.2} s {:>5} MiB  {work}", start.elapsed().as_secs_f64(), peak_kib / 1024);
    Ok(())
}

/// In KiB, on Linux.
fn peak_memory(process: u32) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.split_whitespace().next()?.parse().ok()
}
