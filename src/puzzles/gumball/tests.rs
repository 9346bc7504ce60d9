use std::collections::HashMap;

use fastrand::Rng;
use itertools::{Itertools, iproduct};
use strum::IntoEnumIterator;

use super::{
    guesses::Guesses,
    table::{Table, class_of},
    *,
};

fn code(text: &str) -> Code {
    text.parse().unwrap()
}

fn rules(digits: usize, symbols: usize, repeats: bool, budget: Option<usize>) -> Rules {
    Rules::new(digits, symbols, repeats, budget).unwrap()
}

fn turns(text: &str) -> Vec<Turn> {
    parse_turns(text).unwrap()
}

fn every_guess(game: Rules) -> Vec<Code> {
    rules(game.digits(), game.symbols(), true, None).codes()
}

fn fitting(game: Rules, history: &[Turn]) -> Vec<Code> {
    game.codes().into_iter().filter(|&code| history.iter().all(|&turn| Turn::of(turn.guess, code) == turn)).collect()
}

fn random_history(game: Rules, length: usize, rng: &mut Rng) -> Vec<Turn> {
    let (secret, any) = (game.random_code(rng.u64(..)), rules(game.digits(), game.symbols(), true, None));
    (0..length).map(|_| Turn::of(any.random_code(rng.u64(..)), secret)).collect()
}

/// Tries every guess that splits the secrets, with no bounds and no symmetry. A cost is games lost, then guesses.
struct BruteForce {
    guesses: Vec<Code>,
    known: HashMap<(Vec<Code>, i32), (usize, usize)>,
}

impl BruteForce {
    fn best(&mut self, secrets: Vec<Code>, left: i32) -> (usize, usize) {
        let key = (secrets, left.max(-1));
        if let Some(&cost) = self.known.get(&key) {
            return cost;
        }
        let guesses = if key.0.len() == 1 { key.0.clone() } else { self.guesses.clone() };
        let cost = guesses.into_iter().filter_map(|guess| self.after(guess, &key.0, left)).min().unwrap();
        *self.known.entry(key).or_insert(cost)
    }

    fn after(&mut self, guess: Code, secrets: &[Code], left: i32) -> Option<(usize, usize)> {
        let others = secrets.iter().copied().filter(|&secret| secret != guess);
        let mut cost = (if left == 0 { secrets.len() } else { 0 }, secrets.len());
        for class in others.into_group_map_by(|&secret| Feedback::of(guess, secret)).into_values() {
            let (lost, guesses) = (class.len() < secrets.len()).then(|| self.best(class, left - 1))?;
            cost = (cost.0 + lost, cost.1 + guesses);
        }
        Some(cost)
    }
}

#[test]
fn a_repeated_symbol_counts_as_often_as_both_codes_have_it() {
    for (secret, text) in [("1234", "1122 1 1"), ("2211", "1122 0 4"), ("0001", "1110 0 2"), ("z0a", "aaz 0 2")] {
        assert_eq!(Turn::of(turns(text)[0].guess, code(secret)).to_string(), text);
    }
}

#[test]
fn the_table_gives_each_feedback_a_class_of_its_own() {
    for (digits, symbols) in [(1, 36), (3, 36), (6, 10), (12, 3), (13, 2), (19, 2)] {
        let game = rules(digits, symbols, true, None);
        let secrets = (0..40).map(|seed| game.random_code(seed)).collect_vec();
        let mut table = Table::new(&game, &secrets);
        for &guess in &secrets {
            let expected = secrets.iter().map(|&secret| class_of(&game, Feedback::of(guess, secret))).collect_vec();
            assert_eq!(table.classes(&guess), expected);
        }
        let all = iproduct!(0..=digits as u8, (0..=digits as u8).step_by(if symbols == 2 { 2 } else { 1 }));
        let possible = all.filter(|(exact, misplaced)| exact + misplaced <= digits as u8);
        assert!(possible.map(|(exact, misplaced)| class_of(&game, Feedback { exact, misplaced })).all_unique());
    }
}

