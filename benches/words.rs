//! Times the word and number solvers on the work that has a stated target. Run by `make bench`.

mod tools;

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use puzzlehand::puzzles::{
    Dictionary,
    calculator::Level,
    ringers::Rings,
    squardle::{self, Board, Standing, Strategy},
    wordle::{self, Lists},
};
use serde_json::Value;
use tools::{data, timed};

const HARD_OPTIMUM: usize = 8122;
const SQUARDLE_MOVE: Duration = Duration::from_millis(200);
const RINGERS_PUZZLE: Duration = Duration::from_millis(100);

fn main() -> Result<()> {
    rayon::ThreadPoolBuilder::new().num_threads(1).build_global()?;
    hard_wordle()?;
    calculator()?;
    ringers()?;
    squardle(Strategy::Greedy)?;
    squardle(Strategy::Lookahead)
}

fn hard_wordle() -> Result<()> {
    let mut player = wordle::Player::new(Lists::original().clone());
    player.is_hard = true;
    let (lengths, time) = timed(|| player.survey(player.lists.answers()));
    let total: usize = lengths.iter().map(|(length, games)| length * games).sum();
    report(time, &format!("Wordle, the optimal tree from SALET in hard mode: {total} guesses, {lengths:?}"));
    ensure!(total == HARD_OPTIMUM, "the optimum is {HARD_OPTIMUM}");
    Ok(())
}

fn calculator() -> Result<()> {
    let levels: Vec<_> = data("calculator/levels.jsonl")?.lines().map(level).try_collect()?;
    let (solutions, time) = timed(|| levels.iter().map(Level::solve).collect::<Result<Vec<_>, _>>());
    let moves = solutions?.iter().flatten().filter(|step| step.name != "HOLD").count();
    report(time, &format!("Calculator, {} levels: {moves} moves", levels.len()));
    Ok(())
}

fn level(line: &str) -> Result<Level> {
    let json: Value = serde_json::from_str(line)?;
    let number = |name: &str| json[name].as_i64().with_context(|| format!("a level has no {name}"));
    let labels: Vec<String> = serde_json::from_value(json["buttons"].clone())?;
    let buttons = labels.iter().map(|label| label.parse()).try_collect()?;
    let portal = serde_json::from_value(json["portal"].clone())?;
    Ok(Level::new(number("start")?, number("goal")?, number("moves")?.try_into()?, buttons, portal)?)
}

fn ringers() -> Result<()> {
    let dictionary = Dictionary::english();
    let mut times = Vec::new();
    for seed in 0..100 {
        let rings = Rings::generate(100, 20, dictionary, seed)?;
        let (solutions, time) = timed(|| rings.solve(dictionary, usize::MAX));
        ensure!(!solutions.is_empty(), "puzzle {seed} was not solved");
        times.push(time);
    }
    report(times.iter().sum(), &format!("Ringers, 100 puzzles of 100 words of 20 letters: {}", spread(&times)));
    ensure!(times.iter().all(|&time| time < RINGERS_PUZZLE), "the target is {RINGERS_PUZZLE:?} a puzzle");
    Ok(())
}

fn squardle(strategy: Strategy) -> Result<()> {
    let boards: Vec<Board> = data("squardle/boards.txt")?.lines().map(str::parse).try_collect()?;
    let player = squardle::Player::new(Lists::original(), strategy);
    let (mut lengths, mut times) = (Vec::new(), Vec::new());
    for board in &boards {
        let mut turns = Vec::new();
        while let Standing { line: Some(line), guesses_left: 1.., .. } = Standing::after(&turns) {
            let (advice, time) = timed(|| player.advise(&turns));
            turns.push(board.judge(line, advice?.guess.context("no guess was given")?.0));
            times.push(time);
        }
        lengths.extend(Standing::after(&turns).line.is_none().then_some(turns.len()));
    }
    let (won, worst) = (lengths.len(), lengths.iter().max().unwrap_or(&0));
    let mean = lengths.iter().sum::<usize>() as f64 / won as f64;
    let games = format!("{won} of {} won, in a mean of {mean:.3} guesses and at worst {worst}", boards.len());
    report(times.iter().sum(), &format!("Squardle, {strategy}: {games}; a move: {}", spread(&times)));
    ensure!(times.iter().all(|&time| time < SQUARDLE_MOVE), "the target is {SQUARDLE_MOVE:?} a move");
    Ok(())
}

fn spread(times: &[Duration]) -> String {
    let mean = times.iter().sum::<Duration>().div_f64(times.len() as f64);
    format!("mean {mean:.1?}, slowest {:.1?}", times.iter().max().unwrap_or(&mean))
}

fn report(time: Duration, work: &str) {
    println!("{:>7.2} s  {work}", time.as_secs_f64());
}
