//! `solve sudoku`

use itertools::Itertools;
use serde_json::{Value, json};

use crate::sandbox::{Sandbox, shared_data};

/// Each row of its answer is the first one, shifted.
const PUZZLE: &str = ".23456789 4.6789123 78.123456 234.67891 5678.1234 89123.567 345678.12 6789123.5 91234567.";

#[test]
fn every_real_puzzle_has_its_known_solution_and_no_other() {
    let Some(path) = shared_data("grid/sudoku.jsonl") else { return };
    let text = std::fs::read_to_string(&path).unwrap();
    let answers = Sandbox::new().run(&format!("solve sudoku --json {}", path.display())).expect(0).json();
    assert_eq!(answers.len(), 1000);
    for (line, answer) in text.lines().zip_eq(answers) {
        let known: Value = serde_json::from_str(line).unwrap();
        assert_eq!(
            answer,
            json!({ "id": known["id"], "status": "solved", "solution": known["solution"], "unique": known["unique"] })
        );
    }
}

#[test]
fn a_puzzle_may_be_typed_as_arguments_and_its_drawing_pasted_back() {
    let sandbox = Sandbox::new();
    for typed in [PUZZLE.to_owned(), PUZZLE.replace(' ', ""), PUZZLE.replace(['.', '2'], "-")] {
        let run = sandbox.run(&format!("solve sudoku {typed}")).expect(0).says("This is the only solution.");
        let run = run.says("7 8 9 │ 1 2 3 │ 4 5 6\n──────┼───────┼──────\n2 3 4 │ 5 6 7 │ 8 9 1\n");
        assert_eq!(sandbox.pipe("solve sudoku", &run.out).expect(0).out, run.out);
    }
}

#[test]
fn a_batch_tells_one_solution_from_several_from_none_and_from_a_slip() {
    let line = PUZZLE.replace(' ', "");
    let batch = ["Four of mine", &line, &"0".repeat(81), &line.replacen('.', "2", 1), &line[1..]].join("\n");
    let answers = Sandbox::new().pipe("solve sudoku --json", batch).expect(1).json();
    let [one, several, none, slip] = &answers[..] else { panic!("{answers:?}") };
    assert_eq!([&one["unique"], &several["unique"]], [true, false]);
    let clash = "the puzzle has no solution: the 2 in row 1, column 1 clashes with the one in row 1, column 2";
    assert_eq!(*none, json!({ "status": "unsolved", "error": clash }));
    assert_eq!(slip["error"], "line 5 has 80 cells; a row has 9, and a whole puzzle 81");
}
