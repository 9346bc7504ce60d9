//! What a clue means, free of its wording.

use itertools::Itertools;
use smallvec::{SmallVec, smallvec};

/// A set of items within one category: bit `i` stands for item `i`.
pub(crate) type Mask = u32;

/// The indices in a set, ascending.
pub(crate) fn members(mut mask: Mask) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(index)
    })
}

/// An item, by position: labels and category names can repeat.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Item {
    pub category: usize,
    pub index: usize,
}

impl Item {
    pub fn new(category: usize, index: usize) -> Self {
        Self { category, index }
    }

    pub fn bit(self) -> Mask {
        1 << self.index
    }
}

/// The items of one clue.
pub(crate) type Items = SmallVec<[Item; 4]>;

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Constraint {
    Same(Item, Item),
    Different(Item, Item),
    /// The subject is exactly one of the two.
    Either(Item, [Item; 2]),
    /// The subject is neither of the two, which also differ from each other.
    Neither(Item, [Item; 2]),
    /// Two different things, named twice in unknown order.
    Pair([Item; 2], [Item; 2]),
    /// With one item for each row, this is a roll call.
    AllDifferent(Vec<Item>),
    Compare(Comparison),
    Between(Between),
    /// A puzzle's setting or its question.
    Nothing,
}

impl Constraint {
    /// The category compared, if this is a comparison.
    pub fn axis(&self) -> Option<usize> {
        match *self {
            Self::Compare(Comparison { axis, .. }) | Self::Between(Between { axis, .. }) => Some(axis),
            _ => None,
        }
    }

    /// The items that it is about.
    pub fn items(&self) -> Items {
        match *self {
            Self::Same(left, right) | Self::Different(left, right) => smallvec![left, right],
            Self::Either(subject, [one, other]) | Self::Neither(subject, [one, other]) => {
                smallvec![subject, one, other]
            }
            Self::Pair([a, b], [c, d]) => smallvec![a, b, c, d],
            Self::AllDifferent(ref items) => Items::from_slice(items),
            Self::Compare(ref comparison) => smallvec![comparison.larger, comparison.smaller],
            Self::Between(Between { subject, ends: [one, other], .. }) => smallvec![subject, one, other],
            Self::Nothing => Items::new(),
        }
    }
}

/// How two items lie on one category. Where the gap may go either way, neither is really the larger.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Comparison {
    pub larger: Item,
    pub smaller: Item,
    pub axis: usize,
    pub gap: Gap,
    /// For each place of `larger` on the axis, the places that `smaller` may have.
    pub below: Vec<Mask>,
}

/// What a comparison's table says, in words. Sizes are as the clue put them.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Gap {
    Vague,
    Exact(String),
    Apart(String),
    NotApart(String),
}

impl Comparison {
    /// A table that also allows each of its pairs the other way round.
    pub fn either_way(below: &[Mask]) -> Vec<Mask> {
        let above =
            |low: usize| below.iter().positions(|fitting| fitting >> low & 1 == 1).map(|high| 1 << high).sum::<Mask>();
        below.iter().enumerate().map(|(place, fitting)| fitting | above(place)).collect()
    }

    /// For each of `values`, those that are less by `offset`, or by any amount.
    pub fn table(values: &[f64], offset: Option<f64>) -> Vec<Mask> {
        let fits = |difference: f64| offset.map_or(difference > 0.0, |offset| close(difference, offset));
        let below =
            |high: &f64| values.iter().positions(|low| high != low && fits(high - low)).map(|index| 1 << index).sum();
        values.iter().map(below).collect()
    }
}

/// One item lies between two others, on one category.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Between {
    pub subject: Item,
    pub ends: [Item; 2],
    pub axis: usize,
    /// Each of the axis's items' place in ascending order.
    pub ranks: Vec<usize>,
    /// With nothing else between.
    pub adjacent: bool,
    /// The first end is the lower.
    pub in_order: bool,
}

impl Between {
    /// Whether the first end, the subject and the second end may have these items of the axis.
    pub fn fits(&self, places: [usize; 3]) -> bool {
        let [first, middle, last] = places.map(|place| self.ranks[place]);
        let ascends = first < middle && middle < last || !self.in_order && last < middle && middle < first;
        ascends && (!self.adjacent || first.abs_diff(last) == 2)
    }
}

/// For a list so short that comparing each pair beats hashing.
pub(crate) fn all_differ<T: PartialEq>(list: &[T]) -> bool {
    (1..list.len()).all(|index| !list[..index].contains(&list[index]))
}

/// Equality of amounts, forgiving the rounding of decimal fractions.
pub(crate) fn close(left: f64, right: f64) -> bool {
    (left - right).abs() <= 1e-9 * left.abs().max(right.abs())
}

/// A full answer: for each item of the first category, the index of its item in every category.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Assignment(Vec<Vec<usize>>);

impl Assignment {
    pub fn new(mut rows: Vec<Vec<usize>>) -> Self {
        rows.sort_unstable();
        Self(rows)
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

    /// The plain definition of each constraint, which the solver's propagation must agree with.
    pub fn satisfies(&self, constraint: &Constraint) -> bool {
        let same = |left, right| self.together(left, right);
        match *constraint {
            Constraint::Same(left, right) => same(left, right),
            Constraint::Different(left, right) => !same(left, right),
            Constraint::Either(subject, [one, other]) => same(subject, one) != same(subject, other),
            Constraint::Neither(subject, [one, other]) => {
                !same(subject, one) && !same(subject, other) && !same(one, other)
            }
            Constraint::Pair([a, b], [c, d]) => !same(a, b) && (same(a, c) && same(b, d) || same(a, d) && same(b, c)),
            Constraint::AllDifferent(ref items) => items.iter().map(|&item| self.partner(item, 0)).all_unique(),
            Constraint::Compare(Comparison { larger, smaller, axis, ref below, .. }) => {
                below[self.partner(larger, axis).index] & self.partner(smaller, axis).bit() != 0
            }
            Constraint::Between(ref between) => between.fits(
                [between.ends[0], between.subject, between.ends[1]].map(|item| self.partner(item, between.axis).index),
            ),
            Constraint::Nothing => true,
        }
    }
}
