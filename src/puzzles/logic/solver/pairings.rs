//! Which items may still be paired, and the deductions that need no clue.
//!
//! This is the grid that people draw: for every item and every category, the set of that category's
//! items that it may still share a row with. Two rules keep it consistent.
//!
//! - If Nora can only have the teal kite, the teal kite can only be Nora's.
//! - If Nora's kite is teal or red, and neither of those can be silk, Nora's kite is not silk.

use crate::puzzles::logic::{
    Assignment,
    constraint::{Item, Mask, members},
};

/// This item has no partner left in some category.
#[derive(Debug)]
pub(crate) struct Contradiction(pub Item);

pub(crate) type Deduction = Result<(), Contradiction>;

#[derive(Debug, Clone)]
pub(crate) struct Pairings {
    categories: usize,
    size: usize,
    /// Indexed by [`Pairings::slot`]. An item's set in its own category is itself.
    options: Vec<Mask>,
    /// Sets that have shrunk since the two rules last looked at them.
    pending: Vec<(Item, usize)>,
    is_pending: Vec<bool>,
    /// Steps of a nanosecond or two that deductions have taken, and that the solver has not yet counted.
    pub work: usize,
}

impl Pairings {
    pub fn new(categories: usize, size: usize) -> Self {
        let slots = categories * size * categories;
        let everything = Mask::MAX >> (Mask::BITS as usize - size);
        let mut grid = Self {
            categories,
            size,
            options: vec![everything; slots],
            pending: Vec::with_capacity(slots),
            is_pending: vec![false; slots],
            work: 0,
        };
        for item in grid.items() {
            let own = grid.slot(item, item.category);
            grid.options[own] = item.bit();
        }
        grid
    }

    pub fn categories(&self) -> usize {
        self.categories
    }

    pub fn size(&self) -> usize {
        self.size
    }

    pub fn items(&self) -> impl Iterator<Item = Item> + use<> {
        let size = self.size;
        (0..self.categories).flat_map(move |category| (0..size).map(move |index| Item::new(category, index)))
    }

    fn slot(&self, item: Item, category: usize) -> usize {
        (item.category * self.size + item.index) * self.categories + category
    }

    pub fn options(&self, item: Item, category: usize) -> Mask {
        self.options[self.slot(item, category)]
    }

    pub fn may_join(&self, left: Item, right: Item) -> bool {
        self.options(left, right.category) & right.bit() != 0
    }

    pub fn join(&mut self, left: Item, right: Item) -> Deduction {
        self.restrict(left, right.category, right.bit())
    }

    pub fn separate(&mut self, left: Item, right: Item) -> Deduction {
        self.restrict(left, right.category, !right.bit())
    }

    /// Leaves `item` only the `allowed` partners in `category`.
    #[inline]
    pub fn restrict(&mut self, item: Item, category: usize, allowed: Mask) -> Deduction {
        let removed = self.options(item, category) & !allowed;
        if removed == 0 { Ok(()) } else { self.remove_both_ways(item, category, removed) }
    }

    #[inline(never)]
    fn remove_both_ways(&mut self, item: Item, category: usize, removed: Mask) -> Deduction {
        self.remove(item, category, removed)?;
        members(removed).try_for_each(|index| self.remove(Item::new(category, index), item.category, item.bit()))
    }

    #[inline]
    fn remove(&mut self, item: Item, category: usize, removed: Mask) -> Deduction {
        let slot = self.slot(item, category);
        self.options[slot] &= !removed;
        if !std::mem::replace(&mut self.is_pending[slot], true) {
            self.pending.push((item, category));
        }
        if self.options[slot] == 0 { Err(Contradiction(item)) } else { Ok(()) }
    }

    /// Whether a deduction would meet no contradiction. The grid stays as it is.
    pub fn allows(&mut self, deduce: impl FnOnce(&mut Self) -> Deduction) -> bool {
        let mut trial = self.clone();
        let result = deduce(&mut trial);
        self.work = trial.work + 100 + self.options.len() / 8;
        result.is_ok()
    }

    pub fn is_settled(&self) -> bool {
        self.pending.is_empty()
    }

    /// Applies the two rules until they change nothing.
    pub fn settle(&mut self) -> Deduction {
        while let Some((item, via)) = self.pending.pop() {
            let slot = self.slot(item, via);
            self.is_pending[slot] = false;
            let partners = self.options[slot];
            self.work += self.categories * (partners.count_ones() as usize + 2);
            if partners.is_power_of_two() {
                let partner = Item::new(via, partners.trailing_zeros() as usize);
                self.restrict(partner, item.category, item.bit())?;
            }
            for category in 0..self.categories {
                if category != via && category != item.category {
                    self.restrict(item, category, self.reachable(via, partners, category))?;
                }
            }
        }
        Ok(())
    }

    /// What any of some `partners` in the category `via` may have in another.
    fn reachable(&self, via: usize, partners: Mask, category: usize) -> Mask {
        let options = &self.options[self.slot(Item::new(via, 0), category)..];
        members(partners).fold(0, |reachable, index| reachable | options[index * self.categories])
    }

    pub fn is_complete(&self) -> bool {
        self.options.iter().all(|options| options.is_power_of_two())
    }

    /// The answer in a complete grid.
    pub fn assignment(&self) -> Assignment {
        let row = |index| {
            let partner = |category| self.options(Item::new(0, index), category).trailing_zeros() as usize;
            (0..self.categories).map(partner).collect()
        };
        Assignment::new((0..self.size).map(row).collect())
    }
}
