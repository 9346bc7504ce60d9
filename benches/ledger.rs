//! Times `stats` and every dashboard page on a ledger of a million rounds. Run by `make bench`.

mod tools;

use std::path::Path;

use anyhow::Result;
use rusqlite::Connection;
use tools::{Started, median_of, output, puzzlehand_in};

const ROUNDS: u32 = 1_000_000;
const RUNS: usize = 7;

/// Copies the one real round, whose own page has its puzzle. Of the copies 95% are won.
const FILL: &str = "
    WITH RECURSIVE numbers (n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM numbers WHERE n < :rounds)
    INSERT INTO rounds (id, game, target, variant, strategy, started_at, outcome, reason, score,
        open_ms, read_ms, solve_ms, enter_ms, hold_ms, wait_ms, total_ms)
    SELECT n, iif(n % :games = 0, game, 'game-' || (n % :games)), iif(n % 97 < :live, 'live', target), variant, strategy,
        started_at - (:rounds - n) * :days * 86400 / :rounds,
        CASE n * 7919 % 101 WHEN 0 THEN 'lost' WHEN 1 THEN 'error' WHEN 2 THEN 'unsolved' WHEN 3 THEN 'unconfirmed'
            WHEN 4 THEN 'interrupted' ELSE 'won' END,
        iif(n * 7919 % 101 < 5, 'a reason of about the usual length, with the path of the page that was saved', NULL),
        score, open_ms, read_ms, solve_ms, enter_ms, hold_ms, wait_ms, 2000 + n * 104729 % 400000 / 100.0
    FROM numbers, rounds WHERE id = 1";

const COMMANDS: [&str; 5] =
    ["stats", "stats --since 7d", "stats --game logic --since 30d", "log", "log --outcome blocked"];

const PAGES: [&str; 15] = [
    "",
    "?since=24h",
    "?since=7d",
    "?since=30d",
    "rounds",
    "rounds?outcome=blocked",
    "rounds?game=logic&target=arcade&outcome=lost&before=30",
    "rounds?since=1h&before=999000",
    "rounds/1",
    "rounds?target=url",
    "solve",
    "metrics",
    "healthz",
    "api/stats",
    "api/rounds?limit=1000",
];

fn main() -> Result<()> {
    // The first is the worst case for percentiles, and the second for counts and charts.
    for (shape, games, live, days) in
        [("one game over 40 days", 1, 0, 40), ("11 games, 2 targets, a year", 11, 30, 365)]
    {
        let folder = tempfile::tempdir()?;
        run(folder.path(), "play --size 4x7 --difficulty challenging --seed 1")?;
        let values = [(":rounds", ROUNDS), (":games", games), (":live", live), (":days", days)];
        Connection::open(folder.path().join("ledger.sqlite"))?.execute(FILL, &values[..])?;
        println!("A million rounds: {shape}. Medians of {RUNS}.");
        for line in COMMANDS {
            time(line, || run(folder.path(), line))?;
        }
        time_pages(folder.path())?;
    }
    Ok(())
}

fn time_pages(folder: &Path) -> Result<()> {
    let mut server = Started::new(&mut puzzlehand_in(folder, "dashboard --listen 127.0.0.1:0"))?;
    let (root, runtime) = (server.address()?, tokio::runtime::Runtime::new()?);
    #[expect(deprecated, reason = "the program has only this cryptography")]
    let _ = rustls::crypto::ring::default_provider().install_default();
    let client = reqwest::Client::builder().no_proxy().build()?;
    PAGES.iter().try_for_each(|page| {
        let get = async || client.get(format!("{root}{page}")).send().await?.error_for_status()?.bytes().await;
        time(&format!("/{page}"), || Ok(runtime.block_on(get())?))
    })
}

fn run(folder: &Path, line: &str) -> Result<String> {
    output(&mut puzzlehand_in(folder, line))
}

fn time<T>(name: &str, work: impl FnMut() -> Result<T>) -> Result<()> {
    println!("{:>9.1?}  {name}", median_of(RUNS, work)?);
    Ok(())
}
