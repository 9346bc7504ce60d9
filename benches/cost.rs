//! What rounds cost beside the first release, with the browser's start. It reads Linux's figures for the whole machine,
//! which must be doing nothing else. Run by `make bench`.

mod tools;

use std::path::Path;

use anyhow::{Context, Result, ensure};
use tools::{PROGRAM, Started, busy_seconds, descendants_kib, in_project, process_figure, release_in};

const RUNS: [(&str, &str); 2] = [
    ("20 logic rounds", "logic --rounds 20"),
    (
        "2 rounds of each game that both have",
        "logic wordtwist circuits word-search wordle squardle calculator gumball picnic wacky booger --rounds 2",
    ),
];

fn main() -> Result<()> {
    for (name, games) in RUNS {
        let ((old_seconds, old_mib), (seconds, mib)) =
            (measure(&in_project("target/first-release/puzzlehand"), games)?, measure(PROGRAM.as_ref(), games)?);
        let (time, memory) = (seconds / old_seconds * 100.0, mib / old_mib * 100.0);
        println!(
            "{name}: {seconds:.1} CPU s against {old_seconds:.1}, or {time:.0}%; {mib:.0} MiB against {old_mib:.0}, or {memory:.0}%"
        );
    }
    Ok(())
}

/// CPU seconds, and the peak in MiB of the program with its browser and driver.
fn measure(program: &Path, games: &str) -> Result<(f64, f64)> {
    let (folder, busy) = (tempfile::tempdir()?, || busy_seconds().context("cannot read /proc/stat"));
    let (before, mut peak_kib) = (busy()?, 0);
    let mut play = Started::new(&mut release_in(program, folder.path(), &format!("play --json --seed 1 {games}")))?;
    let id = play.process.id();
    // Adding up the pages is itself some work.
    for line in play.lines.by_ref().step_by(3) {
        line?;
        peak_kib = peak_kib.max(descendants_kib(id) + process_figure(id, "smaps_rollup", "Pss:").unwrap_or_default());
    }
    ensure!(play.process.wait()?.success(), "not every round was won");
    Ok((busy()? - before, peak_kib as f64 / 1024.0))
}
