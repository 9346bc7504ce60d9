//! `solve` for the grid games and cryptograms, on real puzzles. It checks each answer against the rules before it gives it.

use std::fs;

use itertools::Itertools;
use serde_json::{Value, json};

use crate::sandbox::{Sandbox, shared_data};

/// Besides Sudoku.
pub const GRID_GAMES: [&str; 7] =
    ["campsites", "star-battle", "numbergrids", "calcudoku", "lasergrids", "numberlinks", "vectors"];

fn real(name: &str) -> Option<Vec<Value>> {
    let text = fs::read_to_string(shared_data(&format!("grid/{name}.jsonl"))?).unwrap();
    Some(text.lines().map(|line| serde_json::from_str(line).unwrap()).collect())
}

fn solve_all(line: &str, puzzles: &[Value]) -> Vec<Value> {
    let answers = Sandbox::new().pipe(&format!("solve {line} --json"), puzzles.iter().join("\n")).json();
    assert_eq!(answers.len(), puzzles.len());
    answers
}

/// Left for right, with its solution.
fn mirrored(game: &str, puzzle: &Value) -> Value {
    let flip = |list: &Value| match list {
        Value::String(row) => {
            json!(String::from_iter(row.chars().rev()).replace('<', "{").replace('>', "<").replace('{', ">"))
        }
        _ => list.as_array().unwrap().iter().rev().cloned().collect(),
    };
    let mut image = puzzle.clone();
    for (field, value) in image.as_object_mut().unwrap() {
        match (&**field, game) {
            ("grid" | "regions" | "solution", _) | ("rows", "numbergrids") => {
                *value = value.as_array().unwrap().iter().map(flip).collect()
            }
            ("columns", _) => *value = flip(value),
            ("cages", _) => {
                for cell in
                    value.as_array_mut().unwrap().iter_mut().flat_map(|cage| cage["cells"].as_array_mut().unwrap())
                {
                    cell[1] = json!(puzzle["size"].as_u64().unwrap() - 1 - cell[1].as_u64().unwrap());
                }
            }
            _ => {}
        }
    }
    image
}

/// The share that is solved. Where the source knows a puzzle to have one solution or several, the answer must agree.
fn share_solved(game: &str, flags: &str, puzzles: &[Value]) -> f64 {
    let answers = solve_all(&format!("{game} {flags}"), puzzles);
    let solved = puzzles.iter().zip(&answers).filter(|(_, answer)| answer["status"] == "solved").collect_vec();
    for (known, answer) in &solved {
        assert!(known["unique"] != true || answer["solution"] == known["solution"], "{answer}");
        assert!(known["unique"].is_null() || !flags.is_empty() || answer["unique"] == known["unique"], "{answer}");
    }
    println!("{game}: {} of {}", solved.len(), puzzles.len());
    solved.len() as f64 / puzzles.len() as f64
}

#[test]
fn every_real_puzzle_and_its_mirror_image_is_solved() {
    for game in GRID_GAMES.into_iter().chain(["sudoku"]).filter(|&game| game != "numberlinks") {
        let Some(puzzles) = real(game) else { return };
        let images = puzzles.iter().map(|puzzle| mirrored(game, puzzle)).collect_vec();
        assert_eq!(share_solved(game, "", &[puzzles, images].concat()), 1.0, "{game}");
    }
}

#[test]
fn nearly_every_real_numberlinks_and_its_mirror_image_is_solved() {
    let Some(puzzles) = real("numberlinks") else { return };
    let images = puzzles.iter().map(|puzzle| mirrored("numberlinks", puzzle)).collect_vec();
    let known = puzzles.iter().filter(|puzzle| puzzle["unique"].is_boolean()).cloned().collect_vec();
    assert_eq!(share_solved("numberlinks", "", &known), 1.0);
    assert!([puzzles, images].iter().all(|set| share_solved("numberlinks", "--first", set) >= 0.97));
}

