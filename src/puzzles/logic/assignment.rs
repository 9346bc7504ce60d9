//! A full answer, by the positions of its items.

use fastrand::Rng;
use itertools::Itertools;

use super::{Constraint, Item};

/// For each item of the first category, the index of its item in every category.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Assignment(Vec<Vec<usize>>);

impl Assignment {
    pub fn new(mut rows: Vec<Vec<usize>>) -> Self {
        rows.sort_unstable();
        Self(rows)
    }

    pub fn random(categories: usize, items: usize, rng: &mut Rng) -> Self {
        let mut columns = vec![(0..items).collect_vec(); categories];
        columns.iter_mut().for_each(|column| rng.shuffle(column));
        Self::new((0..items).map(|row| columns.iter().map(|column| column[row]).collect()).collect())
    }

    pub fn rows(&self) -> &[Vec<usize>] {
        &self.0
    }

    pub fn first_categories(&self, count: usize) -> Self {
        Self(self.0.iter().map(|row| row[..count].to_vec()).collect())
    }

    /// The item of `category` that shares a row with `item`.
    pub fn partner(&self, item: Item, category: usize) -> Item {
        let row = self.0.iter().find(|row| row[item.category] == item.index);
        Item::new(category, row.expect("every item has a row")[category])
    }

    pub fn together(&self, left: Item, right: Item) -> bool {
        self.partner(left, right.category) == right
    }

    pub fn satisfies(&self, constraint: &Constraint) -> bool {
        constraint.holds(&|item, category| self.partner(item, category).index)
    }
}
