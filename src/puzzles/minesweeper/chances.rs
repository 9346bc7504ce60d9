//! The exact chance of a mine in each unopened cell, with all ways to lay the mines taken as equally likely.
//!
//! Cells that touch the same numbers make a group. The groups are taken in turn, and ways are counted together when they
//! leave the same mines to find around the numbers that are begun. A second pass, backwards, gives each group's share.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::Field;
use crate::puzzles::{Budget, Cell, Grid, NoSolution};

/// The limit of search, over all groups.
const MOST_STATES: usize = 1_000_000;

/// The share of mines that is assumed when their number is not known.
const USUAL_SHARE: f64 = 0.18;

/// No count of ways that is not 0 gets smaller, so that a chance is 0 or 1 only when it is certain.
const TINY: f64 = 1e-140;

pub(super) struct Chances {
    /// `None` for an opened cell.
    pub of_cells: Grid<Option<f64>>,
    /// The natural logarithm of the number of ways.
    pub log_ways: f64,
}

struct Group {
    cells: Vec<Cell>,
    numbers: Vec<Cell>,
}

/// The mines so far, and how many each number that is begun still lacks.
type State = (usize, Vec<(Cell, u8)>);

/// From a state of one layer to one of the next, with so many mines in the group between them.
struct Step {
    from: usize,
    to: usize,
    mines: usize,
}

impl Chances {
    pub fn of(field: &Field, budget: &Budget) -> Result<Self, NoSolution> {
        let (mut of_cells, lacking) = plain_deductions(field)?;
        let (groups, far) = groups(field, &of_cells);
        let known = of_cells.cells_with(Some(1.0)).count();
        let (layers, last) = layers(&groups, &lacking, budget)?;

        let mut forwards = vec![vec![1.0]];
        let mut log_ways = 0.0;
        for (group, steps) in groups.iter().zip(&layers) {
            let mut next = vec![0.0; steps.iter().map(|step| step.to + 1).max().unwrap_or(0)];
            steps.iter().for_each(|step| next[step.to] += forwards[forwards.len() - 1][step.from] * group.ways(step));
            log_ways += scale_down(&mut next);
            forwards.push(next);
        }

        // What is left for the cells that touch no number.
        let left = |mines: usize| field.mines?.checked_sub(known + mines).filter(|&left| left <= far.len());
        let log_weights = last.iter().map(|&mines| match field.mines {
            Some(_) => left(mines).map_or(f64::NEG_INFINITY, |left| log_choose(far.len(), left)),
            None => (known + mines) as f64 * (USUAL_SHARE / (1.0 - USUAL_SHARE)).ln(),
        });
        let log_weights = log_weights.collect_vec();
        let heaviest = log_weights.iter().copied().fold(f64::NEG_INFINITY, f64::max);
        if !heaviest.is_finite() {
            let why = if last.is_empty() {
                "its numbers do not fit together"
            } else {
                "its numbers do not fit its count of mines"
            };
            return Err(NoSolution::Impossible(why.into()));
        }
        let mut backwards = log_weights
            .iter()
            .map(|&own| if own.is_finite() { (own - heaviest).exp().max(TINY) } else { 0.0 })
            .collect_vec();
        let ends = forwards[groups.len()].iter().zip(&backwards).map(|(ways, weight)| ways * weight).collect_vec();
        log_ways += heaviest + ends.iter().sum::<f64>().ln();
        let far_chance = field.mines.map_or(USUAL_SHARE, |_| {
            share(far.len(), last.iter().zip(ends).map(|(&own, ways)| (left(own).unwrap_or(0), ways)))
        });
        far.iter().for_each(|&cell| of_cells[cell] = Some(far_chance));

        for ((group, steps), before) in groups.iter().zip(&layers).zip(&forwards).rev() {
            let onward = |step: &Step| group.ways(step) * backwards[step.to];
            let chance =
                share(group.cells.len(), steps.iter().map(|step| (step.mines, before[step.from] * onward(step))));
            group.cells.iter().for_each(|&cell| of_cells[cell] = Some(chance));
            let mut earlier = vec![0.0; before.len()];
            steps.iter().for_each(|step| earlier[step.from] += onward(step));
            scale_down(&mut earlier);
            backwards = earlier;
        }
        Ok(Self { of_cells, log_ways })
    }

    /// Of the cells that are not sure to be mines.
    pub fn least(&self) -> Option<f64> {
        self.of_cells.values().iter().flatten().copied().filter(|&own| own < 1.0).min_by(f64::total_cmp)
    }
}

impl Group {
    fn ways(&self, step: &Step) -> f64 {
        (0..step.mines).fold(1.0, |ways, taken| ways * (self.cells.len() - taken) as f64 / (taken + 1) as f64)
    }
}

/// The chance of a mine in each of some cells, from the weight of each number of mines among them.
fn share(cells: usize, weights: impl Iterator<Item = (usize, f64)>) -> f64 {
    let add = |(mined, clear), (mines, weight): (usize, f64)| {
        (mined + mines as f64 * weight, clear + (cells - mines) as f64 * weight)
    };
    let (mined, clear) = weights.fold((0.0, 0.0), add);
    if clear == 0.0 { 1.0 } else { (mined / (mined + clear)).min(1.0 - f64::EPSILON) }
}

