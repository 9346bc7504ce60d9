//! What every grid game is held to. Each calls these from its own tests.

use std::fmt::Debug;

use super::*;
use crate::mangle;

fn dealt<P: GridPuzzle>(variant: Variant, seed: u64) -> P {
    P::generate(variant, &mut Rng::with_seed(seed))
}

pub fn samples<P: GridPuzzle>() -> Vec<String> {
    vec![dealt::<P>(P::variants()[0], 1).to_json().to_string()]
}

pub fn solve<P: GridPuzzle>(text: &str) -> Result<GridSolution, NoSolution> {
    P::from_text(text).unwrap().search(&Budget::full())
}

/// The rows of the only answer.
pub fn answer<P: GridPuzzle>(text: &str) -> String {
    let solution = solve::<P>(text).unwrap();
    assert_eq!(solution.is_unique, Some(true), "{text}");
    solution.grid.row_texts().join(" ")
}

/// From rows with spaces between them.
pub fn signs(rows: &str) -> Grid<char> {
    Grid::new(rows.split(' ').next().unwrap().chars().count(), rows.replace(' ', "").chars().collect()).unwrap()
}

/// Its smallest size is dealt at each difficulty. With one solution, the check must refuse any change of a sign.
pub fn deals_puzzles_with_one_solution<P: GridPuzzle + PartialEq + Debug>() {
    for (variant, seed) in iproduct!(P::variants().into_iter().filter(|own| own.size == Some(P::SIZES[0])), 0..4) {
        let puzzle: P = dealt(variant, seed);
        let GridSolution { grid, is_unique } = puzzle.search(&Budget::full()).unwrap();
        assert!(is_unique == Some(true) && puzzle.check(&grid) && Some(grid.size()) == variant.size, "{puzzle:?}");
        let copies = [Ok(dealt(variant, seed)), P::from_json(&puzzle.to_json()), P::from_clues(&puzzle.clues())];
        assert_eq!(copies, [(); 3].map(|()| Ok(puzzle.clone())));
        for (cell, &sign) in iproduct!(grid.cells(), grid.values().iter().unique().chain(&['.', '!'])) {
            let changed = grid.map_cells(|own, &old| if own == cell { sign } else { old });
            assert_eq!(puzzle.check(&changed), changed == grid, "{puzzle:?} {changed:?}");
        }
    }
}

/// The solver must find none, one or several where the check does, when every way to fill the board is tried.
/// `make` gives a small puzzle as JSON, and `choices` the signs that each of its cells may have.
pub fn counts_solutions_as_trial_does<P: GridPuzzle + Debug>(
    make: impl Fn(&mut Rng) -> Value,
    choices: impl Fn(&Grid<String>, Cell) -> String,
) {
    let (mut rng, mut seen) = (Rng::with_seed(1), [0; 3]);
    while seen.iter().sum::<usize>() < 40 || seen.contains(&0) {
        let Ok(puzzle) = P::from_json(&make(&mut rng)) else { continue };
        let cells = puzzle.clues().cells;
        let ways = cells.cells().map(|cell| choices(&cells, cell).chars().collect_vec()).multi_cartesian_product();
        let count =
            ways.filter(|way| puzzle.obeys_rules(&Grid::new(cells.width(), way.clone()).unwrap())).take(2).count();
        let found = puzzle.search(&Budget::full()).ok();
        assert!(found.iter().all(|own| puzzle.check(&own.grid)), "{puzzle:?}");
        assert_eq!(found.map_or(0, |own| 2 - usize::from(own.is_unique.unwrap())), count, "{puzzle:?}");
        seen[count] += 1;
        assert!(seen.iter().sum::<usize>() < 2000, "{seen:?}");
    }
}

/// All the texts are one puzzle, and no damaged copy of one makes a reader or the solver panic.
pub fn reads_alike<P: GridPuzzle + PartialEq + Debug>(texts: &[&str]) {
    texts.iter().for_each(|text| assert_eq!(P::from_text(text), P::from_text(texts[0]), "{text}"));
    mangle::check(texts, 400, |text| {
        let Ok(puzzle) = P::from_text(text) else { return false };
        assert_eq!(P::from_json(&puzzle.to_json()).as_ref(), Ok(&puzzle));
        puzzle.drawing(puzzle.search(&Budget::cancellable().0).ok().map(|own| own.grid).as_ref());
        true
    });
}

pub fn complaint<P: GridPuzzle + Debug>(text: &str) -> String {
    P::from_text(text).unwrap_err().to_string()
}

#[test]
fn a_board_with_walls_is_drawn_with_its_clues_over_its_signs() {
    let cells = Grid::new(2, ["3+", "", "2x", ""].map(String::from).into()).unwrap();
    let clues = Clues { regions: vec![vec![(0, 0), (0, 1)], vec![(1, 0), (1, 1)]], ..Clues::in_cells(cells) };
    let expected = ["┌───────┐", "│3+     │", "│ 1   2 │", "├───────┤", "│2x     │", "│ 2   1 │", "└───────┘"];
    assert_eq!(text::lines(&clues, Some(&signs("12 21"))), expected);
}

#[test]
fn lines_and_blocks_run_on_and_clues_stand_beside_their_lines() {
    let clues = Clues::in_cells(Grid::new(3, ["10", "", "10"].map(String::from).into()).unwrap());
    assert_eq!(text::lines(&clues, Some(&signs("╶─╴"))), ["10────10"]);
    let [rows, columns] =
        [&["2", "0", "1"][..], &["1 1", "1"]].map(|texts| texts.iter().map(|&own| own.into()).collect());
    let clues = Clues { rows, columns, ..Clues::of_signs(&signs(".. .. ..")) };
    assert_eq!(text::lines(&clues, Some(&signs("██ .. █."))), ["████ 2", ". .  0", "██.  1", "1 1", "1"]);
}
