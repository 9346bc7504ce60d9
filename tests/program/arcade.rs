//! The arcade as a site of its own.

use regex::Regex;
use serde_json::json;

use crate::{
    sandbox::{Sandbox, kite_puzzle},
    web,
};

fn post(address: &str, path: &str, form: &[(&str, &str)]) -> (u16, String) {
    let reply = web::post(&format!("{address}{path}"), form);
    (reply.status, reply.text)
}

/// A new puzzle's id and play page.
pub fn deal(address: &str, size: &str) -> (String, String) {
    let (_, start) = post(address, "init2.php", &[("sg", size), ("sd", "2")]);
    let id = Regex::new("u2=([0-9a-f]{32})").unwrap().captures(&start).unwrap()[1].to_owned();
    let (_, page) = post(address, &format!("play.php?u2={id}"), &[]);
    (id, page)
}

#[test]
fn it_grants_a_win_only_for_the_whole_right_answer() {
    let sandbox = Sandbox::new();
    sandbox.write("corpus.jsonl", kite_puzzle().to_string());
    let (_arcade, address) = sandbox.arcade("--corpus corpus.jsonl");
    let (id, _) = deal(&address, "1");
    let submit = |cells: &str| {
        let marks: serde_json::Map<_, _> = cells.split(' ').map(|cell| (cell.to_owned(), json!(9))).collect();
        post(&address, "hints/solve.php", &[("id", &id), ("json", &json!(marks).to_string()), ("o", "3")]).1
    };
    let right = "A1B2 A2B3 A3B1 A4B4 A1C3 A2C2 A3C1 A4C4";
    for wrong in [&right.replace("A1B2 A2B3", "A1B3 A2B2"), &right[5..], &format!("{right} A1B1")] {
        assert_eq!(submit(wrong), "SOLUTION-FALSE");
    }
    assert_eq!(post(&address, "gameover.php", &[("uid", &id), ("gc", "guess")]).0, 404);
    let token = submit(right).strip_prefix("SOLUTION-TRUE|").unwrap().to_owned();
    let results = || post(&address, "gameover.php", &[("uid", &id), ("gc", &token)]).1;
    let first = results();
    std::thread::sleep(std::time::Duration::from_secs(1));
    assert!(first.contains("Congratulations!") && results() == first, "a reload changes the time");
}

#[test]
fn a_seed_repeats_its_deals_and_their_pages_can_be_solved_offline() {
    let sandbox = Sandbox::new();
    let pages = ["--seed 5", "--seed 5", "--seed 6"].map(|seed| {
        let (_arcade, address) = sandbox.arcade(seed);
        deal(&address, "6").1
    });
    assert_eq!(pages[0], pages[1]);
    assert_ne!(pages[0], pages[2]);
    assert_eq!(
        sandbox.pipe("solve logic --json", &pages[0]).expect(0).json()[0]["solution"].as_array().unwrap().len(),
        7
    );
}
