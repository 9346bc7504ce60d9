//! `play` as a cron job.

use std::process::Stdio;

use rustix::process::Signal;
use serde_json::Value;

use crate::{
    running::Running,
    sandbox::{Sandbox, dead_address, wait_until},
    stand_in::{Reply, StandIn},
};

fn pings(site: &StandIn) -> Vec<String> {
    site.requests().into_iter().map(|request| request.path).filter(|path| path.starts_with("check")).collect()
}

#[test]
fn a_quiet_run_says_nothing_unless_it_fails_and_pings_either_way() {
    let sandbox = Sandbox::new();
    let monitor = StandIn::start(&sandbox, |_| Reply::page("OK"));
    let line = format!("play --size 3x4 --quiet --skip-if-running --ping {}/check", monitor.address);
    let mut command = sandbox.command(&line);
    command.env_remove("PATH").env_remove("HOME").stdin(Stdio::null());
    let run = Running::start(command).finish().expect(0);
    assert_eq!((&*run.out, &*run.err), ("", ""));
    assert_eq!(pings(&monitor), ["check/start", "check"]);

    sandbox.write("file", "");
    sandbox.with("DATA_DIR", "file/data").run(&line).expect(2).says("file/data");
    assert_eq!(pings(&monitor)[2..], ["check/start", "check/fail"]);
}

#[test]
fn a_monitor_that_is_down_does_not_stop_the_run() {
    let sandbox = Sandbox::new().with("BROWSER_BINARY", "/nowhere").with("PING_URL", &dead_address());
    sandbox.run("play").expect(2).says("cannot notify ping_url").says("no browser");
}

#[test]
fn overlapping_runs_do_not_pile_up() {
    let sandbox = Sandbox::new().with("CONDUCT_ALWAYS", "true").with("DEADLINES_TURN", "0.5");
    let site = StandIn::start(&sandbox, |_| Reply::Pass);
    let line = site.play(&format!("--skip-if-running --ping {}/check", site.address));
    // It holds its answer for minutes.
    let first = sandbox.start(&line);
    wait_until(|| !site.requests_for("play.js").is_empty());

    sandbox.start(&line).finish().expect(0).says("an earlier run is still going");
    sandbox.start(&site.play("")).finish().expect(2).says("deadlines.turn");
    assert_eq!((pings(&site).len(), site.requests_for("init.php").len()), (1, 1));
    first.stop(Signal::TERM).expect(1);
}

#[test]
fn the_log_can_be_json_lines() {
    let sandbox = Sandbox::new().with("BROWSER_BINARY", "/nowhere").with("TYPO", "1");
    let log = sandbox.run("farm --listen 127.0.0.1:0 --log-format json").expect(2).err;
    let lines: Vec<Value> = log.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(
        lines.iter().any(|line| line["round"] == 1 && line["outcome"] == "error" && line["game"] == "logic"),
        "{log}"
    );
    assert_eq!(lines.last().unwrap()["level"], "ERROR");
}

#[test]
fn a_run_that_waits_long_for_its_turn_gives_up_its_browser() {
    let sandbox = Sandbox::new()
        .with("CONDUCT_ALWAYS", "true")
        .with("CONDUCT_PAUSE", "600")
        .with("FARM_IDLE", "0.5")
        .with("RETRIES_TRIES", "1");
    let site = StandIn::changing(&sandbox, "init.php", || Reply::status(404, &[], "Gone"));
    let mut run = sandbox.start(&site.play("--rounds 2"));
    run.wait_for("pausing between rounds");
    wait_until(|| sandbox.browser_processes().is_empty());
    assert!(!run.has_ended());
}
