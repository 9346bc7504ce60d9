//! Finds the rows and columns in which marks stand, among any other marks.
//!
//! Three neighbours suggest a lattice. It then grows by a whole row or column wherever most of the
//! cells that it predicts hold just one mark. Running text fails that test, since it is too dense.

use std::collections::{HashMap, HashSet};

use itertools::{Itertools, iproduct};

use super::Board;
use crate::{
    puzzles::Grid,
    vision::{Area, Spot, quantile},
};

const FEWEST_LINES: usize = 4;
const MOST_LINES: usize = 100;

/// A start can be unlucky, so this many are tried even inside a lattice that is already known.
const SECOND_STARTS: usize = 8;
const SECOND_START_EVERY: usize = 7;

/// A row and a column, counted from where growth began.
type Place = (i32, i32);

/// A position is the sum of these terms of a place, each with a weight. The last three let a photograph bend.
const TERMS: usize = 6;

fn terms((row, column): Place) -> [f64; TERMS] {
    let (row, column) = (f64::from(row), f64::from(column));
    [1.0, column, row, row * column, column * column, row * row]
}

#[derive(Debug, Clone)]
pub struct Lattice {
    first: Place,
    last: Place,
    members: Vec<(Place, Area)>,
    weights: [[f64; 2]; TERMS],
}

/// In the order of their middles, from the top.
struct Marks(Vec<Area>);

impl Marks {
    fn near(&self, (x, y): Spot, (across, down): Spot) -> impl Iterator<Item = Area> {
        let from = self.0.partition_point(|mark| mark.middle().1 < y - down);
        let rows = self.0[from..].iter().take_while(move |mark| mark.middle().1 <= y + down);
        rows.copied().filter(move |mark| (mark.middle().0 - x).abs() <= across)
    }

    /// The nearest of its kind along an axis: 0 is to the right, and 1 is down.
    fn next(&self, mark: Area, axis: usize) -> Option<Area> {
        let (height, middle) = (mark.height() as f32, <[f32; 2]>::from(mark.middle()));
        let offset = |other: &Area, axis: usize| <[f32; 2]>::from(other.middle())[axis] - middle[axis];
        let is_in_line = |other: &Area| {
            offset(other, axis) > height / 2.0 && offset(other, 1 - axis).abs() < 0.2 * (offset(other, axis) + height)
        };
        let (mut ahead, mut reach) = (middle, [1.5 * height; 2]);
        (ahead[axis], reach[axis]) = (ahead[axis] + 3.5 * height, 3.5 * height);
        let alike = self.near(ahead.into(), reach.into()).filter(|&other| is_of_height(other, height));
        alike.filter(is_in_line).min_by(|one, other| offset(one, axis).total_cmp(&offset(other, axis)))
    }
}

/// Small letters differ this much among themselves.
fn is_of_height(mark: Area, height: f32) -> bool {
    (0.55..=1.6).contains(&(mark.height() as f32 / height))
}

impl Lattice {
    /// The one with the most marks. `None` also for a pattern that is too large to be a puzzle.
    pub fn find(mut marks: Vec<Area>) -> Option<Self> {
        marks.retain(|mark| mark.height() >= 5 && mark.width() <= 2 * mark.height());
        marks.sort_by_key(|mark| mark.top + mark.bottom);
        let (marks, mut best, mut taken, mut repeats) = (Marks(marks), None::<Self>, HashSet::new(), 0);
        for &mark in &marks.0 {
            if taken.contains(&mark) {
                repeats += 1;
                if repeats % SECOND_START_EVERY != 0 || repeats > SECOND_START_EVERY * SECOND_STARTS {
                    continue;
                }
            }
            let Some(grown) = Self::start(&marks, mark).map(|start| start.grow(&marks).trimmed()) else { continue };
            if grown.rows().max(grown.columns()) > MOST_LINES {
                return None;
            } else if grown.rows().min(grown.columns()) >= FEWEST_LINES {
                taken.extend(grown.members.iter().map(|&(_, member)| member));
                best = [Some(grown), best].into_iter().flatten().max_by_key(Self::score);
            }
        }
        best
    }

