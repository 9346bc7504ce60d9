use fastrand::Rng;
use itertools::Itertools;

use super::{
    generate::{grow, obeys_rules, scrambled},
    *,
};

fn random_board(longest_side: usize, rng: &mut Rng) -> Board {
    let (width, height) = (rng.usize(2..=longest_side), rng.usize(1..=longest_side));
    let mut board = Board { wraps: rng.bool(), ..Board::plain(width, vec![Tile(0); width * height]) };
    let blocked = if rng.bool() { 0 } else { width * height / 8 };
    for _ in 0..blocked {
        board.barriers[rng.usize(..width * height)] |= if rng.bool() { Side::Right } else { Side::Down }.bit();
    }
    scrambled(&grow(board, rng), rng)
}

#[test]
fn solves_any_board_and_writes_it_as_it_was_read() {
    let mut rng = Rng::with_seed(1);
    for board in (0..300).map(|_| random_board(16, &mut rng)).filter(|board| board.tiles.iter().any(|tile| tile.0 > 0))
    {
        let solution = board.solve().unwrap_or_else(|why| panic!("{board}: {why}"));
        assert!(obeys_rules(solution.board()), "{board}");
        assert_eq!(board.clicks_to(solution.board()).as_deref(), Some(solution.clicks()));
        assert_eq!(Board::parse(&board.to_string()), Ok(board));
    }
}

#[test]
fn agrees_with_trying_every_turn_on_whether_and_in_how_few() {
    let (mut rng, mut impossible, mut ambiguous) = (Rng::with_seed(2), 0, 0);
    for round in 0..300 {
        let mut board = random_board(3, &mut rng);
        if board.tiles.len() > 6 || board.tiles.iter().all(|tile| tile.0 == 0) {
            continue;
        } else if round % 2 == 0 {
            rng.shuffle(&mut board.tiles);
        }
        let ways =
            board.tiles.iter().map(|&tile| (0..4).map(move |turns| tile.turned(turns))).multi_cartesian_product();
        let solutions = ways.map(|tiles| Board { tiles, ..board.clone() }).filter(obeys_rules);
        let costs =
            solutions.map(|goal| board.clicks_to(&goal).unwrap().iter().sum::<u8>().into()).unique().collect_vec();
        assert_eq!(board.solve().ok().map(|solution| solution.turns()), costs.iter().copied().min(), "{board}");
        (impossible, ambiguous) =
            (impossible + usize::from(costs.is_empty()), ambiguous + usize::from(costs.len() > 1));
    }
    assert!(impossible > 10 && ambiguous > 10, "{impossible} {ambiguous}");
}

#[test]
fn a_cross_needs_no_turn() {
    let solution = Board::parse("3x3:0101f1010").unwrap().solve().unwrap();
    assert_eq!((solution.board().drawing().concat().as_str(), solution.clicks()[4]), ("·╷·╶┼╴·╵·", 0));
}

#[test]
fn a_board_is_the_same_however_it_is_typed() {
    let clean = Board::parse("3x2:9c8a37").unwrap();
    for text in ["Tuesday's board\r\n3X2:9C8\r\nA37\r\n", "\"3x2ab0.1: 9c8 a37\",", "Mine\n┌ ┐ ╷\n\n│ └ ┴"]
    {
        assert_eq!(Board::parse(text).as_ref(), Ok(&clean), "{text}");
    }
}

#[test]
fn a_bad_board_says_what_is_wrong() {
    let complaint =
        |text| Board::parse(text).map_or_else(|why| why.to_string(), |board| board.solve().unwrap_err().to_string());
    for (text, words) in [
        ("2x2:123", "has 4 tiles, but this has 3"),
        ("2x2:12345", "has more"),
        ("2x2:12g4", "tile 3 is 'g'"),
        ("99999999999999999999x9:1", "from 1 to 250000 tiles"),
        ("┌┐\n└", "row 2 has 1 tiles"),
        ("hello", "neither a Net game ID"),
        ("2x2:3333", "have 8 wires"),
        ("2x2:5511", "near row"),
    ] {
        assert!(complaint(text).contains(words), "{text}: {}", complaint(text));
    }
}

#[test]
fn a_glance_rules_out_only_turns_that_break_a_rule_when_tried() {
    let (mut rng, mut ruled_out) = (Rng::with_seed(3), 0);
    for board in (0..100).map(|_| random_board(8, &mut rng)) {
        let Ok(mut network) = network::Network::new(&board) else { continue };
        let start = network.moment();
        for tile in (0..board.tiles.len()).filter(|&tile| !network.is_settled(tile)).collect_vec() {
            assert!(network.glance_at(tile).is_ok(), "{board}");
            let kept = network.options(tile).collect_vec();
            network.go_back_to(start);
            for turns in network.options(tile).filter(|turns| !kept.contains(turns)) {
                assert!(network.assume(tile, turns).is_err(), "{board}");
                network.go_back_to(start);
                ruled_out += 1;
            }
        }
    }
    assert!(ruled_out > 100, "{ruled_out}");
}
