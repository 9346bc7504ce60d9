//! What each kind of constraint rules out on a grid.

use itertools::{Itertools, iproduct};

use super::pairings::{Contradiction, Deduction, Pairings};
use crate::puzzles::logic::constraint::{Between, Comparison, Constraint, Item, members};

pub(crate) fn apply(constraint: &Constraint, grid: &mut Pairings) -> Deduction {
    match *constraint {
        Constraint::Same(left, right) => grid.join(left, right),
        Constraint::Different(left, right) => grid.separate(left, right),
        Constraint::Either(subject, options) => either(grid, subject, options),
        Constraint::Neither(subject, [one, other]) => all_different(grid, &[subject, one, other]),
        Constraint::Pair(left, right) => {
            left.into_iter().try_for_each(|item| either(grid, item, right))?;
            right.into_iter().try_for_each(|item| either(grid, item, left))
        }
        Constraint::AllDifferent(ref items) => all_different(grid, items),
        Constraint::Compare(ref comparison) => compare(grid, comparison),
        Constraint::Between(ref constraint) => between(grid, constraint),
        Constraint::Nothing => Ok(()),
    }
}

fn either(grid: &mut Pairings, subject: Item, options: [Item; 2]) -> Deduction {
    grid.separate(options[0], options[1])?;
    one_of(grid, subject, &options)
}

/// The subject can only have what one of its remaining candidates can have.
#[inline(always)]
fn one_of(grid: &mut Pairings, subject: Item, candidates: &[Item]) -> Deduction {
    for category in 0..grid.categories() {
        let remaining = candidates.iter().filter(|&&candidate| grid.may_join(subject, candidate));
        let reachable = remaining.fold(0, |mask, &candidate| mask | grid.options(candidate, category));
        grid.restrict(subject, category, reachable)?;
    }
    match candidates.iter().filter(|&&candidate| grid.may_join(subject, candidate)).at_most_one() {
        Ok(Some(&only)) => grid.join(subject, only),
        Ok(None) => Err(Contradiction(subject)),
        Err(_) => Ok(()),
    }
}

fn all_different(grid: &mut Pairings, items: &[Item]) -> Deduction {
    for (place, &left) in items.iter().enumerate() {
        items[..place].iter().try_for_each(|&right| grid.separate(left, right))?;
    }
    if items.len() == grid.size() {
        // A roll call fills every row, so everything else is one of its items.
        grid.items().try_for_each(|other| one_of(grid, other, items))?;
    }
    Ok(())
}

fn compare(grid: &mut Pairings, comparison: &Comparison) -> Deduction {
    let Comparison { larger, smaller, axis, ref below, .. } = *comparison;
    grid.separate(larger, smaller)?;
    let (mut high_places, mut low_places) = (0, 0);
    for place in members(grid.options(larger, axis)) {
        let fitting = below[place] & grid.options(smaller, axis);
        if fitting != 0 {
            high_places |= 1 << place;
            low_places |= fitting;
        }
    }
    grid.restrict(larger, axis, high_places)?;
    grid.restrict(smaller, axis, low_places)
}

fn between(grid: &mut Pairings, between: &Between) -> Deduction {
    let items = [between.ends[0], between.subject, between.ends[1]];
    all_different(grid, &items)?;
    let [first, middle, last] = items.map(|item| members(grid.options(item, between.axis)).collect_vec());
    let mut possible = [0; 3];
    for places in iproduct!(first, middle, last).map(<[usize; 3]>::from).filter(|&places| between.fits(places)) {
        possible.iter_mut().zip(places).for_each(|(possible, place)| *possible |= 1 << place);
    }
    items.into_iter().zip(possible).try_for_each(|(item, places)| grid.restrict(item, between.axis, places))
}
