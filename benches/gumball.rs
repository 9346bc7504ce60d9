//! Finds the Mastermind solver's slowest move, in its own games and after foolish guesses. Run by `make bench`.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use itertools::iproduct;
use puzzlehand::puzzles::gumball::{Code, Player, Rules, Strategy, Turn};
use strum::IntoEnumIterator;

const MOVE: Duration = Duration::from_secs(1);

/// Digits, symbols, repeats and budget: the classic game, levels 29 and 30, and the largest of other shapes.
const GAMES: [(usize, usize, bool, usize); 8] = [
    (4, 6, true, 5),
    (5, 10, true, 7),
    (6, 10, true, 8),
    (3, 36, true, 12),
    (4, 33, false, 9),
    (9, 9, false, 8),
    (12, 3, true, 6),
    (19, 2, true, 7),
];

fn main() -> Result<()> {
    let mut slowest = Duration::ZERO;
    for ((digits, symbols, repeats, budget), strategy) in iproduct!(GAMES, Strategy::iter()) {
        let rules = Rules::new(digits, symbols, repeats, Some(budget))?;
        let times = times(rules, strategy)?;
        let (all, worst) = (times.iter().sum::<Duration>(), times.iter().copied().max().unwrap_or_default());
        let game = format!("Mastermind, {digits} of {symbols}, {strategy}");
        println!("{:>7.2} s  {game}: {} moves, slowest {worst:.0?}", all.as_secs_f64(), times.len());
        slowest = slowest.max(worst);
    }
    println!("The slowest move took {slowest:.0?}");
    ensure!(slowest < MOVE, "the target is {MOVE:?} a move");
    Ok(())
}

fn times(rules: Rules, strategy: Strategy) -> Result<Vec<Duration>> {
    let (player, mut times) = (Player::new(rules, strategy), Vec::new());
    let mut advise = |turns: &[Turn]| {
        let start = Instant::now();
        let advice = player.advise(turns);
        times.push(start.elapsed());
        advice
    };
    let zeros: Code = "0".repeat(rules.digits()).parse()?;
    for wasted in [0, 3] {
        let secret = rules.random_code(wasted as u64);
        let mut turns = vec![Turn::of(zeros, secret); wasted];
        while !turns.last().is_some_and(Turn::is_won) {
            turns.push(Turn::of(advise(&turns)?.guess, secret));
        }
    }
    // The longest history that can be typed, with each turn for a different secret.
    let clashing: Vec<_> = (0..100).map(|seed| Turn::of(rules.random_code(seed), rules.random_code(!seed))).collect();
    ensure!(advise(&clashing).is_err(), "a hundred random turns fit one secret");
    Ok(times)
}
