//! Real Puzzle Baron puzzles and pages, read in place from `../shared/data/logic`.

use std::fs;

use itertools::Itertools;
use regex::Regex;
use serde_json::{Value, json};

use crate::{
    in_both_browsers,
    sandbox::{Sandbox, column, shared, shared_data},
    stand_in::{Reply, StandIn},
};

in_both_browsers!(plays_the_real_pages);
in_both_browsers!(firefox in long runs: wins_real_puzzles_of_every_size);

pub fn lines_of(name: &str) -> Option<Vec<Value>> {
    Some(
        fs::read_to_string(shared_data(name)?)
            .unwrap()
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect(),
    )
}

pub fn puzzles(name: &str) -> Option<Vec<Value>> {
    lines_of(&format!("logic/{name}"))
}

pub fn all_real_puzzles() -> Option<Vec<Value>> {
    let files = ["easy-2024", "gridpuzzle", "large-2026", "retyped"].map(|name| puzzles(&format!("{name}.jsonl")));
    Some(files.into_iter().collect::<Option<Vec<_>>>()?.concat())
}

/// Those of one theme in `every`, and the others.
pub fn held_out(puzzles: Vec<Value>, every: usize) -> (Vec<Value>, Vec<Value>) {
    let theme = |puzzle: &Value| {
        puzzle["story"].as_str().unwrap().chars().filter(char::is_ascii_alphabetic).take(30).collect::<String>()
    };
    let themes = puzzles.iter().map(theme).sorted().dedup().collect_vec();
    puzzles.into_iter().partition(|puzzle| themes.binary_search(&theme(puzzle)).unwrap() % every == 0)
}

pub fn without_solutions(puzzles: &[Value]) -> String {
    puzzles.iter().map(|puzzle| json!({"id": puzzle["id"], "story": puzzle["story"], "categories": puzzle["categories"], "clues": puzzle["clues"]})).join("\n")
}

fn rows(object: &Value) -> Vec<String> {
    object["solution"].as_array().unwrap_or_else(|| panic!("{object}")).iter().map(Value::to_string).sorted().collect()
}

/// The share of the puzzles with a known solution that `solve` gets right. None may be wrong.
pub fn share_solved(sandbox: &Sandbox, puzzles: &[Value], flags: &str) -> f64 {
    sandbox.write("puzzles.jsonl", without_solutions(puzzles));
    let results = sandbox.run(&format!("solve logic --json puzzles.jsonl {flags}")).json();
    assert_eq!(column(&results, "id"), column(puzzles, "id"));
    let known = puzzles.iter().zip(&results).filter(|(puzzle, _)| puzzle["solution"].is_array()).collect_vec();
    let (solved, unsolved): (Vec<_>, Vec<_>) = known.iter().partition(|(_, result)| result["status"] == "solved");
    for &(puzzle, result) in &solved {
        assert_eq!(rows(result), rows(puzzle), "{}", puzzle["id"]);
    }
    unsolved.iter().take(5).for_each(|(_, result)| println!("{result}"));
    solved.len() as f64 / known.len() as f64
}

#[test]
fn solves_the_real_puzzles_and_gets_none_wrong() {
    let Some(puzzles) = all_real_puzzles() else { return };
    let sandbox = Sandbox::new();
    assert_eq!(share_solved(&sandbox, &puzzles, ""), 1.0);
    let explained = sandbox.run("solve logic --json --explain puzzles.jsonl").expect(0).json();
    let readings =
        explained.iter().flat_map(|result| result["explanation"]["readings"].as_array().unwrap()).collect_vec();
    let learned = readings.iter().filter(|reading| reading["read_by"] == "learned").count();
    println!("{learned} of {} clues were read by a learned form", readings.len());
    assert!(learned * 100 >= readings.len() * 99);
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
fn a_false_clue_stops_a_real_puzzle_and_one_with_an_unknown_label_is_left_out() {
    let Some(puzzles) = puzzles("gridpuzzle.jsonl") else { return };
    let mut spoiled = Vec::new();
    for puzzle in &puzzles {
        let label = |row: usize, category: usize| puzzle["solution"][row][category].as_str().unwrap();
        let clues = puzzle["clues"].as_array().unwrap();
        let with = |clue: String| json!({"categories": puzzle["categories"], "clues": clues.iter().chain([&json!(clue)]).collect_vec()});
        spoiled.push((with(format!("{} is {}.", label(0, 1), label(1, 2))), None));
        let name = Regex::new(&format!(r"\b{}\b", regex::escape(label(0, 1)))).unwrap();
        let naming = clues
            .iter()
            .filter_map(Value::as_str)
            .filter(|clue| name.is_match(clue) && !label(0, 1).contains(char::is_numeric));
        spoiled.extend(naming.map(|clue| (with(name.replace(clue, "Zorblat").into()), Some(puzzle))));
    }
    let sandbox = Sandbox::new();
    sandbox.write("spoiled.jsonl", spoiled.iter().map(|(puzzle, _)| puzzle).join("\n"));
    for ((puzzle, whole), result) in spoiled.iter().zip_eq(sandbox.run("solve logic --json spoiled.jsonl").json()) {
        match whole {
            None => assert_eq!(result["status"], "unsolved", "{puzzle}"),
            Some(whole) => {
                assert_eq!(rows(&result), rows(whole), "{puzzle}");
                // The rest of a list of different things still holds, and is read.
                let clues = puzzle["clues"].as_array().unwrap();
                let is_a_list = clues.last().unwrap().as_str().unwrap().contains(" different ");
                assert!(is_a_list || result["unread"][0]["clue"] == clues.len(), "{puzzle}");
            }
        }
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
