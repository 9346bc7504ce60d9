use super::*;
use crate::puzzles::grid_game::tests::*;

#[test]
fn dealt_and_random_puzzles_are_solved_rightly() {
    deals_puzzles_with_one_solution::<Numbergrids>();
    let make = |rng: &mut Rng| {
        let mut puzzle = Numbergrids::of(&Grid::from_fn(3, 3, |_| if rng.u8(..3) == 0 { FILLED } else { '.' }));
        puzzle.rows.swap(0, rng.usize(..3));
        puzzle.to_json()
    };
    counts_solutions_as_trial_does::<Numbergrids>(make, |_, _| ".#".into());
}

#[test]
fn a_line_may_be_empty_and_a_board_need_not_be_square() {
    let texts = [
        "Rows\n1 1\n0\nColumns\n1\n0\n1",
        "columns: 1 / - / 1\nrows: 1,1 / -",
        "title \"Two dots\"\nwidth 3\nheight 2\n\nrows\n1,1\n0\n\ncolumns\n1\n0\n1\n\ngoal \"101000\"",
        "Rows;;\n1;1;\n0;;\n;;\nCols;;\n1;;\n0;;\n1;;",
    ];
    reads_alike::<Numbergrids>(&texts);
    assert_eq!(answer::<Numbergrids>(texts[0]), "#.# ...");
    assert_eq!(complaint::<Numbergrids>("rows\n1 x\ncolumns\n1"), "line 2: \"x\" is no length");
    assert!(complaint::<Numbergrids>("1 1\n0\n\n1\n0\n1").contains("named `rows`"));
}

#[test]
fn a_clue_that_is_too_long_is_named() {
    let why = solve::<Numbergrids>("rows: 1 / 500\ncolumns: 2 / 1").unwrap_err().to_string();
    assert!(why.ends_with("without the clue of row 2"), "{why}");
}
