use std::time::Instant;

use fastrand::Rng;
use itertools::Itertools;

use super::*;

fn board(text: &str) -> Board {
    Board::from_text(text).unwrap()
}

#[test]
fn a_tile_merges_once_and_from_the_far_side() {
    let start = board("2 2 2 ./4 4 8 8/2 . . 2/. 2 2 4");
    assert_eq!(start.after(Slide::Left), board("4 2 . ./8 16 . ./4 . . ./4 4 . ."));
    assert_eq!(start.after(Slide::Right), board(". . 2 4/. . 8 16/. . . 4/. . 4 4"));
    assert_eq!(start.after(Slide::Up), board("2 2 2 8/4 4 8 2/2 2 2 4/. . . ."));
    assert_eq!(start.after(Slide::Down), board(". . . ./2 2 2 8/4 4 8 2/2 2 2 4"));
}

#[test]
fn the_best_slide_always_moves_a_tile_and_keeps_their_sum() {
    let (mut rng, mut stuck) = (Rng::with_seed(1), 0);
    let sum = |board: Board| board.tiles().values().iter().map(|&tile| u32::from(tile)).sum::<u32>();
    for _ in 0..100 {
        let start = Board((0..16).map(|cell| rng.u64(1..16) << (4 * cell)).sum());
        let moving = SLIDES.into_iter().filter(|&slide| start.after(slide) != start).collect_vec();
        assert!(start.best_slide().map_or(moving.is_empty(), |slide| moving.contains(&slide)), "{start:?}");
        assert!(moving.iter().all(|&slide| sum(start.after(slide)) == sum(start)), "{start:?}");
        stuck += usize::from(moving.is_empty());
    }
    assert!((1..100).contains(&stuck));
}

#[test]
fn only_powers_of_two_are_tiles() {
    assert_eq!(board("2048\n2,,,\n,,,\n,,,\n,,,1024"), board("2...\n0000\n----\n. . . 1024"));
    assert_eq!(board("128,,,\n,2,,\n,,,\n,,,"), board("128 . . ./.2../..../...."));
    assert!(Board::from_text("2 . . ./. 6 . ./. . . ./. . . .").unwrap_err().to_string().contains("\"6\""));
}

#[test]
#[ignore = "takes about 5 minutes"]
fn long_run_of_200_games_at_each_of_the_usual_odds() {
    for (chance_of_four, least_won) in [(0.1, 198), (0.5, 190)] {
        let (mut rng, start, mut moves) = (Rng::with_seed(1), Instant::now(), 0);
        let mut with_new = |board: Board| {
            board.with_tile(rng.choice(board.gaps().collect_vec()).unwrap(), 1 + u64::from(rng.f32() < chance_of_four))
        };
        let is_won = |_: &usize| {
            let first = with_new(Board(0));
            let boards =
                std::iter::successors(Some(with_new(first)), |board| Some(with_new(board.after(board.best_slide()?))));
            boards.inspect(|_| moves += 1).any(|board| board.tiles().values().contains(&2048))
        };
        let won = (0..200).filter(is_won).count();
        println!(
            "2048, with {chance_of_four} of new tiles a 4: won {won} of 200, at {:.2?} a move",
            start.elapsed() / moves
        );
        assert!(won >= least_won);
    }
}
