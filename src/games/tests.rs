//! Damaged JSON, pages and settings, from the file to the answer.

use std::fs;

use tempfile::TempDir;

use super::*;
use crate::mangle;

const CASES: usize = 200;

const BOARD_PAGE: &str = "<table id=board><tr><td>C</td><td>A</td></tr><tr><td>T</td><td>Qu</td></tr></table>";

/// The site's markup is unknown, so its pages are read only by a user's settings.
const CIRCUITS_MARKUP: &str =
    "[sites.circuits]\nselectors.tiles = 'i'\nmarkup.shapes = [{pattern = 'end', wires = 'E'}]";

fn settings(folder: &TempDir, config: &str) -> Result<Settings> {
    let path = folder.path().join("config.toml");
    fs::write(&path, config)?;
    let sites = GAMES.iter().map(|game| (game.name(), game.site_config())).collect_vec();
    Settings::load(Some(&path), &sites, &[("data_dir", folder.path().display().to_string())])
}

fn reads(game: &dyn Solvable, solver: &Solver, text: &str) -> bool {
    let answers = pieces(game, text.into()).unwrap().map(|piece| solver(&piece.document())).collect_vec();
    answers.iter().all(|answer| !matches!(answer, Answer::Invalid(_)))
}

fn samples(game: &str) -> Vec<String> {
    let tiles = |form: &str, signs: &str| signs.chars().map(|sign| form.replace('%', &sign.to_string())).join("");
    let hint = |(cell, letter): (&str, char)| {
        format!("<p id=small_{cell}_0><img src=yellow01.png></p><p id=small_css_{cell}_0>{letter}</p>")
    };
    let cells = ["0_0", "1_0", "2_0", "3_0", "4_0", "0_1", "0_2", "0_3", "0_4"];
    let samples: &[&str] = match game {
        "logic" => &[
            r#"{"categories": [{"name": "A", "items": [1, 2]}, {"name": "B", "items": ["Cleo", "Dov"]}], "clues": ["Dov is 1."],
                "units": {"k": 9}, "solution": [[1, "Dov"], [2, "Cleo"]], "difficulty": "easy"}"#,
            r#"{"categories": [{"items": [1, 2]}, {"items": ["Cleo", "Dov"]}], "clues": [],
                "hash": {"md5": "0123456789abcdef0123456789abcdef", "magic": "12"}}"#,
            r#"<table id=puzzletable><tr><td class=labelboxh id=labelleftA1>1<td class=labelboxh id=labelleftA2>2</table>
                <table id=answergrid><tr><td class=answergrid_head>A<td class=answergrid_head>B</table>
                <div id=clue_holder><div class=clue>1. Dov is 1.</div></div><div class="gridbox markedtrue" id=A1B2></div>
                <script>labelb_ary[0] = "Cl\u00e9o &amp;"; labelb_ary[1] = 'D\x6fv';</script>"#,
        ],
        "wordtwist" => &[r#"{"board": ["CA", ["T", "Qu"]]}"#, BOARD_PAGE, "Two boards\ncat/dog/pig\nCATDOGPIG 4"],
        "circuits" => &[r#"{"board": "3x1:2a2"}"#, "<i>end</i><i>end rotate(90deg)</i>", "Mine\n3x1:2\na2\n2x1:11"],
        "word-search" => &[r#"{"grid": ["CAT", ["O", "X", 1]], "words": ["cat", "ox"]}"#],
        "wordle" => &[
            r#"{"history": [["abcde", "....."], ["klmno", "..y.."]], "hard": true}"#,
            &format!("<game-app><game-row>{}", tiles("<game-tile evaluation=absent>%</game-tile>", "abcde")),
        ],
        "squardle" => &[
            r#"{"turns": [{"guess": "abcde", "line": 0, "row": "G G G G G", "col": "G W W W W"}]}"#,
            &cells.into_iter().zip("abcdebcde".chars()).map(hint).join(""),
        ],
        "calculator" => &[
            r#"{"start": 0, "goal": 4, "moves": 3, "buttons": ["+2", 1], "portal": {"from": 2, "to": 0}}"#,
            "<p id=moves>3<p id=goal>4<p id=screen><b class=place>1</b><p id=keys><button>+1</button><button>x<sup>2</sup>",
            "start 0 goal 2 moves 1 buttons +2\n\n2\nstart 1 goal 2 moves 1 buttons x2",
        ],
        "gumball" => &[r#"{"digits": 2, "symbols": 3, "repeats": true, "budget": 4, "history": [["01", 1, 0]]}"#],
        "picnic" => &[r#"{"grid": [">H..", "..F."]}"#],
        "wacky" => &[r#"{"grid": ["?A.", ["B", 1, "A"]]}"#],
        "booger" => &[r#"{"target": 5, "grid": ["2..", [2, 3, 5]]}"#],
        "ringers" => &[r#"{"rings": ["cd", "oa", "tg"]}"#],
        "skribbl" => &[
            r#"{"pattern": "c__", "wrong": ["o"], "close": ["cut"], "hangman": true}"#,
            &format!("<div class=hints><div class=container>{}", tiles("<div class=hint>%</div>", "c__")),
            "Mine\nc__\nwrong: cut\n_o_",
        ],
        other => panic!("{other} has no samples"),
    };
    samples.iter().map(|&sample| sample.to_owned()).collect()
}

#[test]
fn every_game_answers_damaged_json_pages_and_batches() {
    let folder = TempDir::new().unwrap();
    let (settings, list) = (settings(&folder, CIRCUITS_MARKUP).unwrap(), Some(folder.path().join("words")));
    fs::write(folder.path().join("words"), "cat dog abcde fghij klmno apfqk crhsm etjuo").unwrap();
    let options = Options { words: list.clone(), answers: list.clone(), guesses: list, ..Options::default() };
    for game in solvables() {
        let solver = game.solver(&settings, &options, Detail::Answer).unwrap();
        for sample in samples(game.name()) {
            mangle::check(&[&sample], CASES, |text| reads(game, &solver, text));
        }
    }
}

#[test]
fn damaged_settings_and_selectors_are_refused_or_usable() {
    let config =
        "# Mine\n[sites.wordtwist.selectors]\ntiles = ['x-a >>> b', 'table#board tr:not(.a) > td:nth-child(1n)']";
    let (folder, game) = (TempDir::new().unwrap(), &wordtwist::Wordtwist);
    mangle::check(&[config], 40, |text| {
        let solver =
            settings(&folder, text).and_then(|settings| game.solver(&settings, &Options::default(), Detail::Answer));
        solver.is_ok_and(|solver| reads(game, &solver, BOARD_PAGE))
    });
}
