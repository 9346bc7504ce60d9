//! The puzzle of a page in the zoo.

use fastrand::Rng;
use itertools::Itertools;
use serde_json::{Value, json};

use crate::{
    arcade::word_search::Deal,
    puzzles::{
        GridPuzzle, calcudoku::Calcudoku, campsites::Campsites, lasergrids::Lasergrids, numbergrids::Numbergrids,
        sudoku::Sudoku, word_search::Difficulty, wordle::Lists,
    },
};

pub(super) const GAMES: [&str; 9] =
    ["sudoku", "campsites", "numbergrids", "calcudoku", "lasergrids", "word-search", "wordle", "2048", "minesweeper"];

/// Minesweeper's, each with its mines.
pub const FIELDS: [(&str, [usize; 3]); 3] = [("9x9", [9, 9, 10]), ("16x16", [16, 16, 40]), ("16x30", [16, 30, 99])];

/// Those of other authors' pages, which a plain one never has.
const ODD_FIELDS: [[usize; 3]; 5] = [[9, 9, 10], [8, 8, 10], [10, 10, 15], [8, 12, 13], [12, 12, 20]];

pub(super) fn puzzle(game: &str, seed: u32, is_plain: bool, size: Option<&str>, goal_tile: u16) -> Option<Value> {
    let rng = &mut Rng::with_seed(seed.into());
    Some(match game {
        "sudoku" => grid::<Sudoku>(0, rng),
        "campsites" => grid::<Campsites>(10, rng),
        "numbergrids" => grid::<Numbergrids>(15, rng),
        "calcudoku" => grid::<Calcudoku>(6, rng),
        "lasergrids" => grid::<Lasergrids>(10, rng),
        "word-search" => {
            let deal = Deal::new(if rng.bool() { Difficulty::Medium } else { Difficulty::Hard }, rng);
            json!({ "grid": deal.rows, "words": deal.words.iter().map(|own| &own.word).sorted().collect_vec() })
        }
        "wordle" => {
            let lists = Lists::original();
            let (secret, share) = (rng.choice(lists.answers())?, [1.0, 1.0, 0.6, 0.3][rng.usize(..4)]);
            let words = if rng.bool() { lists.answers() } else { lists.guesses() };
            let words = words.iter().filter(|_| rng.f32() < share).chain([secret]);
            json!({ "secret": secret.to_string(), "words": words.map(ToString::to_string).collect_vec() })
        }
        "2048" => json!({ "goal": goal_tile }),
        "minesweeper" => {
            let asked = FIELDS.iter().find(|own| Some(own.0) == size).map(|own| own.1);
            let [rows, columns, mines] = asked.or(if is_plain { Some(FIELDS[0].1) } else { rng.choice(ODD_FIELDS) })?;
            json!({ "rows": rows, "columns": columns, "mines": mines })
        }
        _ => return None,
    })
}

/// Of any of the game's easier variants that have no more than so many rows and columns.
fn grid<P: GridPuzzle>(most: usize, rng: &mut Rng) -> Value {
    let variants = P::variants()
        .into_iter()
        .filter(|own| own.hardness < 2 && own.size.is_none_or(|size| size.0.max(size.1) <= most));
    P::generate(rng.choice(variants.collect_vec()).expect("each game has a small size"), rng).to_json()
}
