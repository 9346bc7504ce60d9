//! Collecting puzzles.

use std::sync::atomic::{AtomicU32, Ordering};

use itertools::Itertools;
use rustix::process::Signal;
use serde_json::{Value, json};

use crate::{
    real_data::puzzles,
    sandbox::{Sandbox, column, dead_address, kite_puzzle, wait_until},
    solve::kite_text,
    stand_in::{Reply, StandIn},
};

pub fn export(sandbox: &Sandbox) -> Vec<Value> {
    sandbox.run("corpus export").expect(0).json()
}

#[test]
fn a_scrape_resumes_up_to_its_count_and_keeps_each_puzzle_once() {
    let sandbox = Sandbox::new();
    sandbox.run("corpus scrape --count 4 --seed 1").expect(0).says("4 new, 0 repeated");
    sandbox.run("corpus scrape --count 9 --seed 1").expect(0).says("5 new, 4 repeated");
    sandbox.run("corpus scrape --count 9").expect(0).says("0 new");
    let stored = export(&sandbox);
    assert_eq!(column(&stored, "source"), ["arcade"; 9]);
    assert!(stored.iter().map(|puzzle| puzzle["clues"].to_string()).all_unique());
    assert!(stored.iter().all(|puzzle| puzzle["solution"].is_null() && puzzle["hash"]["md5"].is_string()));
    sandbox.pipe("solve logic", stored.iter().join("\n")).expect(0);
}

#[test]
fn a_scrape_ends_when_the_pool_is_used_up() {
    let sandbox = Sandbox::new();
    sandbox.write("pool.jsonl", kite_puzzle().to_string());
    sandbox.run("corpus scrape --count 2 --corpus pool.jsonl").expect(1).says("1 new, 200 repeated").says("no more");
    assert_eq!(export(&sandbox)[0]["categories"], kite_puzzle()["categories"]);
}

#[test]
fn a_scrape_outlasts_passing_faults_and_keeps_its_puzzles_when_stopped() {
    let (sandbox, pages) = (Sandbox::new(), AtomicU32::new(0));
    let site = StandIn::changing(&sandbox, "play.php", move || match pages.fetch_add(1, Ordering::Relaxed) {
        1 | 2 => Reply::status(500, &[], "Oops"),
        _ => Reply::Pass,
    });
    let scrape = sandbox.start(&format!("corpus scrape --count 9999 --size 3x4 --url {}", site.address));
    wait_until(|| site.requests_for("play.php").len() > 6);
    scrape.signal(Signal::INT);
    scrape.finish().expect(1).says("answered 500");
    assert!(export(&sandbox).len() >= 4);
    sandbox.run(&format!("corpus scrape --count 9999 --url {}", dead_address())).expect(2).says("cannot reach");
}

#[test]
fn real_puzzles_come_out_as_they_went_in() {
    let Some(puzzles) = puzzles("large-2026.jsonl") else { return };
    let sandbox = Sandbox::new();
    sandbox.pipe("corpus import -", puzzles.iter().join("\n")).expect(0).says("60 new");
    sandbox.run("corpus export copy.jsonl").expect(0);
    sandbox.run("corpus import copy.jsonl").expect(0).says("0 new, 60 already known");
    assert_eq!(export(&sandbox), puzzles);
}

#[test]
fn an_import_keeps_the_good_lines_and_names_the_bad() {
    let sandbox = Sandbox::new();
    sandbox.write("kites.txt", kite_text().replace(' ', "  ").to_uppercase());
    sandbox.write("mixed.jsonl", format!("{}\nbroken\n{{}}", kite_puzzle()));
    sandbox
        .run("corpus import mixed.jsonl kites.txt")
        .expect(1)
        .says("line 2 is not valid JSON")
        .says("puzzle 3")
        .says("kites.txt: 0 new, 1 already");
    assert_eq!(column(&export(&sandbox), "id"), ["kites"]);
}

#[test]
fn a_played_puzzle_joins_its_own_targets_corpus_with_its_verdict() {
    let sandbox = Sandbox::new();
    sandbox.write("pool.jsonl", kite_puzzle().to_string());
    sandbox.run("corpus scrape --count 1 --corpus pool.jsonl").expect(0);
    sandbox.run("play --corpus pool.jsonl").expect(0);
    let [played] = &export(&sandbox)[..] else { panic!("one puzzle") };
    assert_eq!(played["solution"], kite_puzzle()["solution"]);
    assert_eq!(
        [&played["verdict"], &played["solution_by"], &played["source"]],
        [&json!("won"), &json!("verdict"), &json!("arcade")]
    );

    // Not even by way of a file does the arcade's puzzle pass for a real one.
    let other = Sandbox::new();
    other.pipe("corpus import -", played.to_string()).expect(0);
    assert_eq!(other.run("corpus export --source live,import").expect(0).out, "");
    other.run("learn").expect(2).says("--source arcade");
    other.run("learn --source arcade").expect(0).says("from 1 puzzles");
}
