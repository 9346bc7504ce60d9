//! What must not end a farm or lose its rounds: locks, floods and damage.

use std::{
    fs,
    io::{Read, Seek, SeekFrom, Write},
    time::Duration,
};

use rusqlite::Connection;
use rustix::process::Signal;

use crate::{
    ledger::with_rounds,
    running::Running,
    sandbox::{Sandbox, column, wait_until},
    web::{flood, get},
};

#[test]
fn a_farm_plays_beside_a_reader_waits_out_a_writer_and_keeps_its_round_through_a_kill() {
    let sandbox = Sandbox::new();
    let (mut farm, dashboard) = sandbox.farm("logic --size 3x4");
    farm.wait_for("round 1: ");
    let other = Connection::open(sandbox.path("data/ledger.sqlite")).unwrap();
    other.execute_batch("BEGIN; SELECT count(*) FROM rounds").unwrap();
    let before = sandbox.log().len();
    farm.wait_for(&format!("round {}: ", before + 2));
    sandbox.start("backup copy.sqlite").finish().expect(0);
    other.execute_batch("END").unwrap();

    let lock_during_a_round = || {
        wait_until(|| {
            other.execute_batch("BEGIN EXCLUSIVE").unwrap();
            let is_in_flight = other.prepare("SELECT 1 FROM flights").unwrap().exists([]).unwrap();
            is_in_flight || other.execute_batch("END").is_err()
        });
        wait_until(|| get(&format!("{dashboard}healthz")).status == 503);
        get(&format!("{dashboard}healthz")).says("locked");
        get(&dashboard).says("The farm is not well");
        sandbox.log().len()
    };
    let before = lock_during_a_round();
    other.execute_batch("END").unwrap();
    farm.wait_for(&format!("round {}: ", before + 1));
    wait_until(|| get(&format!("{dashboard}healthz")).status == 200);

    let before = lock_during_a_round();
    sandbox.start("restore copy.sqlite").finish().expect(2).says("stop it first");
    farm.stop(Signal::KILL);
    other.execute_batch("END").unwrap();
    let sandbox = sandbox.with("BROWSER_BINARY", "/nowhere");
    sandbox.run("doctor").says("ok     ledger");
    assert_eq!(column(&sandbox.log(), "outcome"), vec!["won"; before + 1]);
}

#[test]
fn a_flood_of_silent_connections_keeps_no_one_out() {
    let sandbox = Sandbox::new();
    let limited = ["sh", "-c", r#"ulimit -n 256 && exec "$@""#, "sh"];
    let mut server = Running::start(sandbox.command_under(&limited, "dashboard --listen 127.0.0.1:0"));
    let dashboard = server.wait_for("The dashboard is at ");
    let mut flood = flood(&dashboard);
    assert_eq!([get(&format!("{dashboard}healthz")).status, get(&dashboard).status], [200; 2]);
    // The first has made room, and the last is timed out.
    for index in [0, 1049] {
        flood[index].set_read_timeout(Some(Duration::from_secs(90))).unwrap();
        flood[index].read_to_end(&mut Vec::new()).unwrap();
    }
}

#[test]
fn a_damaged_or_emptied_ledger_is_named_and_a_backup_is_the_way_back() {
    let sandbox = with_rounds().0.with("BROWSER_BINARY", "/nowhere");
    let (ledger, rounds) = (sandbox.path("data/ledger.sqlite"), sandbox.log());
    sandbox.run("backup data/ledger.sqlite").expect(2).says("the ledger itself");
    sandbox.run("backup copy.sqlite").expect(0);

    let index = "SELECT (rootpage - 1) * 4096 FROM sqlite_schema WHERE name = 'rounds_by_start'";
    let place: u32 = Connection::open(&ledger).unwrap().query_row(index, [], |row| row.get(0)).unwrap();
    let mut file = fs::File::options().write(true).open(&ledger).unwrap();
    file.seek(SeekFrom::Start(place.into())).and_then(|_| file.write_all(&[b'x'; 4096])).unwrap();
    sandbox.run("doctor").expect(2).says("FAILED ledger").says("puzzlehand restore");
    sandbox.run("backup copy.sqlite").expect(2).says("damaged");

    sandbox.write("notes.txt", "no ledger");
    sandbox.run("restore notes.txt").expect(2).says("cannot restore notes.txt");
    let restored = sandbox.run("restore copy.sqlite").expect(0).says(&format!("with {} rounds", rounds.len()));
    assert!(fs::exists(restored.out.split_once("kept as ").unwrap().1.trim()).unwrap());
    assert_eq!(sandbox.log(), rounds);

    fs::write(&ledger, "").unwrap();
    for line in ["stats", "play", "doctor"] {
        sandbox.run(line).expect(2).says("has been emptied");
    }
    fs::remove_file(&ledger).unwrap();
    sandbox.run("resume").expect(0).says("has gone, so a new ledger is begun");
    sandbox.run("restore copy.sqlite").expect(0);
    assert_eq!(sandbox.log(), rounds);
}
