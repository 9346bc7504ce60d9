//! Finds the lattices that like boxes make, whether they are elements or patches of a picture.

use std::collections::{BTreeMap, VecDeque};

use itertools::Itertools;

use crate::{
    puzzles::Grid,
    vision::{Rect, quantile, rect},
};

/// In cells' sides.
const WIDEST_GAP: f32 = 0.8;
const SMALLEST_SIDE: f32 = 7.0;
const FEWEST_CELLS: usize = 5;
const MOST_BOXES: usize = 6000;

/// A cell, with the place of its box among those given. A hole in the lattice has none.
pub type BoxCell = (Rect, Option<usize>);

type Place = [i32; 2];

pub fn may_be_cell(own: Rect) -> bool {
    let (width, height) = rect::size(own);
    width.min(height) >= SMALLEST_SIDE && width.max(height) <= 2.6 * width.min(height)
}

/// Each lattice, and the pieces into which a gap that stands out cuts it, as one parts a board from its pad.
pub fn lattices(boxes: &[Rect]) -> Vec<Grid<BoxCell>> {
    let order = (0..boxes.len().min(MOST_BOXES)).sorted_by(|&one, &other| boxes[one][1].total_cmp(&boxes[other][1]));
    let (order, mut is_taken, mut found) = (order.collect_vec(), vec![false; boxes.len()], Vec::new());
    for &first in &order {
        if std::mem::replace(&mut is_taken[first], true) {
            continue;
        }
        let (mut places, mut open) = (BTreeMap::from([([0, 0], first)]), VecDeque::from([(first, [0, 0])]));
        while let Some((own, place)) = open.pop_front() {
            let reach = 2.5 * rect::size(boxes[own]).1;
            let from = order.partition_point(|&other| boxes[other][1] < boxes[own][1] - reach);
            for &other in order[from..].iter().take_while(|&&other| boxes[other][1] <= boxes[own][1] + reach) {
                if let Some(step) = (!is_taken[other]).then(|| step_between(boxes[own], boxes[other])).flatten() {
                    let place = [place[0] + step[0], place[1] + step[1]];
                    is_taken[other] = true;
                    places.entry(place).or_insert(other);
                    open.push_back((other, place));
                }
            }
        }
        if let Some(whole) = filled_in(without_ragged_edges(places), boxes) {
            let pieces = [0, 1].into_iter().flat_map(|axis| cut_at_widest_gap(&whole, axis)).flatten().collect_vec();
            found.extend([whole].into_iter().chain(pieces).filter(|own| own.values().len() >= FEWEST_CELLS));
        }
    }
    found
}

/// Across and down, if the boxes are neighbours.
fn step_between(one: Rect, other: Rect) -> Option<Place> {
    let [own, theirs] = [one, other].map(|own| <[f32; 2]>::from(rect::size(own)));
    let are_alike = (0..2).all(|axis| (own[axis] - theirs[axis]).abs() <= 2.0 + 0.18 * own[axis].max(theirs[axis]));
    let offset = |axis: usize| (other[axis] + other[axis + 2] - one[axis] - one[axis + 2]) / 2.0;
    let is_next = |&axis: &usize| {
        let gap = offset(axis).abs() - (own[axis] + theirs[axis]) / 2.0;
        offset(1 - axis).abs() <= 0.22 * own[1 - axis] && (-0.2 * own[axis]..=WIDEST_GAP * own[axis]).contains(&gap)
    };
    let axis = (0..2).find(is_next).filter(|_| are_alike)?;
    Some(std::array::from_fn(|own| if own == axis { offset(axis).signum() as i32 } else { 0 }))
}

fn bounds(places: &BTreeMap<Place, usize>) -> Option<[(i32, i32); 2]> {
    let [across, down] = [0, 1].map(|axis| places.keys().map(|place| place[axis]).minmax().into_option());
    Some([across?, down?])
}

/// A button or two beside a board may be just like its cells.
fn without_ragged_edges(mut places: BTreeMap<Place, usize>) -> BTreeMap<Place, usize> {
    while let Some(ends) = bounds(&places) {
        let edges = [0, 1].into_iter().flat_map(|axis| [(axis, ends[axis].0), (axis, ends[axis].1)]);
        let share = |&(axis, at): &(usize, i32)| {
            let length = ends[1 - axis].1 - ends[1 - axis].0 + 1;
            places.keys().filter(|place| place[axis] == at).count() as f32 / length as f32
        };
        let thinnest = edges.min_by(|one, other| share(one).total_cmp(&share(other))).filter(|edge| share(edge) < 0.38);
        let Some((axis, at)) = thinnest else { break };
        places.retain(|place, _| place[axis] != at);
    }
    places
}

/// A hole is given the edges of its row and its column.
fn filled_in(places: BTreeMap<Place, usize>, boxes: &[Rect]) -> Option<Grid<BoxCell>> {
    let ends = bounds(&places).filter(|_| places.len() >= FEWEST_CELLS)?;
    let [columns, rows] = [0, 1].map(|axis| {
        let lines = places.iter().map(|(place, &own)| (place[axis], boxes[own])).into_group_map();
        let edges = |line: &Vec<Rect>| [axis, axis + 2].map(|side| quantile(line.iter().map(|own| own[side]), 0.5));
        (ends[axis].0..=ends[axis].1).map(|at| lines.get(&at).map(edges)).collect::<Option<Vec<_>>>()
    });
    let (columns, rows) = (columns?, rows?);
    let grid = Grid::from_fn(columns.len(), rows.len(), |(row, column)| {
        let own = places.get(&[ends[0].0 + column as i32, ends[1].0 + row as i32]).copied();
        ([columns[column][0], rows[row][0], columns[column][1], rows[row][1]], own)
    });
    (places.len() * 2 > grid.values().len()).then_some(grid)
}

fn cut_at_widest_gap(whole: &Grid<BoxCell>, axis: usize) -> Option<[Grid<BoxCell>; 2]> {
    let (height, width) = whole.size();
    let at = |line: usize| whole[if axis == 0 { (0, line) } else { (line, 0) }].0;
    let gaps = (1..[width, height][axis]).map(|line| (at(line)[axis] - at(line - 1)[axis + 2], line));
    let [(widest, line), (next, _)] = gaps.k_largest_by(2, |one, other| one.0.total_cmp(&other.0)).next_array()?;
    (widest > next + 2.5).then(|| match axis {
        0 => [whole.block(0..height, 0..line), whole.block(0..height, line..width)],
        _ => [whole.block(0..line, 0..width), whole.block(line..height, 0..width)],
    })
}
