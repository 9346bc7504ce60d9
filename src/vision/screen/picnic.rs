//! Picnic's blanket, with its ants and food.

use std::f32::consts::FRAC_PI_4;

use itertools::{Itertools, iproduct};

use super::{
    EvenCells, Playfield, Rect, SeenGame, channels, is_yellow,
    playfield::{Landmark, WHOLE},
};
use crate::{
    puzzles::{
        Cell,
        picnic::{Board, DIFFICULTIES, Direction, Patch},
    },
    vision::{Colour, Picture},
};

const LANDMARK: Landmark =
    Landmark { has: |colour| is_grass(colour) || is_yellow(colour), place: WHOLE, is_ruled: true };
const SCORE: Rect = [300.0, 16.0, 440.0, 54.0];
const DIFFICULTY: Rect = [520.0, 33.0, 694.0, 55.0];
const LAWN: Rect = [40.0, 80.0, 1160.0, 880.0];
const CELL: f32 = 39.0;
const MOST_FOODS: usize = 8;
const CHECKS: [[u8; 3]; 3] = [[0, 91, 198], [92, 199, 255], [255; 3]];

/// A cell is told by the middle three of so many points each way, which no neighbour's leg reaches.
pub const POINTS: usize = 7;
pub const KEPT_POINTS: usize = 3;

#[derive(Debug, Clone)]
pub struct Blanket {
    pub difficulty: Option<&'static str>,
    pub grid: EvenCells,
    /// Row by row.
    pub patches: Vec<Patch>,
    /// `None` unless the ants make one trail.
    pub game: Option<Board>,
}

pub fn read(picture: &Picture) -> Option<SeenGame<Blanket>> {
    Playfield::candidates(picture, &LANDMARK).find_map(read_playfield)
}

fn read_playfield(playfield: Playfield<'_>) -> Option<SeenGame<Blanket>> {
    let grid = EvenCells::filling(playfield.bounds(LAWN, 0.7 * CELL, |colour| check(colour).is_some())?, CELL)?;
    let edge = (POINTS - KEPT_POINTS) as f32 / (2 * POINTS) as f32;
    let middle =
        |cell| playfield.samples(grid.part(cell, [edge, edge, 1.0 - edge, 1.0 - edge]), KEPT_POINTS, KEPT_POINTS);
    let patches = grid.cells().map(|cell| patch(&middle(cell).collect_vec())).collect_vec();
    let all =
        |wanted| grid.cells().zip(&patches).filter(move |&(_, &own)| own == wanted).map(|(cell, _)| cell).collect_vec();
    let (ants, foods) = (all(Patch::Ant), all(Patch::Food));
    // Whatever is neither blanket nor ant passes for food.
    (!ants.is_empty() && foods.len() <= MOST_FOODS).then_some(())?;
    let trail = trail(
        &ants.iter().map(|&cell| (cell, Pose::of(&playfield, grid.part(cell, [0.0, 0.0, 1.0, 1.0])))).collect_vec(),
    );
    let level = playfield.text(DIFFICULTY).concat().to_lowercase();
    Some(SeenGame {
        transform: playfield.transform,
        score: playfield.number(SCORE),
        score_place: SCORE,
        level: None,
        seconds: None,
        board: Blanket {
            difficulty: DIFFICULTIES.into_iter().find(|name| strsim::levenshtein(name, &level) <= 1),
            game: trail.and_then(|trail| Board::new(grid.columns, grid.rows, &trail, &foods).ok()),
            grid,
            patches,
        },
    })
}

/// From a cell's kept points, row by row.
pub fn patch(points: &[Colour]) -> Patch {
    let count = |test: &dyn Fn(Colour) -> bool| points.iter().filter(|&&point| test(point)).count();
    // Food has dark lines too, but some colour of its own between them.
    if count(&is_ant) >= 3 && count(&is_warm) <= 1 {
        Patch::Ant
    } else if (0..CHECKS.len()).any(|own| count(&|point| check(point) == Some(own)) == points.len()) {
        Patch::Empty
    } else {
        Patch::Food
    }
}

