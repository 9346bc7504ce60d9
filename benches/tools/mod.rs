//! What the benchmarks share.

#![allow(dead_code, reason = "each benchmark uses a part")]

use std::{
    fs,
    io::{BufRead, BufReader, Lines},
    path::{Path, PathBuf},
    process::{Child, ChildStdout, Command, Stdio},
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use rustix::process::{Pid, Signal, kill_process};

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

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_puzzlehand");

pub fn puzzlehand() -> Command {
    quiet(PROGRAM.as_ref())
}

fn quiet(program: &Path) -> Command {
    let mut command = Command::new(program);
    command.env("RUST_LOG", "error").env("PUZZLEHAND_LIVE", "false");
    command
}

/// With its own data and config. `line` is split at spaces.
pub fn puzzlehand_in(folder: &Path, line: &str) -> Command {
    release_in(PROGRAM.as_ref(), folder, line)
}

/// The same for any release of it.
pub fn release_in(program: &Path, folder: &Path, line: &str) -> Command {
    let mut command = quiet(program);
    command.args(line.split(' ')).current_dir(folder).env("PUZZLEHAND_DATA_DIR", folder).env("XDG_CONFIG_HOME", folder);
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

/// A program in the background, which is asked to stop when this is dropped.
pub struct Started {
    pub process: Child,
    pub lines: Lines<BufReader<ChildStdout>>,
}

impl Started {
    pub fn new(command: &mut Command) -> Result<Self> {
        let mut process = command.stdin(Stdio::null()).stdout(Stdio::piped()).spawn()?;
        Ok(Self { lines: BufReader::new(process.stdout.take().context("it has no output")?).lines(), process })
    }

    /// What a server says that it listens at.
    pub fn address(&mut self) -> Result<String> {
        let line = self.lines.next().context("the server did not start")??;
        Ok(line.rsplit(' ').next().unwrap_or_default().to_owned())
    }
}

impl Drop for Started {
    fn drop(&mut self) {
        if matches!(self.process.try_wait(), Ok(None)) {
            kill_process(Pid::from_child(&self.process), Signal::TERM).ok();
            self.process.wait().ok();
        }
    }
}

/// A figure in one of Linux's files on a process, such as `VmHWM:` in `status`. Memory is in KiB.
pub fn process_figure(process: u32, file: &str, name: &str) -> Option<u64> {
    let text = fs::read_to_string(format!("/proc/{process}/{file}")).ok()?;
    text.lines().find_map(|line| line.strip_prefix(name))?.split_whitespace().next()?.parse().ok()
}

/// Runs a program to its end, and gives its time and its peak memory in MiB.
pub fn time_and_memory(command: &mut Command, exit_code: i32) -> Result<(Duration, u64)> {
    let (start, mut process, mut peak_kib) = (Instant::now(), command.stdout(Stdio::null()).spawn()?, 0);
    while process.try_wait()?.is_none() {
        peak_kib = process_figure(process.id(), "status", "VmHWM:").unwrap_or(peak_kib);
        std::thread::sleep(Duration::from_millis(1));
    }
    ensure!(process.wait()?.code() == Some(exit_code), "{command:?} failed");
    Ok((start.elapsed(), peak_kib / 1024))
}

/// Fetches a page of a server that was started here, and gives its length.
pub fn getter() -> Result<impl Fn(&str) -> Result<usize>> {
    #[expect(deprecated, reason = "the program has only this cryptography")]
    let _ = rustls::crypto::ring::default_provider().install_default();
    let (client, runtime) = (reqwest::Client::builder().no_proxy().build()?, tokio::runtime::Runtime::new()?);
    Ok(move |url: &str| {
        runtime.block_on(async { Ok(client.get(url).send().await?.error_for_status()?.bytes().await?.len()) })
    })
}

/// Linux counts busy time in hundredths of a second.
const TICKS_A_SECOND: f64 = 100.0;

/// The whole machine's, in user, nice and system time.
pub fn busy_seconds() -> Option<f64> {
    let text = fs::read_to_string("/proc/stat").ok()?;
    let ticks = text.split_whitespace().skip(1).take(3).map(|ticks| ticks.parse::<f64>().ok());
    Some(ticks.sum::<Option<f64>>()? / TICKS_A_SECOND)
}

/// Pages that processes share count once.
pub fn descendants_kib(ancestor: u32) -> u64 {
    let processes = fs::read_dir("/proc").into_iter().flatten().flatten();
    let processes = processes.filter_map(|entry| entry.file_name().to_str()?.parse::<u32>().ok());
    let parent = |&process: &u32| process_figure(process, "status", "PPid:")?.try_into().ok();
    let descendants =
        processes.filter(|process| std::iter::successors(parent(process), parent).any(|id| id == ancestor));
    descendants.filter_map(|process| process_figure(process, "smaps_rollup", "Pss:")).sum()
}
