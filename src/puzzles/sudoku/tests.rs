use super::*;
use crate::mangle;

fn dealt(seed: u64) -> Sudoku {
    Sudoku::generate(Sudoku::variants()[0], &mut Rng::with_seed(seed))
}

fn solve(puzzle: &Sudoku) -> Result<GridSolution, NoSolution> {
    puzzle.search(&Budget::full())
}

/// Clues at some rows and columns.
fn with(clues: &[(usize, usize, u8)]) -> Sudoku {
    let mut grid = Grid::from_fn(9, 9, |_| 0);
    clues.iter().for_each(|&(row, column, digit)| grid[(row, column)] = digit);
    Sudoku(grid)
}

pub(super) fn samples() -> Vec<String> {
    let rows = dealt(1).signs().row_texts();
    vec![dealt(1).to_json().to_string(), format!("Mine\n{}", rows.join("\n")), format!("{0}\n{0}", rows.concat())]
}

/// Up to two, by trying each digit in the first empty cell.
fn count_solutions(grid: &mut Grid<u8>) -> usize {
    let Some((row, column)) = grid.cells().find(|&cell| grid[cell] == 0) else { return 1 };
    let peers = (0..9).flat_map(|at| [(row, at), (at, column), (row / 3 * 3 + at / 3, column / 3 * 3 + at % 3)]);
    let (taken, mut count) = (peers.map(|cell| grid[cell]).collect_vec(), 0);
    for digit in (1..=9).filter(|digit| !taken.contains(digit)) {
        grid[(row, column)] = digit;
        count += if count < 2 { count_solutions(grid) } else { 0 };
    }
    grid[(row, column)] = 0;
    count.min(2)
}

#[test]
fn each_difficulty_deals_one_solution_from_fewer_clues_than_the_last() {
    for seed in 0..5 {
        let counts = Sudoku::variants().into_iter().map(|difficulty| {
            let [puzzle, again] = [seed; 2].map(|seed| Sudoku::generate(difficulty, &mut Rng::with_seed(seed)));
            let solution = solve(&puzzle).unwrap();
            assert!(
                puzzle == again && solution.is_unique == Some(true) && puzzle.check(&solution.grid),
                "{difficulty} {seed}"
            );
            assert_eq!(Sudoku::from_json(&puzzle.to_json()).as_ref(), Ok(&puzzle));
            puzzle.0.values().iter().filter(|&&digit| digit != 0).count()
        });
        assert!(counts.collect_vec().is_sorted_by(|more, fewer| more > fewer), "{seed}");
    }
}

#[test]
fn solutions_are_counted_as_plain_trial_counts_them() {
    let (mut rng, mut seen) = (Rng::with_seed(1), [0; 3]);
    for seed in 0..90 {
        let mut puzzle = dealt(seed);
        for _ in 0..6 {
            puzzle.0[(rng.usize(..9), rng.usize(..9))] = if rng.u8(..4) == 0 { rng.u8(1..=9) } else { 0 };
        }
        let count = if puzzle.clash().is_some() { 0 } else { count_solutions(&mut puzzle.0.clone()) };
        let found = solve(&puzzle).ok();
        assert!(found.iter().all(|solution| puzzle.check(&solution.grid)), "{puzzle:?}");
        assert_eq!(found.map_or(0, |solution| 2 - usize::from(solution.is_unique == Some(true))), count, "{puzzle:?}");
        seen[count] += 1;
    }
    assert!(!seen.contains(&0), "{seen:?}");
}

#[test]
fn the_check_holds_an_answer_to_every_rule() {
    let shifted = |shift: fn(usize) -> usize| {
        Grid::from_fn(9, 9, |(row, column)| char::from(b'1' + ((shift(row) + column) % 9) as u8))
    };
    let (empty, good) = (with(&[]), shifted(|row| row * 3 + row / 3));
    assert!(empty.check(&good) && with(&[(0, 0, 1)]).check(&good));
    assert!(!with(&[(0, 0, 2)]).check(&good), "a clue");
    assert!(!empty.check(&shifted(|row| row)), "boxes");
    let columns_repeat = shifted(|row| row * 3);
    assert!(!empty.check(&columns_repeat), "columns");
    assert!(!empty.check(&Grid::from_fn(9, 9, |(row, column)| columns_repeat[(column, row)])), "rows");
    assert!(!empty.check(&good.map(|&sign| if sign == '5' { '.' } else { sign })), "empty cells");
    assert!(!empty.check(&Grid::from_fn(9, 3, |cell| good[cell])), "size");
}

