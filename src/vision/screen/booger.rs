//! Booger's blackboard of tiles, and the sum in his thoughts.

use itertools::Itertools;

use super::{EvenCells, Playfield, Rect, SeenGame, channels, is_yellow, playfield::Landmark};
use crate::{
    puzzles::{
        Cell,
        booger::{Stack, Tile},
    },
    vision::{Colour, Picture, quantile},
};

const BLACKBOARD: Landmark = Landmark { has: is_slate, place: [22.0, 102.0, 742.0, 892.0], is_ruled: true };
const SCORE: Rect = [142.0, 22.0, 286.0, 70.0];
const SUMS_LEFT: Rect = [535.0, 22.0, 606.0, 70.0];
const LEVEL: Rect = [760.0, 22.0, 834.0, 70.0];
const TARGET: Rect = [824.0, 165.0, 934.0, 252.0];

/// Row 0 is the one that is about to fall.
pub const GRID: EvenCells = EvenCells { corner: (36.0, 112.0), pitch: (70.0, 70.0), columns: 10, rows: 11 };

/// Of the tiles from 1 up. Those of higher ones are not known, so their digits are read.
const COLOURS: [[u8; 3]; 7] =
    [[254, 248, 1], [245, 105, 1], [242, 16, 0], [163, 10, 0], [230, 24, 250], [124, 28, 185], [65, 214, 249]];
const PICKED: Colour = Colour([153; 3]);
const FURTHEST_COLOUR: u8 = 42;

/// The strips inside a tile's edges, clear of its digit and any sticker.
const MARGINS: [Rect; 2] = [[0.15, 0.15, 0.21, 0.85], [0.79, 0.15, 0.85, 0.85]];

#[derive(Debug, Clone)]
pub struct Blackboard {
    pub sums_left: Option<u32>,
    pub target: Option<u32>,
    pub stacks: Vec<Stack>,
    /// The top row, with `.` for a gap and `?` for a tile that is not known.
    pub incoming: String,
}

pub fn read(picture: &Picture) -> Option<SeenGame<Blackboard>> {
    Playfield::candidates(picture, &BLACKBOARD).find_map(read_playfield)
}

fn read_playfield(playfield: Playfield<'_>) -> Option<SeenGame<Blackboard>> {
    (playfield.share(SCORE, is_yellow) > 0.4).then_some(())?;
    let sign = |column| match tile(&playfield, (0, column)) {
        _ if !is_covered(&playfield, (0, column), 0.45) => '.',
        tile => tile.and_then(|tile| char::from_digit(tile.value, 10)).unwrap_or('?'),
    };
    Some(SeenGame {
        transform: playfield.transform,
        score: playfield.number(SCORE),
        score_place: SCORE,
        level: playfield.number(LEVEL),
        seconds: None,
        board: Blackboard {
            sums_left: playfield.number(SUMS_LEFT),
            target: playfield.number(TARGET),
            stacks: (0..GRID.columns).map(|column| stack(&playfield, column)).collect(),
            incoming: (0..GRID.columns).map(sign).collect(),
        },
    })
}

impl Blackboard {
    /// The incoming row, and then the tiles that have come to rest.
    pub fn rows(&self) -> Vec<String> {
        let settled = (1..GRID.rows).map(|row| self.stacks.iter().map(|stack| stack.sign(row)).collect());
        [self.incoming.clone()].into_iter().chain(settled).collect()
    }

    pub fn picked(&self) -> Vec<Cell> {
        self.stacks.iter().flat_map(|stack| &stack.tiles).filter(|tile| tile.is_picked).map(|tile| tile.cell).collect()
    }
}

fn stack(playfield: &Playfield<'_>, column: usize) -> Stack {
    // A falling tile has a gap beneath it, or beneath the lowest of those that fall with it.
    let is_in_place = |&row: &usize| [0.13, 0.8].iter().all(|&down| is_covered(playfield, (row, column), down));
    let settled = (1..GRID.rows).rev().take_while(is_in_place).collect_vec();
    let covered = (1..GRID.rows)
        .cartesian_product([0.2, 0.45, 0.7])
        .filter(|&(row, down)| is_covered(playfield, (row, column), down));
    Stack {
        tiles: settled.iter().rev().filter_map(|&row| tile(playfield, (row, column))).collect(),
        height: settled.len().max((covered.count() + 1) / 3),
    }
}

/// Whether a tile crosses a cell at this height in it, from 0 to 1.
fn is_covered(playfield: &Playfield<'_>, cell: Cell, down: f32) -> bool {
    let strip = playfield.samples(GRID.part(cell, [0.14, down, 0.86, down + 0.06]), 12, 2);
    strip.filter(|&colour| is_slate(colour)).count() < 5
}

fn tile(playfield: &Playfield<'_>, cell: Cell) -> Option<Tile> {
    let samples = MARGINS.iter().flat_map(|&margin| playfield.samples(GRID.part(cell, margin), 2, 10)).collect_vec();
    let colour =
        Colour([0, 1, 2].map(|channel| quantile(samples.iter().map(|sample| f32::from(sample.0[channel])), 0.5) as u8));
    let nearest = COLOURS.iter().map(|&known| colour.distance(Colour(known))).zip(1..).min();
    let by_colour = nearest.filter(|&(distance, _)| distance <= FURTHEST_COLOUR).map(|(_, value)| value);
    let whiteness = |colour: Colour| colour.0.into_iter().min().unwrap_or(0);
    let value =
        by_colour.or_else(|| playfield.digit(GRID.part(cell, [0.2, 0.17, 0.8, 0.83]), whiteness).map(u32::from));
    Some(Tile { cell, value: value.filter(|&value| value > 0)?, is_picked: colour.distance(PICKED) <= FURTHEST_COLOUR })
}

fn is_slate(colour: Colour) -> bool {
    let [red, green, blue] = channels(colour);
    (55..135).contains(&green) && red < green - 35 && blue < green - 45
}
