//! The page's hash, as a referee and as a strategy.

use serde_json::json;

use crate::{
    arcade::deal,
    corpus::export,
    sandbox::{Sandbox, column, kite_puzzle},
    solve::kite_text,
};

#[test]
fn the_hash_settles_an_unreadable_clue_and_the_puzzle_becomes_an_example() {
    let (sandbox, mut puzzle) = (Sandbox::new(), kite_puzzle());
    puzzle["clues"][0] = json!("Nora's kite flew roughly opposite the plum kite.");
    sandbox.write("corpus.jsonl", puzzle.to_string());
    sandbox.run("solve logic corpus.jsonl").expect(1).says("cannot read clue 1");
    sandbox.run("play --corpus corpus.jsonl").expect(0);
    sandbox.run("play --corpus corpus.jsonl --strategy hash").expect(0);

    assert_eq!(column(&sandbox.log(), "strategy"), ["clues+hash", "hash"]);
    assert_eq!(export(&sandbox)[0]["solution"], puzzle["solution"]);
    let apart = json!({"clues+hash": {"rounds": 1, "won": 1}, "hash": {"rounds": 1, "won": 1}});
    assert_eq!(sandbox.run("stats --json").expect(0).json()[0]["strategies"], apart);
    #[cfg(target_os = "linux")]
    {
        use std::io::{BufRead, BufReader};

        let crate::terminal::Terminal { outside, inside } = crate::terminal::Terminal::new();
        assert!(sandbox.command("stats").stdout(inside).status().unwrap().success());
        assert!(BufReader::new(outside).lines().map_while(Result::ok).any(|line| line.contains("clues+hash 1/1")));
    }
}

#[test]
fn the_referee_reaches_the_largest_size_and_the_strategy_refuses_it() {
    let sandbox = Sandbox::new();
    let (_arcade, address) = sandbox.arcade("--seed 3");
    let (_, page) = deal(&address, "6");
    let answer = sandbox.pipe("solve logic --json", &page).expect(0).json().remove(0);
    let garbled = page.replace("<b>1.</b>", "<b>1.</b> If ").replace("<b>2.</b>", "<b>2.</b> If ");
    let refereed = sandbox.pipe("solve logic --json", garbled).expect(0).json().remove(0);
    assert_eq!((&refereed["solution"], &refereed["strategy"]), (&answer["solution"], &json!("clues+hash")));

    sandbox.pipe("solve logic --strategy hash", &page).expect(1).says("4x7 puzzle has too many answers");
    sandbox.run("play --strategy hash --size 4x6").expect(2).says("reaches up to 4x5");
}

#[test]
fn the_hash_strategy_needs_a_hash_and_no_clue() {
    let sandbox = Sandbox::new();
    let (_arcade, address) = sandbox.arcade("--seed 3");
    for size in ["1", "2", "3", "4"] {
        let (_, page) = deal(&address, size);
        let by_clues = sandbox.pipe("solve logic --json", &page).expect(0).json();
        let by_hash =
            sandbox.pipe("solve logic --json --strategy hash", page.replace("class=\"clue\"", "")).expect(0).json();
        assert_eq!(by_hash[0]["solution"], by_clues[0]["solution"]);
    }
    sandbox.pipe("solve logic --strategy hash", kite_text()).expect(1).says("there is none");
    sandbox.run("play --strategy luck").expect(2).says("choose from clues, hash");
}
