use super::*;
use crate::puzzles::grid_game::tests::*;

#[test]
fn dealt_and_random_puzzles_are_solved_rightly() {
    deals_puzzles_with_one_solution::<Numberlinks>();
    let make = |rng: &mut Rng| {
        let mut grid = [0; 6];
        grid[..2 * rng.usize(1..3)].iter_mut().zip([1, 1, 2, 2]).for_each(|(cell, number)| *cell = number);
        rng.shuffle(&mut grid);
        json!({ "grid": [grid[..3], grid[3..]], "fill": rng.bool() })
    };
    counts_solutions_as_trial_does::<Numberlinks>(make, |cells, cell| {
        let is_inside = |sides: usize| (0..4).all(|side| sides >> side & 1 == 0 || cells.beside(cell, side).is_some());
        let count = if cells[cell].is_empty() { 2 } else { 1 };
        (1..16)
            .filter(|&sides| is_inside(sides) && sides.count_ones() == count)
            .map(|sides| JOINTS[sides])
            .chain(['.'])
            .collect()
    });
}

#[test]
fn every_cell_is_filled_unless_the_puzzle_says_otherwise() {
    assert_eq!(answer::<Numberlinks>("1 1\n. ."), "╷╷ └┘");
    let loose = solve::<Numberlinks>("1 1\n. .\nfill: no").unwrap();
    assert_eq!((loose.grid, loose.is_unique), (signs("╶╴ .."), Some(false)));
    assert!(solve::<Numberlinks>("1 . 1 .").unwrap_err().to_string().contains("cannot fill the board"));
}

#[test]
fn a_loop_fills_no_cell_and_a_neat_answer_is_preferred() {
    let puzzle = Numberlinks::from_text("1..\n1..").unwrap();
    assert!(!puzzle.check(&signs("╷┌┐ ╵└┘")) && puzzle.check(&signs("╶─┐ ╶─┘")));
    assert_eq!(answer::<Numberlinks>("1..\n1.."), "╶─┐ ╶─┘");
    let solution = solve::<Numberlinks>("1..1\n2..2\n3..3").unwrap();
    assert_eq!(solution.grid, signs("╶──╴ ╶──╴ ╶──╴"));
}

#[test]
fn ends_may_be_numbers_or_letters() {
    reads_alike::<Numberlinks>(&[
        "1 . 1\n2 . 2",
        "101\n202",
        "A.A\nb.B",
        "1,,1\n2,,2",
        "Level one\nA-A\nB-B\nfill = yes",
    ]);
    assert_eq!(complaint::<Numberlinks>("1.1\n2.1"), "1 must be in two cells, and is in 3");
}