/// Makes the largest 1, and gives its logarithm.
fn scale_down(ways: &mut [f64]) -> f64 {
    let largest = ways.iter().copied().fold(0.0, f64::max);
    ways.iter_mut().filter(|own| **own > 0.0).for_each(|own| *own = (*own / largest).max(TINY));
    largest.ln()
}

fn log_choose(all: usize, some: usize) -> f64 {
    (0..some).map(|taken| ((all - taken) as f64 / (taken + 1) as f64).ln()).sum()
}

/// The cells that a single number settles, as chances of 0 and 1; and how many mines each number lacks besides those.
fn plain_deductions(field: &Field) -> Result<(Grid<Option<f64>>, Grid<u8>), NoSolution> {
    let (numbers, mut settled) = (&field.numbers, field.numbers.map(|_| None));
    let (mut lacking, mut waiting) = (numbers.map(|_| 0), numbers.cells().collect_vec());
    while let Some(cell @ (row, column)) = waiting.pop() {
        let Some(number) = numbers[cell] else { continue };
        let open =
            numbers.touching(cell).filter(|&other| numbers[other].is_none() && settled[other].is_none()).collect_vec();
        let found = numbers.touching(cell).filter(|&other| settled[other] == Some(1.0)).count() as u8;
        lacking[cell] = number.checked_sub(found).filter(|&left| usize::from(left) <= open.len()).ok_or_else(|| {
            NoSolution::Impossible(format!(
                "the {number} in row {}, column {} does not fit the rest",
                row + 1,
                column + 1
            ))
        })?;
        if lacking[cell] == 0 || usize::from(lacking[cell]) == open.len() {
            for other in open {
                settled[other] = Some(f64::from(lacking[cell].min(1)));
                waiting.extend(numbers.touching(other));
            }
        }
    }
    Ok((settled, lacking))
}

/// The groups, in an order that keeps few numbers begun at once; and the unsettled cells that touch no number.
fn groups(field: &Field, settled: &Grid<Option<f64>>) -> (Vec<Group>, Vec<Cell>) {
    let numbers_of =
        |&cell: &Cell| field.numbers.touching(cell).filter(|&other| field.numbers[other].is_some()).collect_vec();
    let mut cells =
        field.numbers.cells_with(None).filter(|&cell| settled[cell].is_none()).into_group_map_by(numbers_of);
    let far = cells.remove(&Vec::new()).unwrap_or_default();
    let mut left = cells.into_iter().sorted().map(|(numbers, cells)| Group { cells, numbers }).collect_vec();
    let (mut ordered, mut is_begun, mut uses) = (Vec::new(), field.numbers.map(|_| false), field.numbers.map(|_| 0));
    left.iter().flat_map(|group| &group.numbers).for_each(|&number| uses[number] += 1);
    loop {
        let cost = |group: &Group| {
            let new = group.numbers.iter().filter(|&&number| !is_begun[number]).count();
            let ended = group.numbers.iter().filter(|&&number| uses[number] == 1).count();
            (new == group.numbers.len(), new as isize - ended as isize)
        };
        let Some(next) = left.iter().position_min_by_key(cost) else { break };
        for &number in &ordered.push_mut(left.remove(next)).numbers {
            (is_begun[number], uses[number]) = (true, uses[number] - 1);
        }
    }
    (ordered, far)
}

/// The steps over each group, and the mines of each state after the last.
fn layers(groups: &[Group], lacking: &Grid<u8>, budget: &Budget) -> Result<(Vec<Vec<Step>>, Vec<usize>), NoSolution> {
    // How many cells around each number are in groups that are still to come.
    let mut room = lacking.map(|_| 0);
    groups.iter().for_each(|group| group.numbers.iter().for_each(|&number| room[number] += group.cells.len()));
    let (mut states, mut layers, mut count): (Vec<State>, _, _) = (vec![State::default()], Vec::new(), 0);
    for group in groups {
        group.numbers.iter().for_each(|&number| room[number] -= group.cells.len());
        let (mut places, mut steps) = (FxHashMap::default(), Vec::new());
        for ((from, (so_far, begun)), mines) in states.iter().enumerate().cartesian_product(0..=group.cells.len()) {
            let own = group.numbers.iter().map(|&number| {
                let before = begun.iter().find(|own| own.0 == number).map_or(lacking[number], |own| own.1);
                before
                    .checked_sub(mines as u8)
                    .filter(|&left| usize::from(left) <= room[number])
                    .map(|left| (number, left))
            });
            let Some(mut next) = own.collect::<Option<Vec<_>>>() else { continue };
            next.extend(begun.iter().filter(|own| !group.numbers.contains(&own.0)));
            next.retain(|&(number, _)| room[number] > 0);
            let new = places.len();
            steps.push(Step { from, to: *places.entry((so_far + mines, next)).or_insert(new), mines });
        }
        states = places.into_iter().sorted_by_key(|&(_, place)| place).map(|(state, _)| state).collect();
        count += states.len();
        if count > MOST_STATES || budget.is_spent() {
            return Err(NoSolution::GaveUp);
        }
        layers.push(steps);
    }
    Ok((layers, states.into_iter().map(|(mines, _)| mines).collect()))
}
