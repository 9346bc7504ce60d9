//! What each kind of constraint rules out on a grid.

use itertools::Itertools;
use smallvec::{SmallVec, smallvec};

use super::pairings::{Contradiction, Deduction, Pairings};
use crate::puzzles::logic::constraint::{Between, Comparison, Constraint, Count, Item, Mask, members};

/// With more ways than this to place its items, a comparison waits until the search has narrowed them.
const MAX_PLACINGS: usize = 40_000;

pub(crate) fn apply(constraint: &Constraint, grid: &mut Pairings) -> Deduction {
    grid.work += grid.size();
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
        Constraint::Between(Between { axis, .. }) => {
            all_different(grid, &constraint.items())?;
            places(grid, constraint, axis, true)
        }
        Constraint::Relation(ref relation) => places(grid, constraint, relation.axis, true),
        Constraint::Count(Count { ref parts, allowed }) => count(grid, parts, allowed),
        Constraint::Nothing => Ok(()),
    }
}

/// What follows if a constraint is false.
fn deny(constraint: &Constraint, grid: &mut Pairings) -> Deduction {
    match (constraint, constraint.axis()) {
        (&Constraint::Same(left, right), _) => grid.separate(left, right),
        (&Constraint::Different(left, right), _) => grid.join(left, right),
        (Constraint::Count(Count { parts, allowed }), _) => count(grid, parts, !allowed),
        (_, Some(axis)) => places(grid, constraint, axis, false),
        _ => {
            let partner = |item, category| grid.options(item, category).trailing_zeros() as usize;
            let is_true = grid.is_complete() && constraint.holds(&partner);
            if is_true { Err(Contradiction(blamed(constraint))) } else { Ok(()) }
        }
    }
}

fn blamed(constraint: &Constraint) -> Item {
    constraint.items().first().copied().unwrap_or(Item::new(0, 0))
}

/// Once the count leaves no choice, the parts that are still open are all true, or all false.
fn count(grid: &mut Pairings, parts: &[Constraint], allowed: Mask) -> Deduction {
    let (mut true_ones, mut open) = (0, parts.iter().collect_vec());
    if ![1, 1 << parts.len()].contains(&(allowed & Count::range(0, parts.len()))) {
        open.retain(|part| grid.allows(|grid| apply(part, grid)));
        true_ones = open.extract_if(.., |part| !grid.allows(|grid| deny(part, grid))).count();
    }
    match allowed & Count::range(true_ones, true_ones + open.len()) {
        0 => Err(Contradiction(blamed(&parts[0]))),
        left if left == 1 << true_ones => open.into_iter().try_for_each(|part| deny(part, grid)),
        left if left == 1 << (true_ones + open.len()) => open.into_iter().try_for_each(|part| apply(part, grid)),
        _ => Ok(()),
    }
}

fn either(grid: &mut Pairings, subject: Item, options: [Item; 2]) -> Deduction {
    grid.separate(options[0], options[1])?;
    one_of(grid, subject, &options)
}

/// The subject can only have what one of its remaining candidates can have.
#[inline(always)]
fn one_of(grid: &mut Pairings, subject: Item, candidates: &[Item]) -> Deduction {
    grid.work += 2 * grid.categories() * candidates.len();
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

/// Leaves each item of a comparison the places that it has in some placing that makes it true, or else false.
fn places(grid: &mut Pairings, comparison: &Constraint, axis: usize, truth: bool) -> Deduction {
    let items = comparison.items();
    let options: SmallVec<[Vec<usize>; 4]> =
        items.iter().map(|&item| members(grid.options(item, axis)).collect()).collect();
    let placings = options.iter().map(Vec::len).fold(1, usize::saturating_mul);
    grid.work += 200;
    if placings > MAX_PLACINGS {
        return Ok(());
    }
    grid.work += 6 * placings * items.len();
    let mut possible: SmallVec<[Mask; 4]> = smallvec![0; items.len()];
    let mut placing: SmallVec<[usize; 4]> = smallvec![0; items.len()];
    for mut number in 0..placings {
        for (place, options) in placing.iter_mut().zip(&options) {
            (*place, number) = (options[number % options.len()], number / options.len());
        }
        if comparison.fits(&placing) == truth {
            possible.iter_mut().zip(&placing).for_each(|(possible, place)| *possible |= 1 << place);
        }
    }
    items.into_iter().zip(possible).try_for_each(|(item, places)| grid.restrict(item, axis, places))
}
