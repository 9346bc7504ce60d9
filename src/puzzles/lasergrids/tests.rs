use super::*;
use crate::puzzles::grid_game::tests::*;

#[test]
fn dealt_and_random_puzzles_are_solved_rightly() {
    deals_puzzles_with_one_solution::<Lasergrids>();
    let make = |rng: &mut Rng| json!({ "grid": Grid::from_fn(4, 3, |_| char::from(b"..........##012"[rng.usize(..15)])).row_texts() });
    counts_solutions_as_trial_does::<Lasergrids>(make, |cells, cell| match &cells[cell] {
        white if white.is_empty() => ".*".into(),
        wall => wall.clone(),
    });
}

#[test]
fn a_nought_is_a_clue() {
    assert_eq!(answer::<Lasergrids>("0.."), "0.*");
    assert_eq!(solve::<Lasergrids>("#..").unwrap().is_unique, Some(false));
    assert!(solve::<Lasergrids>("...\n.0.\n..2").unwrap_err().to_string().contains("the number in row 3, column 3"));
}

#[test]
fn a_grid_is_read_however_it_is_written() {
    reads_alike::<Lasergrids>(&[
        "1.#\n...\n0..",
        "1.#/.../0..",
        "Easy\n1 . x\n. . .\n0 . .",
        "2026-12-01\n1_#\n___\n0__",
        "1,,#\n,,\n0,,",
        "1.0\t\t#\n\t\t\n0.0\t\t",
        "| 1 |   | # |\n|---|---|---|\n|   |   |   |\n| 0 |   |   |",
        "1. 1.#\n2. ...\n3. 0..",
        "1.#,,\n,,\n...,,\n0..,,",
    ]);
    assert_eq!(complaint::<Lasergrids>("1.#\n.7.\n0.."), "line 2 has \"7\", which means nothing here");
    assert_eq!(complaint::<Lasergrids>("1.\n...\n0.."), "line 2 has 3 cells, and the first row has 2");
    assert!(complaint::<Lasergrids>("Mine,,\n,,\n0,,").contains("may be a row or a gap"));
    assert!(complaint::<Lasergrids>(&"...\n".repeat(121)).contains("up to 120 rows"));
}
