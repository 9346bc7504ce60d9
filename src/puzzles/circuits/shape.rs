//! Tables from a tile's turns to its sides, and back. A set of either is a bit for each.

use std::{array, iter, sync::LazyLock};

use super::Tile;

pub(super) struct Shape {
    /// The turns that look unlike any fewer.
    pub distinct: u8,
    /// By a set of sides: the turns that put a wire on all of them, and on none.
    pub wiring: [u8; 16],
    pub avoiding: [u8; 16],
    /// By a set of turns: the sides that have a wire in all of them, and in any.
    pub always: [u8; 16],
    pub ever: [u8; 16],
}

/// By the bits of a tile.
pub(super) static SHAPES: LazyLock<[Shape; 16]> =
    LazyLock::new(|| array::from_fn(|wires| Shape::of(Tile(wires as u8))));

impl Shape {
    fn of(tile: Tile) -> Self {
        let turns_where = |test: &dyn Fn(u8) -> bool| (0..4).filter(|&turns| test(turns)).map(|turns| 1 << turns).sum();
        let ways = |turns: usize| members(turns as u8).map(|turns| tile.turned(turns).0);
        Self {
            distinct: turns_where(&|turns| tile.turns_to(tile.turned(turns)) == Some(turns)),
            wiring: array::from_fn(|sides| turns_where(&|turns| !tile.turned(turns).0 & sides as u8 == 0)),
            avoiding: array::from_fn(|sides| turns_where(&|turns| tile.turned(turns).0 & sides as u8 == 0)),
            always: array::from_fn(|turns| ways(turns).fold(15, |all, wires| all & wires)),
            ever: array::from_fn(|turns| ways(turns).fold(0, |any, wires| any | wires)),
        }
    }
}

/// The numbers of a set's bits, lowest first.
pub(super) fn members(mut set: u8) -> impl Iterator<Item = u8> {
    iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as u8);
        set &= set.wrapping_sub(1);
        lowest
    })
}
