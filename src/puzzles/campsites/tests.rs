use super::*;
use crate::puzzles::grid_game::tests::*;

#[test]
fn dealt_and_random_puzzles_are_solved_rightly() {
    deals_puzzles_with_one_solution::<Campsites>();
    let make = |rng: &mut Rng| {
        let grid = Grid::from_fn(4, 3, |_| if rng.u8(..5) == 0 { TREE } else { '.' });
        json!({ "grid": grid.row_texts(), "rows": [rng.bool().then(|| rng.u8(..2)), null, null] })
    };
    counts_solutions_as_trial_does::<Campsites>(make, |cells, cell| {
        if cells[cell].is_empty() { ".C" } else { "T" }.into()
    });
}

#[test]
fn each_tree_needs_a_tent_of_its_own() {
    // Each tent is beside a tree and each tree beside a tent, but two trees have only one between them.
    let puzzle = Campsites::from_json(&json!({ "grid": ["T.T..T."] })).unwrap();
    assert!(!puzzle.check(&signs("TCT.CTC")));
    assert!(puzzle.check(&signs("TCTC.TC")));
}

#[test]
fn the_counts_may_stand_on_either_side_or_under_their_names() {
    reads_alike::<Campsites>(&[
        "T . . 1\n. . . 0\n. . T 1\n0 2 ?",
        "  0 2 ?\n1 T . .\n0 . . .\n1 . . T",
        "Monday\nT..\n...\n..T\nRows: 1, 0, 1\nColumns: 0, 2, ?",
        "t.. 1\n... 0\n..t 1\n02?",
        ",0,2,?\n1,T,,\n0,,,\n1,,,T",
        "T;.;.;1\n.;.;.;0\n.;.;T;1\n0;2;?;",
    ]);
    assert_eq!(complaint::<Campsites>("T . 1\n. .\n0 1"), "line 2 has no count of its tents; write `?` if it has none");
}

#[test]
fn a_wrong_count_is_named() {
    let why = solve::<Campsites>("T . . 1\n. . . 1\n. . T 1\n0 2 0").unwrap_err().to_string();
    assert_eq!(
        why,
        "the puzzle has no solution: the rows' counts add up to 3, and the trees to 2; it would have one without the count of row 2"
    );
}
