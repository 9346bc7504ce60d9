//! `solve`, on files as people save and type them.

use std::io::{BufRead, BufReader, Write};

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, column, kite_puzzle, wait_until};

pub fn kite_text() -> String {
    let clues = kite_puzzle()["clues"]
        .as_array()
        .unwrap()
        .iter()
        .zip(1..)
        .map(|(clue, number)| format!("{number}. {}\n", clue.as_str().unwrap()))
        .collect::<String>();
    format!(
        "Heights: 20 ft, 40 ft, 60 ft, 80 ft\nFliers: Bram, Cleo, Dov, Nora\nColours: amber, coral, plum, teal\n{clues}"
    )
}

fn solve(input: impl AsRef<[u8]>) -> Value {
    Sandbox::new().pipe("solve logic --json -", input).json().remove(0)
}

#[test]
fn every_input_line_gets_one_result_line_in_order() {
    let mut misleading = kite_puzzle();
    misleading["solution"] = json!("never used");
    let mut too_few = kite_puzzle();
    (too_few["id"], too_few["clues"]) = (json!(7), json!(["Dov's kite is coral."]));
    let input = format!("not json\n{misleading}\n\n{too_few}\n{{\"id\": \"bare\"}}\n{{\"cut\": \n");
    let results = Sandbox::new().pipe("solve logic --json", input).expect(1).json();
    assert_eq!(column(&results, "status"), ["invalid", "solved", "unsolved", "invalid", "invalid"]);
    assert_eq!(results[1], json!({"id": "kites", "status": "solved", "solution": kite_puzzle()["solution"]}));
    assert_eq!(results[2]["id"], 7);
    for (result, words) in results.iter().zip(["line 1", "", "more than one solution", "`categories`", "line 6"]) {
        assert!(result["error"].as_str().unwrap_or("").contains(words), "{result}");
    }
}

#[test]
fn each_line_is_answered_while_the_pipe_is_open_until_nobody_listens() {
    let sandbox = Sandbox::new();
    let mut program = sandbox.command("solve circuits --json").spawn().unwrap();
    let (mut questions, mut answers) = (program.stdin.take().unwrap(), BufReader::new(program.stdout.take().unwrap()));
    let board = r#"{"board": "3x1:2a2"}"#;
    for (question, status) in [("{}", "invalid"), (board, "solved"), ("{cut", "invalid"), (board, "solved")] {
        writeln!(questions, "{question}").unwrap();
        let answer: Value = serde_json::from_str(&(&mut answers).lines().next().unwrap().unwrap()).unwrap();
        assert_eq!(answer["status"], status);
    }
    drop(answers);
    // A process that another test is starting may hold the pipe for a moment, so one question may not be enough.
    wait_until(|| writeln!(questions, "{board}").is_err());
    let end = program.wait_with_output().unwrap();
    assert_eq!((end.status.code(), &end.stderr[..]), (Some(0), &b""[..]));
}

#[test]
fn many_threads_keep_the_order_of_results_and_the_numbers_of_drawings() {
    let sandbox = Sandbox::new().with_variable("RAYON_NUM_THREADS", "8");
    let letter = |id: usize| char::from(b'a' + id as u8).to_string();
    // Earlier ones are larger, and so end later.
    let line = |id| json!({ "id": id, "rings": [letter(id).repeat(1000 >> (id / 3)), "z".repeat(1000 >> (id / 3))] });
    sandbox.write("first.jsonl", (0..12).map(|id| format!("{}\n", line(id))).collect::<String>());
    sandbox.write("second.json", Value::from_iter((12..24).map(line)).to_string());
    sandbox.write("words.txt", "az");
    let results = sandbox.run("solve ringers first.jsonl second.json --json --words words.txt --svg r.svg").json();
    assert!(results.iter().map(|result| result["id"].as_u64().unwrap()).eq(0..24));
    assert!(results.iter().all(|result| result.get("svg").is_none()));
    for id in 1..24 {
        let drawing = std::fs::read_to_string(sandbox.path(&format!("r-{}.svg", id + 1))).unwrap();
        assert!(drawing.contains(&format!(">{}</text>", letter(id).to_uppercase())), "{id}");
    }
}

#[test]
fn a_puzzle_saved_or_typed_in_other_ways_has_the_same_answer() {
    let (text, json) = (kite_text(), kite_puzzle());
    let (categories, clues) = text.split_at(text.find("1. ").unwrap());
    let inputs = [
        text.clone(),
        format!("\u{feff}{}", text.replace('\n', "\r\n")),
        text.replace('\n', "\r"),
        text.replace('\n', "\n\n  "),
        text.replace('\'', "\u{2019}").replace(' ', "\u{a0}"),
        text.replace(' ', "  "),
        text.replace(". ", ") "),
        text.replace("1. ", ""),
        text.replace(", ", ";"),
        text.replace(", ", ","),
        text.replace(": ", "\t").replace(", ", "\t"),
        text.replace(" higher than", "\n   higher than"),
        format!("{categories}{}", clues.to_uppercase()),
        format!("{categories}{}", clues.lines().map(|clue| format!("{}\n", &clue[3..])).collect::<String>()),
        format!(
            "Kite day: wind, string\nA story, with commas: one, two, three.\n\nCategories:\n{categories}\nClues:\n{clues}"
        ),
        text.replace(", Nora\n", " and Nora.\n")
            .replace(", teal\n", " and teal.\n")
            .replace(", 80 ft\n", ", and 80 ft.\n"),
        format!("Kite day\n\n{}\n{clues}", categories.replace('\n', "\n\n").replace(": ", "\n").replace(", ", "\n")),
        format!("{}{clues}", categories.replace(": ", ":\n- ").replace(", ", "\n- ")),
        format!("{}{clues}", categories.replace(": ", ":\n")),
        format!("{json:#}"),
        format!("[{json:#}]"),
        format!("\u{feff}{json}\r\n\r\n"),
    ];
    for input in inputs {
        assert_eq!(solve(&input)["solution"], json["solution"], "{input}\n{}", solve(&input));
    }
    let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(solve(utf16)["solution"], json["solution"]);
}

