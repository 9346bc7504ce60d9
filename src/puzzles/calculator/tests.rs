use std::mem::discriminant;

use fastrand::Rng;
use itertools::Itertools;

use super::*;
use crate::mangle;

const LABELS: [&str; 19] = [
    "+3", "-2", "x2", "x-3", "/2", "<<", "1", "1=>20", "x^2", "+/-", "Reverse", "SUM", "<Shift", "Shift>", "Mirror",
    "[+]1", "Store", "Inv10", "05",
];

fn level(text: &str) -> Level {
    text.parse().unwrap_or_else(|why| panic!("{text}: {why}"))
}

fn trace(text: &str, presses: &[Press]) -> String {
    level(text).replay(presses).iter().map(|step| format!("{}:{}", step.name, step.number)).join(" ")
}

fn moves(presses: &[Press]) -> usize {
    presses.iter().filter(|&&press| press != Press::Hold).count()
}

/// Where each sequence of exactly so many moves ends.
fn ends(level: &Level, moves: usize) -> Vec<i64> {
    let holds = if level.buttons.contains(&Button::Store) { 2 } else { 1 };
    let choices = (0..level.buttons.len()).cartesian_product(0..holds);
    let choices = choices.map(|(button, holds)| [vec![Press::Hold; holds], vec![Press::Tap(button)]].concat());
    let end = |presses: Vec<Press>| Some(level.replay(&presses).get(presses.len() - 1)?.number);
    std::iter::repeat_n(choices, moves).multi_cartesian_product().filter_map(|moves| end(moves.concat())).collect()
}

#[test]
fn each_button_does_what_the_game_does() {
    for (label, before, after) in [
        ("+7", -9, Some(-2)),
        ("+1", 999_999, None),
        ("-7", 3, Some(-4)),
        ("-1", -999_999, None),
        ("x3", -4, Some(-12)),
        ("x-3", -4, Some(12)),
        ("/4", -12, Some(-3)),
        ("/-4", 12, Some(-3)),
        ("/4", 13, None),
        ("/0", 0, None),
        ("<<", -123, Some(-12)),
        ("<<", -5, Some(0)),
        ("3", -12, Some(-123)),
        ("10", 0, Some(10)),
        ("00", 7, Some(700)),
        ("1", 123_456, None),
        ("11=>2", -11_111, Some(-221)),
        ("31=>00", 3152, Some(52)),
        ("4=>5", 123, Some(123)),
        ("1=>999999", 111_111, None),
        ("x^2", -12, Some(144)),
        ("x^3", -5, Some(-125)),
        ("x^999999", 2, None),
        ("+/-", 8, Some(-8)),
        ("Reverse", -120, Some(-21)),
        ("SUM", -987, Some(-24)),
        ("<Shift", 1023, Some(231)),
        ("Shift>", -123, Some(-312)),
        ("Shift>", 120, Some(12)),
        ("Mirror", -20, Some(-2002)),
        ("Mirror", 1000, None),
        ("Inv10", -1059, Some(-9051)),
    ] {
        assert_eq!(label.parse::<Button>().unwrap().apply(before), after, "{before} {label}");
    }
}

#[test]
fn a_boost_raises_only_arithmetic_and_digits() {
    let boosted = LABELS.iter().map(|label| (*label, label.parse::<Button>().unwrap().boosted(2).to_string()));
    let changed = boosted.filter(|(label, boosted)| label != boosted).map(|(_, boosted)| boosted).join(" ");
    assert_eq!(changed, "+5 -4 x4 x-5 /4 3 7");
    let presses = [0, 1, 1, 0].map(Press::Tap);
    assert_eq!(trace("start 1 goal 0 moves 4 buttons -2 [+]3", &presses), "-2:-1 [+]3:-1 [+]3:-1 -8:-9");
}

