//! Made-up boards, for the arcade and for property tests.

use fastrand::Rng;

use super::{Board, Side, Tile};

/// A solved board that grows from its middle. Like the real ones, it has no cross unless it must.
pub fn solved(width: usize, height: usize, rng: &mut Rng) -> Board {
    grow(Board::plain(width, vec![Tile(0); width * height]), rng)
}

/// Wires an empty board, as far as its barriers allow.
pub(super) fn grow(mut board: Board, rng: &mut Rng) -> Board {
    let middle = board.height() / 2 * board.width + board.width / 2;
    let (mut frontier, mut crosses) = (Side::ALL.map(|side| (middle, side)).to_vec(), Vec::new());
    loop {
        let is_last_resort = frontier.is_empty();
        let next = if is_last_resort { crosses.pop() } else { Some(frontier.swap_remove(rng.usize(..frontier.len()))) };
        let Some((tile, side)) = next else { return board };
        let is_free = |&other: &usize| board.tiles[other].0 == 0 && other != middle;
        match board.neighbour(tile, side).filter(is_free) {
            Some(_) if board.tiles[tile].0.count_ones() == 3 && !is_last_resort => crosses.push((tile, side)),
            Some(other) => {
                board.tiles[tile].0 |= side.bit();
                board.tiles[other].0 |= side.opposite().bit();
                frontier.extend(Side::ALL.map(|side| (other, side)));
            }
            None => {}
        }
    }
}

pub fn scrambled(board: &Board, rng: &mut Rng) -> Board {
    Board { tiles: board.tiles.iter().map(|tile| tile.turned(rng.u8(..4))).collect(), ..board.clone() }
}

/// The rules, checked without the solver: every wire meets another, and they make one tree of all wired tiles.
pub fn obeys_rules(board: &Board) -> bool {
    let wired = |tile: &usize| board.tiles[*tile].0 != 0;
    let mut trail = Vec::from_iter((0..board.tiles.len()).find(wired).map(|tile| (tile, None)));
    let mut is_reached = vec![false; board.tiles.len()];
    while let Some((tile, entrance)) = trail.pop() {
        if std::mem::replace(&mut is_reached[tile], true) {
            return false;
        }
        for side in Side::ALL.into_iter().filter(|&side| board.tiles[tile].has(side) && entrance != Some(side)) {
            match board.neighbour(tile, side).filter(|&other| board.tiles[other].has(side.opposite())) {
                Some(other) => trail.push((other, Some(side.opposite()))),
                None => return false,
            }
        }
    }
    (0..board.tiles.len()).filter(wired).all(|tile| is_reached[tile])
}
