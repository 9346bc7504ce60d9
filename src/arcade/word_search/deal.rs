//! A grid with words planted in it.

use std::{cmp::Reverse, collections::BTreeMap, sync::LazyLock};

use fastrand::Rng;
use itertools::Itertools;
use serde::Serialize;

use crate::puzzles::word_search::{DIRECTIONS, Difficulty, Placement};

const PLACING_TRIES: usize = 200;

/// As in half of the real puzzles that we have seen, a word is spelled a second time where it does not count.
const DECOY_CHANCE: f64 = 0.5;

static THEMES: LazyLock<BTreeMap<String, String>> =
    LazyLock::new(|| toml::from_str(include_str!("themes.toml")).expect("valid themes"));

#[derive(Serialize)]
pub(in crate::arcade) struct Deal {
    title: &'static str,
    pub rows: Vec<String>,
    /// Longest first.
    pub words: Vec<Planted>,
}

#[derive(Serialize)]
pub(in crate::arcade) struct Planted {
    pub word: String,
    #[serde(flatten)]
    pub placement: Placement,
}

impl Deal {
    /// Only the size of Hard is known from the real game.
    pub fn new(difficulty: Difficulty, rng: &mut Rng) -> Self {
        let (side, count, directions) = match difficulty {
            Difficulty::Easy => (7, 6, &DIRECTIONS[..2]),
            Difficulty::Medium => (8, 9, &DIRECTIONS[..4]),
            Difficulty::Hard | Difficulty::Maniac => (10, 12, &DIRECTIONS[..]),
        };
        let (title, theme) = THEMES.iter().nth(rng.usize(..THEMES.len())).expect("a theme");
        let mut choice = theme.split(' ').filter(|word| word.len() <= side).map(str::to_uppercase).collect_vec();
        loop {
            rng.shuffle(&mut choice);
            let mut grid = vec![vec![None; side]; side];
            let words = choice.iter().take(count).sorted_by_key(|word| Reverse(word.len()));
            let planted = words
                .map(|word| Some(Planted { word: word.clone(), placement: plant(word, &mut grid, directions, rng)? }));
            let Some(words) = planted.collect::<Option<Vec<_>>>() else { continue };
            if let Some(shortest) = words.last().filter(|_| rng.f64() < DECOY_CHANCE) {
                plant(&shortest.word, &mut grid, directions, rng);
            }
            let rows = grid.iter().map(|row| row.iter().map(|cell| cell.unwrap_or_else(|| rng.uppercase())).collect());
            return Self { title, rows: rows.collect(), words };
        }
    }
}

fn plant(
    word: &str,
    grid: &mut [Vec<Option<char>>],
    directions: &[(isize, isize)],
    rng: &mut Rng,
) -> Option<Placement> {
    let (side, steps) = (grid.len(), word.len() as isize - 1);
    let placement = (0..PLACING_TRIES).find_map(|_| {
        let (from, (down, across)) =
            ((rng.usize(..side), rng.usize(..side)), directions[rng.usize(..directions.len())]);
        let end = |start: usize, step: isize| start.checked_add_signed(step * steps).filter(|&end| end < side);
        let placement = Placement { from, to: (end(from.0, down)?, end(from.1, across)?) };
        let held = placement.cells().map(|(row, column)| grid[row][column]).collect_vec();
        let fits = held.iter().zip(word.chars()).all(|(held, letter)| held.is_none_or(|held| held == letter));
        (fits && held.contains(&None)).then_some(placement)
    })?;
    placement.cells().zip(word.chars()).for_each(|((row, column), letter)| grid[row][column] = Some(letter));
    Some(placement)
}

#[cfg(test)]
mod tests {
    use strum::IntoEnumIterator;

    use super::*;
    use crate::puzzles::word_search::Puzzle;

    #[test]
    fn every_word_is_where_it_was_planted_and_some_are_elsewhere_too() {
        let mut rng = Rng::with_seed(1);
        for difficulty in Difficulty::iter() {
            let mut doubled = 0;
            for Deal { rows, words, .. } in (0..40).map(|_| Deal::new(difficulty, &mut rng)) {
                let findings =
                    Puzzle::new(&rows, &words.iter().map(|planted| &planted.word).collect_vec()).unwrap().solve();
                assert!(
                    findings
                        .iter()
                        .zip(&words)
                        .all(|(finding, planted)| finding.placements.contains(&planted.placement))
                );
                doubled += usize::from(findings.iter().any(|finding| finding.placements.len() > 1));
            }
            assert!(doubled >= 5, "{difficulty}: {doubled}");
        }
    }
}