/// How an ant lies.
#[derive(Clone, Copy)]
struct Pose {
    /// In eighths of a turn clockwise from up, from 0 to 3.
    axis: usize,
    /// Above 0 if it faces that way, and below if the opposite.
    forwards: f32,
}

impl Pose {
    fn of(playfield: &Playfield<'_>, [left, top, right, bottom]: Rect) -> Self {
        let (x, y, side) = ((left + right) / 2.0, (top + bottom) / 2.0, right - left);
        // How much of a strip along an axis is ant, between two distances from the middle.
        let bulk = |axis: usize, from: f32, to: f32, width: f32| {
            let (across, up) = (axis as f32 * FRAC_PI_4).sin_cos();
            let points = iproduct!(0..=8_u8, -3..=3_i8).map(|(along, aside)| {
                let (along, aside) = (from + (to - from) * f32::from(along) / 8.0, width * f32::from(aside) / 6.0);
                (x + side * (along * across + aside * up), y - side * (along * up - aside * across))
            });
            points.filter(|&spot| is_ant(playfield.at(spot))).count()
        };
        let axis = (0..4).max_by_key(|&axis| bulk(axis, -0.36, 0.36, 0.1)).unwrap_or(0);
        // Its rear reaches further, and is stouter.
        Self { axis, forwards: bulk(axis, -0.46, -0.3, 0.24) as f32 - bulk(axis, 0.3, 0.46, 0.24) as f32 }
    }

    /// Where a trail that comes in one way goes on. A diagonal ant is at a corner.
    fn exit(self, way: Direction) -> Option<Direction> {
        let turn = (self.axis + 8 - 2 * way as usize) % 4;
        [Some(0), Some(1), None, Some(3)][turn].map(|quarters| Direction::ALL[(way as usize + quarters) % 4])
    }

    /// How well it agrees with a trail that leaves it one way.
    fn vote(self, way: Direction) -> f32 {
        self.forwards * ((self.axis as f32 - 2.0 * way as usize as f32) * FRAC_PI_4).cos()
    }
}

/// From the head, which looks like any other ant: of the lines through all the ants, the one that most of them face along.
fn trail(ants: &[(Cell, Pose)]) -> Option<Vec<Cell>> {
    let poses: rustc_hash::FxHashMap<_, _> = ants.iter().copied().collect();
    let walk = |(&(tail, _), mut way): (&(Cell, Pose), Direction)| {
        let (mut cells, mut votes, mut cell) = (Vec::new(), 0.0, tail);
        while cells.len() < ants.len() {
            let pose = poses.get(&cell).filter(|_| cells.is_empty() || cell != tail)?;
            way = pose.exit(way)?;
            votes += pose.vote(way);
            cells.push(cell);
            cell = way.from(cell);
        }
        cells.iter().all_unique().then_some((votes, cells))
    };
    let (_, cells) = iproduct!(ants, Direction::ALL).filter_map(walk).max_by(|one, other| one.0.total_cmp(&other.0))?;
    Some(cells.into_iter().rev().collect())
}

fn check(colour: Colour) -> Option<usize> {
    CHECKS.iter().position(|&check| colour.distance(Colour(check)) < 45)
}

fn is_ant(colour: Colour) -> bool {
    let (darkest, brightest) = colour.0.into_iter().minmax().into_option().unwrap_or_default();
    brightest < 135 && brightest - darkest < 35 || brightest < 105 && Colour::luma(colour) < 55
}

/// As no part of an ant or of the blanket is.
fn is_warm(colour: Colour) -> bool {
    let [red, green, blue] = channels(colour);
    red.max(green) > blue + 45
}

fn is_grass(colour: Colour) -> bool {
    let [red, green, blue] = channels(colour);
    green > red + 20 && green > blue + 50
}
