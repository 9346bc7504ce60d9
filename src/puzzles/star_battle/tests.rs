use super::*;
use crate::puzzles::grid_game::tests::*;

#[test]
fn dealt_and_random_puzzles_are_solved_rightly() {
    deals_puzzles_with_one_solution::<StarBattle>();
    // Only two ways to place the stars keep them apart, and both leave the diagonals empty.
    let make =
        |rng: &mut Rng| json!({ "regions": Grid::from_fn(4, 4, |_| rng.char('A'..='D')).row_texts(), "stars": 1 });
    let choices = |_: &_, (row, column): Cell| if row == column || row + column == 3 { "." } else { ".*" }.into();
    counts_solutions_as_trial_does::<StarBattle>(make, choices);
}

#[test]
fn stars_may_not_touch_at_a_corner() {
    let puzzle = StarBattle::from_text("1 star\nAAAA\nBBBB\nCCCC\nDDDD").unwrap();
    assert!(puzzle.check(&signs(".*.. ...* *... ..*.")) && !puzzle.check(&signs("*... ..*. .*.. ...*")));
}

#[test]
fn regions_have_any_labels_and_the_stars_must_be_given() {
    reads_alike::<StarBattle>(&[
        "1 star\nAABB\nCCBB\nCCDD\nCCDD",
        "Aabb\nCcbb\nCcdd\nCcdd\nStars: 1",
        "Star Battle, 1★\n9 9 10 10\n3 3 10 10\n3 3 4 4\n3 3 4 4",
        "stars,1,,\nA,A,B,B\nC,C,B,B\nC,C,D,D\nC,C,D,D\n,,,",
    ]);
    assert!(complaint::<StarBattle>("AB\nAB").starts_with("say how many stars"));
    assert!(complaint::<StarBattle>("1 star\nAB\nAC").contains("2 rows, 2 columns and 3 regions"));
}
