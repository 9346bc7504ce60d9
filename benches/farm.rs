//! What a farm does and needs in the arcade, for sizing a machine or a Grid. It reads Linux's figures for the whole
//! machine, which must be doing nothing else. Run by `make bench`.

mod tools;

use std::{
    net::TcpListener,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use tools::{Started, busy_seconds, descendants_kib, process_figure, puzzlehand_in};

/// The game, browser, workers, and rounds of each game.
const FARMS: [(&str, &str, usize, usize); 7] = [
    ("logic", "chrome", 1, 19),
    ("logic", "chrome", 2, 38),
    ("logic", "chrome", 4, 58),
    ("logic", "firefox", 1, 19),
    ("logic", "firefox", 2, 38),
    ("", "chrome", 2, 3),
    ("", "chrome", 4, 4),
];

fn main() -> Result<()> {
    println!("game   browser  workers  rounds/hour  CPU s/round  MiB/worker  daemon's peak MiB");
    FARMS.into_iter().try_for_each(|(game, browser, workers, rounds)| measure(game, browser, workers, rounds, 0))?;
    println!("The first two again, with the live view open:");
    FARMS.into_iter().take(2).try_for_each(|(game, browser, workers, rounds)| {
        let port = TcpListener::bind("127.0.0.1:0")?.local_addr()?.port();
        std::thread::spawn(move || watch(port, workers));
        measure(game, browser, workers, rounds, port)
    })
}

/// Asks for what the page does, as often, until the farm has gone.
fn watch(port: u16, workers: usize) -> Result<()> {
    let get = tools::getter()?;
    loop {
        std::thread::sleep(Duration::from_secs(1));
        get(&format!("http://127.0.0.1:{port}/watch"))?;
        (1..=workers).for_each(|worker| drop(get(&format!("http://127.0.0.1:{port}/watch/{worker}/picture.png"))));
    }
}

fn measure(game: &str, browser: &str, workers: usize, rounds: usize, port: u16) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let line = format!(
        "farm --json --listen 127.0.0.1:{port} --seed 1 --browser {browser} --workers {workers} --rounds {rounds} {game}"
    );
    let mut farm = Started::new(&mut puzzlehand_in(folder.path(), line.trim()))?;
    let (daemon, mut ends, mut browsers_kib, mut daemon_kib) = (farm.process.id(), Vec::new(), 0, 0);
    for line in &mut farm.lines {
        line?;
        ends.push((Instant::now(), busy_seconds().context("cannot read /proc/stat")?));
        daemon_kib = process_figure(daemon, "status", "VmHWM:").unwrap_or(daemon_kib);
        // Adding up the browsers' pages is itself some work.
        if ends.len() % 5 == 0 {
            browsers_kib = browsers_kib.max(descendants_kib(daemon));
        }
    }
    ensure!(farm.process.wait()?.success(), "not every round was won");
    // Each worker's first round holds its browser's start.
    let ((first, busy_then), (last, busy_now)) = (ends[workers - 1], ends[ends.len() - 1]);
    let count = (ends.len() - workers) as f64;
    println!(
        "{:<7}{browser:<9}{workers:>7}{:>13.0}{:>13.2}{:>12}{:>19}",
        if game.is_empty() { "all" } else { game },
        count * 3600.0 / (last - first).as_secs_f64(),
        (busy_now - busy_then) / count,
        browsers_kib / 1024 / workers as u64,
        daemon_kib / 1024,
    );
    Ok(())
}
