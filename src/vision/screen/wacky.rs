//! The cards of Where's Wacky.

use std::collections::BTreeMap;

use itertools::{Itertools, iproduct};

use super::{
    EvenCells, Playfield, Rect, SeenGame, channels, is_yellow,
    playfield::{Landmark, WHOLE},
};
use crate::{
    puzzles::{
        Cell,
        wacky::{Face, size_of_level},
    },
    vision::{Colour, Picture, Spot},
};

const LANDMARK: Landmark = Landmark { has: is_yellow, place: WHOLE, is_ruled: false };
const SCORE: Rect = [180.0, 22.0, 326.0, 68.0];
const CLOCK: Rect = [463.0, 22.0, 543.0, 68.0];
const LEVEL: Rect = [712.0, 22.0, 796.0, 68.0];
const TABLE: Rect = [10.0, 110.0, 1190.0, 895.0];

/// The middle of a full board, and its height.
const MIDDLE: Spot = (588.0, 515.0);
const HEIGHT: f32 = 690.0;

/// A face is remembered as this many mean colours each way.
const SIDE: usize = 8;

/// In cards. In a small picture, the grid can be this far off from one card to another.
const SHIFTS: [f32; 5] = [0.0, -0.02, 0.02, -0.04, 0.04];

/// One face on two cards differs by less than this, in the channel values of its most unlike parts.
const SAME_FACE: f32 = 40.0;

#[derive(Debug, Clone)]
pub struct Table {
    pub grid: EvenCells,
    /// Those that are on the table.
    pub cards: BTreeMap<Cell, Card>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Card {
    Down,
    Up(Portrait),
    Turning,
}

/// A face's mean colours, taken at each pair of [`SHIFTS`].
#[derive(Debug, Clone, PartialEq)]
pub struct Portrait(Vec<Vec<[f32; 3]>>);

impl Portrait {
    fn of(playfield: &Playfield<'_>, grid: &EvenCells, cell: Cell) -> Self {
        let part = |(x, y): Spot| grid.part(cell, [0.12 + x, 0.12 + y, 0.88 + x, 0.88 + y]);
        Self(iproduct!(SHIFTS, SHIFTS).map(|shift| playfield.thumbnail(part(shift), SIDE)).collect())
    }
}

impl Face for Portrait {
    fn unlikeness(&self, other: &Self) -> f32 {
        const PARTS: usize = 6;
        let gap =
            |(own, other): (&[f32; 3], &[f32; 3])| (0..3).map(|at| (own[at] - other[at]).abs()).fold(0.0, f32::max);
        let widest =
            |shifted: &Vec<_>| self.0[0].iter().zip(shifted).map(gap).k_largest_by(PARTS, f32::total_cmp).sum::<f32>();
        other.0.iter().map(widest).fold(f32::MAX, f32::min) / PARTS as f32 / SAME_FACE
    }
}

pub fn read(picture: &Picture) -> Option<SeenGame<Table>> {
    Playfield::candidates(picture, &LANDMARK).find_map(read_playfield)
}

fn read_playfield(playfield: Playfield<'_>) -> Option<SeenGame<Table>> {
    let level = playfield.number(LEVEL).filter(|&level| level > 0)?;
    let (columns, rows) = size_of_level(level as usize);
    let side = HEIGHT / rows as f32;
    // The cards that are left say where the board is, and the level how far it goes.
    let left = EvenCells::filling(playfield.bounds(TABLE, side * 0.4, is_blue)?, side)?;
    let start = |own: f32, middle: f32, pitch: f32, count: usize, seen: usize| {
        let missing = ((own - middle) / pitch + count as f32 / 2.0).round().clamp(0.0, count.checked_sub(seen)? as f32);
        Some(own - missing * pitch)
    };
    let corner = (
        start(left.corner.0, MIDDLE.0, left.pitch.0, columns, left.columns)?,
        start(left.corner.1, MIDDLE.1, left.pitch.1, rows, left.rows)?,
    );
    Some(read_on(&playfield, EvenCells { corner, columns, rows, ..left }))
}

/// A later picture of a board whose grid is known.
pub fn read_again(picture: &Picture, grid: EvenCells) -> Option<SeenGame<Table>> {
    Playfield::candidates(picture, &LANDMARK)
        .map(|playfield| read_on(&playfield, grid))
        .find(|reading| reading.level.is_some())
}

impl Table {
    /// With `?` for a card that is face down, `.` for a gap, and a letter for each face that shows.
    pub fn rows(&self) -> Vec<String> {
        let mut faces: Vec<&Portrait> = Vec::new();
        let signs = self.grid.cells().map(|cell| match self.cards.get(&cell) {
            None => '.',
            Some(Card::Down | Card::Turning) => '?',
            Some(Card::Up(face)) => {
                faces.push(face);
                let twin = faces.iter().position(|other| other.unlikeness(face) < 1.0).unwrap_or(0);
                ('A'..='Z').nth(twin).unwrap_or('?')
            }
        });
        signs.collect_vec().chunks(self.grid.columns).map(String::from_iter).collect()
    }
}

fn read_on(playfield: &Playfield<'_>, grid: EvenCells) -> SeenGame<Table> {
    let cards = grid.cells().filter_map(|cell| Some((cell, card(playfield, &grid, cell)?))).collect();
    let [score, level, seconds] = [SCORE, LEVEL, CLOCK].map(|place| playfield.number(place));
    SeenGame { transform: playfield.transform, score, score_place: SCORE, level, seconds, board: Table { grid, cards } }
}

fn card(playfield: &Playfield<'_>, grid: &EvenCells, cell: Cell) -> Option<Card> {
    let share = |part, test: fn(Colour) -> bool| playfield.share(grid.part(cell, part), test);
    // A back has its marks across the middle, and a face is narrow while it turns.
    let is_back = share([0.15, 0.13, 0.85, 0.24], is_blue) + share([0.15, 0.78, 0.85, 0.87], is_blue) > 1.3;
    let is_wide = [0.08, 0.87].iter().all(|&left| share([left, 0.15, left + 0.05, 0.85], is_yellow) < 0.6);
    match share([0.15, 0.15, 0.85, 0.85], is_yellow) {
        _ if is_back => Some(Card::Down),
        _ if is_wide => Some(Card::Up(Portrait::of(playfield, grid, cell))),
        // The mouse's pointer may be over a gap.
        0.72.. if share([0.47, 0.15, 0.53, 0.85], is_yellow) > 0.4 => None,
        _ => Some(Card::Turning),
    }
}

fn is_blue(colour: Colour) -> bool {
    let [red, green, blue] = channels(colour);
    green < 90 && red < 110 && blue > green + 60
}
