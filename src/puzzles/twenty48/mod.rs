//! 2048: slide all tiles one way, which merges equal neighbours. A 2 or a 4 then appears in an empty cell.

mod search;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use serde_json::Value;

use super::{
    Grid, ParseError, Puzzle,
    drawing::{Drawing, Drawings, tint},
    typed::table::{BLANKS_AND_ZERO, Table, is_number},
};

const SIDE: usize = 4;

/// Of the largest tile that four bits hold. Two of these do not merge.
const HIGHEST_POWER: u8 = 15;

const TILES: Table = Table {
    is_cell: |cell| is_number(cell) && cell.parse().is_ok_and(|tile: u16| tile > 1 && tile.is_power_of_two()),
    blanks: BLANKS_AND_ZERO,
    most: SIDE,
};

/// Four bits for each cell, row by row from the lowest: the tile's power of two, or 0 for none.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Board(u64);

#[derive(Debug, Clone, Copy, PartialEq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Slide {
    Up,
    Down,
    Left,
    Right,
}

const SLIDES: [Slide; 4] = [Slide::Left, Slide::Up, Slide::Right, Slide::Down];

/// For each row: what it becomes by a slide to the left, and to the right.
static SLID: LazyLock<Vec<[u16; 2]>> = LazyLock::new(|| {
    let reversed = |row: u16| row << 12 | row << 4 & 0xf00 | row >> 4 & 0xf0 | row >> 12;
    (0..=u16::MAX).map(|row| [slid_left(row), reversed(slid_left(reversed(row)))]).collect()
});

fn powers(row: u16) -> [u8; SIDE] {
    std::array::from_fn(|cell| (row >> (4 * cell) & 15) as u8)
}

fn slid_left(row: u16) -> u16 {
    let mut tiles = powers(row).into_iter().filter(|&power| power != 0).peekable();
    let merged = std::iter::from_fn(|| {
        let power = tiles.next()?;
        Some(power + u8::from(power < HIGHEST_POWER && tiles.next_if_eq(&power).is_some()))
    });
    merged.zip((0..).step_by(4)).map(|(power, shift)| u16::from(power) << shift).sum()
}

impl Puzzle for Board {
    const ARGUMENT_TEST: Option<fn(&str) -> bool> = Some(|argument| !argument.contains(char::is_alphabetic));

    fn from_text(text: &str) -> Result<Self, ParseError> {
        let rows = TILES.rows(text, |line| line.trim_matches([' ', '\t', ',', ';']) == "2048")?;
        Self::new(&TILES.grid(&rows)?)
    }

    fn from_json(json: &Value) -> Result<Self, ParseError> {
        Self::new(&TILES.read_json(json, "grid")?)
    }

    fn draw(&self, play: &Value) -> Option<Drawings> {
        let tiles = |caption: String, board: Self| {
            let tile = |&tile: &u16| match tile {
                0 => ("paper", String::new()),
                _ => (tint(tile.ilog2() as usize), tile.to_string()),
            };
            Drawing::of_tiles(caption, &board.tiles().map(tile))
        };
        let slide = SLIDES.into_iter().find(|slide| play["move"] == slide.to_string());
        Some(Drawings {
            puzzle: tiles("The last board that was read".into(), *self),
            answer: slide.map(|slide| tiles(format!("After sliding {slide}"), self.after(slide))),
        })
    }

    #[cfg(test)]
    fn samples() -> Vec<String> {
        vec![r#"{"grid": [[2, 0, 0, 2], [0, 16, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]]}"#.into()]
    }
}

impl Board {
    pub fn new(tiles: &Grid<String>) -> Result<Self, ParseError> {
        if tiles.size() != (SIDE, SIDE) {
            return Err(ParseError::new(format!("a board has {SIDE} rows of {SIDE} cells")));
        }
        let powers = tiles.values().iter().map(|tile| tile.parse().map_or(0, u16::ilog2));
        Ok(Self(powers.zip((0..).step_by(4)).map(|(power, shift)| u64::from(power) << shift).sum()))
    }

    /// With 0 for an empty cell.
    pub fn tiles(self) -> Grid<u16> {
        Grid::from_fn(SIDE, SIDE, |(row, column)| 1 << powers(self.rows()[row])[column] & !1)
    }

    /// Before a new tile appears.
    pub fn after(self, slide: Slide) -> Self {
        let along_rows = |board: Self, way: usize| {
            let rows = board.rows().into_iter().zip((0..).step_by(16));
            Self(rows.map(|(row, shift)| u64::from(SLID[usize::from(row)][way]) << shift).sum())
        };
        match slide {
            Slide::Left => along_rows(self, 0),
            Slide::Right => along_rows(self, 1),
            Slide::Up => along_rows(self.transposed(), 0).transposed(),
            Slide::Down => along_rows(self.transposed(), 1).transposed(),
        }
    }

    fn rows(self) -> [u16; SIDE] {
        std::array::from_fn(|row| (self.0 >> (16 * row)) as u16)
    }

    /// Swaps across the diagonal: first within each square of four cells, and then two of those squares.
    fn transposed(self) -> Self {
        let swap = |bits: u64, mask: u64, shift: u32| {
            let differing = (bits ^ bits >> shift) & mask;
            bits ^ differing ^ differing << shift
        };
        Self(swap(swap(self.0, 0x0000_f0f0_0000_f0f0, 12), 0x0000_0000_ff00_ff00, 24))
    }

    /// The place of each empty cell's bits.
    fn gaps(self) -> impl Iterator<Item = u32> + Clone {
        (0..u64::BITS).step_by(4).filter(move |shift| self.0 >> shift & 15 == 0)
    }

    fn with_tile(self, gap: u32, power: u64) -> Self {
        Self(self.0 | power << gap)
    }
}
