//! `learn --from-scratch`, which knows no English.

use std::collections::HashSet;

use itertools::Itertools;
use regex::{Captures, Regex};
use serde_json::Value;

use crate::{
    invented_language::Language,
    logic_elsewhere::{SETS, elsewhere},
    real_data::{all_real_puzzles, held_out, share_solved},
    sandbox::{Sandbox, kite_puzzle},
};

const LEARNED: &str = "--heuristics learned.toml";

/// Learns from some puzzles, and must then solve a share of others.
#[track_caller]
fn check(taught: &[Value], unseen: &[Value], target: f64) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("corpus.jsonl", taught.iter().join("\n"));
    sandbox.run("learn corpus.jsonl --from-scratch --out learned.toml").expect(0).says("It stands alone");
    let share = share_solved(&sandbox, unseen, LEARNED);
    println!("from scratch: {share} of {}", unseen.len());
    assert!(share >= target);
    sandbox
}

/// `share_solved` fails on a wrong answer.
fn gives_no_wrong_answer_elsewhere(sandbox: &Sandbox) {
    for puzzles in SETS.iter().filter_map(|(name, _)| elsewhere(name)) {
        share_solved(sandbox, &puzzles, LEARNED);
    }
}

#[test]
fn the_forms_of_some_themes_read_the_others() {
    let Some((unseen, taught)) = all_real_puzzles().map(|puzzles| held_out(puzzles, 5)) else { return };
    gives_no_wrong_answer_elsewhere(&check(&taught, &unseen, 0.89));
}

#[test]
fn so_they_do_with_every_word_of_grammar_invented() {
    let Some(mut puzzles) = all_real_puzzles() else { return };
    let word = Regex::new("[A-Za-z]+(?:'t)?").unwrap();
    let grammar = "a an the of and or either neither nor one other is was are were be has had have does did will isn't wasn't \
        doesn't didn't won't hasn't not who that which whose whoever with in on at by to from for than more less fewer after \
        before sometime somewhat somewhere all different two three four five six seven half";
    let grammar = grammar.split_whitespace().collect_vec();
    for puzzle in &mut puzzles {
        let labels = puzzle["categories"].to_string().to_lowercase();
        let in_labels: HashSet<_> = word.find_iter(&labels).map(|found| found.as_str()).collect();
        let labels =
            puzzle["categories"].as_array().unwrap().iter().flat_map(|category| category["items"].as_array().unwrap());
        let labels = labels.map(|label| label.as_str().unwrap().replace('\\', "").to_lowercase()).collect_vec();
        for clue in puzzle["clues"].as_array_mut().unwrap() {
            let lower = clue.as_str().unwrap().to_ascii_lowercase();
            let is_in_a_label = |found: regex::Match<'_>| {
                let covers = |label: &String| {
                    lower.match_indices(label).any(|(at, _)| at <= found.start() && found.end() <= at + label.len())
                };
                in_labels.contains(&lower[found.range()]) && labels.iter().any(covers)
            };
            let invent = |found: &Captures<'_>| match grammar.iter().position(|own| own.eq_ignore_ascii_case(&found[0]))
            {
                Some(place) if !is_in_a_label(found.get_match()) => {
                    let starts = ["zor", "ble", "qui", "sna", "vug", "kri", "mup", "jaf"];
                    starts[place % 8].to_owned() + ["p", "x", "vo", "lk", "mi", "zz", "du", "ft"][place / 8]
                }
                _ => found[0].to_owned(),
            };
            *clue = word.replace_all(clue.as_str().unwrap(), invent).into();
        }
    }
    let (unseen, taught) = held_out(puzzles, 5);
    check(&taught, &unseen, 0.89);
}

#[test]
fn german_and_another_authors_english_are_learned() {
    for (name, taught, target) in [("german-made-up", 500, 0.98), ("multizebra", 250, 0.80)] {
        let Some(puzzles) = elsewhere(name) else { return };
        gives_no_wrong_answer_elsewhere(&check(&puzzles[..taught], &puzzles[taught..], target));
    }
}

#[test]
fn invented_languages_are_learned_and_replace_english_only_where_named() {
    for seed in 0..4 {
        let mut language = Language::new(seed);
        let puzzles = (0..650).map(|id| language.deal(id)).collect_vec();
        let sandbox = check(&puzzles[..500], &puzzles[500..], 0.98);
        sandbox.pipe("solve logic", kite_puzzle().to_string()).expect(0);
        sandbox.pipe(&format!("solve logic {LEARNED}"), kite_puzzle().to_string()).expect(1).says("cannot read");
    }
}