    pub fn rows(&self) -> usize {
        (self.last.0 - self.first.0 + 1) as usize
    }

    pub fn columns(&self) -> usize {
        (self.last.1 - self.first.1 + 1) as usize
    }

    /// Its marks, less half of the cells that have none.
    pub fn score(&self) -> usize {
        self.members.len().saturating_sub((self.rows() * self.columns() - self.members.len()) / 2)
    }

    /// Each cell's middle and its mark, row by row.
    pub fn cells(&self) -> impl Iterator<Item = (Spot, Option<Area>)> {
        let marks: HashMap<_, _> = self.members.iter().copied().collect();
        let places = iproduct!(self.first.0..=self.last.0, self.first.1..=self.last.1);
        places.map(move |place| (self.spot(place), marks.get(&place).copied()))
    }

    pub fn board(&self) -> Board {
        let half = (self.pitch().0 / 2.0, self.pitch().1 / 2.0);
        Board::of_rects(&Grid::from_fn(self.columns(), self.rows(), |(row, column)| {
            let middle = self.spot((self.first.0 + row as i32, self.first.1 + column as i32));
            Area::around(middle, half).rect()
        }))
    }

    /// That of a capital, or of a tall small letter.
    pub fn mark_height(&self) -> f32 {
        quantile(self.members.iter().map(|(_, mark)| mark.height() as f32), 0.7)
    }

    /// From one cell to the next, across and down.
    pub fn pitch(&self) -> Spot {
        (self.weights[1][0] as f32, self.weights[2][1] as f32)
    }

    /// How far its rows slope down to the right, in radians.
    pub fn slope(&self) -> f32 {
        let row = (self.first.0 + self.last.0) / 2;
        let (left, right) = (self.spot((row, self.first.1)), self.spot((row, self.last.1)));
        (right.1 - left.1).atan2(right.0 - left.0)
    }

    fn start(marks: &Marks, mark: Area) -> Option<Self> {
        let right =
            marks.next(mark, 0).filter(|right| right.middle().0 - mark.middle().0 > 0.9 * mark.height() as f32)?;
        let members = vec![((0, 0), mark), ((0, 1), right), ((1, 0), marks.next(mark, 1)?)];
        let mut lattice = Self { first: (0, 0), last: (1, 1), weights: fit(&members), members };
        let (across, down) = lattice.pitch();
        lattice.members.extend(lattice.mark_at(marks, (1, 1), mark.height() as f32).map(|mark| ((1, 1), mark)));
        (lattice.members.len() == 4 && (0.4..2.5).contains(&(across / down))).then_some(lattice)
    }

    fn grow(mut self, marks: &Marks) -> Self {
        loop {
            let grown = [(0, 1), (1, 0), (0, -1), (-1, 0)].map(|side| self.add_line(marks, side));
            if !grown.contains(&true) || self.rows().max(self.columns()) > MOST_LINES {
                return self;
            }
        }
    }

    /// Without any outer line that fits far worse than the rest, as a title does that happens to lie beside the grid.
    fn trimmed(mut self) -> Self {
        const MISFIT_OF_NO_MARK: f32 = 0.3;
        while self.rows().min(self.columns()) > FEWEST_LINES {
            let (across, down) = self.pitch();
            let places = iproduct!(self.first.0..=self.last.0, self.first.1..=self.last.1);
            let misfits = places.zip(self.cells()).map(|(place, ((x, y), mark))| {
                let offset = mark.map(|mark| ((mark.middle().0 - x) / across).hypot((mark.middle().1 - y) / down));
                (place, offset.unwrap_or(MISFIT_OF_NO_MARK))
            });
            let (misfits, (first, last)) = (misfits.collect_vec(), (self.first, self.last));
            let is_within = |(row, column): Place, (first, last): (Place, Place)| {
                (first.0..=last.0).contains(&row) && (first.1..=last.1).contains(&column)
            };
            let mean = |bounds, is_inner| {
                let own = misfits.iter().filter(|&&(place, _)| is_within(place, bounds) == is_inner);
                own.clone().map(|(_, misfit)| misfit).sum::<f32>() / own.count() as f32
            };
            let smaller = [
                ((first.0 + 1, first.1), last),
                ((first.0, first.1 + 1), last),
                (first, (last.0 - 1, last.1)),
                (first, (last.0, last.1 - 1)),
            ];
            let is_better = |&bounds: &_| mean(bounds, false) > (2.0 * mean(bounds, true)).max(0.13);
            let Some(bounds) = smaller.into_iter().find(is_better) else { break };
            self.members.retain(|&(place, _)| is_within(place, bounds));
            (self.first, self.last, self.weights) = (bounds.0, bounds.1, fit(&self.members));
        }
        self
    }

