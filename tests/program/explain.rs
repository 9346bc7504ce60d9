//! `solve logic --explain` and `--hint`.

use itertools::Itertools;
use serde_json::Value;

use crate::{
    arcade::deal,
    real_data::{puzzles, without_solutions},
    sandbox::{Sandbox, kite_puzzle},
    solve::kite_text,
};

#[test]
fn an_explanation_has_the_readings_the_steps_and_the_grid() {
    let run = Sandbox::new().pipe("solve logic --explain", kite_text()).expect(0);
    let run = run
        .says("means in Heights, Nora = plum + 60 feet")
        .says("1. Clue 1: in Heights, Nora = plum + 60 feet; so Nora is 80 ft.");
    assert!(
        run.out.trim_end().lines().next_back().is_some_and(|row| row.contains("Nora") && row.contains("teal")),
        "{}",
        run.out
    );
}

#[test]
fn a_hint_gives_one_step_and_no_answer() {
    let sandbox = Sandbox::new();
    let steps =
        sandbox.pipe("solve logic --explain --json", kite_text()).expect(0).json()[0]["explanation"]["steps"].take();
    let hint = |flags: &str| {
        sandbox.pipe(&format!("solve logic --hint --json {flags}"), kite_text()).expect(0).json().remove(0)
    };
    assert_eq!(hint("")["hint"], steps[0]);
    assert_eq!(hint("--after 2")["hint"], steps[2]);
    assert!(hint("").get("solution").is_none());
    assert_eq!(sandbox.pipe("solve logic --hint", kite_text()).expect(0).out.lines().count(), 1);
}

#[test]
fn a_hint_goes_on_from_the_marks_in_a_saved_page() {
    let sandbox = Sandbox::new();
    sandbox.write("corpus.jsonl", kite_puzzle().to_string());
    let (_arcade, address) = sandbox.arcade("--corpus corpus.jsonl");
    let (_, page) = deal(&address, "1");
    let hint = |cell: &str| {
        sandbox.pipe(
            "solve logic --hint",
            page.replace(&format!("gridbox\" id=\"{cell}"), &format!("gridbox markedtrue\" id=\"{cell}")),
        )
    };
    hint("none").expect(0).says("so Nora is 80 ft");
    hint("A4B4").expect(0).says("so plum is 20 ft");
    hint("A1B4").expect(1).says("the mark that 20 ft is Nora is wrong");
}

#[test]
fn real_puzzles_are_explained_in_true_steps_with_no_search() {
    let Some(puzzles) = puzzles("gridpuzzle.jsonl") else { return };
    let sandbox = Sandbox::new();
    sandbox.write("puzzles.jsonl", without_solutions(&puzzles));
    for (puzzle, result) in
        puzzles.iter().zip_eq(sandbox.run("solve logic --explain --json puzzles.jsonl").expect(0).json())
    {
        let row_of = |item: &Value| {
            puzzle["solution"]
                .as_array()
                .unwrap()
                .iter()
                .position(|row| row[item[0].as_u64().unwrap() as usize] == item[1])
                .unwrap()
        };
        for (step, number) in result["explanation"]["steps"].as_array().unwrap().iter().zip(1..) {
            assert!(!step["text"].as_str().unwrap().contains("every case"), "{step}");
            assert!(step["uses"].as_array().unwrap().iter().all(|earlier| earlier.as_u64().unwrap() < number));
            for fact in step["concludes"].as_array().unwrap() {
                assert_eq!(
                    row_of(&fact["items"][0]) == row_of(&fact["items"][1]),
                    fact["same"],
                    "{}: {step}",
                    puzzle["id"]
                );
            }
        }
    }
}
