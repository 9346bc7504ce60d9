//! Solving in a process of its own. Unlike a thread, that can be ended at any point, and takes its memory with it.
//!
//! It is given a line of JSON and then the puzzle's bytes. It answers with a line of JSON for each piece of news.

use std::{
    io::{self, BufRead, Read, Write},
    path::PathBuf,
    process::{ExitCode, Stdio},
    sync::LazyLock,
};

use anyhow::{Context, Result, ensure};
use tokio::{
    io::{AsyncBufReadExt, AsyncWriteExt, BufReader},
    process::Command,
};
use tokio_util::sync::CancellationToken;

use super::work::{Findings, News, Task};

const ARGUMENT: &str = "--solve-for-the-dashboard";
const NICENESS: i32 = 10;

/// On Linux, the file of a program that has been upgraded meanwhile can be had only by this name.
static PROGRAM: LazyLock<Option<PathBuf>> =
    LazyLock::new(
        || if cfg!(target_os = "linux") { Some("/proc/self/exe".into()) } else { std::env::current_exe().ok() },
    );

/// The process is killed when this is dropped, as it is at the deadline and when the visitor leaves.
pub(super) async fn solve(task: &Task, source: &[u8], findings: &mut Findings) -> Result<()> {
    let mut command = Command::new(PROGRAM.as_ref().context("cannot find the program")?);
    let command = command.arg(ARGUMENT).stdin(Stdio::piped()).stdout(Stdio::piped()).kill_on_drop(true);
    let mut process = command.spawn().context("cannot start the solver")?;
    let (mut input, output) = process.stdin.take().zip(process.stdout.take()).context("the solver has no pipes")?;
    // Only one that is waited for leaves the table of processes.
    let given_up = CancellationToken::new();
    let _give_up = given_up.clone().drop_guard();
    let exit = tokio::spawn(async move {
        let exit = given_up.run_until_cancelled(process.wait()).await;
        process.kill().await.ok();
        exit.is_some_and(|exit| exit.is_ok_and(|exit| exit.success()))
    });
    input.write_all(&[&serde_json::to_vec(task)?[..], b"\n", source].concat()).await?;
    drop(input);
    let mut lines = BufReader::new(output).lines();
    while let Some(line) = lines.next_line().await? {
        findings.add(serde_json::from_str(&line)?);
    }
    ensure!(exit.await?, "The solver failed; please report this puzzle.");
    Ok(())
}

/// `None` unless this process was started by [`solve`].
pub fn solve_if_asked() -> Option<ExitCode> {
    std::env::args_os().nth(1).filter(|first| first == ARGUMENT)?;
    rustix::process::nice(NICENESS).ok();
    let tell = |news: News| writeln!(io::stdout(), "{}", serde_json::json!(news));
    let work = || {
        let (mut input, mut line, mut source) = (io::stdin().lock(), String::new(), Vec::new());
        input.read_line(&mut line).and_then(|_| input.read_to_end(&mut source))?;
        serde_json::from_str::<Task>(&line)?.run(&source, tell)
    };
    let told = work().or_else(|error| tell(News::complaint(&error)));
    Some(if told.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