#[test]
fn one_guess_stands_for_those_that_differ_by_unplayed_or_absent_symbols() {
    let game = rules(2, 6, true, None);
    let guesses = Guesses::new(&game, &fitting(game, &turns("02 0 0")), 0b101);
    let mut visited = Vec::new();
    let _ = guesses.visit(&mut |&guess| {
        visited.push(guess);
        std::ops::ControlFlow::Continue(())
    });
    assert_eq!((visited.iter().join(" ").as_str(), guesses.count()), ("00 01 10 11 13", 5));
}

#[test]
fn the_best_guess_is_as_good_as_brute_force_finds() {
    let (mut rng, mut with_losses) = (Rng::with_seed(1), 0);
    for (digits, symbols, repeats) in [(1, 4, true), (2, 4, true), (2, 5, false), (3, 3, true), (4, 2, true)] {
        let guesses = every_guess(rules(digits, symbols, repeats, None));
        let mut brute = BruteForce { guesses, known: HashMap::new() };
        for (budget, length) in iproduct!([None, Some(1), Some(2), Some(3), Some(4)], 0..3) {
            let game = rules(digits, symbols, repeats, budget);
            let history = random_history(game, length, &mut rng);
            let left = budget.filter(|&budget| budget > length).map_or(-1, |budget| (budget - length) as i32);
            let (advice, secrets) =
                (Player::new(game, Strategy::Best).advise(&history).unwrap(), fitting(game, &history));
            let best = brute.best(secrets.clone(), left);
            assert_eq!(brute.after(advice.guess, &secrets, left), Some(best), "{game:?} {history:?}");
            assert!(advice.is_proven);
            with_losses += usize::from(best.0 > 0);
        }
    }
    assert!(with_losses > 10);
}

#[test]
fn knuth_prefers_the_smallest_largest_class_then_a_candidate_then_the_lowest_code() {
    let mut rng = Rng::with_seed(2);
    for (repeats, length, _) in iproduct!([true, false], 1..3, 0..6) {
        let game = rules(3, 6, repeats, None);
        let history = random_history(game, length, &mut rng);
        let secrets = fitting(game, &history);
        let largest = |guess| secrets.iter().counts_by(|&secret| Feedback::of(guess, secret)).into_values().max();
        let expected = every_guess(game).into_iter().min_by_key(|&guess| (largest(guess), !secrets.contains(&guess)));
        let advice = Player::new(game, Strategy::Knuth).advise(&history).unwrap();
        assert_eq!((Some(advice.guess), advice.remaining), (expected, secrets.len()));
        assert_eq!(advice.candidates, secrets[..secrets.len().min(20)]);
    }
}

#[test]
fn surveys_and_games_follow_the_advice_even_past_the_budget() {
    for strategy in Strategy::iter() {
        let game = rules(3, 4, false, Some(2));
        let player = Player::new(game, strategy);
        let games = game.codes().into_iter().map(|secret| player.play(secret)).collect_vec();
        for turns in &games {
            assert!(turns.last().unwrap().is_won());
            assert!((0..turns.len()).all(|count| player.advise(&turns[..count]).unwrap().guess == turns[count].guess));
        }
        assert_eq!(player.survey(&game.codes()), games.iter().counts_by(Vec::len).into_iter().collect());
        assert_eq!(player.survey(&["001", "014", "0123"].map(code)), [(0, 3)].into());
        assert_eq!(player.play(code("0123")), []);
    }
}

#[test]
fn a_conflict_names_only_the_turns_that_clash() {
    let conflict = |game, text| Player::new(game, Strategy::Best).advise(&turns(text)).unwrap_err();
    let game = rules(3, 4, true, None);
    let message = conflict(game, "000 0 0, 123 1 1, 011 3 0").to_string();
    assert_eq!(message, "no code fits turn 1 (000 0 0) and turn 3 (011 3 0) together");
    for text in ["000 0 0, 1111 0 0", "000 0 0, 11z 0 0", "000 0 0, 111 99 99", "000 0 0, 123 0 4"] {
        assert_eq!(conflict(game, text).turns(), [1], "{text}");
    }
    assert_eq!(conflict(rules(13, 2, true, None), "0000000000000 0 13").turns(), [0]);
}

