use fastrand::Rng;

use super::*;
use crate::mangle;

/// The steps to fill a board. `after_step` sees each board, and the one before.
fn fill(
    mut board: Board,
    strategy: Strategy,
    seed: u64,
    mut after_step: impl FnMut(&Board, Direction, &Board),
) -> usize {
    let (mut planner, mut rng, mut steps) = (Planner::new(strategy), Rng::with_seed(seed), 0);
    while !board.is_full() {
        board.lay_food(rng.u64(..));
        let (before, way) = (board.clone(), planner.steer(&board).unwrap());
        assert!(planner.is_safe() && board.step(way), "{before}");
        after_step(&before, way, &board);
        steps += 1;
        assert!(steps < 2 * board.patches.values().len().pow(2), "it goes round in circles:\n{board}");
    }
    steps
}

#[test]
fn the_planner_always_fills_a_board_that_has_a_round_trip() {
    let mut rng = Rng::with_seed(1);
    for seed in 0..120 {
        let (even, any) = (2 * rng.usize(2..=4), rng.usize(4..=7));
        let (width, height) = if rng.bool() { (even, any) } else { (any, even) };
        fill(Board::start(width, height).unwrap(), Strategy::Shortcuts, seed, |before, way, after| {
            assert_eq!(before.followed(after.patches.values().to_vec(), way).as_ref(), Some(after));
        });
    }
}

#[test]
fn shortcuts_save_steps() {
    let steps =
        |strategy| (0..4).map(|seed| fill(Board::start(12, 10).unwrap(), strategy, seed, |_, _, _| {})).sum::<usize>();
    assert!(steps(Strategy::Shortcuts) * 10 < steps(Strategy::Cycle) * 7);
}

#[test]
fn a_wrong_step_is_recovered_from() {
    let recovered = (0..40).filter(|&seed| {
        let (mut board, mut planner) = (Board::start(8, 6).unwrap(), Planner::default());
        (0..2000).any(|step| {
            board.lay_food(seed * 2000 + step);
            let Some(way) = planner.steer(&board) else { return board.is_full() };
            // A key that comes too late.
            let is_missed = step < 40 && step % 9 == 0 && board.heading().is_some_and(|heading| board.step(heading));
            assert!(is_missed || board.step(way));
            false
        })
    });
    assert!(recovered.count() >= 36);
}

#[test]
fn steps_that_were_not_seen_are_followed() {
    let [before, after, elsewhere, shorter]: [Board; 4] =
        [">H../..../....", "..>v/...H/....", "..../..../..>H", ".H../..../...."].map(|text| text.parse().unwrap());
    let followed = |board: &Board| before.followed(board.patches.values().to_vec(), Direction::Right);
    assert_eq!(
        [&before, &after, &elsewhere, &shorter].map(followed),
        [Some(before.clone()), Some(after.clone()), None, None]
    );
}

#[test]
fn with_no_round_trip_it_keeps_room() {
    let (board, mut planner): (Board, _) = (".H.../>^.../^..../...../.....".parse().unwrap(), Planner::default());
    assert_eq!((planner.steer(&board), planner.is_safe()), (Some(Direction::Right), false));
    assert_eq!(planner.steer(&"H<./>^.".parse().unwrap()), None);
}

#[test]
fn a_board_is_read_as_people_type_it() {
    let board: Board = "My picnic\r\n\r\n> V . .\r\n. h . f\r\n".parse().unwrap();
    assert_eq!(board.to_string(), ">v..\n.H.F");
    let too_wide = format!("H{0}/.{0}", ".".repeat(64));
    for (text, why) in
        [("../..", "one H"), ("H./.>", "ant at 1,1"), ("H./...", "3 cells"), ("H./.#", "'#'"), (&too_wide, "up to 64")]
    {
        assert!(text.parse::<Board>().unwrap_err().to_string().contains(why), "{text}");
    }
}

#[test]
fn a_damaged_board_is_refused_or_steered_to_a_free_cell() {
    mangle::check(&[".v..\n.>H.\n..F."], 300, |text| {
        let Ok(mut board) = text.parse::<Board>() else { return false };
        assert!(Planner::default().steer(&board).is_none_or(|way| board.step(way)));
        true
    });
}
