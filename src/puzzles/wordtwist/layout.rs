//! Which tiles a walk can step onto next.

use super::{Board, Scoring, board::Tile};
use crate::puzzles::dictionary::{Prefix, bit};

/// A bit for each tile.
pub(super) type Tiles = u64;

const MOST_TILES: usize = Tiles::BITS as usize;

/// A set of letters is looked up in parts of this many.
const PART: usize = 7;
const PARTS: usize = 26_usize.div_ceil(PART);

pub(super) struct Layout {
    /// Each tile's first letter.
    pub initials: [u8; MOST_TILES],
    /// The letter that may follow it on the same tile, or 0.
    pub seconds: [u8; MOST_TILES],
    /// The tiles whose first letter may stand without a second.
    pub singles: Tiles,
    /// With each tile among its own, and the last row's reaching past the board.
    neighbours: [Tiles; MOST_TILES],
    /// For each part of the alphabet and each set of its letters, the tiles that begin with one.
    bearing: [[Tiles; 1 << PART]; PARTS],
}

impl Layout {
    pub fn of(board: &Board, scoring: Scoring) -> Self {
        let mut layout = Self {
            initials: [0; MOST_TILES],
            seconds: [0; MOST_TILES],
            singles: 0,
            neighbours: [0; MOST_TILES],
            bearing: [[0; 1 << PART]; PARTS],
        };
        let (mut by_letter, width) = ([0; PARTS * PART], board.tiles.width());
        for ((number, &tile), column) in board.tiles.values().iter().enumerate().zip((0..width).cycle()) {
            let ([letter, second], is_single) = match tile {
                Tile::Letter(b'Q') => (*b"QU", scoring == Scoring::Wordtwist),
                Tile::Letter(letter) => ([letter, 0], true),
                Tile::Pair(letters) => (letters, false),
                Tile::Blank => continue,
            };
            let own: Tiles = 1 << number;
            let in_row = own | own >> u8::from(column > 0) | own << u8::from(column + 1 < width);
            layout.neighbours[number] = in_row | in_row >> width | in_row << width;
            (layout.initials[number], layout.seconds[number]) = (letter, second);
            layout.singles |= own * Tiles::from(is_single);
            by_letter[bit(letter).ilog2() as usize] |= own;
        }
        for (sets, letters) in layout.bearing.iter_mut().zip(by_letter.as_chunks::<PART>().0) {
            for (letter, tiles) in letters.iter().enumerate() {
                let (without, with) = sets.split_at_mut(1 << letter);
                with.iter_mut().zip(without).for_each(|(with, without)| *with = *without | tiles);
            }
        }
        layout
    }

    /// The tiles, anywhere, whose letter can follow a prefix.
    #[inline]
    pub fn continuing(&self, prefix: Prefix) -> Tiles {
        let letters = prefix.next_letters() as usize;
        (0..PARTS).fold(0, |tiles, part| tiles | self.bearing[part][(letters >> (part * PART)) % (1 << PART)])
    }

    /// Those of them that touch a tile and are not used. That tile must be.
    #[inline]
    pub fn continuing_from(&self, tile: usize, prefix: Prefix, used: Tiles) -> Tiles {
        self.continuing(prefix) & self.neighbours[tile] & !used
    }
}

/// Their numbers, lowest first.
pub(super) fn each(mut tiles: Tiles) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (tiles != 0).then(|| tiles.trailing_zeros() as usize);
        tiles &= tiles.wrapping_sub(1);
        lowest
    })
}
