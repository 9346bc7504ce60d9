//! Long runs, chaos and kills. Each has a short form for CI, and a long one that `make soak` runs.
#![cfg(target_os = "linux")]

use std::{
    collections::BTreeSet,
    fs,
    thread::sleep,
    time::{Duration, Instant},
};

use fastrand::Rng;
use itertools::Itertools;
use jiff::Timestamp;
use rustix::process::{Signal, kill_process};
use serde_json::Value;

use crate::{
    sandbox::{Sandbox, column},
    tally::assert_no_round_is_lost,
    usage::Usage,
    web::get,
};

#[test]
fn a_short_soak() {
    soak(6, 1);
}

#[test]
#[ignore = "takes about 25 minutes"]
fn a_soak_of_2000_rounds() {
    soak(2000, 100);
}

#[test]
fn a_little_chaos_with_kills() {
    chaos_with_kills(8, "8");
}

#[test]
#[ignore = "takes about 7 minutes"]
fn chaos_with_kills_for_300_rounds() {
    chaos_with_kills(300, "20");
}

#[test]
fn a_few_kills_of_the_daemon() {
    kills_of_the_daemon(3);
}

#[test]
#[ignore = "takes about 2 minutes"]
fn fifty_kills_of_the_daemon() {
    kills_of_the_daemon(50);
}

fn soak(rounds: usize, rounds_per_browser: usize) {
    let sandbox = Sandbox::new().with("ARCADE_DELAYS", "1").with("BROWSER_ROUNDS", &rounds_per_browser.to_string());
    let (mut farm, dashboard) = sandbox.farm(&format!("logic --browser chrome --workers 3 --seed 1 --rounds {rounds}"));
    let (start, mut usage, mut scratch_folders) = (Instant::now(), Usage::default(), BTreeSet::new());
    while !farm.has_ended() {
        usage.sample(&sandbox, farm.id());
        scratch_folders.extend(fs::read_dir(sandbox.path("tmp")).unwrap().flatten().map(|folder| folder.file_name()));
        crate::web::send(|client| client.get(&dashboard)).ok();
        sleep(Duration::from_millis(rounds.clamp(300, 2000) as u64));
    }
    let played = farm.finish().json();
    let won = played.iter().filter(|round| round["outcome"] == "won").count();
    println!("won {won} of {} in {:.0?}, in {} browsers", played.len(), start.elapsed(), scratch_folders.len());
    played.iter().filter(|round| round["outcome"] != "won").for_each(|round| println!("{round}"));

    assert!(played.len() == rounds && won * 1000 >= rounds * 999);
    assert!(scratch_folders.len() >= rounds / rounds_per_browser, "browsers were not replaced");
    usage.assert_flat();
    sandbox.assert_nothing_left();
}