#[test]
fn store_is_free_to_hold_and_pastes_neither_nothing_nor_a_negative() {
    use Press::{Hold, Tap};
    let text = "start 4 goal -44 moves 2 buttons Store +/-";
    assert_eq!(trace(text, &[Hold, Tap(1), Tap(0)]), "HOLD:4 +/-:-4 PASTE:-44");
    assert_eq!(trace(text, &[Tap(1), Hold, Tap(0)]), "+/-:-4 HOLD:-4");
    assert_eq!([trace(text, &[Tap(0)]), trace(text, &[Tap(2)])], ["", ""]);
    assert_eq!(trace("start 4 goal 5 moves 1 buttons +1", &[Hold]), "");
    assert!(level(text).is_won_by(&[Hold, Hold, Tap(1), Tap(0)]));
    assert!(!level(text).is_won_by(&[Hold, Tap(1), Tap(1), Tap(1), Tap(0)]));
}

#[test]
fn a_portal_takes_digits_until_none_is_left_but_only_within_the_limit() {
    for (start, label, portal, after) in [
        (9, "8", "2 to 0", "8:98"),
        (45, "6", "2 to 0", "6:60"),
        (99, "9", "2 to 0", "9:9"),
        (123, "45", "3 to 1", "45:375"),
        (-45, "6", "2 to 0", "6:-60"),
        (1234, "Mirror", "4 to 0", ""),
    ] {
        let text = format!("start {start} goal 0 moves 1 buttons {label} portal {portal}");
        assert_eq!(trace(&text, &[Press::Tap(0)]), after, "{text}");
    }
}

#[test]
fn agrees_with_trying_every_sequence_on_whether_and_in_how_few() {
    let (mut rng, mut impossible, mut held) = (Rng::with_seed(1), 0, 0);
    for round in 0..120 {
        let labels = rng.choose_multiple(LABELS, 2).into_iter().chain([if round % 3 == 0 { "Store" } else { "+1" }]);
        let portal = if round % 4 == 0 { "2 to 0" } else { "none" };
        let start = rng.i64(-5..30);
        let mut level = level(&format!("start {start} goal 0 moves 3 portal {portal} buttons {}", labels.format(" ")));
        let reached = [vec![start], ends(&level, 1), ends(&level, 2), ends(&level, 3)];
        for goal in [*rng.choice(&reached[3]).unwrap(), *rng.choice(&reached[3]).unwrap(), rng.i64(0..30)] {
            level.goal = goal;
            let presses = level.solve().map(|steps| steps.iter().map(|step| step.press).collect_vec());
            assert_eq!(
                presses.as_deref().ok().map(moves),
                reached.iter().position(|ends| ends.contains(&goal)),
                "{level}"
            );
            let Ok(presses) = presses else {
                impossible += 1;
                continue;
            };
            assert!(level.is_won_by(&presses), "{level}");
            for hold in presses.iter().positions(|&press| press == Press::Hold) {
                assert!(!level.is_won_by(&[&presses[..hold], &presses[hold + 1..]].concat()), "{level}");
                held += 1;
            }
        }
    }
    assert!(impossible > 30 && held > 10, "{impossible} {held}");
}

#[test]
fn a_proof_of_no_solution_says_whether_more_moves_could_help() {
    for (text, states, in_any_moves) in [
        ("start 0 goal 9 moves 3 buttons +2", 4, false),
        ("start 12 goal 13 moves 1000 buttons Reverse +/-", 4, true),
        ("start 0 goal 1 moves 0 buttons +1", 1, false),
    ] {
        assert_eq!(level(text).solve(), Err(NoSolution::Proven { states, in_any_moves }), "{text}");
    }
}

