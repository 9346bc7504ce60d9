//! Reads the wires of each tile of a Circuits board.

use itertools::Itertools;

use super::{Board, Picture, SeenCell};
use crate::puzzles::circuits::{self, Side, Tile};

/// From a tile's middle, in tiles: beyond a bulb, and short of the rule.
const DEPTHS: [f32; 3] = [0.36, 0.39, 0.42];

/// How far a wire's colour is from that of its tile, at least.
const WIRE_CONTRAST: u8 = 64;

#[derive(Debug, Clone, PartialEq)]
pub struct SeenCircuit {
    pub board: circuits::Board,
    pub cells: Board,
}

/// The largest board in the picture whose tiles look like a circuit's. One or two may be caught in mid-turn.
pub fn read(picture: &Picture) -> Option<SeenCircuit> {
    Board::ruled(picture, |cells| {
        let tiles = cells.values().iter().map(|cell| read_tile(picture, cell)).collect_vec();
        let wires = tiles.iter().map(|tile| tile.0.count_ones() as f32).sum::<f32>() / tiles.len() as f32;
        let is_board =
            tiles.iter().filter(|tile| tile.0 == 0).count() * 8 <= tiles.len() && (1.4..2.6).contains(&wires);
        is_board.then(|| SeenCircuit { board: circuits::Board::plain(cells.width(), tiles), cells })
    })
}

/// Wires are told from the tile's own ground, so power and highlights make no difference.
fn read_tile(picture: &Picture, cell: &SeenCell) -> Tile {
    let ((x, y), pitch) = (cell.middle(), cell.side());
    let has_wire = |side: &Side| {
        let (across, down) = [(1.0, 0.0), (0.0, -1.0), (-1.0, 0.0), (0.0, 1.0)][*side as usize];
        let reach = (0.11 * pitch).ceil() as i32;
        let spot = |depth: f32, aside: f32| (x + across * depth + down * aside, y + down * depth + across * aside);
        let is_wire = |spot| cell.colour.is_some_and(|ground| picture.at(spot).distance(ground) >= WIRE_CONTRAST);
        DEPTHS.iter().all(|depth| (-reach..=reach).any(|aside| is_wire(spot(depth * pitch, aside as f32))))
    };
    Tile(Side::ALL.iter().filter(|side| has_wire(side)).map(|side| side.bit()).sum())
}
