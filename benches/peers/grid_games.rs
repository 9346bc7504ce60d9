//! The grid games. Our time is that of the running program, from writing it a line of JSON to reading its answer, which it
//! has checked and shown to be the only one. CP-SAT's is that of its solve call alone.

use std::{
    io::{BufRead, BufReader, Write},
    process::Stdio,
    time::Duration,
};

use anyhow::{Context, Result};
use itertools::Itertools;

use crate::{
    comparison::Comparison,
    tools::{data, data_path, median, output, puzzlehand, python, timed},
};

const TARGET: f64 = 5.0;
const GAMES: [&str; 7] =
    ["campsites", "star-battle", "numbergrids", "calcudoku", "lasergrids", "numberlinks", "vectors"];

/// Waking the program and being woken by it take longer than a quick puzzle, so that is timed over so many copies.
const QUICK: Duration = Duration::from_millis(5);
const COPIES: usize = 30;

/// Of the hardest Sudokus, in a second.
const SUDOKUS: u32 = 2500;
const LONGEST_CRYPTOGRAM: Duration = Duration::from_secs(2);

pub fn compare() -> Result<Vec<Comparison>> {
    let mut comparisons = Vec::new();
    for game in GAMES {
        let (file, peer) = (format!("grid/{game}.jsonl"), "CP-SAT");
        let theirs: Vec<f64> = serde_json::from_str(&output(python("grid_games.py").arg(game).arg(data_path(&file)))?)?;
        let theirs = median(theirs.into_iter().map(Duration::from_secs_f64));
        // Here a proof costs far more than an answer, and CP-SAT gives none.
        let runs =
            if game == "numberlinks" { vec![(" --first", Some(TARGET)), ("", None)] } else { vec![("", Some(TARGET))] };
        for (flag, target) in runs {
            let work = format!("{game}{flag}");
            let (times, remark) = time_ours(&work, data(&file)?.lines())?;
            comparisons.push(Comparison { work, ours: median(times), peer, theirs, target, remark });
        }
    }

    let (times, remark) =
        time_ours("sudoku", data("grid/sudoku.jsonl")?.lines().filter(|line| line.contains("hardest-1106")))?;
    let (ours, theirs) = (times.iter().sum::<Duration>() / times.len() as u32, Duration::from_secs(1) / SUDOKUS);
    let work = "A hardest Sudoku, on average".into();
    comparisons.push(Comparison { work, ours, peer: "our target", theirs, target: Some(1.0), remark });

    let (times, remark) = time_ours("cryptograms", data("grid/cryptograms.jsonl")?.lines())?;
    let (work, theirs) =
        (format!("The slowest cryptogram, where the median is {:.1?}", median(times.clone())), LONGEST_CRYPTOGRAM);
    let ours = times.into_iter().max().unwrap_or_default();
    comparisons.push(Comparison { work, ours, peer: "our target", theirs, target: Some(1.0), remark });
    Ok(comparisons)
}

/// Each puzzle's time, and a remark on them all.
fn time_ours<'a>(arguments: &str, lines: impl Iterator<Item = &'a str>) -> Result<(Vec<Duration>, String)> {
    let mut command = puzzlehand();
    command.args(["solve", "--json"]).args(arguments.split(' ')).env("RAYON_NUM_THREADS", "1");
    let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let mut input = process.stdin.take().context("it has no input")?;
    let mut answers = BufReader::new(process.stdout.take().context("it has no output")?).lines();
    let mut send = |line: &str, copies: usize| {
        let lines = format!("{line}\n").repeat(copies);
        let (answer, time) =
            timed(|| input.write_all(lines.as_bytes()).and_then(|()| answers.nth(copies - 1).transpose()));
        anyhow::Ok((answer?.context("it ended early")?, time / copies as u32))
    };
    let ask = |line| send(line, 1).and_then(|once| if once.1 < QUICK { send(line, COPIES) } else { Ok(once) });
    let (answers, times): (Vec<_>, Vec<_>) = lines.map(ask).process_results(|pairs| pairs.unzip())?;
    drop(input);
    process.wait()?;
    let count = |words: &str| answers.iter().filter(|answer| answer.contains(words)).count();
    let (solved, open, slowest) = (count(r#""status":"solved""#), count(r#""unique":null"#), times.iter().max());
    let remark = format!(
        "Solved {solved} of {}, {open} with no proof either way; the slowest took {:.1?}.",
        times.len(),
        slowest.context("no puzzle")?
    );
    Ok((times, remark))
}
