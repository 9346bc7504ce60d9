//! `solve` for Calculator, Ringers and skribbl, whose puzzles can be typed as arguments.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, column};

fn answer(sandbox: &Sandbox, line: &str) -> Value {
    sandbox.run(&format!("solve {line} --json")).expect(0).json().remove(0)
}

#[test]
fn calculator_gives_shortest_presses_or_a_proof() {
    let sandbox = Sandbox::new();
    let typed = answer(&sandbox, "calculator start 0 goal -5 moves 4 buttons -2 +3 x-1");
    assert_eq!((&typed["presses"], &typed["moves"]), (&json!(["+3", "x-1", "-2"]), &json!(3)));
    let levels = [
        json!({ "start": 7, "goal": 77, "moves": 1, "buttons": ["Store"], "portal": null }).to_string(),
        json!({ "start": 0, "goal": 7, "moves": 9, "buttons": ["+2", "x2"] }).to_string(),
        json!({ "start": 0, "goal": 7, "moves": 9, "buttons": ["sqrt"] }).to_string(),
    ];
    let answers = sandbox.pipe("solve calculator --json", levels.join("\n")).expect(1).json();
    assert_eq!(column(&answers, "status"), ["solved", "unsolved", "invalid"]);
    assert_eq!((&answers[0]["presses"], &answers[0]["moves"]), (&json!(["HOLD", "PASTE"]), &json!(1)));
    assert_eq!(answers[1]["proven"], true);
    sandbox.run("solve calculator start 0 goal 1 --moves 3").expect(2).says("unexpected argument '--moves'");
}

#[test]
fn ringers_solves_what_it_generates_and_draws_both() {
    let sandbox = Sandbox::new();
    let made = answer(&sandbox, "ringers --generate 5x7 --seed 4 --svg puzzle.svg");
    let typed = sandbox.run("solve ringers --generate 5x7 --seed 4").expect(0).out;
    sandbox.write("rings.txt", &typed);
    assert_eq!(answer(&sandbox, &format!("ringers {typed}"))["words"], made["words"]);
    sandbox.run("solve ringers rings.txt rings.txt --svg solved.svg").expect(0);
    let [puzzle, solved, second] =
        ["puzzle.svg", "solved.svg", "solved-2.svg"].map(|name| std::fs::read_to_string(sandbox.path(name)).unwrap());
    assert!(puzzle.matches("<text").count() == 35 && puzzle != solved && solved == second);

    let several = answer(&sandbox, "ringers cd oa tg");
    assert!(several["words"] == json!(["cat", "dog"]) && several["others"] != json!([]), "{several}");
    sandbox.write("words.txt", "zxa\nqvb\n");
    assert_eq!(answer(&sandbox, "ringers zq vx ab --words words.txt")["words"], json!(["zxa", "qvb"]));
    sandbox.run("solve ringers zq vx ab").expect(1).says("no way to turn the rings");
    sandbox.run("solve ringers --generate big").expect(2).says("as in 4x5");
}

#[test]
fn skribbl_takes_patterns_that_look_like_flags() {
    let sandbox = Sandbox::new();
    for pattern in ["-um-k=n", "--mpk-n", "?um.k_n", "-- -um-k=n"] {
        let run = sandbox.run(&format!("solve --json skribbl {pattern}")).expect(0);
        assert_eq!(run.json()[0]["candidates"][0], "pumpkin", "{pattern}");
    }
    sandbox.write("prompts.txt", "Sea lion\nsea king\ntea time\nsealion\n");
    let candidates =
        |clues: &str| answer(&sandbox, &format!("skribbl --words prompts.txt {clues}"))["candidates"].clone();
    assert_eq!(candidates("-e- ----"), json!(["Sea lion", "sea king", "tea time"]));
    assert_eq!(candidates("___ _i_g 3 4"), json!(["sea king"]));
    assert_eq!(candidates("-e- ---- --wrong k,m"), json!(["Sea lion"]));
    let close = json!({ "pattern": "___ ____", "close": ["tea tame"] }).to_string();
    assert_eq!(
        sandbox.pipe("solve skribbl --words prompts.txt --json", close).json()[0]["candidates"],
        json!(["tea time"])
    );
    let hints: String = "___ _i_g".chars().map(|sign| format!("<div class='hint'>{sign}</div>")).collect();
    sandbox.write("page.html", format!("<div class='hints'><div class='container'>{hints}</div></div>"));
    assert_eq!(candidates("page.html"), json!(["sea king"]));
    sandbox.run("solve skribbl qq-q").expect(1).says("nothing in the word list fits qq-q");
    sandbox.run("play skribbl").expect(2).says("skribbl is not played in a browser");
}
