//! Several processes on one data folder, processes that are killed, and a folder that cannot be written.
#![cfg(target_os = "linux")]

use std::process::Command;

use rustix::process::Signal;

use crate::{
    running::Running,
    sandbox::{Sandbox, column, skip, wait_until},
    stand_in::{Reply, StandIn},
    web::get,
};

#[test]
fn recovery_takes_what_the_dead_left_and_spares_the_living() {
    let sandbox = Sandbox::new().with("DEADLINES_ELEMENT", "80").with("DEADLINES_ROUND", "90");
    let site = StandIn::changing(&sandbox, "play.php", Reply::wall);
    let start = |browser: &str, count: usize| {
        let run = sandbox.start(&site.play(&format!("--browser {browser}")));
        wait_until(|| site.requests_for("play.js").len() == count);
        run
    };
    let has = |name: &str| sandbox.browser_processes().iter().any(|(_, line)| line.contains(name));
    let (living, doomed) = (start("chrome", 1), start("firefox", 2));
    doomed.stop(Signal::KILL);
    assert!(has("firefox") && sandbox.log().is_empty());

    let mut newcomer = sandbox.command("doctor");
    newcomer.env("PUZZLEHAND_BROWSER_BINARY", "/nowhere");
    Running::start(newcomer).finish().says("recorded as interrupted: 1");
    wait_until(|| !has("firefox"));
    assert!(has("chromedriver") && has("--type=renderer"));
    assert_eq!(column(&sandbox.log(), "reason"), ["the program died during this round"]);

    living.stop(Signal::TERM).expect(1);
    assert_eq!(column(&sandbox.log(), "outcome"), ["interrupted"; 2]);
    sandbox.assert_nothing_left();
    assert_eq!(sandbox.path("data/owners").read_dir().unwrap().count(), 1);
}

#[test]
fn a_full_disk_is_waited_out_and_a_read_only_folder_is_named() {
    let sandbox = Sandbox::new();
    if !Command::new("unshare")
        .args(["-rm", "mount", "-t", "tmpfs", "disk", "/mnt"])
        .status()
        .is_ok_and(|status| status.success())
    {
        return skip("a small disk cannot be mounted here");
    }
    // In a mount namespace of its own, the data folder is a small disk that fills up under a running farm.
    let script = sandbox.write_script(
        "disk",
        r#"mkdir data && mount -t tmpfs -o size=2m disk data
        "$@" farm logic --size 3x4 --json --listen 127.0.0.1:0 > rounds 2> full &
        until [ -s rounds ]; do sleep 0.1; done
        until grep -q 'disk is full' full; do cat /dev/zero >> data/filler 2> /dev/null; sleep 0.1; done
        touch is_full; until [ -e is_seen ]; do sleep 0.1; done
        before=$(wc -l < rounds); rm data/filler
        until [ "$(wc -l < rounds)" -gt "$before" ]; do sleep 0.1; done
        kill $!; wait $!; echo "exit $?" >> full
        "$@" log --json > after_full
        mount -o remount,ro data
        "$@" play 2> read_only; echo "exit $?" >> read_only
        "$@" log --json > after_read_only
        cp -r data copy"#,
    );
    let run = Running::start(sandbox.command_under(&["unshare", "-rm", &script], ""));
    let read = |name: &str| std::fs::read_to_string(sandbox.path(name)).unwrap();
    wait_until(|| sandbox.path("is_full").exists());
    let dashboard = read("full").split_once("dashboard is at ").unwrap().1.lines().next().unwrap().to_owned();
    let health = get(&format!("{dashboard}healthz"));
    sandbox.write("is_seen", "");
    run.finish().expect(0);
    assert_eq!(health.says("disk is full").status, 503);
    for (name, words) in [
        ("full", ["cannot be written", "disk is full", "exit 0"]),
        ("read_only", ["cannot write the ledger", "Read-only", "exit 2"]),
    ] {
        assert!(words.iter().all(|words| read(name).contains(words)), "{}", read(name));
    }
    assert_eq!([read("after_full"), read("after_read_only")], [read("rounds"), read("rounds")]);
    let ledger = rusqlite::Connection::open(sandbox.path("copy/ledger.sqlite")).unwrap();
    assert_eq!(ledger.query_row("PRAGMA integrity_check", [], |row| row.get::<_, String>(0)).unwrap(), "ok");
    sandbox.assert_nothing_left();
}
