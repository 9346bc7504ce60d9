//! `stats` and `log`.

use std::fs;

use rusqlite::Connection;
use serde_json::json;

use crate::{
    every_game::GAMES,
    sandbox::{Sandbox, column},
};

pub fn with_stored_ledger() -> (Sandbox, Connection) {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("data")).unwrap();
    let connection = Connection::open(sandbox.path("data/ledger.sqlite")).unwrap();
    connection.execute_batch(include_str!("stored/ledger-1.sql")).unwrap();
    (sandbox, connection)
}

/// Adds a round of a game and a variant that ended so, began so many hours ago and took so many seconds.
pub type AddRound = Box<dyn Fn(&str, &str, &str, i64, f64)>;

/// A ledger with a win of every game, a fortnight of logic, and a Wordle that keeps failing.
pub fn with_rounds() -> (Sandbox, AddRound) {
    let sandbox = Sandbox::new();
    sandbox.run("resume").expect(0);
    let connection = Connection::open(sandbox.path("data/ledger.sqlite")).unwrap();
    let add: AddRound = Box::new(move |game, variant, outcome, hours, seconds| {
        let (reason, cause) = match (outcome, game) {
            ("won", _) => (None, None),
            ("error", "logic") => (Some(format!("{seconds} cells do not take their marks")), Some("cells")),
            ("error", _) => (Some(format!("{seconds} tiles do not take their letters")), Some("tiles")),
            _ => (Some("the site said: no".to_owned()), None),
        };
        // None is as late as this second, from which on wins are held to the arcade's count.
        let insert = "INSERT INTO rounds (game, target, variant, strategy, started_at, outcome, reason, cause,
            open_ms, read_ms, solve_ms, enter_ms, hold_ms, wait_ms, total_ms)
            VALUES (?, 'arcade', ?, 'usual', unixepoch() - 1 - 3600 * ?, ?, ?, ?, 0, 0, 0, 0, 0, 0, 1000 * ?)";
        connection.execute(insert, (game, variant, hours, outcome, reason, cause, seconds)).unwrap();
    });
    GAMES.iter().filter(|&game| game != "logic").for_each(|game| add(game, "any", "won", 30, 1.0));
    for (variant, outcome, hours, seconds) in [
        ("3x4 easy", "won", 250, 4.0),
        ("3x4 easy", "won", 240, 8.0),
        ("4x7 easy", "error", 167, 7.0),
        ("4x7 easy", "error", 100, 8.0),
        ("3x4 easy", "won", 99, 1.0),
        ("3x4 easy", "lost", 72, 1.0),
        ("4x7 easy", "error", 50, 9.0),
        ("3x4 easy", "won", 24, 2.0),
        ("3x4 easy", "interrupted", 2, 1.0),
        ("4x7 easy", "won", 0, 6.0),
    ] {
        add("logic", variant, outcome, hours, seconds);
    }
    (1..=5).for_each(|count| add("wordle", "normal", "error", 0, count.into()));
    (sandbox, add)
}

#[test]
fn stats_keep_targets_apart() {
    let (sandbox, _) = with_stored_ledger();
    let stats = sandbox.run("stats --json --game logic").expect(0).json();
    assert_eq!(column(&stats, "target"), ["arcade", "live"]);
    for (field, value) in
        json!({"rounds": 4, "won": 3, "lost": 1, "error": 0, "success_rate": 0.75, "median_ms": 2000.0})
            .as_object()
            .unwrap()
    {
        assert_eq!(&stats[0][field], value, "{field}");
    }
    sandbox.run("stats").expect(0).says("75.0%").says("failed");
}

#[test]
fn log_filters_and_limits() {
    let (sandbox, _) = with_stored_ledger();
    let ids = |flags: &str| {
        sandbox
            .run(&format!("log --json {flags}"))
            .expect(0)
            .json()
            .iter()
            .map(|round| round["id"].as_i64().unwrap())
            .collect::<Vec<_>>()
    };
    assert_eq!(ids(""), [1, 2, 3, 4, 5]);
    assert_eq!(ids("--limit 2"), [4, 5]);
    assert_eq!(ids("--since 2020-01-03T00:00:00Z"), [3, 4, 5]);
    assert_eq!(ids("--since 2020-01-04 --limit 9"), [4, 5]);
    assert_eq!(ids("--since 7d"), [0; 0]);
    sandbox.run("log").expect(0).says("Round 2: the site said: no");
}

#[test]
fn log_prints_every_round_of_a_long_ledger() {
    let (sandbox, connection) = with_stored_ledger();
    let double =
        "INSERT INTO rounds SELECT id + (SELECT max(id) FROM rounds), game, target, variant, strategy, started_at,
        outcome, reason, score, open_ms, read_ms, solve_ms, enter_ms, hold_ms, wait_ms, total_ms FROM rounds;";
    connection.execute_batch(&double.repeat(10)).unwrap();
    assert_eq!(sandbox.log().len(), 5 * 1024);
}

#[test]
fn reading_changes_nothing() {
    let empty = Sandbox::new();
    empty.run("stats").expect(0).says("No rounds");
    assert!(empty.log().is_empty() && !empty.path("data").exists());

    let (sandbox, _) = with_stored_ledger();
    let before = fs::read(sandbox.path("data/ledger.sqlite")).unwrap();
    sandbox.run("stats").expect(0);
    sandbox.run("log").expect(0);
    assert_eq!(fs::read(sandbox.path("data/ledger.sqlite")).unwrap(), before);
    assert_eq!(sandbox.path("data").read_dir().unwrap().count(), 1);
}

#[test]
fn a_sites_words_stay_text_in_a_spreadsheet_and_a_terminal() {
    let (sandbox, connection) = with_stored_ledger();
    connection.execute("UPDATE rounds SET reason = ? WHERE id = 2", ["=1+1;=2,\"x\"\n\u{1b}[2J\u{9b}"]).unwrap();
    let csv = sandbox.run("log --csv").expect(0).out;
    let rows: Vec<_> = csv::Reader::from_reader(csv.as_bytes()).into_records().map(Result::unwrap).collect();
    assert_eq!((rows.len(), &rows[1][0], &rows[1][7]), (5, "2", "'=1+1;=2,\"x\"\n\u{fffd}[2J\u{fffd}"));
    for line in ["log", "log --json --outcome lost --target arcade"] {
        assert!(!sandbox.run(line).expect(0).says("=1+1").out.contains(['\u{1b}', '\u{9b}']));
    }
}

#[test]
fn log_follows_a_ledger_from_before_it_exists() {
    let sandbox = Sandbox::new().with("BROWSER_BINARY", "/nowhere");
    let mut follower = sandbox.start("log --follow --json");
    for id in 1..=2 {
        sandbox.run("play logic").expect(2);
        follower.wait_for(&format!("{{\"id\":{id},"));
    }
    assert_eq!(follower.stop(rustix::process::Signal::INT).expect(0).json(), sandbox.log());
    sandbox.start("log --follow --limit 1").wait_for("     2  20");
}