#[test]
fn generated_levels_can_be_won_and_bring_every_kind_of_button_and_a_portal() {
    for first in [1, 19, 1000] {
        let levels = (first..first + 18).map(|number| Level::generate(number, number as u64)).collect_vec();
        for level in &levels {
            assert!(level.solve().is_ok_and(|steps| !steps.is_empty()), "{level}");
            assert_eq!(level.to_string().parse().as_ref(), Ok(level));
            assert_eq!(Level::from_json(&level.to_json()).as_ref(), Ok(level));
        }
        assert_eq!(levels.iter().flat_map(Level::buttons).map(discriminant).unique().count(), 17);
        assert_eq!(levels.iter().filter(|level| level.portal.is_some()).count(), 1);
        assert_eq!(levels[0], Level::generate(first, first as u64));
    }
}

#[test]
fn a_level_is_the_same_however_it_is_typed() {
    let clean = "start -5 goal 8 moves 3 buttons x-2 Shift> <Shift 1=>2 +3 x^2 [+]1 Inv10 portal 3 to 0";
    for text in [
        clean,
        "Level 12\r\n\r\nMOVES: 3\r\nGOAL: 8\r\nSTART: −5\r\nButtons: ×(−2), SHIFT>, <SHIFT, 1→2, +3, x², [+]1, INV10\r\nPortal: 3->0",
        "start=-5; target=8; moves=3; portal=3,0; buttons=\"*-2\"|\"shift>\"|\"<shift\"|1->2|+3|^2|[+]1|inv10",
        "My puzzle\nstart -5 goal 8 moves 3 portal 3 0\nbuttons\nx - 2 Shift > < Shift 1 => 2 + 3 x ^ 2 [+] 1 Inv 10",
    ] {
        assert_eq!(level(text).to_string(), clean);
    }
    assert_eq!(
        level("Start: -2,500, Goal: 1,000, Moves: 3, Buttons: +1"),
        level("start -2500 goal 1000 moves 3 buttons +1")
    );
}

#[test]
fn several_levels_part_where_a_keyword_comes_again() {
    let text = "Level 1\r\nstart 0 goal 1\r\nmoves 1 buttons +1\r\nportal 2 to 0\r\n\r\nLevel 2\r\n\
                goal 2 start 0 moves 1 buttons +2\nstart 0 goal 3 moves 1 buttons +3";
    let levels = Level::split(text).into_iter().map(level).map(|level| (level.goal, level.portal.is_some()));
    assert_eq!(levels.collect_vec(), [(1, true), (2, false), (3, false)]);
}

#[test]
fn a_bad_level_says_what_is_wrong() {
    let good = "start 0 goal 8 moves 3 buttons +2";
    for (old, new, words) in [
        ("goal 8", "", "there is no `goal`"),
        ("8", "eight", "`goal` must be a whole number"),
        ("8", "1000000", "up to six digits"),
        ("3", "-3", "cannot be negative"),
        ("3", "99999999999", "up to 1000 moves"),
        ("+2", "", "from 1 to 16 buttons"),
        ("+2", &"+2 ".repeat(17), "from 1 to 16 buttons"),
        ("+2", "sqrt +2", "\"sqrt\" is not a button"),
        ("+2", "+1234567", "is not a button"),
        ("+2", "+2 start 1", "`start` comes twice"),
        ("+2", "+2 portal 1 to 1", "to a lower one"),
        ("+2", "+2 portal 3", "write a portal as"),
        ("+2", &" ".repeat(10_000), "up to 10000 bytes"),
    ] {
        let why = good.replace(old, new).parse::<Level>().unwrap_err();
        assert!(why.to_string().contains(words), "{new}: {why}");
    }
}

#[test]
fn a_damaged_level_is_refused_or_searched_without_overflow() {
    mangle::check(&["start 999999 goal 1 moves 2 buttons [+]999999 x-9 ^3 9=>10 portal 5 0"], 500, |text| {
        assert_eq!(Level::split(text).concat(), text);
        let Ok(level) = text.parse::<Level>() else { return false };
        let level = Level { moves: level.moves.min(3), ..level };
        assert_eq!(level.solve() == Ok(Vec::new()), level.start == level.goal);
        true
    });
}