#[test]
fn bad_input_gets_a_message_that_names_the_cause() {
    let text = kite_text();
    let many: Vec<_> = (0..33).map(|item| item.to_string()).collect();
    for (input, status, words) in [
        (String::new(), "invalid", "nothing in it"),
        ("Just a story.".into(), "invalid", "no categories"),
        (text.replace(", Nora\n", "\n"), "invalid", "\"Fliers\" has 3 items"),
        (text.replace("Bram, Cleo", "Bram, Bram"), "invalid", "lists \"Bram\" twice"),
        (format!("A: {0}\nB: {0}\n1. Hm.", many.join(", ")), "invalid", "2 to 32 items"),
        (text.clone() + &*"7. Dov's kite is coral.\n".repeat(1000), "invalid", "up to 1000 clues"),
        (text.replace("coral.", &"coral ".repeat(400)), "invalid", "clue 4 is over 2000"),
        (format!("{:#}", kite_puzzle()).replace("\"easy\",", "\"easy\""), "invalid", "at line 4"),
        ("<html><h1>Back soon</h1></html>".into(), "invalid", "not a logic puzzle's play page"),
        (text.replace("is coral", "is mauve"), "unsolved", "clue 4 (\"Dov's kite is mauve.\")"),
    ] {
        let result = solve(&input);
        assert_eq!(result["status"], status, "{result}");
        assert!(result["error"].as_str().unwrap().contains(words), "{result}");
    }
    let latin1: Vec<u8> = text.bytes().map(|byte| if byte == b'v' { 0xe9 } else { byte }).collect();
    assert!(solve(latin1)["error"].as_str().unwrap().contains("line 2 is not UTF-8"));
}

#[test]
fn files_that_cannot_be_read_do_not_stop_the_others() {
    let sandbox = Sandbox::new();
    sandbox.write("kites.txt", kite_text());
    std::fs::File::create(sandbox.path("huge.txt")).unwrap().set_len(1 << 30).unwrap();
    sandbox.run("solve logic huge.txt").expect(2).says("limit of 256 MiB");
    sandbox.run("solve logic absent.txt kites.txt").expect(1).says("cannot read absent.txt").says("Nora");
}

#[test]
fn control_codes_in_labels_do_not_reach_the_terminal() {
    let table = Sandbox::new().pipe("solve logic", kite_text().replace("Colours", "\u{1b}[2JColours")).expect(0).out;
    assert!(table.contains("Colours") && !table.contains('\u{1b}'), "{table:?}");
}

/// The logic of the five-houses puzzle (Life International, 1962), in our own words.
#[test]
fn the_five_houses_solve_from_english_with_or_without_their_numbers() {
    let puzzle = "Colours: blue, green, ivory, red, yellow
        Owners: English, Japanese, Norwegian, Spanish, Ukrainian
        Drinks: coffee, juice, milk, tea, water
        Games: chess, darts, golf, polo, rugby
        Pets: dog, fox, horse, snail, zebra
        1) There are five houses in a row.
        2) The red house is home to the Englishman.
        3) The dog belongs to the Spaniard.
        4) They serve coffee at the green house.
        5) Tea is the Ukrainian's drink.
        6) The green house stands directly to the right of the ivory one.
        7) Whoever plays golf keeps snails.
        8) The yellow house's owner plays darts.
        9) The middle house has milk delivered.
        10) The first house is the Norwegian's.
        11) The chess player lives next to the fox's keeper.
        12) The darts player lives in a house next to the one with the horse.
        13) The rugby player likes juice.
        14) The Japanese owner plays polo.
        15) The blue house is beside the Norwegian's.
        Who has the zebra?";
    let rows = solve(puzzle)["solution"].take();
    assert_eq!(rows[4], json!(["green", "Japanese", "coffee", "polo", "zebra"]));
    assert_eq!(rows[0], json!(["yellow", "Norwegian", "water", "darts", "fox"]));
    let numbered = solve(puzzle.replace("Pets:", "Houses: 1, 2, 3, 4, 5\nPets:"))["solution"].take();
    assert_eq!(numbered[1], json!(["green", "Japanese", "coffee", "polo", "5", "zebra"]));
}

#[test]
fn a_play_page_is_solved_from_its_address() {
    let sandbox = Sandbox::new();
    sandbox.write("corpus.jsonl", kite_puzzle().to_string());
    let (_arcade, address) = sandbox.arcade("--corpus corpus.jsonl");
    let (id, _) = crate::arcade::deal(&address, "1");
    let result = sandbox.run(&format!("solve logic --json {address}play.php?u2={id}")).expect(0).json();
    assert_eq!(result[0]["solution"], kite_puzzle()["solution"]);
    sandbox.run(&format!("solve logic {address}play.php?u2=0")).expect(2).says("answered 404");
}
