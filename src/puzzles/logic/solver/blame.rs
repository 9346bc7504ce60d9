//! Chooses the next guess.

use itertools::Itertools;

use super::Pairings;
use crate::puzzles::logic::constraint::{Constraint, Item};

/// How much trouble each item has caused. Guessing about the worst first keeps the search small.
pub(super) struct Blame {
    size: usize,
    weights: Vec<u64>,
}

impl Blame {
    pub fn new(grid: &Pairings, constraints: &[&Constraint]) -> Self {
        let mut blame = Self { size: grid.size(), weights: vec![1; grid.categories() * grid.size()] };
        blame.add(constraints.iter().flat_map(|constraint| constraint.items()));
        blame
    }

    pub fn add(&mut self, items: impl Iterator<Item = Item>) {
        for item in items {
            self.weights[item.category * self.size + item.index] += 1;
        }
    }

    /// A place on an axis to try for the item with the fewest left for its blame, if any is open.
    pub fn best_guess(&self, grid: &Pairings, axes: &[usize]) -> Option<(Item, Item)> {
        let choices = grid.items().zip(&self.weights).cartesian_product(axes);
        let (item, axis, options, _) = choices
            .map(|((item, weight), &axis)| (item, axis, grid.options(item, axis), weight))
            .filter(|(_, _, options, _)| !options.is_power_of_two())
            .max_by_key(|(_, _, options, weight)| (*weight << 16) / u64::from(options.count_ones()).pow(2))?;
        Some((item, Item::new(axis, options.trailing_zeros() as usize)))
    }
}
