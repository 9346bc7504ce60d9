//! True clues with a word dropped, mistyped or foreign. `cargo test mangled -- --nocapture` prints the rates.

use fastrand::Rng;
use itertools::Itertools;

use super::kinds::{AGE, DAY, HOUSE, PLACE, Statement};

const PUZZLES: usize = 40;
const MANGLINGS_OF_EACH: usize = 25;
const FOREIGN: [&str; 8] = ["ikke", "nicht", "vasemmalla", "antes", "nie", "zwischen", "non", "после"];

/// Some wrong answers cannot be helped: with "nut" or nothing for its "not", a clue is still English.
fn check(most_wrong: usize, mangle: fn(&str, &mut Rng) -> String) {
    let (mut rng, mut right, mut wrong) = (Rng::with_seed(1), 0, Vec::new());
    for axis in [HOUSE, AGE, DAY, PLACE].into_iter().cycle().take(PUZZLES) {
        let (answer, statements) = axis.deal(&mut rng);
        for _ in 0..MANGLINGS_OF_EACH {
            let mut clues = statements.iter().map(Statement::english).collect_vec();
            let index = rng.usize(..clues.len());
            let mut words = clues[index].split(' ').map(str::to_owned).collect_vec();
            let place = rng.usize(..words.len());
            words[place] = mangle(&words[place], &mut rng);
            clues[index] = words.join(" ");
            match axis.puzzle(clues.clone()).solve() {
                Ok(solution) if *solution.assignment() == answer => right += 1,
                Ok(_) => wrong.push(clues.swap_remove(index)),
                Err(_) => {}
            }
        }
    }
    println!("of {}: {right} right, {} wrong {wrong:#?}", PUZZLES * MANGLINGS_OF_EACH, wrong.len());
    assert!(wrong.len() <= most_wrong && right > 100);
}

#[test]
fn a_mistyped_word_seldom_gives_a_wrong_answer() {
    check(5, |word, rng| {
        let mut letters = word.chars().collect_vec();
        let Some(at) = rng.choice(letters.iter().positions(char::is_ascii_lowercase).collect_vec()) else {
            return word.to_owned();
        };
        match rng.u8(..4) {
            0 => drop(letters.remove(at)),
            1 => letters.insert(at, rng.lowercase()),
            2 => letters[at] = rng.lowercase(),
            _ => letters.swap(at, at.saturating_sub(1)),
        }
        letters.into_iter().collect()
    });
}

#[test]
fn a_foreign_word_seldom_gives_a_wrong_answer() {
    check(5, |word, rng| {
        let foreign = rng.choice(FOREIGN).unwrap();
        if rng.bool() { foreign.to_owned() } else { format!("{foreign} {word}") }
    });
}

#[test]
fn a_dropped_word_seldom_gives_a_wrong_answer() {
    check(20, |_, _| String::new());
}
