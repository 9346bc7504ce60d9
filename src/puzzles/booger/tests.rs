use fastrand::Rng;

use super::*;

fn random_board(rng: &mut Rng) -> Board {
    let heights = [(); 4].map(|()| rng.usize(..=3));
    let row = |row: usize| {
        heights.map(|height| if 3 - row <= height { rng.char('1'..='7') } else { '.' }).iter().collect::<String>()
    };
    let grid = (0..3).map(row).join("\n");
    Board::from_grid(&grid, rng.u32(1..=14)).unwrap()
}

#[test]
fn no_other_sum_leaves_the_stacks_lower() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..150 {
        let board = random_board(&mut rng);
        let tiles = board.stacks.iter().flat_map(|stack| &stack.tiles).collect_vec();
        let burden = |taken: &[Cell]| {
            let left =
                |(column, stack): (usize, &Stack)| stack.height - taken.iter().filter(|cell| cell.1 == column).count();
            board.stacks.iter().enumerate().map(|stack| 1 << left(stack)).sum::<u32>()
        };
        let sums = tiles.iter().powerset().filter(|set| set.iter().map(|tile| tile.value).sum::<u32>() == board.target);
        let sums = sums.map(|set| set.iter().map(|tile| tile.cell).collect_vec()).collect_vec();
        let answer = board.solve();
        assert!(answer.as_ref().is_none_or(|cells| sums.contains(cells)), "{board:?}");
        assert_eq!(answer.map(|cells| burden(&cells)), sums.iter().map(|cells| burden(cells)).min(), "{board:?}");
    }
}

#[test]
fn picked_tiles_are_kept_or_put_back() {
    let mut board = Board::from_grid("4 3 5", 7).unwrap();
    board.stacks[1].tiles[0].is_picked = true;
    assert_eq!(board.solve(), Some(vec![(0, 0)]));
    board.target = 9;
    assert_eq!(board.solve(), Some(vec![(0, 1), (0, 0), (0, 2)]));
}

#[test]
fn a_board_is_read_as_people_type_it() {
    let board: Board = "My homework\r\n7,.\r\n.,.\r\n?,2\r\n\r\nTARGET: 7".parse().unwrap();
    assert_eq!((board.solve(), board.stacks[0].height), (None, 1), "a falling tile cannot be clicked");
    for (text, why) in [
        ("12", "no target"),
        ("target 0 12", "from 1 to 200"),
        ("target 99999999999 1", "from 1 to 200"),
        ("target 3\n12\n1", "line 3"),
    ] {
        assert!(text.parse::<Board>().unwrap_err().to_string().contains(why), "{text}");
    }
}