fn chaos_with_kills(rounds: usize, page_deadline: &str) {
    let sandbox = Sandbox::new().with("DEADLINES_PAGE", page_deadline).with("DEADLINES_CALL", page_deadline);
    let sandbox = sandbox.with("ARCADE_DELAYS", "1");
    let (_arcade, address) = sandbox.arcade("--chaos --seed 1");
    // Kills and challenges together can make a streak, and the probe would be a long wait.
    let sandbox = sandbox.with("FARM_PROBE", "2");
    let (mut farm, _) =
        sandbox.farm(&format!("logic --browser chrome --workers 3 --seed 1 --rounds {rounds} --url {address}"));
    let (mut rng, mut kills, mut next_kill) = (Rng::with_seed(1), Vec::new(), Instant::now() + Duration::from_secs(6));
    while !farm.has_ended() {
        sleep(Duration::from_millis(100));
        if Instant::now() >= next_kill {
            // A driver, a browser, or a page's process.
            let kind = ["chromedriver --port", "--remote-debugging-", "--type=renderer"][kills.len() % 3];
            let is_victim = |line: &str| line.contains(kind) && line.contains("--type=") == kind.contains("--type=");
            let victims = sandbox.browser_processes().into_iter().filter(|(_, line)| is_victim(line)).collect_vec();
            kills.extend(
                rng.choice(victims).and_then(|(id, _)| kill_process(id, Signal::KILL).ok()).map(|()| Timestamp::now()),
            );
            next_kill = Instant::now() + Duration::from_millis(rng.u64(5_000..40_000));
        }
    }
    let (played, tally) = (farm.finish().json(), get(&format!("{address}../tally.json")).json());
    // Any round in flight at a kill may be its victim. Its start is known to the second.
    let met_a_kill = |round: &&Value| {
        let start = round["started_at"].as_str().unwrap().parse::<Timestamp>().unwrap().as_millisecond() as f64;
        kills.iter().any(|kill| {
            (start..start + round["ms"]["total"].as_f64().unwrap() + 1000.0).contains(&(kill.as_millisecond() as f64))
        })
    };
    let (killed, spared): (Vec<_>, Vec<_>) =
        played.iter().filter(|round| round["outcome"] != "blocked").partition(met_a_kill);
    let failed = |rounds: &[&Value]| {
        rounds.iter().filter(|round| round["outcome"] != "won").inspect(|round| println!("{round}")).count()
    };
    let (outcomes, granted) =
        (column(&played, "outcome").into_iter().counts(), tally["wins"]["logic"].as_u64().unwrap() as usize);
    let (failed_if_spared, failed_if_killed) = (failed(&spared), failed(&killed));
    println!("{outcomes:?}; {} kills; the arcade's tally: {tally}", kills.len());
    println!(
        "not won: {failed_if_spared} of {} spared rounds, {failed_if_killed} of {} in flight at a kill",
        spared.len(),
        killed.len()
    );

    assert!(played.len() == rounds && !kills.is_empty() && !spared.is_empty());
    assert!(failed_if_spared * 50 <= spared.len() && failed_if_killed <= kills.len());
    // A browser can die between the arcade's verdict and our reading it.
    assert!((outcomes["won"]..=outcomes["won"] + outcomes.get("unconfirmed").unwrap_or(&0)).contains(&granted));
    assert_eq!(sandbox.log().iter().filter(|round| round["outcome"] == "won").count(), outcomes["won"]);
    sandbox.assert_nothing_left();
}

fn kills_of_the_daemon(times: usize) {
    let (sandbox, mut rng) = (Sandbox::new(), Rng::with_seed(2));
    let (mut reported, mut flights, mut orphans, mut orphans_seen) = (Vec::new(), BTreeSet::new(), Vec::new(), 0);
    for kill in 0..times {
        let mut farm = sandbox.start("farm --json --browser chrome --workers 2 --size 3x4 --listen 127.0.0.1:0");
        match kill {
            // However slow the machine, one kill comes with a round finished and another in flight.
            0 => drop(farm.wait_for("round 1: ")),
            _ if kill % 4 == 1 => sleep(Duration::from_millis(rng.u64(..300))),
            _ => sleep(Duration::from_millis(rng.u64(..7000))),
        }
        let run = farm.stop(Signal::KILL);
        let alive = sandbox.browser_processes();
        if run.err.contains("the dashboard is at") {
            assert!(orphans.iter().all(|orphan| !alive.contains(orphan)), "{alive:?}");
        }
        (orphans_seen, orphans) = (orphans_seen + alive.len(), alive);
        reported.extend(run.json());
        let ledger = rusqlite::Connection::open(sandbox.path("data/ledger.sqlite")).unwrap();
        assert_eq!(ledger.query_row("PRAGMA integrity_check", [], |row| row.get::<_, String>(0)).unwrap(), "ok");
        flights.extend(
            ledger
                .prepare("SELECT id FROM flights")
                .unwrap()
                .query_map([], |row| row.get::<_, i64>(0))
                .unwrap()
                .flatten(),
        );
    }
    sandbox.run("farm --rounds 1 --size 3x4 --listen 127.0.0.1:0").expect(0);
    let log = sandbox.log();
    let outcomes = column(&log, "outcome").into_iter().counts();
    println!(
        "{times} kills left {} rounds in flight and {orphans_seen} processes; the ledger has {outcomes:?}",
        flights.len()
    );
    assert_no_round_is_lost(&sandbox, &reported);
    // A round that had just ended is still in flight in the ledger, and keeps its win.
    let interrupted = outcomes.get("interrupted").copied().unwrap_or(0);
    assert!(interrupted <= flights.len() && orphans_seen > 0);
    assert_eq!(outcomes["won"], log.len() - interrupted);
}
