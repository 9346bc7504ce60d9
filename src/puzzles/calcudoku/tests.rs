use super::*;
use crate::puzzles::{Puzzle, grid_game::tests::*};

#[test]
fn dealt_and_random_puzzles_are_solved_rightly() {
    deals_puzzles_with_one_solution::<Calcudoku>();
    // The first cage may be too large to list. A known corner leaves few enough ways to try them all.
    let make = |rng: &mut Rng| {
        let mut cells = (0..3).cartesian_product(0..3).collect_vec();
        rng.shuffle(&mut cells[3..]);
        let cuts = [3, 4, rng.usize(5..9)].into_iter().skip(rng.usize(..3)).chain([9]);
        let cages = [3].into_iter().chain(cuts).dedup().tuple_windows().map(|(from, to)| {
            json!({ "cells": cells[from..to], "op": rng.choice(["+", "+", "-", "*", "/", "?"]), "target": rng.u8(1..13) })
        });
        let given = (0..3).map(|column| json!({ "cells": [[0, column]], "target": column + 1 }));
        json!({ "cages": cages.chain(given).collect_vec() })
    };
    let choices =
        |_: &_, (row, column): Cell| if row == 0 { ["1", "2", "3"][column] } else { ["23", "13", "12"][column] }.into();
    counts_solutions_as_trial_does::<Calcudoku>(make, choices);
}

#[test]
fn large_cages_add_and_multiply_and_small_ones_do_anything() {
    let square = "A A A\nA A B\nC D D";
    for clues in ["A 11+, B 1, C 3, D 3+", "A 36x, B 1, C 3, D 2/"] {
        let puzzle = Calcudoku::from_text(&format!("{square}\n{clues}")).unwrap();
        let solution = puzzle.search(&Budget::full()).unwrap();
        assert!(puzzle.check(&solution.grid) && solution.grid.row_texts()[2] == "312", "{clues}");
    }
    // The cage A has 3, 1 and 1, and B has no operation.
    assert_eq!(answer::<Calcudoku>("AAB\nACB\nDDD\nA 1-, B 5, C 2, D 6x"), "312 123 231");
}

#[test]
fn clues_are_read_however_they_are_written() {
    reads_alike::<Calcudoku>(&[
        "A A B\nC D B\nC D D\nA 2/\nB 3x\nC 2-\nD 7+",
        "Monday\naab\ncdb\ncdd\nCages:\nA: 2 ÷, B: 3 ×, C: 2 −, D: 7 +",
        "1,1,2\n3,4,2\n3,4,4\n,,\n1,2,/\n2,3,x\n3,2,-\n4,7,+",
        "AAB\nCDB\nCDD\nA=2/ B=3x C=2- D=7+",
    ]);
    assert_eq!(complaint::<Calcudoku>("AB\nAB\nA 3+"), "row 1, column 2 is in no cage that has a clue");
    assert_eq!(complaint::<Calcudoku>("AB\nAB\nA 3+\nB 2x\nC 1"), "line 5: its cage has no cell");
    assert!(
        solve::<Calcudoku>("AB\nAB\nA 3+\nB 5x")
            .unwrap_err()
            .to_string()
            .ends_with("cage that begins in row 1, column 2")
    );
}
