//! Reads a square of nine by nine digits from a screenshot, or from a photo that may be tilted, bent and unevenly lit.
//!
//! The grid is a large blob of ink with four corners. It is drawn again as a true square, and each cell is then cut out
//! along the rules that are nearest to it.

use itertools::{Itertools, iproduct};

use super::{Board, Colour, Picture, Spot, blobs::each_run, digits::digits, plane::Plane, quantile};
use crate::puzzles::{Clues, Grid};

const CELLS: usize = 9;

/// In pixels: the longest side at which the grid is looked for, and a cell's side and the margin when it is drawn again.
const LONGEST: usize = 1100;
const CELL: usize = 56;
const MARGIN: usize = CELL / 3;
const SIDE: usize = CELLS * CELL + 2 * MARGIN;

/// In that drawing: how far a rule may be from its place, and how little room two of them may leave.
const FURTHEST_RULE: usize = CELL * 2 / 5;
const NARROWEST_CELL: f32 = 10.0;

/// For each way to look for them.
const MOST_OUTLINES: usize = 3;

/// A grid with fewer is something else.
const FEWEST_DIGITS: usize = 10;

/// The directions in which a blob's outermost pixels are noted.
const BEARINGS: usize = 16;

/// Clockwise.
type Corners = [Spot; 4];

/// The ways to read a picture, from the likeliest.
pub fn digit_squares(picture: &Picture) -> impl Iterator<Item = Clues> {
    let is_square = |board: &Board| board.size() == (CELLS, CELLS);
    let ruled =
        Board::ruled(picture, |board| Some(board).filter(is_square).map(|own| own.with_digits(picture).clues()));
    let planes = [false, true]
        .into_iter()
        .map(|is_dark| shrunk(picture.plane(|colour| Colour::luma(colour) ^ (u8::from(is_dark) * 255))));
    let straightened = planes.flat_map(|plane| {
        let tries = iproduct!(0..4, outlines(&plane));
        tries.filter_map(move |(turns, mut corners)| {
            corners.rotate_left(turns);
            read(&square(&plane, corners))
        })
    });
    let has_digits =
        |clues: &Clues| clues.cells.values().iter().filter(|text| !text.is_empty()).count() >= FEWEST_DIGITS;
    ruled.into_iter().chain(straightened).filter(has_digits)
}

fn shrunk(plane: Plane) -> Plane {
    let step = plane.width.max(plane.height) as f32 / LONGEST as f32;
    let [width, height] = [plane.width, plane.height].map(|length| ((length as f32 / step) as usize).max(1));
    if step > 1.0 { plane.resample((0.0, 0.0), step, (width, height)) } else { plane }
}

/// How dark each stroke is, as a share of the paper around it, so that a shadow makes no difference.
fn ink(plane: &Plane, reach: usize) -> Plane {
    let share = |(&ink, &own): (&u8, &u8)| (255 * u32::from(ink) / (u32::from(ink) + u32::from(own)).max(40)) as u8;
    Plane { values: plane.ink(reach).values.iter().zip(&plane.values).map(share).collect(), ..*plane }
}

/// The corners of the largest blobs. Faint rules need a low threshold, and a grainy photo a high one. A grid with no
/// frame still has an edge where its ground ends.
fn outlines(plane: &Plane) -> Vec<Corners> {
    let ink = ink(plane, (plane.width.max(plane.height) / 150).max(3));
    let bearings: [Spot; BEARINGS] =
        std::array::from_fn(|own| (own as f32 / BEARINGS as f32 * std::f32::consts::TAU).sin_cos());
    let [lightest, darkest] = [u8::max, u8::min].map(|pick| plane.clone().spread(1, pick).values);
    let edges = Plane { values: lightest.iter().zip(darkest).map(|(one, other)| one - other).collect(), ..*plane };
    let found = [(&ink, 70), (&ink, 30), (&edges, 50)].into_iter().flat_map(|(ink, faintest)| {
        let (mut outermost, mask) = (Vec::new(), ink.values.iter().map(|&own| u8::from(own >= faintest)).collect());
        let blobs = each_run(Plane { values: mask, ..*ink }, |blob, y, xs| {
            let ends = [xs.start, xs.end].map(|x| (x as f32, y as f32 + 0.5));
            outermost.resize(blob + 1, [ends[0]; BEARINGS]);
            for (best, (down, across)) in outermost[blob].iter_mut().zip(bearings) {
                let end = ends[usize::from(across > 0.0)];
                if (end.0 - best.0) * across + (end.1 - best.1) * down > 0.0 {
                    *best = end;
                }
            }
        });
        let large =
            blobs.iter().zip(outermost).filter(|(blob, _)| blob.area.width().min(blob.area.height()) >= 12 * CELLS);
        let largest = large.k_largest_by_key(MOST_OUTLINES, |(blob, _)| blob.pixels);
        largest
            .filter_map(|(_, spots)| {
                spots.into_iter().array_combinations().max_by(|&one, &other| area(one).total_cmp(&area(other)))
            })
            .collect_vec()
    });
    let upright = found.map(|mut corners: Corners| {
        let first = corners.iter().map(|(x, y)| x + y).position_min_by(f32::total_cmp);
        corners.rotate_left(first.unwrap_or(0));
        corners
    });
    upright.collect()
}

