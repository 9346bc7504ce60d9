//! The best known play in the word and number games, on real data that is read in place from `../shared/data`.

use std::{collections::BTreeMap, fs, ops::RangeBounds};

use itertools::Itertools;
use puzzlehand::puzzles::{
    Dictionary,
    calculator::{Button, Level, Press},
    ringers::Rings,
    skribbl::{Clues, Prompts},
    squardle::{self, Board, Standing, Strategy, parse_hints},
    wordle::{self, Lists},
};
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::sandbox::shared_data;

fn text(name: &str) -> Option<String> {
    Some(fs::read_to_string(shared_data(name)?).unwrap())
}

fn objects(name: &str) -> Option<Vec<Value>> {
    Some(text(name)?.lines().map(|line| serde_json::from_str(line).unwrap()).collect())
}

fn field<T: DeserializeOwned>(object: &Value, name: &str) -> T {
    T::deserialize(&object[name]).unwrap()
}

/// The guesses over all answers, and in the longest game.
fn wordle_record(is_hard: bool) -> (usize, usize) {
    let mut player = wordle::Player::new(Lists::original().clone());
    player.is_hard = is_hard;
    let lengths: BTreeMap<_, _> = player.survey(player.lists.answers());
    assert!(!lengths.contains_key(&0), "{lengths:?}");
    (lengths.iter().map(|(length, games)| length * games).sum(), lengths.into_keys().max().unwrap())
}

#[test]
fn wordle_reaches_the_proven_optimum() {
    assert_eq!(wordle_record(false), (7920, 5));
}

#[test]
fn wordle_reaches_the_proven_optimum_in_hard_mode() {
    assert_eq!(wordle_record(true), (8122, 6));
}

#[test]
fn wordle_has_the_original_lists_built_in() {
    let lists = Lists::original();
    for (name, words) in [("answers_orig_2315", lists.answers()), ("guesses_orig_12972", lists.guesses())] {
        let Some(text) = text(&format!("wordle/{name}.txt")) else { return };
        assert!(text.lines().sorted().eq(words.iter().map(ToString::to_string)), "{name}");
    }
}

#[test]
fn squardle_gives_the_hints_lines_and_guesses_left_that_the_game_does() {
    let Some(games) = objects("squardle/oracle_games.jsonl") else { return };
    let mut count = 0;
    for game in &games {
        let words = ["rows", "cols"].map(|name| field::<Vec<String>>(game, name)).concat();
        let (board, mut turns): (Board, _) = (words.join(" ").parse().unwrap(), Vec::new());
        for real in field::<Vec<Value>>(game, "turns") {
            let line = Standing::after(&turns).line.unwrap();
            let turn = board.judge(line, field::<String>(&real, "guess").parse().unwrap());
            turns.push(turn);
            let hints = ["row", "col"].map(|name| parse_hints(&field::<String>(&real, name)).unwrap());
            assert_eq!(hints, [turn.row, turn.column], "{board}: {real}");
            let ours = [line.index(), Standing::after(&turns).guesses_left];
            assert_eq!(ours, ["line", "remaining"].map(|name| field::<usize>(&real, name)), "{board}: {real}");
        }
        assert_eq!(Standing::after(&turns).line.is_none(), game["won"], "{board}");
        count += turns.len();
    }
    assert_eq!(count, 3753);
}

fn wins_squardle_in_a_mean_of_eight(boards: impl RangeBounds<usize>) {
    let Some(text) = text("squardle/boards.txt") else { return };
    let player = squardle::Player::new(Lists::original(), Strategy::Lookahead);
    let play = |(_, line): (usize, &str)| {
        let turns = player.play(&line.parse().unwrap());
        assert_eq!(Standing::after(&turns).line, None, "{line}");
        turns.len()
    };
    let lengths = text.lines().enumerate().filter(|(index, _)| boards.contains(index)).map(play).collect_vec();
    let mean = lengths.iter().sum::<usize>() as f64 / lengths.len() as f64;
    println!("{} boards won in a mean of {mean:.3} guesses", lengths.len());
    assert!(mean <= 8.0, "{lengths:?}");
}

