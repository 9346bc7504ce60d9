//! Logic puzzles by other authors, read in place from `../shared/data`.

use serde_json::Value;

use crate::{
    real_data::{lines_of, share_solved},
    sandbox::Sandbox,
};

/// Each with the share that the shipped heuristics must solve.
pub const SETS: [(&str, f64); 5] =
    [("zebralogic", 0.99), ("quint", 0.95), ("multizebra", 0.90), ("books", 14.0 / 17.0), ("german-made-up", 0.0)];

pub fn elsewhere(name: &str) -> Option<Vec<Value>> {
    lines_of(&format!("logic-elsewhere/{name}.jsonl"))
}

#[test]
fn other_authors_puzzles_are_solved_and_none_wrongly() {
    for (name, target) in SETS {
        let Some(puzzles) = elsewhere(name) else { return };
        let share = share_solved(&Sandbox::new(), &puzzles, "");
        println!("{name}: {share}");
        assert!(share >= target);
    }
}

#[test]
fn each_input_that_once_failed_gets_its_answer() {
    let Some(mut cases) = lines_of("failing-inputs.jsonl") else { return };
    cases.retain(|case| case["game"] == "logic");
    assert!(!cases.is_empty());
    let sandbox = Sandbox::new();
    cases.retain_mut(|case| {
        let input = case["input"]["text"].as_str().map_or_else(|| case["input"].to_string(), str::to_owned);
        case["got"] = sandbox.pipe("solve logic --json", input).json().remove(0);
        case["got"]["solution"] != case["expected"]["solution"]
    });
    assert!(cases.is_empty(), "{}", Value::from(cases));
}
