//! Finds a board of square cells by its ruled lines.

use itertools::{Itertools, iproduct};

use super::{Board, EvenCells};
use crate::vision::{Colour, Picture, blobs::blobs, plane::Plane};

/// Steps in brightness that make an edge. A strong one ignores a JPEG's ripples, and a weak one finds faint rules.
const EDGES: [u8; 2] = [45, 14];

const SMALLEST_CELL: f32 = 12.0;

/// These keep a picture of noise or stripes from taking long.
const MOST_OUTLINES: usize = 30;
const MOST_RULINGS: usize = 4;

/// A rule shows along at least this share of its length.
const RULED: f32 = 0.7;

impl Board {
    /// What `read` makes of the largest board that it takes for one of its game.
    pub fn ruled<T>(picture: &Picture, read: impl Fn(Board) -> Option<T>) -> Option<T> {
        let plane = picture.plane(Colour::luma);
        let [across, down] = [1, plane.width].map(|step| steps(&plane, step));
        let outlines = EDGES.into_iter().flat_map(|edge| {
            let mask =
                across.values.iter().zip(&down.values).map(|(&across, &down)| u8::from(across.max(down) >= edge));
            blobs(Plane { values: mask.collect(), ..plane }).into_iter().map(|blob| blob.area)
        });
        let outlines = outlines.filter(|area| area.width().min(area.height()) as f32 >= 2.0 * SMALLEST_CELL);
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
            iproduct!(&columns, &rows).filter(is_square).take(MOST_RULINGS).find_map(|(across, down)| {
                let (corner, pitch) = ((across.start, down.start), (across.pitch, down.pitch));
                let cells = EvenCells { corner, pitch, columns: across.cells, rows: down.cells };
                Some((cells.columns * cells.rows, read(cells.board().with_colours(picture))?))
            })
        });
        readings.collect_vec().into_iter().rev().max_by_key(|&(cells, _)| cells).map(|(_, reading)| reading)
    }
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
    cells: usize,
}

/// The ways in which the edges along an axis could be rules, with the most cells first.
/// `shares` says how much of each line of pixels, from `first` on, is an edge.
fn rulings(first: usize, shares: impl Iterator<Item = f32>, side: usize) -> Vec<Ruling> {
    let shares = shares.collect_vec();
    // A picture may be cropped at the board's edge.
    let is_rule = |&(at, share): &(usize, f32)| share >= RULED || at <= 1 || at + 1 == side;
    let edges = (first..).zip(shares).filter(is_rule).map(|(at, _)| at as f32).collect_vec();
    let ends = edges.first().zip(edges.last()).filter(|&(start, end)| edges.len() as f32 <= (end - start) / 2.0);
    let Some((&start, &end)) = ends else { return Vec::new() };
    let tries = (2..=((end - start) / SMALLEST_CELL) as usize).rev().filter_map(|cells| {
        let pitch = (end - start) / cells as f32;
        let rule = |number: usize| {
            let near = edges.iter().filter(|&&edge| (edge - start - number as f32 * pitch).abs() <= 1.5 + 0.1 * pitch);
            near.minmax().into_option().map(|(one, other)| (one + other) / 2.0)
        };
        let rules = (0..=cells).map(rule).collect::<Option<Vec<_>>>()?;
        // The frame is thick, so the inner rules tell the pitch better.
        let (from, to) = if cells > 3 { (1, cells - 1) } else { (0, cells) };
        let pitch = (rules[to] - rules[from]) / (to - from) as f32;
        Some(Ruling { start: rules[from] - from as f32 * pitch, pitch, cells })
    });
    tries.collect()
}