#[test]
fn rules_have_limits() {
    for (digits, symbols, repeats, budget, why) in [
        (7, 10, true, None, "more than a million"),
        (19, 36, true, None, "more than a million"),
        (usize::MAX, 2, true, None, "1 to 19 digits"),
        (0, 2, true, None, "1 to 19 digits"),
        (2, 37, true, None, "1 to 36 symbols"),
        (4, 3, false, None, "at least 4 symbols"),
        (4, 6, true, Some(0), "at least one guess"),
    ] {
        assert!(Rules::new(digits, symbols, repeats, budget).unwrap_err().to_string().contains(why), "{why}");
    }
    assert_eq!(rules(7, 10, false, None).count(), 604_800);
    assert_eq!(Player::new(rules(19, 1, true, Some(usize::MAX)), Strategy::Best).advise(&[]).unwrap().remaining, 1);
}

#[test]
fn a_turn_is_checked_against_the_rules() {
    let check = |text| rules(4, 6, false, None).check(&turns(text)[0]);
    assert_eq!(check("0055 2 2"), Ok(()));
    for (text, why) in [("012 0 0", "length"), ("0126 0 0", "0 to 5"), ("0123 3 2", "more"), ("0123 3 1", "impossible")]
    {
        assert!(check(text).unwrap_err().to_string().contains(why), "{text}");
    }
}

#[test]
fn levels_are_the_originals() {
    for (level, digits, repeats, budget, seconds) in
        [(1, 3, false, 12, 120), (10, 6, false, 11, 330), (11, 3, true, 11, 90), (29, 5, true, 7, 240)]
    {
        assert_eq!(Rules::level(level), Some(rules(digits, 10, repeats, Some(budget))));
        assert_eq!(Rules::seconds(level), Some(seconds));
    }
    assert_eq!((Rules::level(0), Rules::level(31), Rules::seconds(31)), (None, None, None));
}

#[test]
fn random_codes_are_the_secrets() {
    for game in [rules(2, 3, true, None), rules(3, 4, false, None)] {
        assert_eq!((0..300).map(|seed| game.random_code(seed)).sorted().dedup().collect_vec(), game.codes());
    }
}

#[test]
fn turns_are_read_as_people_type_them() {
    for text in [
        "1122 1 0\n03ab 0 2",
        "1122,1,0 / 03AB,0,2",
        "\u{feff}Level 4\r\n\r\n1122: 1/0\r\n03ab: 0/2\r\n",
        "guess,greens,reds\n1. 1122 (1, 0)\n2. 03ab (0, 2)",
        r#"[["1122", 1, 0], ["03ab", 0, 2]]"#,
    ] {
        assert_eq!(turns(text).iter().join(", "), "1122 1 0, 03ab 0 2", "{text}");
    }
    assert_eq!(turns(&"01 0 0\n".repeat(MAX_TURNS)).len(), MAX_TURNS);
}

#[test]
fn a_slip_is_reported_with_its_line() {
    for (text, why) in [
        ("1122 1\n0123 0 0", "line 1: 1122 has no count of reds after it"),
        ("1122 1 0\n\n0123 x 0", "line 3: \"x\" is not a count of greens for 0123"),
        ("1122 1 0001 0 0", "line 1: \"0001\" is not a count of reds for 1122"),
        ("ab-c 1 0\n0123 0 0", "line 1: \"ab-c\" is not a code, which is 1 to 19 digits or letters"),
        (&"01 0 0\n".repeat(MAX_TURNS + 1), "line 101: a history may have up to 100 turns"),
    ] {
        assert_eq!(parse_turns(text).unwrap_err().to_string(), why);
    }
}
