//! The Mastermind solver against the published figures, and over Operation Gumball's levels.

use std::collections::BTreeMap;

use puzzlehand::puzzles::gumball::{LEVELS, Player, Rules, Strategy};

/// Games by length: over every secret up to five digits, and a sample beyond.
fn survey(rules: Rules, strategy: Strategy) -> BTreeMap<usize, usize> {
    let sample = || (0..20_000).map(|seed| rules.random_code(seed)).collect();
    Player::new(rules, strategy).survey(&if rules.digits() <= 5 { rules.codes() } else { sample() })
}

fn classic(strategy: Strategy, budget: Option<usize>) -> BTreeMap<usize, usize> {
    survey(Rules::new(4, 6, true, budget).unwrap(), strategy)
}

fn total(lengths: &BTreeMap<usize, usize>) -> usize {
    lengths.iter().map(|(length, games)| length * games).sum()
}

fn lost(rules: Rules, lengths: &BTreeMap<usize, usize>) -> usize {
    lengths.range(rules.budget().unwrap() + 1..).map(|(_, games)| games).sum()
}

#[test]
fn knuths_rule_takes_5801_guesses() {
    assert_eq!(classic(Strategy::Knuth, None), [(1, 1), (2, 6), (3, 62), (4, 533), (5, 694)].into());
}

#[test]
fn the_best_strategy_takes_the_optimal_5625_guesses() {
    assert_eq!(total(&classic(Strategy::Best, None)), 5625);
}

#[test]
fn a_small_level_is_always_won() {
    let rules = Rules::level(23).unwrap();
    assert_eq!(lost(rules, &survey(rules, Strategy::Best)), 0);
}

#[test]
fn a_game_too_large_to_search_in_full_is_won_within_its_budget() {
    let rules = Rules::level(30).unwrap();
    let secret = rules.random_code(1);
    let turns = Player::new(rules, Strategy::Best).play(secret);
    assert!(turns.len() <= 8 && turns.last().unwrap().guess == secret);
}

#[test]
fn the_last_guess_can_be_right_however_many_codes_remain() {
    let rules = Rules::new(7, 7, false, Some(1)).unwrap();
    assert!(rules.allows(Player::new(rules, Strategy::Best).advise(&[]).unwrap().guess));
}

#[test]
#[ignore = "searches the classic game twice more"]
fn long_run_of_classic_mastermind_on_a_budget() {
    assert_eq!(total(&classic(Strategy::Best, Some(6))), 5625);
    let lengths = classic(Strategy::Best, Some(5));
    assert_eq!((total(&lengths), lengths.keys().max()), (5626, Some(&5)));
}

#[test]
#[ignore = "plays 800,000 games, for some minutes"]
fn long_run_of_every_gumball_level() {
    let mut chance = 1.0;
    for level in 1..=LEVELS {
        let rules = Rules::level(level).unwrap();
        let lengths = survey(rules, Strategy::Best);
        let (games, lost) = (lengths.values().sum::<usize>() as f64, lost(rules, &lengths));
        println!("level {level}: {lost} of {games} lost, mean {:.4}, {lengths:?}", total(&lengths) as f64 / games);
        chance *= 1.0 - lost as f64 / games;
    }
    println!("a full game is won {:.3}% of the time", 100.0 * chance);
    assert!(chance >= 0.995);
}
