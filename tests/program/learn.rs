//! Learning is real: it starts from the grammar alone, and is measured with the lexicon off too.

use std::fs;

use itertools::Itertools;
use regex::{Captures, Regex};
use serde_json::{Value, json};

use crate::{
    real_data::{all_real_puzzles, share_solved, without_solutions},
    sandbox::Sandbox,
};

const LEARNED: &str = "--heuristics learned.toml";

fn without_lexicon() -> Sandbox {
    Sandbox::new().with("HEURISTICS_USE_LEXICON", "false")
}

fn learn(sandbox: &Sandbox, puzzles: &[Value]) -> String {
    sandbox.write("corpus.jsonl", without_solutions(puzzles));
    sandbox.run("learn corpus.jsonl --no-adopt --out learned.toml").expect(0);
    fs::read_to_string(sandbox.path("learned.toml")).unwrap()
}

#[test]
fn invented_comparatives_are_recovered() {
    let Some(mut puzzles) = all_real_puzzles() else { return };
    let real = "after|before|more|less|fewer|longer|shorter|higher|lower|larger|smaller|older|younger|taller|later|earlier|farther|\
        wider|heavier|lighter|spicier|louder|quieter|newer|above|below|deeper|shallower|closer|behind|ahead of|short of";
    // Half end in -er and half do not, so that the ending gives nothing away.
    let invent = |found: &Captures<'_>| {
        let place = real.split('|').position(|word| word == &found[0]).unwrap();
        format!(
            "{}{}",
            ["zorp", "blen", "quib", "snarv"][place % 4],
            ["", "er", "ix", "oler", "um", "ader", "o", "iner"][place / 4]
        )
    };
    let comparative = Regex::new(&format!(r"\b(?:{real})\b")).unwrap();
    for puzzle in &mut puzzles {
        puzzle["clues"] = serde_json::from_str(&comparative.replace_all(&puzzle["clues"].to_string(), invent)).unwrap();
    }
    let (taught, fresh): (Vec<_>, Vec<_>) = puzzles.into_iter().tuples().unzip();

    let sandbox = without_lexicon();
    learn(&sandbox, &taught);
    let share = share_solved(&sandbox, &fresh, LEARNED);
    assert!(share >= 0.98, "{share}");
    let unlearned = sandbox.run("solve logic --json puzzles.jsonl").json();
    let before = unlearned.iter().filter(|result| result["status"] == "solved").count() as f64 / fresh.len() as f64;
    assert!(before < 0.6, "{before}");
    println!("before: {before}; after: {share}");
}

#[test]
fn the_shipped_file_is_what_learn_writes_in_any_order() {
    let Some(puzzles) = all_real_puzzles() else { return };
    let sandbox = Sandbox::new();
    sandbox.write("corpus.jsonl", puzzles.iter().rev().join("\n"));
    let report = sandbox.run("learn corpus.jsonl --no-adopt --json --out learned.toml").expect(0).json().remove(0);
    assert_eq!(
        fs::read_to_string(sandbox.path("learned.toml")).unwrap(),
        include_str!("../../heuristics/learned.toml"),
        "run `make heuristics`"
    );
    assert!(report["held_out"]["puzzles"].as_u64() > Some(400) && report["held_out"]["wrong"] == 0, "{report}");
    assert!(!sandbox.path("data").exists());
    let file = fs::read_to_string(sandbox.path("learned.toml")).unwrap();
    for form in report["forms"].as_array().unwrap() {
        let clue = form["clue"].as_str().unwrap();
        assert!(clue.contains(' ') && !file.contains(clue), "{form}");
    }
    // A comparative that the other themes never use has no direction, and many puzzles work both ways.
    let share = |run: &str| report[run]["solved"].as_f64().unwrap() / report[run]["puzzles"].as_f64().unwrap();
    assert!(share("held_out") >= 0.90 && share("held_out_with_lexicon") >= 0.99, "{report}");
}

/// Puzzles of the arcade, which come with hashes, in a language with other words.
fn invented_corpus(swaps: &[(&str, &str)]) -> String {
    let sandbox = Sandbox::new();
    sandbox.run("corpus scrape --count 240 --size 3x4 --seed 1").expect(0);
    swaps
        .iter()
        .fold(sandbox.run("corpus export").expect(0).out, |text, (old, new)| text.replace(old, new))
        .replace("\"arcade\"", "\"import\"")
}

#[test]
fn negations_units_and_offsets_are_learned_from_invented_words_too() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "corpus.jsonl",
        invented_corpus(&[("wasn't", "was zark"), (" cents", " pips"), ("a half-hour", "a jiffy")]),
    );
    let report = sandbox.run("learn corpus.jsonl --json").expect(0).json().remove(0);
    for (kind, pattern) in [("negations", "zark"), ("units", "pips?"), ("offsets", "a jiffy")] {
        assert!(report["learned"][kind].as_array().unwrap().contains(&json!(pattern)), "{}", report["learned"]);
    }
}

#[test]
fn later_runs_use_what_was_learned_unless_it_does_worse() {
    let sandbox = Sandbox::new();
    let puzzle = "Heights: 1, 2, 3\nFliers: Nora, Omar, Pia\n1. Nora flew 2 zorper than Pia.";
    sandbox.pipe("solve logic", puzzle).expect(1).says("in doubt about clue 1");
    sandbox.pipe("learn -", puzzle).expect(0).says("comparatives (0)");
    assert!(!sandbox.path("data/learned.toml").exists());
    let without_hashes = invented_corpus(&[("higher than", "zorper than"), ("\"hash\"", "\"ignored\"")]);
    sandbox.pipe("corpus import -", &without_hashes).expect(0);
    sandbox.run("learn").expect(0).says("comparatives: zorper").says("lost (0)").says("Later runs will use it");
    sandbox.pipe("solve logic", "Sizes: 1, 2\nFliers: Nora, Pia\n1. Nora's kite is spicier than Pia's.").expect(0);
    assert_eq!(sandbox.pipe("solve logic --json", puzzle).expect(0).json()[0]["solution"][2][1], "Nora");

    sandbox.write("few.jsonl", without_hashes.lines().filter(|line| !line.contains("zorper")).take(5).join("\n"));
    sandbox.run("learn few.jsonl --out few.toml").expect(0).says("comparatives: zorper").says("will not use it");
    sandbox.pipe("solve logic", puzzle).expect(0);
    sandbox.pipe("solve logic --heuristics few.toml", puzzle).expect(1);
}

#[test]
fn a_bad_learned_file_is_named() {
    let sandbox = Sandbox::new();
    for (text, words) in [
        ("format = 3", "from a newer puzzlehand"),
        ("[[negation]]\npatern = 'x'", "patern"),
        ("[[negation]]\npattern = '('", "not valid"),
    ] {
        sandbox.write("bad.toml", text);
        sandbox.run("solve logic bad.toml --heuristics bad.toml").expect(2).says(words);
    }
}
