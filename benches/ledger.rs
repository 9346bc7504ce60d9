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
    SELECT n, iif(n % :games = 0, game, 'game-' || (n % :games)), iif(n % 97 < :live, 'live', target),
        'variant ' || n % 13, strategy,
        started_at - (:rounds - n) * :days * 86400 / :rounds,
        CASE n * 7919 % 101 WHEN 0 THEN 'lost' WHEN 1 THEN 'error' WHEN 2 THEN 'unsolved' WHEN 3 THEN 'unconfirmed'
            WHEN 4 THEN 'interrupted' ELSE 'won' END,
        iif(n * 7919 % 101 < 5, 'a reason of about the usual length, with the path of the page that was saved', NULL),
        score, open_ms, read_ms, solve_ms, enter_ms, hold_ms, wait_ms, 2000 + n * 104729 % 400000 / 100.0
    FROM numbers, rounds WHERE id = 1";

const COMMANDS: [&str; 8] = [
    "status",
    "stats --summary",
    "stats --by day",
    "stats",
    "stats --since 7d",
    "stats --game logic --since 30d",
    "log",
    "log --outcome blocked",
];

const PAGES: [&str; 24] = [
    "",
    "?since=24h",
    "?since=7d",
    "?since=30d",
    "?since=yesterday&until=today",
    "games/logic",
    "games/logic?since=30d",
    "watch",
    "rounds",
    "rounds?outcome=failed&until=20d",
    "rounds?outcome=blocked",
    "rounds?game=logic&target=arcade&outcome=lost&before=30",
    "rounds?since=1h&before=999000",
    "rounds/1",
    "rounds?target=url",
    "solve",
    "metrics",
    "healthz",
    "api/report",
    "api/summary",
    "api/stats?by=variant",
    "api/stats?by=day&since=30d",
    "api/stats",
    "api/rounds?limit=1000",
];

fn main() -> Result<()> {
    // The first is the worst case for percentiles, and the second for counts and charts.
    for (shape, games, live, days) in
        [("one game over 40 days", 1, 0, 40), ("22 games, 2 targets, a year", 22, 30, 365)]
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
    // Its days begin in the middle of a tallied hour, which is the most work.
    let mut server = Started::new(puzzlehand_in(folder, "dashboard --listen 127.0.0.1:0").env("TZ", "IST-5:30"))?;
    let (root, get) = (server.address()?, tools::getter()?);
    PAGES.iter().try_for_each(|page| time(&format!("/{page}"), || get(&format!("{root}{page}"))))
}

fn run(folder: &Path, line: &str) -> Result<String> {
    output(&mut puzzlehand_in(folder, line))
}

fn time<T>(name: &str, work: impl FnMut() -> Result<T>) -> Result<()> {
    println!("{:>9.1?}  {name}", median_of(RUNS, work)?);
    Ok(())
}
