//! `solve` for Wordle and Squardle: advice, whole games, and the assistant.

use itertools::Itertools;
use puzzlehand::puzzles::{
    squardle::{Board, Line},
    wordle::Lists,
};
use serde_json::{Value, json};

use crate::sandbox::{Sandbox, column};

/// Six answers that differ in one place, and a guess that tells them apart.
fn with_small_lists() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("answers.txt", "\u{feff}Answers\r\nBILLS\r\nfills\r\n\r\nhills\r\nmills\r\npills\r\nwills\r\n");
    sandbox.write("guesses.txt", "whomp, bumph");
    sandbox
}

const SMALL: &str = "--answers answers.txt --guesses guesses.txt";

fn lines(objects: &[Value]) -> String {
    objects.iter().join("\n")
}

#[test]
fn wordle_answers_each_line_of_json_in_order() {
    let input = lines(&[
        json!({ "id": 1, "history": [] }),
        json!({ "id": 2, "history": [["SALET", ".y.y."], ["crane", ".gg.g"], ["brave", ".gg.g"]], "solution": "xxxxx" }),
        json!({ "id": 3, "history": [["salet", "g...."], ["round", "....."], ["swish", "....."]] }),
        json!({ "id": 4, "history": [["salet", "..y"]] }),
        json!({ "id": 5, "history": [["guano", "gggg."]] }),
        json!({ "id": 6, "history": [["qwxyz", "ggggg"]] }),
        json!({ "id": 7 }),
    ]);
    let answers = Sandbox::new().pipe("solve wordle --json", input).expect(1).json();
    assert_eq!(column(&answers, "status"), ["solved", "solved", "unsolved", "invalid", "solved", "solved", "invalid"]);
    assert_eq!((&answers[0]["guess"], &answers[0]["remaining"]), (&json!("salet"), &json!(2315)));
    assert!(answers[1]["candidates"].as_array().unwrap().contains(&json!("grape")));
    assert_eq!(answers[2]["conflict"], json!([0, 2]));
    assert!(column(&answers, "error")[2].contains("row 1 (salet g....) and row 3"));
    assert!(column(&answers, "error")[3].starts_with("row 1: "));
    assert_eq!(answers.iter().positions(|answer| answer["beyond_answers"] == true).collect_vec(), [4]);
    assert_eq!(answers.iter().positions(|answer| answer["won"] == true).collect_vec(), [5]);
}

#[test]
fn wordle_takes_other_lists_and_hard_mode() {
    let sandbox = with_small_lists();
    let advice = |flags: &str| {
        sandbox.run(&format!("solve wordle bills -gggg {SMALL} --json {flags}")).expect(0).json().remove(0)
    };
    assert_eq!((&advice("")["guess"], &advice("")["remaining"]), (&json!("whomp"), &json!(5)));
    assert!(advice("--hard")["guess"].as_str().unwrap().ends_with("ills"));
    sandbox.write("none.txt", "cat\ndog");
    sandbox.run("solve wordle --answers none.txt").expect(2).says("none.txt has no words of five letters");
    sandbox.run("solve wordle --opener qqqqq").expect(2).says("qqqqq is not in the list of guesses");
    sandbox.run("solve wordle --strategy best").expect(2).says("choose from optimal, entropy, minimax, random");
    sandbox.run("solve wordle game.txt").expect(2).says("cannot read game.txt");
    sandbox.run("solve squardle --hard").expect(2).says("squardle takes no --hard");
}

#[test]
fn a_strategy_is_played_against_every_answer_or_one() {
    let sandbox = with_small_lists();
    let survey = |flags: &str| sandbox.run(&format!("solve wordle --all {SMALL} {flags}"));
    let hard = survey("--hard --opener bills --json").expect(0).json().remove(0);
    assert_eq!((&hard["total"], &hard["worst"], &hard["lengths"]["3"]), (&json!(21), &json!(6), &json!(1)));
    survey("").expect(0).says("optimal: 6 of 6 won").says("█ 5").says("13 guesses in all");
    sandbox.write("secrets.txt", "hills kills");
    survey("secrets.txt").expect(1).says("1 of 2 won");

    let random = || sandbox.run("solve wordle --secret kayak --strategy random --seed 5 --json").json().remove(0);
    assert_eq!(random(), random());
    assert_eq!(random()["guesses"].as_array().unwrap().last().unwrap(), "kayak");
    sandbox.run("solve wordle --secret qqqqq").expect(2).says("qqqqq is in neither word list");
}