#[test]
fn every_variant_is_generated_with_one_solution() {
    let sandbox = Sandbox::new();
    for game in GRID_GAMES {
        let said = sandbox.run(&format!("solve {game} --generate huge")).expect(2).err;
        let lists = said
            .split_once("choose from ")
            .unwrap()
            .1
            .trim()
            .split(" and from ")
            .map(|list| list.split(", ").collect_vec());
        let generate = |parts: Vec<&str>| {
            let mut command = sandbox.command(&format!("solve {game} --json --seed 1 --generate"));
            serde_json::from_slice::<Value>(&command.arg(parts.join(" ")).output().unwrap().stdout).unwrap()
        };
        let puzzles = lists.multi_cartesian_product().map(generate).collect_vec();
        for (puzzle, answer) in puzzles.iter().zip(solve_all(game, &puzzles)) {
            assert!(answer["unique"] == true && answer["solution"] == puzzle["solution"], "{puzzle} {answer}");
        }
    }
}

#[test]
fn common_names_work_and_answers_are_drawn() {
    for (name, puzzle, drawing) in [
        ("tents", "T . 1\n. . 0\n0 1", "T ▲  1\n. .  0\n0 1\n"),
        ("nonogram", "rows: 2 / 1\ncolumns: 2 / 1", "████ 2\n██.  1\n2 1\n"),
        ("kenken", "AB\nCC\nA 1, B 2, C 3+", "│ 1 │ 2 │\n├───┴───┤\n│3+     │\n│ 2   1 │\n"),
        ("Akari", "0..", "0 . *\n"),
        ("numberlink", "1..\n221", "1───┐\n2─2 1\n"),
    ] {
        Sandbox::new().pipe(&format!("solve {name}"), puzzle).expect(0).says(drawing).says("the only solution");
    }
}

/// Of those that have an answer and so many letters: how many there are, and are right, confident, and confidently wrong.
fn tally(puzzles: &[Value], answers: &[Value], letters: std::ops::Range<usize>) -> [usize; 4] {
    let capitals = |json: &Value| json["solution"].as_str().map(str::to_uppercase);
    let has_length = |puzzle: &Value| {
        capitals(puzzle).is_some_and(|text| letters.contains(&text.matches(char::is_alphabetic).count()))
    };
    let own = puzzles.iter().zip(answers).filter(|(puzzle, _)| has_length(puzzle));
    let own =
        own.map(|(puzzle, answer)| (capitals(puzzle) == capitals(answer), answer["unique"] == true)).collect_vec();
    let count = |test: fn(&&(bool, bool)) -> bool| own.iter().filter(test).count();
    let counts = [own.len(), count(|own| own.0), count(|own| own.1), count(|own| own.1 && !own.0)];
    println!("{letters:?} letters: all, right, confident, confidently wrong {counts:?}");
    counts
}

#[test]
fn most_real_cryptograms_are_exactly_right_and_few_confident_ones_wrong() {
    judge_cryptograms(3);
}

#[test]
#[ignore = "long run"]
fn long_run_of_every_real_cryptogram() {
    judge_cryptograms(1);
}

fn judge_cryptograms(step: usize) {
    let Some((quotations, mut baron)) = real("cryptograms").zip(real("cryptograms-baron")) else { return };
    let quotations: Vec<_> = quotations.into_iter().step_by(step).collect();
    let answers = solve_all("cryptograms", &quotations);
    let bands = [0..40, 40..60, 60..100, 100..1000].map(|letters| tally(&quotations, &answers, letters));
    assert!((bands[2][1] + bands[3][1]) * 100 >= (bands[2][0] + bands[3][0]) * 85);
    assert!(bands.iter().map(|band| band[3]).sum::<usize>() * 40 <= bands.iter().map(|band| band[2]).sum());
    baron.retain(|puzzle| puzzle["solution"].is_string());
    let [all, right, ..] = tally(&baron, &solve_all("cryptograms", &baron), 0..1000);
    assert!(all == 31 && right >= 27);
}

#[test]
fn a_doubtful_cryptogram_lists_others_and_takes_known_letters() {
    // Each letter is the one after its own.
    let line = "solve cryptograms UIFSF JT OPUIJOH PO UIF PUIFS TJEF PG UIJT TUSFFU CVU B WBO";
    let sandbox = Sandbox::new();
    sandbox.run(line).expect(0).says("THERE IS NOTHING ON THE OTHER SIDE").says("  ?\n").says("in doubt").says("Or (");
    let answer = sandbox.run(&format!("{line} --known w=v --json")).expect(0).json().remove(0);
    assert!(answer["solution"].as_str().unwrap().ends_with("A VAN"), "{answer}");
    assert!(!answer["doubtful"].as_array().unwrap().contains(&json!("W")), "{answer}");
}