    fn add_line(&mut self, marks: &Marks, (down, across): Place) -> bool {
        let first = (self.first.0 + down.min(0), self.first.1 + across.min(0));
        let last = (self.last.0 + down.max(0), self.last.1 + across.max(0));
        let span =
            |step, first: i32, last: i32| if step > 0 { last } else { first }..=if step < 0 { first } else { last };
        let places = iproduct!(span(down, first.0, last.0), span(across, first.1, last.1)).collect_vec();
        let height = self.mark_height();
        let found = places.iter().filter_map(|&place| Some((place, self.mark_at(marks, place, height)?))).collect_vec();
        let is_line = found.len() * 10 >= places.len() * if places.len() < 6 { 7 } else { 6 };
        if is_line {
            self.members.extend(found);
            (self.first, self.last, self.weights) = (first, last, fit(&self.members));
        }
        is_line
    }

    fn mark_at(&self, marks: &Marks, place: Place, height: f32) -> Option<Area> {
        let (spot, (across, down)) = (self.spot(place), self.pitch());
        let inside = marks.near(spot, (0.5 * across, 0.5 * down)).filter(|&mark| is_of_height(mark, height));
        // A thin letter can fall apart, so pieces that are together no wider than a letter count as one.
        let mark = inside
            .reduce(Area::with)
            .filter(|mark| mark.width() as f32 <= 1.6 * height && is_of_height(*mark, height))?;
        let (x, y) = mark.middle();
        ((x - spot.0).abs() < 0.27 * across && (y - spot.1).abs() < 0.22 * down).then_some(mark)
    }

    fn spot(&self, place: Place) -> Spot {
        let sum =
            |axis: usize| terms(place).iter().zip(self.weights).map(|(term, weight)| term * weight[axis]).sum::<f64>();
        (sum(0) as f32, sum(1) as f32)
    }
}

/// Least squares, with the bending terms held back until many marks call for them.
fn fit(members: &[(Place, Area)]) -> [[f64; 2]; TERMS] {
    const STIFFNESS: f64 = 300.0;
    let mut equations = [[0.0; TERMS + 2]; TERMS];
    for &(place, mark) in members {
        let (terms, (x, y)) = (terms(place), mark.middle());
        let mut factors = [0.0; TERMS + 2];
        factors[..TERMS].copy_from_slice(&terms);
        factors[TERMS..].copy_from_slice(&[x.into(), y.into()]);
        for (equation, own) in equations.iter_mut().zip(&terms) {
            equation.iter_mut().zip(&factors).for_each(|(sum, factor)| *sum += own * factor);
        }
    }
    (3..TERMS).for_each(|term| equations[term][term] += STIFFNESS);
    for term in 0..TERMS {
        let pivot = equations[term].map(|value| value / equations[term][term]);
        for equation in &mut equations {
            let share = equation[term];
            equation.iter_mut().zip(pivot).for_each(|(value, pivot)| *value -= share * pivot);
        }
        equations[term] = pivot;
    }
    equations.map(|equation| [equation[TERMS], equation[TERMS + 1]])
}
