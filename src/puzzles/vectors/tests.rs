use super::*;
use crate::puzzles::grid_game::tests::*;

#[test]
fn dealt_and_random_puzzles_are_solved_rightly() {
    deals_puzzles_with_one_solution::<Vectors>();
    let make = |rng: &mut Rng| {
        let mut grid = Grid::from_fn(3, 2, |_| None);
        (0..rng.usize(2..4)).for_each(|_| grid[(rng.usize(..2), rng.usize(..3))] = Some(rng.usize(..3)));
        json!({ "grid": grid.rows().collect_vec() })
    };
    counts_solutions_as_trial_does::<Vectors>(make, |cells, cell| {
        if cells[cell].is_empty() { "^>v<" } else { "o" }.into()
    });
}

#[test]
fn a_nought_is_a_clue_and_a_number_may_have_two_digits() {
    assert_eq!(answer::<Vectors>("1 . 0\n. . 2"), "o>o <<o");
    assert_eq!(answer::<Vectors>("10 . . . . . . . . . ."), "o>>>>>>>>>>");
    for slip in ["n/a,,0\n,,2", "one . 0\n. . 2"] {
        assert!(complaint::<Vectors>(slip).starts_with("line 1 has"), "{slip}");
    }
    reads_alike::<Vectors>(&["1 . 0\n. . 2", "1.0\n..2", "1,,0\n,,2", "[[1, null, 0],\n [null, null, 2]]"]);
}
