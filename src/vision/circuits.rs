//! Finds a Circuits board by its ruled lines, and reads each tile's wires.

use itertools::{Itertools, iproduct};

use super::{Colour, Picture, Spot, blobs::blobs, plane::Plane, quantile};
use crate::puzzles::circuits::{Board, Side, Tile};

/// Steps in brightness that make an edge. A strong one ignores a JPEG's ripples, and a weak one finds faint rules.
const EDGES: [u8; 2] = [45, 14];

const SMALLEST_TILE: f32 = 12.0;

/// These keep a picture of noise or stripes from taking long.
const MOST_OUTLINES: usize = 30;
const MOST_RULINGS: usize = 4;

/// A rule shows along at least this share of its length.
const RULED: f32 = 0.7;

/// From a tile's middle, in tiles: beyond a bulb, and short of the rule.
const DEPTHS: [f32; 3] = [0.36, 0.39, 0.42];

/// How far a wire's colour is from that of its tile, at least.
const WIRE_CONTRAST: u8 = 64;

#[derive(Debug, Clone, PartialEq)]
pub struct SeenCircuit {
    pub board: Board,
    /// Of each tile, row by row.
    pub middles: Vec<Spot>,
}

/// The largest board in the picture.
pub fn read(picture: &Picture) -> Option<SeenCircuit> {
    let plane = picture.plane(Colour::luma);
    let [across, down] = [1, plane.width].map(|step| steps(&plane, step));
    let outlines = EDGES.into_iter().flat_map(|edge| {
        let mask = across.values.iter().zip(&down.values).map(|(&across, &down)| u8::from(across.max(down) >= edge));
        blobs(Plane { values: mask.collect(), ..plane }).into_iter().map(|blob| blob.area)
    });
    let outlines = outlines.filter(|area| area.width().min(area.height()) as f32 >= 2.0 * SMALLEST_TILE);
    let outlines = outlines.unique().k_largest_by_key(MOST_OUTLINES, |area| area.width() * area.height());
    let readings = outlines.filter_map(|area| {
        let share = |edges: &mut dyn Iterator<Item = u8>, length: usize| {
            edges.filter(|&edge| edge >= EDGES[1]).count() as f32 / length as f32
        };
        let (xs, ys) = (area.left as isize..area.right as isize, area.top as isize..area.bottom as isize);
        let columns = xs.clone().map(|x| share(&mut ys.clone().map(|y| across.at(x, y)), area.height()));
        let rows = ys.clone().map(|y| share(&mut xs.clone().map(|x| down.at(x, y)), area.width()));
        let (columns, rows) = (rulings(area.left, columns, plane.width), rulings(area.top, rows, plane.height));
        let is_square = |(across, down): &(&Ruling, &Ruling)| (0.88..1.14).contains(&(across.pitch / down.pitch));
        iproduct!(&columns, &rows)
            .filter(is_square)
            .take(MOST_RULINGS)
            .find_map(|(across, down)| read_tiles(picture, across, down))
    });
    readings.collect_vec().into_iter().rev().max_by_key(|reading| reading.middles.len())
}

/// How much each pixel differs from the one `step` before it.
fn steps(plane: &Plane, step: usize) -> Plane {
    let later = plane.values.iter().skip(step).zip(&plane.values).map(|(own, &earlier)| own.abs_diff(earlier));
    let mut values = std::iter::repeat_n(0, step).chain(later).collect_vec();
    values.iter_mut().step_by(plane.width).for_each(|first| *first = 0);
    Plane { values, ..*plane }
}

/// Evenly spaced rules along one axis.
struct Ruling {
    start: f32,
    pitch: f32,
    tiles: usize,
}

/// The ways in which the edges along an axis could be rules, with the most tiles first.
/// `shares` says how much of each line of pixels, from `first` on, is an edge.
fn rulings(first: usize, shares: impl Iterator<Item = f32>, side: usize) -> Vec<Ruling> {
    let shares = shares.collect_vec();
    // A picture may be cropped at the board's edge.
    let is_rule = |&(at, share): &(usize, f32)| share >= RULED || at <= 1 || at + 1 == side;
    let edges = (first..).zip(shares).filter(is_rule).map(|(at, _)| at as f32).collect_vec();
    let ends = edges.first().zip(edges.last()).filter(|&(start, end)| edges.len() as f32 <= (end - start) / 2.0);
    let Some((&start, &end)) = ends else { return Vec::new() };
    let tries = (2..=((end - start) / SMALLEST_TILE) as usize).rev().filter_map(|tiles| {
        let pitch = (end - start) / tiles as f32;
        let rule = |number: usize| {
            let near = edges.iter().filter(|&&edge| (edge - start - number as f32 * pitch).abs() <= 1.5 + 0.1 * pitch);
            near.minmax().into_option().map(|(one, other)| (one + other) / 2.0)
        };
        let rules = (0..=tiles).map(rule).collect::<Option<Vec<_>>>()?;
        // The frame is thick, so the inner rules tell the pitch better.
        let (from, to) = if tiles > 3 { (1, tiles - 1) } else { (0, tiles) };
        let pitch = (rules[to] - rules[from]) / (to - from) as f32;
        Some(Ruling { start: rules[from] - from as f32 * pitch, pitch, tiles })
    });
    tries.collect()
}

/// `None` unless the tiles look like a board's. One or two may be caught in mid-turn.
fn read_tiles(picture: &Picture, across: &Ruling, down: &Ruling) -> Option<SeenCircuit> {
    let middle = |ruling: &Ruling, tile: usize| ruling.start + (tile as f32 + 0.5) * ruling.pitch;
    let middles =
        iproduct!(0..down.tiles, 0..across.tiles).map(|(row, column)| (middle(across, column), middle(down, row)));
    let middles = middles.collect_vec();
    let tiles =
        middles.iter().map(|&middle| read_tile(picture, middle, (across.pitch + down.pitch) / 2.0)).collect_vec();
    let wires = tiles.iter().map(|tile| tile.0.count_ones() as f32).sum::<f32>() / tiles.len() as f32;
    let is_board = tiles.iter().filter(|tile| tile.0 == 0).count() * 8 <= tiles.len() && (1.4..2.6).contains(&wires);
    is_board.then(|| SeenCircuit { board: Board::plain(across.tiles, tiles), middles })
}

/// Wires are told from the tile's own corners, so power and highlights make no difference.
fn read_tile(picture: &Picture, (x, y): Spot, pitch: f32) -> Tile {
    let corners = iproduct!([-0.33, 0.33], [-0.33, 0.33])
        .map(|(across, down)| picture.at((x + across * pitch, y + down * pitch)));
    let corners = corners.collect_vec();
    let ground =
        Colour([0, 1, 2].map(|channel| quantile(corners.iter().map(|corner| f32::from(corner.0[channel])), 0.5) as u8));
    let has_wire = |side: &Side| {
        let (across, down) = [(1.0, 0.0), (0.0, -1.0), (-1.0, 0.0), (0.0, 1.0)][*side as usize];
        let reach = (0.11 * pitch).ceil() as i32;
        let spot = |depth: f32, aside: f32| (x + across * depth + down * aside, y + down * depth + across * aside);
        let is_wire = |spot| picture.at(spot).distance(ground) >= WIRE_CONTRAST;
        DEPTHS.iter().all(|depth| (-reach..=reach).any(|aside| is_wire(spot(depth * pitch, aside as f32))))
    };
    Tile(Side::ALL.iter().filter(|side| has_wire(side)).map(|side| side.bit()).sum())
}
