//! What the benchmarks share.

#![allow(dead_code, reason = "each benchmark uses a part")]

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

pub fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A file or folder of the real data.
pub fn data_path(name: &str) -> PathBuf {
    in_project("../shared/data").join(name)
}

pub fn data(name: &str) -> Result<String> {
    let path = data_path(name);
    fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))
}

pub fn puzzlehand() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_puzzlehand"));
    command.env("RUST_LOG", "error");
    command
}

/// Runs a script of `benches/peers` in the environment that `scripts/install.sh peers` makes.
pub fn python(script: &str) -> Command {
    let mut command = Command::new(in_project("target/peers/bin/python"));
    command.arg("-B").arg(in_project("benches/peers").join(script));
    command
}

/// What a program prints, if it succeeds.
pub fn output(command: &mut Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let output = command.output().with_context(|| format!("cannot run {program}; `make bench` installs the peers"))?;
    ensure!(output.status.success(), "{program} failed: {}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}

pub fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    (work(), start.elapsed())
}

pub fn median(times: impl IntoIterator<Item = Duration>) -> Duration {
    let times = times.into_iter().sorted().collect_vec();
    times.get(times.len() / 2).copied().unwrap_or_default()
}

/// The median time of some work that must succeed.
pub fn median_of<T>(runs: usize, mut work: impl FnMut() -> Result<T>) -> Result<Duration> {
    let times = (0..runs).map(|_| timed(&mut work)).map(|(result, time)| result.map(|_| time));
    Ok(median(times.collect::<Result<Vec<_>>>()?))
}