#[test]
fn no_solution_is_told_with_the_clues_that_clash() {
    let why = |clues| solve(&with(clues)).unwrap_err().to_string().replace("the puzzle has no solution: ", "");
    assert_eq!(why(&[(0, 1, 5), (2, 2, 5)]), "the 5 in row 1, column 2 clashes with the one in row 3, column 3");
    // Three digits have only two cells in the first box, and little else is fixed.
    let crowded = [(0, 3, 1), (0, 4, 2), (0, 5, 3), (3, 0, 1), (4, 0, 2), (5, 0, 3), (1, 1, 4), (2, 2, 5)];
    assert_eq!(why(&crowded), "every way to fill it repeats a digit");
}

#[test]
fn every_way_to_write_a_puzzle_reads_the_same() {
    // An empty row looks like a rule, or like a spreadsheet's padding.
    let mut puzzle = dealt(2);
    (0..9).for_each(|column| puzzle.0[(4, column)] = 0);
    let rows = puzzle.signs().row_texts();
    let each = |write: &dyn Fn(&String) -> String| rows.iter().map(write).collect_vec();
    let boxed = |rule: &str, bar: &str| {
        let rows = each(&|row| {
            format!("{bar} {} {bar}", [0, 3, 6].map(|at| row[at..at + 3].chars().join(" ")).join(&format!(" {bar} ")))
        });
        format!("{rule}\n{}\n{rule}", rows.chunks(3).map(|band| band.join("\n")).join(&format!("\n{rule}\n")))
    };
    let sheet = |delimiter: &str| each(&|row| row.chars().join(delimiter).replace('.', ""));
    let mut texts = ["0", ".", "_", "-"]
        .iter()
        .flat_map(|blank| {
            [rows.concat(), rows.join("\n"), boxed("+-------+-------+-------+", "|")]
                .map(|text| text.replace('.', blank))
        })
        .collect_vec();
    texts.extend([
        boxed("├───────┼───────┼───────┤", "│"),
        boxed(".-------.-------.-------.", "|"),
        boxed("---------", ""),
        rows.join("/"),
        rows.join(" "),
        rows.concat().replace("...", "…"),
        rows.concat().chars().join(",").replace('.', ""),
        format!("Puzzle 12\n\n{}\nFrom page 3", rows.join("\n\n")),
        format!("2026-12-01\n{}", rows.join("\n")),
        format!("puzzle,solution\n7,{},{} # easy", rows.concat(), "1".repeat(81)),
        rows.iter().zip(1..).map(|(row, number)| format!("{number}. {row}")).join("\n"),
        format!("[[{}]]", each(&|row| row.chars().join(", ").replace('.', "0")).join("],\n [")),
        format!("A,B,C,D,E,F,G,H,I\n{}", sheet(",").join("\n")),
        format!("Monday;;\n{};;", sheet(";").join(";;\n")),
        sheet("\t").join("\n"),
        each(&|row| row.replace('.', "0").chars().map(|sign| format!("{sign}.0")).join(",")).join("\n"),
        format!("|{}|", sheet(" | ").join("|\n|")),
    ]);
    for text in texts {
        assert_eq!(Sudoku::split(&text), [&text]);
        assert_eq!(Sudoku::from_text(&text).as_ref(), Ok(&puzzle), "{text}");
    }
}

#[test]
fn a_slip_is_refused_with_its_line() {
    let rows = dealt(3).signs().row_texts();
    for (third, why) in [
        ("12.4.6.8", "line 3 has 8 cells; a row has 9, and a whole puzzle 81"),
        ("1,2,0,4,0,6,0,8,", "line 3 has 8 cells; a row has 9, and a whole puzzle 81"),
        ("12x4.6.8.", "line 3 has 'x', which means nothing here"),
        ("1,2,NaN,4,,6,,8,", "line 3 has 'N', which means nothing here"),
        ("", "a puzzle has 9 rows of 9 cells, and this has 8"),
    ] {
        let text = [rows[..2].join("\n"), third.to_owned(), rows[3..].join("\n")].join("\n");
        assert_eq!(Sudoku::from_text(&text).unwrap_err().to_string(), why);
    }
    assert!(Sudoku::from_text(&format!("{0} {0}", rows.concat())).is_err());
    mangle::check(&[&rows.join("\n"), &rows.concat()], 1500, |text| {
        let read = Sudoku::from_text(text);
        read.inspect(|puzzle| assert_eq!(Sudoku::from_json(&puzzle.to_json()).as_ref(), Ok(puzzle))).is_ok()
    });
}

#[test]
fn a_batch_is_cut_into_its_puzzles() {
    let puzzles = [4, 5, 6].map(dealt);
    for (title, joint, gap) in [("", "", "\n"), ("Grid 7\n", "", "\n\n"), ("", "\n", "\n\n"), ("Grid 7\n", "\n", "\n")]
    {
        let text = puzzles.iter().map(|puzzle| format!("{title}{}", puzzle.signs().row_texts().join(joint))).join(gap);
        let read = Sudoku::split(&text).into_iter().map(|part| Sudoku::from_text(part).unwrap());
        assert_eq!(read.collect_vec(), puzzles, "{text}");
    }
}