/// The solver was tuned on the first 300.
#[test]
fn squardle_wins_boards_that_it_was_not_tuned_on() {
    wins_squardle_in_a_mean_of_eight(300..315);
}

#[test]
#[ignore = "long run"]
fn long_run_of_every_squardle_board() {
    wins_squardle_in_a_mean_of_eight(..);
}

/// Each level, with its object in another file.
fn levels_with(name: &str) -> Option<Vec<(Level, Value)>> {
    let pair = |(level, other): (Value, Value)| {
        assert_eq!(level["level"], other["level"]);
        let buttons = field::<Vec<String>>(&level, "buttons").iter().map(|label| label.parse().unwrap()).collect();
        let (start, goal, moves) = (field(&level, "start"), field(&level, "goal"), field(&level, "moves"));
        (Level::new(start, goal, moves, buttons, field(&level, "portal")).unwrap(), other)
    };
    Some(objects("calculator/levels.jsonl")?.into_iter().zip_eq(objects(name)?).map(pair).collect())
}

#[test]
fn calculator_wins_every_level_in_the_fewest_moves() {
    let Some(levels) = levels_with("calculator/shortest.jsonl") else { return };
    let mut total = 0;
    for (level, shortest) in &levels {
        let presses = level.solve().unwrap().iter().map(|step| step.press).collect_vec();
        let moves = presses.iter().filter(|&&press| press != Press::Hold).count();
        assert!(level.is_won_by(&presses), "{level}");
        assert_eq!(moves, shortest["min_moves"], "{level}");
        total += moves;
    }
    assert_eq!((levels.len(), total), (199, 864));
}

/// The labels are as they read when pressed. `Store` is a hold, and a tap on it shows the digits that it holds.
fn presses(level: &Level, labels: &[String]) -> Option<Vec<Press>> {
    let (mut presses, mut boost) = (Vec::new(), 0);
    let place = |wanted: &Button, boost| level.buttons().iter().position(|button| button.boosted(boost) == *wanted);
    for label in labels {
        let button = label.parse().ok()?;
        presses.push(match button {
            Button::Store => Press::Hold,
            Button::Append(_) => Press::Tap(place(&button, boost).or_else(|| place(&Button::Store, 0))?),
            _ => Press::Tap(place(&button, boost)?),
        });
        boost += if let Button::Boost(more) = button { more } else { 0 };
    }
    Some(presses)
}

#[test]
fn calculator_accepts_the_solutions_that_others_published() {
    let Some(levels) = levels_with("calculator/thirdparty_solutions.jsonl") else { return };
    let mut count = 0;
    for (level, published) in &levels {
        for labels in field::<Vec<Vec<String>>>(published, "solutions") {
            assert!(presses(level, &labels).is_some_and(|presses| level.is_won_by(&presses)), "{level}: {labels:?}");
            count += 1;
        }
    }
    assert_eq!(count, 715);
}

#[test]
fn ringers_finds_the_one_solution_of_each_real_puzzle() {
    let Some(puzzles) = objects("ringers/puzzles.jsonl") else { return };
    assert_eq!(puzzles.len(), 2);
    for puzzle in &puzzles {
        let solutions = Rings::new(&field::<Vec<String>>(puzzle, "rings")).unwrap().solve(Dictionary::english(), 10);
        let words = solutions.into_iter().map(|solution| solution.words).collect_vec();
        assert_eq!(words, field::<Vec<Vec<String>>>(puzzle, "solutions"));
    }
}

#[test]
fn skribbl_finds_every_real_prompt_from_what_the_game_shows() {
    let Some(text) = text("skribbl/words_en.txt") else { return };
    let prompts = Prompts::parse(&text);
    assert_eq!(Clues::new("-um-k=n").unwrap().solve(&prompts).candidates, ["pumpkin"]);
    for prompt in text.lines() {
        let shown = |(at, sign): (usize, char)| if at % 3 == 1 || " -".contains(sign) { sign } else { '_' };
        let pattern: String = prompt.chars().enumerate().map(shown).collect();
        let candidates = pattern.parse::<Clues>().unwrap().solve(&prompts).candidates;
        assert!(candidates.iter().any(|candidate| candidate.eq_ignore_ascii_case(prompt)), "{pattern}: {prompt}");
    }
}
