//! Real Puzzle Baron puzzles and pages, read in place from `../shared/data/logic`.

use std::fs;

use itertools::Itertools;
use regex::Regex;
use serde_json::{Value, json};

use crate::{
    in_both_browsers,
    sandbox::{Sandbox, column, shared},
    stand_in::{Reply, StandIn},
};

in_both_browsers!(plays_the_real_pages);
in_both_browsers!(firefox in long runs: wins_real_puzzles_of_every_size);

pub fn puzzles(name: &str) -> Option<Vec<Value>> {
    Some(fs::read_to_string(shared(name)?).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect())
}

pub fn without_solutions(puzzles: &[Value]) -> String {
    puzzles.iter().map(|puzzle| json!({"id": puzzle["id"], "story": puzzle["story"], "categories": puzzle["categories"], "clues": puzzle["clues"]})).join("\n")
}

/// The share of the puzzles with a known solution that `solve` gets right. None may be wrong.
pub fn share_solved(sandbox: &Sandbox, puzzles: &[Value], flags: &str) -> f64 {
    sandbox.write("puzzles.jsonl", without_solutions(puzzles));
    let results = sandbox.run(&format!("solve logic --json puzzles.jsonl {flags}")).json();
    assert_eq!(column(&results, "id"), column(puzzles, "id"));
    let rows =
        |object: &Value| object["solution"].as_array().unwrap().iter().map(Value::to_string).sorted().collect_vec();
    let known = puzzles.iter().zip(&results).filter(|(puzzle, _)| puzzle["solution"].is_array()).collect_vec();
    let (solved, unsolved): (Vec<_>, Vec<_>) = known.iter().partition(|(_, result)| result["status"] == "solved");
    for &(puzzle, result) in &solved {
        assert_eq!(rows(result), rows(puzzle), "{}", puzzle["id"]);
    }
    unsolved.iter().for_each(|(_, result)| println!("{result}"));
    solved.len() as f64 / known.len() as f64
}

#[test]
fn solves_the_real_puzzles_and_gets_none_wrong() {
    for (name, target) in [("gridpuzzle", 1.0), ("easy-2024", 0.998), ("large-2026", 0.998), ("retyped", 0.97)] {
        let Some(puzzles) = puzzles(&format!("{name}.jsonl")) else { return };
        let share = share_solved(&Sandbox::new(), &puzzles, "");
        assert!(share >= target, "{name}: {share}");
    }
}

#[test]
fn the_order_of_categories_and_the_letter_case_of_clues_do_not_matter() {
    let Some(mut puzzles) = puzzles("gridpuzzle.jsonl") else { return };
    for puzzle in &mut puzzles {
        puzzle["categories"].as_array_mut().unwrap().rotate_left(1);
        puzzle["solution"]
            .as_array_mut()
            .unwrap()
            .iter_mut()
            .for_each(|row| row.as_array_mut().unwrap().rotate_left(1));
        puzzle["clues"] = serde_json::from_str(&puzzle["clues"].to_string().to_lowercase()).unwrap();
    }
    assert_eq!(share_solved(&Sandbox::new(), &puzzles, ""), 1.0);
}

#[test]
fn a_real_puzzle_with_an_unknown_label_or_a_false_clue_is_not_solved() {
    let Some(puzzles) = puzzles("gridpuzzle.jsonl") else { return };
    let mut spoiled = Vec::new();
    for puzzle in &puzzles {
        let label = |row: usize, category: usize| puzzle["solution"][row][category].as_str().unwrap();
        let clues = puzzle["clues"].as_array().unwrap();
        let with = |clue: String| json!({"categories": puzzle["categories"], "clues": clues.iter().chain([&json!(clue)]).collect_vec()});
        spoiled.push(with(format!("{} is {}.", label(0, 1), label(1, 2))));
        let name = Regex::new(&format!(r"\b{}\b", regex::escape(label(0, 1)))).unwrap();
        let naming = clues
            .iter()
            .filter_map(Value::as_str)
            .filter(|clue| name.is_match(clue) && !label(0, 1).contains(char::is_numeric));
        spoiled.extend(naming.map(|clue| with(name.replace(clue, "Zorblat").into())));
    }
    let sandbox = Sandbox::new();
    sandbox.write("spoiled.jsonl", spoiled.iter().join("\n"));
    for (puzzle, result) in spoiled.iter().zip_eq(sandbox.run("solve logic --json spoiled.jsonl").json()) {
        assert_eq!(result["status"], "unsolved", "{puzzle}");
    }
}

#[test]
fn the_saved_play_page_gives_the_answer_in_its_hash() {
    let Some(path) = shared("pages/play-3x4.html") else { return };
    let (sandbox, page) = (Sandbox::new(), fs::read_to_string(path).unwrap());
    let result = sandbox.pipe("solve logic --json", &page).expect(0).json().remove(0);
    // The page lists each category in sorted order, so sorting a column gives the grid's order.
    let block = |category: usize| {
        let labels =
            result["solution"].as_array().unwrap().iter().map(|row| row[category].as_str().unwrap()).collect_vec();
        labels.iter().flat_map(|own| labels.iter().sorted().map(move |label| u8::from(label == own))).join("")
    };
    let digest = format!("{:x}", md5::compute(format!("{}{}55633561", block(1), block(2))));
    assert!(page.contains(&digest));
    sandbox
        .pipe("solve logic", page.replace(&digest, &"0".repeat(32)))
        .expect(1)
        .says("does not match the page's hash");
}

fn wins_real_puzzles_of_every_size(browser: &str) {
    let Some((small, large)) = puzzles("gridpuzzle.jsonl").zip(puzzles("large-2026.jsonl")) else { return };
    let sandbox = Sandbox::new();
    sandbox.write("corpus.jsonl", small.iter().chain(&large).unique_by(|puzzle| puzzle["size"].to_string()).join("\n"));
    let rounds = sandbox.run(&format!("play logic --json --corpus corpus.jsonl --browser {browser}")).expect(0).json();
    let sizes = column(&rounds, "variant").into_iter().map(|variant| &variant[..3]).sorted().collect_vec();
    assert_eq!(sizes, ["3x4", "3x5", "4x4", "4x5", "4x6", "4x7"]);
}

/// The site's own HTML. Its script is not in the data, so a small one of ours does what that is known to do.
fn plays_the_real_pages(browser: &str) {
    let Some(folder) = shared("pages") else { return };
    let sandbox = Sandbox::new().without_the_arcades_judge();
    let site = StandIn::start(&sandbox, move |request| {
        let page = |name: &str| fs::read_to_string(folder.join(name)).unwrap();
        match request.path.as_str() {
            "init.php" => Reply::page(page("init.html")),
            "init2.php" => Reply::page(page("start.html")),
            "play.php" => Reply::page(page("play-3x4.html") + include_str!("real_page_script.html")),
            "hints/solve.php" => Reply::page("SOLUTION-TRUE|token"),
            _ => Reply::page("A page that nobody has seen"),
        }
    });
    sandbox
        .run(&format!("play logic --size 3x4 --difficulty moderate --browser {browser} --url {}", site.address))
        .expect(0);
    assert!(site.requests_for("init2.php")[0].body.starts_with("sg=1&sd=2"));
    assert_eq!(site.requests_for("hints/solve.php")[0].body, "A1B2 A1C3 A2B1 A2C1 A3B4 A3C2 A4B3 A4C4");
    assert_eq!(site.requests_for("gameover.php").len(), 1);
}
