use fastrand::Rng;

use super::*;

fn count_around(is_mine: &Grid<bool>, cell: Cell) -> u8 {
    is_mine.touching(cell).filter(|&other| is_mine[other]).count() as u8
}

#[test]
fn chances_are_those_of_all_ways_to_lay_the_mines() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..80 {
        let is_mine = Grid::from_fn(5, 3, |_| rng.u8(..4) == 0);
        let numbers = is_mine.map_cells(|cell, &own| (!own && rng.bool()).then(|| count_around(&is_mine, cell)));
        // Now and then the count is wrong.
        let mines = is_mine.cells_with(true).count() + usize::from(rng.u8(..5) == 0);
        let ways =
            numbers.cells_with(None).combinations(mines).map(|laid| numbers.map_cells(|cell, _| laid.contains(&cell)));
        let ways = ways
            .filter(|way| numbers.iter().all(|(cell, own)| own.is_none_or(|own| own == count_around(way, cell))))
            .collect_vec();
        let field = Field { numbers, mines: Some(mines) };
        let Ok(chances) = Chances::of(&field, &Budget::full()) else {
            assert!(ways.is_empty(), "{field:?}");
            continue;
        };
        assert!((chances.log_ways.exp() - ways.len() as f64).abs() < 1e-6, "{field:?}");
        for cell in field.numbers.cells_with(None) {
            let (own, expected) = (
                chances.of_cells[cell].unwrap(),
                ways.iter().filter(|way| way[cell]).count() as f64 / ways.len() as f64,
            );
            assert!(if expected.fract() == 0.0 { own == expected } else { (own - expected).abs() < 1e-9 }, "{field:?}");
        }
    }
}

#[test]
fn numbers_are_taken_together_and_a_flag_is_not_believed() {
    let advise = |text| Field::from_text(text).unwrap().advise(&Budget::full());
    assert_eq!(advise(".F.\n121"), Ok(Advice { safe: vec![(0, 1)], mines: vec![(0, 0), (0, 2)], guess: None }));
    assert_eq!(advise(".1..\n1 mines").unwrap().safe, [(0, 3)]);
    assert_eq!(advise("Mines: 1\n.1.").unwrap().guess.unwrap().1, 0.5);
    assert!(advise("0.\n.3").unwrap_err().to_string().contains("does not fit the rest"));
}

/// Only the first click is safe.
fn is_won((width, height, mines): (usize, usize, usize), rng: &mut Rng) -> bool {
    let mut field = Field { numbers: Grid::from_fn(width, height, |_| None), mines: Some(mines) };
    let mut is_mine = None;
    loop {
        let Advice { mut safe, guess, .. } = field.advise(&Budget::full()).unwrap();
        safe.extend(guess.map(|(cell, _)| cell));
        let Some(&first) = safe.first() else { return true };
        let is_mine = is_mine.get_or_insert_with(|| {
            let laid = rng.choose_multiple(field.numbers.cells().filter(|&cell| cell != first), mines);
            field.numbers.map_cells(|cell, _| laid.contains(&cell))
        });
        if safe.iter().any(|&cell| is_mine[cell]) {
            assert!(guess.is_some(), "{field:?}");
            return false;
        }
        while let Some(cell) = safe.pop() {
            let number = count_around(is_mine, cell);
            if field.numbers[cell].replace(number).is_none() && number == 0 {
                safe.extend(is_mine.touching(cell));
            }
        }
    }
}

#[test]
fn most_small_games_are_won_and_none_is_lost_on_a_safe_cell() {
    let mut rng = Rng::with_seed(1);
    assert!((0..20).filter(|_| is_won((6, 6, 4), &mut rng)).count() > 14);
}

#[test]
#[ignore = "takes about 2 minutes"]
fn long_run_of_the_small_and_the_large_board() {
    for (board, games, least) in [((9, 9, 10), 20_000, 0.9), ((30, 16, 99), 2000, 0.38)] {
        let mut rng = Rng::with_seed(1);
        let won = (0..games).filter(|_| is_won(board, &mut rng)).count();
        println!("minesweeper {board:?}: won {won} of {games}");
        assert!(won as f64 >= least * f64::from(games));
    }
}
