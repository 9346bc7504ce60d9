//! A farm of every game on a server where everything goes wrong, for `make soak`.
#![cfg(target_os = "linux")]

use std::{
    env, fs, io,
    process::Command,
    thread::sleep,
    time::{Duration, Instant},
};

use itertools::Itertools;
use rusqlite::Connection;
use rustix::process::Signal;
use serde_json::Value;

use crate::{
    every_game::{GAMES, with_small_boards},
    running::Running,
    sandbox::{Sandbox, column, wait_until},
    tally::assert_no_round_is_lost,
    usage::Usage,
    web::{flood, get},
};

const ROUNDS: usize = 3000;
const ROUNDS_BETWEEN_TROUBLES: usize = 100;
/// These wait on the page for most of a round, so they get fewer.
const SLOW_GAMES: [&str; 4] = ["picnic", "booger", "wacky", "gumball"];
const TROUBLES: [Trouble; 4] = [Trouble::Lock, Trouble::FullDisk, Trouble::Flood, Trouble::Reader];

#[derive(Debug, Clone, Copy)]
enum Trouble {
    Lock,
    FullDisk,
    Flood,
    Reader,
}

impl Trouble {
    /// Checks what the farm says of it, and calls `meanwhile` before it ends.
    fn strike(self, sandbox: &Sandbox, dashboard: &str, meanwhile: impl FnOnce()) {
        let health = || get(&format!("{dashboard}healthz"));
        let (other, filler) =
            (Connection::open(sandbox.path("data/ledger.sqlite")).unwrap(), sandbox.path("data/filler"));
        let mut connections = Vec::new();
        match self {
            Self::Lock => {
                other.execute_batch("BEGIN EXCLUSIVE").unwrap();
                wait_until(|| health().text.contains("locked"));
            }
            Self::FullDisk => {
                // Or the log, which is used over and over, would have room for many more rounds.
                other.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)").unwrap();
                let mut file = fs::File::create(&filler).unwrap();
                wait_until(|| io::copy(&mut io::repeat(0), &mut file).is_err() && health().text.contains("disk"));
            }
            Self::Flood => {
                connections = flood(dashboard);
                assert_eq!(get(dashboard).status, 200);
            }
            Self::Reader => other.execute_batch("BEGIN; SELECT count(*) FROM rounds").unwrap(),
        }
        sleep(Duration::from_secs(if matches!(self, Self::Reader) { 40 } else { 15 }));
        meanwhile();
        drop(connections);
        fs::remove_file(filler).ok();
    }
}

#[test]
#[ignore = "takes about an hour and a half"]
fn a_soak_of_every_game_with_locks_a_full_disk_floods_and_kills() {
    // Only in a namespace of its own may it mount a small disk.
    if env::var_os("MAY_MOUNT").is_none() {
        let mut again = Command::new("unshare");
        again.arg("-rm").arg(env::current_exe().unwrap()).args(["--ignored", "--nocapture", "troubles::"]);
        return assert!(again.env("MAY_MOUNT", "1").status().unwrap().success());
    }
    let sandbox = with_small_boards().with("CONDUCT_LOCAL_PAUSE", "0.5").with("FARM_PROBE", "2");
    let sandbox = sandbox.with("DEADLINES_PAGE", "10").with("DEADLINES_VERDICT", "10");
    let quick = GAMES.iter().filter(|game| !SLOW_GAMES.contains(&game.as_str()));
    let weight = |game: &str| format!("GAMES_{}_WEIGHT", game.to_uppercase().replace('-', "_"));
    let sandbox = quick.fold(sandbox, |sandbox, game| sandbox.with(&weight(game), "4"));
    fs::create_dir(sandbox.path("data")).unwrap();
    let mount =
        Command::new("mount").args(["-t", "tmpfs", "-o", "size=200m", "disk"]).arg(sandbox.path("data")).status();
    assert!(mount.unwrap().success());

    let (start, mut reported, mut usage) = (Instant::now(), Vec::new(), Usage::default());
    let begin = || sandbox.farm("--chaos --workers 2");
    let (mut farm, mut dashboard) = begin();
    for (step, trouble) in TROUBLES.into_iter().cycle().take(ROUNDS / ROUNDS_BETWEEN_TROUBLES).enumerate() {
        play_until((step + 1) * ROUNDS_BETWEEN_TROUBLES, &sandbox, &mut farm, &mut usage);
        println!("{:.0?}: {trouble:?}", start.elapsed());
        // The kills come first, so that one process lives long enough to show whether it grows.
        let kills = step < TROUBLES.len();
        trouble.strike(&sandbox, &dashboard, || {
            if kills {
                farm.signal(Signal::KILL);
            }
        });
        if kills {
            reported.extend(farm.finish().expect(-1).json());
            ((farm, dashboard), usage) = (begin(), Usage::default());
        }
    }
    reported.extend(farm.stop(Signal::TERM).json());

    let (log, granted) = (sandbox.log(), fs::read_to_string(sandbox.path("granted.txt")).unwrap());
    let (won, others): (Vec<Value>, Vec<_>) = log.iter().cloned().partition(|round| round["outcome"] == "won");
    others.iter().filter(|round| round["outcome"] != "blocked").for_each(|round| println!("{round}"));
    let outcomes = column(&log, "outcome").into_iter().counts();
    println!("{} rounds in {:.0?}: {outcomes:?}; granted: {}", log.len(), start.elapsed(), granted.lines().count());
    println!("logged: {:?}\ngranted: {:?}", column(&won, "game").into_iter().counts(), granted.lines().counts());
    usage.assert_flat();
    assert_no_round_is_lost(&sandbox, &reported);
    assert!(won.len() * 100 >= (log.len() - outcomes["blocked"]) * 90);
    sandbox.assert_nothing_left();
}

fn play_until(rounds: usize, sandbox: &Sandbox, farm: &mut Running, usage: &mut Usage) {
    let count = || {
        let ledger = Connection::open(sandbox.path("data/ledger.sqlite")).unwrap();
        ledger.query_row("SELECT count(*) FROM rounds", [], |row| row.get::<_, u32>(0)).unwrap() as usize
    };
    while count() < rounds {
        assert!(!farm.has_ended(), "{}", farm.said());
        sleep(Duration::from_secs(5));
        usage.sample(sandbox, farm.id());
    }
}
