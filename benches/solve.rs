//! Times `solve` as a whole process: one typed puzzle, each real picture, and batches. Run by `make bench`.

mod tools;

use std::{
    fs,
    path::Path,
    process::{Command, Stdio},
    time::Duration,
};

use anyhow::{Result, ensure};
use itertools::Itertools;
use tools::{data, data_path, median_of, puzzlehand_in, time_and_memory};

const RUNS: usize = 11;
const TYPED_TARGET: Duration = Duration::from_millis(50);

const TYPED: &[(&str, &str)] = &[
    (
        "logic",
        "Heights: 20 ft, 40 ft, 60 ft, 80 ft\nFliers: Bram, Cleo, Dov, Nora\nColours: amber, coral, plum, teal
        1. Nora's kite flew 60 feet higher than the plum kite.\n2. Cleo's kite flew somewhat lower than the amber kite.
        3. The 40 ft kite is either Dov's or the amber one.\n4. Dov's kite is coral.\n5. Bram's kite isn't plum or teal.
        6. The teal kite flew 20 feet higher than Bram's kite.",
    ),
    ("wordtwist", "NAICF / STAII / UIERT / ESBCE / TNELA"),
    ("circuits", "3x1:2a2"),
    ("word-search", "CATS\nOXEN\nWOLF\nSEAL\n\ncows, wolf, seal"),
    ("wordle", "salet ..y.g"),
    ("squardle", "raise bybyr bwbry"),
    ("calculator", "start 0 goal 21 moves 4 buttons +6 Reverse"),
    // Its default strategy is a deep search.
    ("gumball --strategy knuth", "1122 1 0\n3456 0 2"),
    ("picnic", "....\n.H..\n...F\n...."),
    ("wacky", "A ?\n? ?"),
    ("booger", "target 7\n3 4\n1 6"),
    ("ringers", "cd oa tg"),
    ("skribbl", "_um_k_n"),
    ("sudoku", "1.3.5.7.9/.5.7.9.2./7.9.2.4.6/.3.5.7.9./5.7.9.2.4/.9.2.4.6./3.5.7.9.2/.7.9.2.4./9.2.4.6.8"),
    ("campsites", "T . . 1\n. . . 0\n. . T 1\n0 2 0"),
    ("star-battle", "1 star\nAABB\nCCBB\nCCCD\nCCDD"),
    ("numbergrids", "rows: 2 / 1\ncolumns: 2 / 1"),
    ("calcudoku", "AB\nCC\nA 1, B 2, C 3+"),
    ("lasergrids", "2..\n.#0"),
    ("numberlinks", "1..\n221"),
    ("vectors", "1.0\n..2"),
    ("2048", "2..2/.4../..../...8"),
    ("minesweeper", "01.\n12.\n...\n2 mines"),
];

fn main() -> Result<()> {
    let folder = tempfile::tempdir()?;
    typed(folder.path())?;
    pictures(folder.path())?;
    batches(folder.path())
}

fn typed(folder: &Path) -> Result<()> {
    println!("One typed puzzle, against a target of {TYPED_TARGET:?}. Medians of {RUNS}.");
    for (game, puzzle) in TYPED {
        fs::write(folder.join("puzzle.txt"), puzzle)?;
        let time = whole_process(&mut puzzlehand_in(folder, &format!("solve {game} puzzle.txt")), &[0])?;
        println!("{time:>9.1?}  {game}{}", if time < TYPED_TARGET { "" } else { " MISSES it" });
    }
    Ok(())
}

fn pictures(folder: &Path) -> Result<()> {
    println!("One real picture.");
    for game in ["word-search", "circuits"] {
        let paths = fs::read_dir(data_path(game))?.flatten().map(|file| file.path()).sorted();
        for picture in paths.filter(|path| path.extension().is_some_and(|kind| kind == "png" || kind == "jpg")) {
            // Some of the pictures have no puzzle.
            let time = whole_process(puzzlehand_in(folder, &format!("solve {game} --json")).arg(&picture), &[0, 1])?;
            println!("{time:>9.1?}  {game} {}", picture.file_name().unwrap_or_default().display());
        }
    }
    Ok(())
}

fn whole_process(command: &mut Command, exit_codes: &[i32]) -> Result<Duration> {
    median_of(RUNS, || {
        let code = command.stdout(Stdio::null()).status()?.code();
        ensure!(code.is_some_and(|code| exit_codes.contains(&code)), "{command:?} failed");
        Ok(())
    })
}

fn batches(folder: &Path) -> Result<()> {
    println!("A batch, ten times that batch, and the same on one core.");
    let boards = |name| anyhow::Ok(data(name)?.lines().map(|line| serde_json::json!({ "board": line })).join("\n"));
    for (game, lines, copies) in [
        ("logic", data("logic/gridpuzzle.jsonl")?, 40),
        ("circuits", boards("net/ids.txt")?, 10),
        ("calculator", data("calculator/levels.jsonl")?, 20),
        ("sudoku", data("grid/sudoku.jsonl")?, 1),
    ] {
        for (copies, threads) in [(copies, "0"), (10 * copies, "0"), (10 * copies, "1")] {
            fs::write(folder.join("batch.jsonl"), format!("{}\n", lines.trim()).repeat(copies))?;
            let mut solve = puzzlehand_in(folder, &format!("solve {game} batch.jsonl --json"));
            let (time, mebibytes) = time_and_memory(solve.env("RAYON_NUM_THREADS", threads), 0)?;
            let cores = if threads == "1" { ", on one core" } else { "" };
            println!("{time:>9.2?} {mebibytes:>4} MiB  {} of {game}{cores}", copies * lines.lines().count());
        }
    }
    Ok(())
}