fn area([one, two, three, four]: Corners) -> f32 {
    ((three.0 - one.0) * (four.1 - two.1) - (three.1 - one.1) * (four.0 - two.0)) / 2.0
}

/// The ink between four corners, as it would look from straight above.
fn square(plane: &Plane, [one, two, three, four]: Corners) -> Plane {
    let (right, down) = ((two.0 - three.0, two.1 - three.1), (four.0 - three.0, four.1 - three.1));
    let (skew, cross) = ((one.0 - two.0 + three.0 - four.0, one.1 - two.1 + three.1 - four.1), |a: Spot, b: Spot| {
        a.0 * b.1 - a.1 * b.0
    });
    // How much nearer the far ends of the top and the left side are than their corner.
    let (lean_across, lean_down) = (cross(skew, down) / cross(right, down), cross(right, skew) / cross(right, down));
    let values = iproduct!(0..SIDE, 0..SIDE).map(|(y, x)| {
        let [u, v] = [x, y].map(|own| (own as f32 + 0.5 - MARGIN as f32) / (CELLS * CELL) as f32);
        let along = |one: f32, two: f32, four: f32, end: usize| {
            let place = one + u * (two * (1.0 + lean_across) - one) + v * (four * (1.0 + lean_down) - one);
            (place / (1.0 + u * lean_across + v * lean_down)).clamp(0.5, end as f32 - 0.5)
        };
        plane.between(along(one.0, two.0, four.0, plane.width), along(one.1, two.1, four.1, plane.height)) as u8
    });
    ink(&Plane { width: SIDE, height: SIDE, values: values.collect() }, CELL / 7)
}

/// How dark a line at each place is beside each cell, across for axis 0 and down for 1.
fn darkness(ink: &Plane, axis: usize) -> Grid<f32> {
    let at =
        |place: usize, along: usize| ink.values[if axis == 0 { along * SIDE + place } else { place * SIDE + along }];
    Grid::from_fn(CELLS, SIDE - 1, |(place, cell)| {
        let alongs = (0..CELL).step_by(3).map(|along| MARGIN + cell * CELL + along);
        quantile(alongs.map(|along| f32::from(at(place, along).max(at(place + 1, along)))), 0.25)
    })
}

/// Where a rule is beside each cell: from its first dark pixel to its last.
fn rule(darkness: &Grid<f32>, number: usize) -> Vec<Option<[f32; 2]>> {
    let middle = MARGIN + number * CELL;
    let around = |middle: usize, reach: usize| middle.saturating_sub(reach)..(middle + reach).min(SIDE - 1);
    // On bent paper a rule strays from its place, and does so for some cells on end.
    let strayed = |cell: usize| {
        let cells = cell.saturating_sub(1)..(cell + 2).min(CELLS);
        let sum = |&place: &usize| cells.clone().map(|own| darkness[(place, own)]).sum::<f32>() as u32;
        around(middle, FURTHEST_RULE).max_by_key(sum).unwrap_or(middle)
    };
    let edges = |cell: usize| {
        let places =
            around(strayed(cell), CELL / 6).map(|place| (place as f32 + 1.0, darkness[(place, cell)])).collect_vec();
        let darkest = places.iter().map(|own| own.1).fold(0.0, f32::max);
        let (first, last) =
            places.iter().filter(|own| own.1 >= darkest * 0.6).map(|own| own.0).minmax().into_option()?;
        (darkest >= 12.0).then_some([first, last])
    };
    (0..CELLS).map(edges).collect()
}

/// `None` unless most rules are where a grid has them.
fn read(ink: &Plane) -> Option<Clues> {
    let darkness = [0, 1].map(|axis| darkness(ink, axis));
    let rules = darkness.map(|darkness| (0..=CELLS).map(|number| rule(&darkness, number)).collect_vec());
    let seen = rules.iter().flatten().flatten().flatten().count();
    (seen >= CELLS * (CELLS + 1)).then_some(())?;

    let inner = |axis: usize, own: usize, cell: usize| {
        let edge = |number: usize, end: usize| {
            rules[axis][number][cell].map_or((MARGIN + number * CELL) as f32, |own| own[end])
        };
        (edge(own, 1) + 4.0, edge(own + 1, 0) - 4.0)
    };
    let spans = Grid::from_fn(CELLS, CELLS, |(row, column)| [inner(0, column, row), inner(1, row, column)]);
    spans.values().iter().flatten().all(|(start, end)| end - start >= NARROWEST_CELL).then_some(())?;
    let cells = spans.map(|&[(left, right), (top, bottom)]| {
        ink.resample((left, top), 1.0, ((right - left) as usize, (bottom - top) as usize))
    });
    // Print is brought to full strength. At least 17 of the 81 cells have some.
    let darkest = |cell: &Plane| quantile(cell.values.iter().map(|&own| f32::from(own)), 0.96);
    let print = quantile(cells.values().iter().map(darkest), 0.9).max(40.0);
    Some(Clues::in_cells(cells.map(|cell| {
        let values = cell.values.iter().map(|&own| (f32::from(own) / print * 220.0) as u8).collect();
        let likeliest = digits(Plane { values, ..*cell }).into_iter().max_by(|one, other| one.1.total_cmp(&other.1));
        likeliest.map_or_else(String::new, |(digit, _)| digit.to_string())
    })))
}
