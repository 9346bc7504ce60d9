//! Every game's formats as people save and type them, and what a slip in each is told.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::{
    sandbox::{Sandbox, column, kite_puzzle},
    solve::kite_text,
};

/// One puzzle in each of its forms.
struct Sample {
    game: &'static str,
    plain: String,
    json: Value,
    page: Option<String>,
    /// What to replace in the plain form, with what, and what must then be said.
    slip: [&'static str; 3],
    /// Other ways to type it that only this game has.
    also: Vec<String>,
}

fn samples() -> Vec<Sample> {
    const SUDOKU: [&str; 9] = [
        ".23456789",
        "4.6789123",
        "78.123456",
        "234.67891",
        "5678.1234",
        "89123.567",
        "345678.12",
        "6789123.5",
        "91234567.",
    ];
    let sample =
        |game, plain: &str, json, slip| Sample { game, plain: plain.into(), json, page: None, slip, also: vec![] };
    let tiles = |form: &str, signs: &str| signs.chars().map(|sign| form.replace('%', &sign.to_string())).join("\n");
    let also = |texts: &[&str]| texts.iter().map(|&text| text.to_owned()).collect();
    let kites = json!({ "categories": kite_puzzle()["categories"], "clues": kite_puzzle()["clues"] });
    let turns = [
        ("raise", "B Y B Y R", "B W B R Y"),
        ("lunet", "W B Y O R", "W B Y R Y"),
        ("clied", "R G B G B", "W R B R B"),
        ("scant", "G W G G R", "G G W W Y"),
    ];
    vec![
        Sample {
            also: vec![kite_text().lines().map(|line| format!("\"{line}\",,\n,,\n")).collect()],
            ..sample("logic", &kite_text(), kites, [", Nora\n", "\n", "line 3: category \"Fliers\" has 3 items"])
        },
        Sample {
            page: Some(format!("<table id=board><tr>\n{}</table>", tiles("<td>%</td>", "NAISTAERL"))),
            also: also(&["Day\nNAI\nSTA\nERL", "1. nai\n2. sta\n3. erl"]),
            ..sample("wordtwist", "NAI\nSTA\nERL\n", json!({"board": ["NAI", "STA", "ERL"]}), ["STA", "S7A", "line 3: '7'"])
        },
        sample("circuits", "┌┐\n╵╵\n", json!({"board": "2x2:9c22"}), ["╵╵", "╵", "line 3: the board is ragged"]),
        Sample {
            also: also(&["Pets\nMOLE\nSEAO\nOWLS\n\nmole\nowl"]),
            ..sample(
                "word-search",
                "MOLE\nSEAO\nOWLS\n\nmole\nowl\n",
                json!({"grid": ["MOLE", "SEAO", "OWLS"], "words": ["mole", "owl"]}),
                ["SEAO", "SEA", "line 3: the grid is ragged"],
            )
        },
        Sample {
            page: Some(format!("<game-app><game-row>{}", tiles("<game-tile evaluation=absent>%</game-tile>", "saletcrony"))),
            ..sample(
                "wordle",
                "salet .....\ncrony .....\n",
                json!({"history": [["salet", "....."], ["crony", "....."]], "hard": "false"}),
                ["crony", "cron", "line 3: \"cron\" is not a word"],
            )
        },
        sample(
            "squardle",
            &turns.map(|(guess, row, column)| format!("{guess} {row} / {column}\n")).concat(),
            json!({"turns": turns.map(|(guess, row, column)| json!({"guess": guess, "row": row, "col": column}))}),
            ["W B Y O", "W B Y X", "line 3: \"X\" is not a hint"],
        ),
        Sample {
            page: Some("<p id=moves>3\n<p id=goal>8\n<p id=screen><b class=place>0</b>\n<p id=keys><button>+2</button>\n<button>+3".into()),
            ..sample(
                "calculator",
                "start 0\ngoal 8\nmoves 3\nbuttons +2 +3\n",
                json!({"start": 0, "goal": 8.0, "moves": "3", "buttons": ["+2", "+3"]}),
                ["+3", "sqrt", "line 5: \"sqrt\" is not a button"],
            )
        },
        sample(
            "gumball",
            "012 1 1\n345 0 0\n067 0 2\n702 1 1\n",
            json!({"digits": "3", "symbols": 10.0, "repeats": 1, "history": [["012", 1, 1], ["345", 0, 0], ["067", 0, 2], ["702", 1, 1]]}),
            ["345 0 0", "345 0", "line 3: 345 has no count of reds"],
        ),
        sample("picnic", ". . . .\n> > H .\n. . F .\n", json!({"grid": ["....", ">>H.", "..F."]}), ["F", "#", "line 4 has '#'"]),
        Sample {
            also: also(&["1. ?A.\n2. B?A", "Day\n\n?A.\nB?A"]),
            ..sample("wacky", "? A .\nB ? A\n", json!({"grid": ["?A.", "B?A"]}), ["B ?", "B #", "line 3 has '#'"])
        },
        sample(
            "booger",
            "target 5\n2 . .\n2 3 5\n",
            json!({"target": "5", "grid": ["2..", [2, 3, 5]]}),
            ["3 5", "3", "line 4 has 2 cells"],
        ),
        sample("sudoku", &(SUDOKU.join("\n") + "\n"), json!({ "grid": SUDOKU }), ["4.6", "4x6", "line 3 has 'x'"]),
        Sample {
            page: Some(
                "<table id=campsite><tr><td><div class='gridbox marked3'></div><td><div class=gridbox></div><td id=nr0>1\n\
                 <tr><td><div class=gridbox></div><td><div class=gridbox></div><td id=nr1>0\n\
                 <tr><td id=nb0>0<td id=nb1>1<td id=nb2></table>".into(),
            ),
            ..sample(
                "campsites",
                "T . 1\n. . 0\n0 1\n",
                json!({"grid": ["T.", ".."], "rows": [1, "0"], "columns": [0.0, 1]}),
                [". . 0", ". x 0", "line 3 has \"x\""],
            )
        },
        sample(
            "star-battle",
            "A A B B\nC C B B\nC C C D\nC C D D\n1 star\n",
            json!({"regions": ["AABB", "CCBB", "CCCD", "CCDD"], "stars": "1"}),
            ["C C B B", "C C B", "line 3 has 3 cells"],
        ),
        Sample {
            page: Some(
                "<table><tr><td id=X0Y0><td id=X1Y0>1<br>1\n<td id=X2Y0>1\n<tr><td id=X0Y1>2<td id=X1Y1><td id=X2Y1>\n\
                 <tr><td id=X0Y2><td id=X1Y2><td id=X2Y2>\n<tr><td id=X0Y3>1<td id=X1Y3><td id=X2Y3></table>".into(),
            ),
            ..sample(
                "numbergrids",
                "rows\n2\n0\n1\ncolumns\n1 1\n1\n",
                json!({"rows": [[2], [], 1], "columns": [[1, 1.0], "1"]}),
                ["2", "2 x", "line 3: \"x\" is no length"],
            )
        },
        Sample {
            page: Some(
                "<div class='gridbox layout16'>1</div>\n<div class='gridbox layout16'>2</div>\n\
                 <div class='gridbox layout15'><b>3</b><i>+</i></div><div class='gridbox layout13'></div>".into(),
            ),
            ..sample(
                "calcudoku",
                "A B\nC C\nA 1\nB 2\nC 3+\n",
                json!({"size": 2, "cages": [
                    {"target": 1, "op": "=", "cells": [[0, 0]]},
                    {"target": "2", "cells": [[0, 1]]},
                    {"target": 3.0, "op": "+", "cells": [[1, 1], [1, 0]]},
                ]}),
                ["B 2", "B two", "line 5 has \"B two\""],
            )
        },
        sample("lasergrids", "2 . .\n. # 0\n", json!({"grid": ["2..", [null, "#", 0]]}), ["# 0", "# 5", "line 3 has \"5\""]),
        sample("numberlinks", "1 . .\n2 2 1\n", json!({"grid": [[1, 0, 0], [2, 2, 1]]}), ["2 1", "2 ?", "line 3 has \"?\""]),
        sample("vectors", "1 . 0\n. . 2\n", json!({"grid": [[1, null, 0], "..2"]}), [". 2", "2", "line 3 has 2 cells"]),
        Sample {
            // The punctuation has a row of its own.
            page: Some(["UIF", "DIJMESFO", "EPO'U", "VOEFSTUBOE"].map(|word| {
                let row = |class, is_letter| {
                    let cell = |sign: char| if sign.is_alphabetic() == is_letter { format!("<td><div class={class}>{sign}</div>") } else { "<td>".into() };
                    word.chars().map(cell).join("")
                };
                format!("<div class=word><table><tr>{}\n<tr>{}</table></div>", row("symbol", false), row("cletter", true))
            }).concat()),
            ..sample(
                "cryptograms",
                "UIF DIJMESFO\nEPO'U VOEFSTUBOE\n",
                json!({"text": "UIF DIJMESFO EPO'U VOEFSTUBOE"}),
                ["EPO", "ÉPO", "only the letters A to Z"],
            )
        },
        sample(
            "2048",
            "2 . . 2\n. 4 . .\n. . . .\n. . . 16\n",
            json!({"grid": [[2, 0, null, 2], ".4..", "....", [0, 0, 0, 16]]}),
            ["4", "5", "line 3 has \"5\""],
        ),
        sample(
            "minesweeper",
            "0 1 .\n1 2 .\n. . .\n2 mines\n",
            json!({"grid": ["01.", [1, 2, "F"], "..."], "mines": "2"}),
            ["1 2", "1 9", "line 3 has \"9\""],
        ),
        Sample {
            also: also(&["1) cd\n2) oa\n3) tg"]),
            ..sample("ringers", "cd\noa\ntg\n", json!({"rings": ["cd", "oa", "tg"]}), ["oa", "o4", "line 3: ring 2 has '4'"])
        },
        Sample {
            page: Some(format!("<div class=hints><div class=container>\n{}", tiles("<div class=hint>%</div>", "pum_k_n"))),
            also: also(&["2026-12-01\npum_k_n", "Monday - easy\npum_k_n", "Puzzle no. 4\npum_k_n"]),
            ..sample("skribbl", "pum_k_n\nwrong: z\n", json!({"pattern": "pum_k_n"}), ["k_n", "k*n", "line 2: \"pum_k*n\" has '*'"])
        },
    ]
}

/// As editors and systems save any text.
fn saved(text: &str) -> Vec<Vec<u8>> {
    let utf16 = format!("\u{feff}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        text.to_owned(),
        format!("\u{feff}{}", text.replace('\n', "\r\n")),
        text.trim_end().replace('\n', "\r"),
        format!("\n \n{}", text.replace('\n', " \t\n\n  ")),
    ];
    texts.into_iter().map(String::into_bytes).chain([utf16]).collect()
}

impl Sample {
    /// Each file, and how many times it has the puzzle.
    fn files(&self) -> Vec<(Vec<u8>, usize)> {
        let Self { plain, json, page, also, .. } = self;
        let typed = [
            plain.to_uppercase(),
            plain.to_lowercase(),
            plain.replace(' ', "  "),
            plain.replace(' ', "\u{a0}"),
            plain.replace('\n', "\u{2028}"),
            format!("My own puzzle\n{plain}"),
            format!("# Puzzle 12\n\n{plain}"),
            format!("```text\n{plain}```\n"),
            format!("{json:#}"),
            format!("```json\n{json:#}\n```\n"),
        ];
        let typed = typed.into_iter().chain(also.clone()).map(String::into_bytes);
        let once = saved(plain).into_iter().chain(typed).chain(page.iter().flat_map(|page| saved(page)));
        let twice = saved(&format!("{json}\n{json}\n")).into_iter().chain(
            [format!("{json:#}\r\n{json:#}"), format!("{:#}", json!([json, json])), format!("[{json},{json}]")]
                .map(String::into_bytes),
        );
        once.map(|file| (file, 1)).chain(twice.map(|file| (file, 2))).collect()
    }
}

#[test]
fn every_form_of_a_puzzle_has_one_answer_and_a_slip_is_told_with_its_line() {
    let samples = samples();
    let games = Sandbox::new().run("solve chess").err;
    assert_eq!(
        games.trim_end().split_once("choose from ").unwrap().1,
        samples.iter().map(|sample| sample.game).join(", ")
    );
    for sample in samples {
        let (sandbox, files, [right, wrong, complaint]) = (Sandbox::new(), sample.files(), sample.slip);
        files.iter().enumerate().for_each(|(index, (file, _))| sandbox.write(&format!("{index}.txt"), file));
        sandbox.write("slip.txt", format!("```\n{}", sample.plain.replace(right, wrong)).replace('\n', "\r"));
        sandbox.write("slip.json", "[\r\n\r\n{\"grid\": 7,\r\n\"history\": 7}]");
        let names = (0..files.len()).map(|index| format!("{index}.txt")).join(" ");
        let mut results =
            sandbox.run(&format!("solve {} --json {names} slip.txt slip.json", sample.game)).expect(1).json();

        let [typed, json] = results.split_off(results.len() - 2).try_into().unwrap();
        assert!(typed["error"].as_str().is_some_and(|error| error.contains(complaint)), "{typed}");
        assert_eq!((&json["input_file"], &json["input_line"]), (&json!("slip.json"), &json!(3)), "{json}");
        assert_eq!(results[0]["status"], "solved", "{}", results[0]);
        // Labels and faces come back in the case that they were given in.
        let folded = |result: &Value| result.to_string().to_lowercase();
        let sources = files.iter().flat_map(|(file, count)| vec![String::from_utf8_lossy(file); *count]);
        for (source, result) in sources.zip_eq(&results) {
            assert_eq!(folded(result), folded(&results[0]), "{source:?}");
        }
    }
}

#[test]
fn a_slip_at_the_start_of_one_of_many_puzzles_is_no_title_and_no_button() {
    let sandbox = Sandbox::new();
    let boards = sandbox.pipe("solve circuits", "Seed 123456789\n3x3 9dcbfe376\n3x1:2a2\n").expect(1);
    boards.says("(the puzzle at line 2)").says("the solution");
    let levels = "1\nstart 0 goal 2 moves 1 buttons +1\n\n2\nstart 0 goal 1 moves 1 buttons +1\n";
    assert_eq!(column(&sandbox.pipe("solve calculator --json", levels).json(), "status"), ["unsolved", "solved"]);
    sandbox.pipe("solve calculator", levels.replace("goal 1", "\ngoal one")).says("invalid: line 6: `goal`");
}

#[test]
fn a_switch_in_json_is_never_passed_over() {
    let line = |switch: Value| json!({ "pattern": "a__", "hangman": switch }).to_string();
    let sandbox = Sandbox::new();
    sandbox.write("words.txt", b"aha\nace\ncaf\xe9");
    let lines = [json!(false), json!("TRUE"), json!(1), json!("maybe")].map(line).join("\n");
    let results = sandbox.pipe("solve skribbl --json --words words.txt", lines).says("line 3 is not UTF-8").json();
    assert_eq!(
        results.iter().map(|result| result["candidates"].as_array().map_or(0, Vec::len)).collect_vec(),
        [2, 1, 1, 0]
    );
    assert_eq!(results[3]["error"], "`hangman` must be true or false");
}

#[test]
fn the_corpus_takes_a_puzzle_however_it_is_saved() {
    let (sandbox, files) = (Sandbox::new(), samples().remove(0).files());
    files.iter().enumerate().for_each(|(index, (file, _))| sandbox.write(&format!("{index}.txt"), file));
    let names = (0..files.len()).map(|index| format!("{index}.txt")).join(" ");
    sandbox.run(&format!("corpus import {names}")).expect(0);
    assert_eq!(sandbox.run("corpus export").json().len(), 1);
    sandbox.write("slip.json", format!("{:#}\r\r{{}}", json!({})));
    let learned = sandbox.run(&format!("learn --no-adopt {names} slip.json")).expect(1);
    learned.says("from 1 puzzles").says("slip.json:3, puzzle 2: `categories`");
}

#[test]
fn settings_are_read_however_they_are_saved() {
    let sandbox = Sandbox::new();
    sandbox.write("page.html", "<b>C</b><b>A</b><b>T</b><b>S</b>");
    sandbox.write("words.txt", "cat");
    let solve = || sandbox.run("solve wordtwist --json page.html --config config.toml");
    for (main, site) in
        saved("# Mine\n[sites.wordtwist]\nwords = 'words.txt'\n").into_iter().zip(saved("[selectors]\ntiles = 'b'\n"))
    {
        sandbox.write("config.toml", main);
        sandbox.write("sites/wordtwist.toml", site);
        assert_eq!(solve().expect(0).json()[0]["total"], 2);
    }
    sandbox.write("sites/wordtwist.toml", "[selectors]\r\rTiles = 'b'");
    solve().expect(2).says("line 3: unknown key `sites.wordtwist.selectors.Tiles`");
    sandbox.write("sites/wordtwist.toml", b"[selectors]\ntiles = '.caf\xe9'");
    solve().expect(2).says("line 2 is not UTF-8");
    sandbox.write("sites/wordtwist.toml", b"# caf\xe9\nselectors.tiles = 'b'");
    solve().expect(0);
}