#[test]
fn squardle_is_won_by_following_its_advice() {
    let (sandbox, secret) = (Sandbox::new(), Board::generate(Lists::original(), 7).unwrap());
    let (mut turns, mut typed) = (Vec::new(), String::from("Monday's game\r\n"));
    let last = loop {
        let advice =
            sandbox.pipe("solve squardle --json", json!({ "turns": turns }).to_string()).expect(0).json().remove(0);
        let Some(guess) = advice["guess"].as_str() else { break advice };
        let turn = secret.judge(Line::new(advice["line"].as_u64().unwrap() as usize).unwrap(), guess.parse().unwrap());
        let [row, column] = [turn.row, turn.column].map(|hints| hints.iter().join(" "));
        turns.push(json!({ "line": advice["line"], "guess": guess, "row": row, "col": column }));
        typed.push_str(&format!("{turn}\r\n").to_lowercase());
        assert!(turns.len() <= 10);
    };
    assert_eq!((&last["won"], &last["likeliest"]), (&json!(true), &json!(secret.words().map(|word| word.to_string()))));
    sandbox.pipe("solve squardle", typed).expect(0).says(&format!("Solved in {}.", turns.len()));

    sandbox.write("boards.txt", format!("Boards\n{secret}\n"));
    let survey = sandbox.run("solve squardle --all boards.txt --json").expect(0).json().remove(0);
    assert_eq!(survey["total"], turns.len());
    sandbox.run("solve squardle raise bbbbb gbbbb").expect(1).says("no board fits turn 1");
    let bad = json!({ "turns": [{ "line": 1, "guess": "raise", "row": "B B B B B", "col": "B B B B B" }] });
    sandbox.pipe("solve squardle", bad.to_string()).expect(1).says("turn 1: `line` must be 0, 2 or 4");
}

#[cfg(target_os = "linux")]
mod in_a_terminal {
    use std::io::{BufRead, BufReader};

    use super::*;
    use crate::{running::Running, terminal::Terminal};

    /// What the assistant says after each line.
    fn replies(sandbox: &Sandbox, line: &str, typed: &[&str]) -> Vec<String> {
        let mut terminal = Terminal::new();
        let assistant = Running::start(terminal.command(sandbox, line));
        terminal.press(&format!("{}\n", typed.join("\n")));
        assistant.finish().expect(0).out.split("> ").map(str::to_owned).collect()
    }

    #[test]
    fn the_wordle_assistant_takes_colours_other_words_and_corrections() {
        let typed =
            ["undo", "..z..", "hills", ".gggg", "UNDO", "hills .gggg", "whomp .y...", "ggggg", "fix 2 g....", "ggggg"];
        let expected = [
            "Guess BILLS",
            "nothing to undo",
            "\"..z..\" is not five colours",
            "If you played hills, type what you saw",
            "5 words remain",
            "6 words remain",
            " H  I  L  L  S   .gggg",
            "no word fits row 1 (hills .gggg) and row 2 (whomp .y...)",
            "Use `fix` or `undo` first",
            "Guess WILLS",
            "Found in 3.",
        ];
        let replies = replies(&with_small_lists(), &format!("solve wordle {SMALL} --opener bills"), &typed);
        assert_eq!(replies.len(), expected.len(), "{replies:#?}");
        replies.iter().zip(expected).for_each(|(reply, words)| assert!(reply.contains(words), "{words} in {reply}"));
    }

    #[test]
    fn the_squardle_assistant_draws_the_board() {
        let turn = Board::generate(Lists::original(), 7).unwrap().judge(Line::ALL[0], "crane".parse().unwrap());
        let replies = replies(&Sandbox::new(), "solve squardle", &["b w", &turn.to_string(), "undo", "quit"]);
        assert!(replies[1].contains("raise has 2 hints"), "{replies:#?}");
        assert!(replies[2].contains('·') && replies[2].contains("middle row and middle column, with 9 left"));
        assert!(replies[3].contains("Guess RAISE, in the top row"));
    }

    #[test]
    fn a_secret_is_played_in_colour_a_guess_for_each_key() {
        let (sandbox, mut terminal) = (with_small_lists(), Terminal::new());
        let mut command =
            terminal.command(&sandbox, &format!("solve wordle {SMALL} --hard --opener bills --secret wills"));
        command.stdout(terminal.inside.try_clone().unwrap()).env("TERM", "xterm-256color");
        let game = Running::start(command);
        let mut screen = BufReader::new(terminal.outside.try_clone().unwrap()).lines().map(Result::unwrap);
        assert!(screen.next().unwrap().starts_with("Press any key"));
        terminal.press(" ");
        let row = screen.next().unwrap();
        assert!(row.contains("\x1b[48;5;240m B ") && row.contains("\x1b[48;5;28m I "), "{row:?}");
        terminal.press("\x03");
        game.finish().expect(0);
        assert_eq!(rustix::io::ioctl_fionread(&terminal.outside).unwrap(), 0, "it went on without a key");
        assert!(terminal.has_its_usual_modes());
    }
}
