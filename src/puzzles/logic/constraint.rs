//! What a clue means, free of its wording.

use itertools::Itertools;
use smallvec::{SmallVec, smallvec};

use super::relation::Relation;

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
    Relation(Relation),
    Count(Count),
    /// A puzzle's setting or its question.
    Nothing,
}

/// How many of some statements are true. "And", "or", "not" and "if" are all cases of it.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Count {
    pub parts: Vec<Constraint>,
    /// Bit `n` is set if `n` of them may be.
    pub allowed: Mask,
}

impl Count {
    pub const MAX_PARTS: usize = Mask::BITS as usize - 1;

    /// The set of the counts from `least` to `most`.
    pub fn range(least: usize, most: usize) -> Mask {
        (least..=most).map(|count| 1 << count).sum()
    }
}

impl Constraint {
    pub fn all(parts: Vec<Self>) -> Self {
        match <[Self; 1]>::try_from(parts) {
            Ok([only]) => only,
            Err(parts) => Self::exactly(parts.len(), parts),
        }
    }

    pub fn any(parts: Vec<Self>) -> Self {
        Self::Count(Count { allowed: Count::range(1, parts.len()), parts })
    }

    pub fn exactly(count: usize, parts: Vec<Self>) -> Self {
        Self::Count(Count { allowed: 1 << count, parts })
    }

    pub fn implies(self, result: Self) -> Self {
        Self::any(vec![self.negated(), result])
    }

    pub fn negated(self) -> Self {
        match self {
            Self::Same(left, right) => Self::Different(left, right),
            Self::Different(left, right) => Self::Same(left, right),
            other => Self::exactly(0, vec![other]),
        }
    }

    pub fn negated_if(self, negates: bool) -> Self {
        if negates { self.negated() } else { self }
    }

    /// The category compared, if this is a comparison.
    pub fn axis(&self) -> Option<usize> {
        match *self {
            Self::Compare(Comparison { axis, .. })
            | Self::Between(Between { axis, .. })
            | Self::Relation(Relation { axis, .. }) => Some(axis),
            Self::Count(ref count) => count.parts.iter().find_map(Self::axis),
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
            Self::Relation(ref relation) => relation.terms.iter().map(|&(_, item)| item).collect(),
            Self::Count(ref count) => count.parts.iter().flat_map(Self::items).unique().collect(),
            Self::Nothing => Items::new(),
        }
    }

    /// For a comparison of any kind, whether its items may have these items of its axis.
    pub fn fits(&self, places: &[usize]) -> bool {
        match self {
            Self::Compare(comparison) => comparison.below[places[0]] >> places[1] & 1 == 1,
            Self::Between(between) => between.fits([places[1], places[0], places[2]]),
            Self::Relation(relation) => relation.fits(places),
            _ => unreachable!("only a comparison has places"),
        }
    }

    /// The plain definition of each constraint, which the solver's propagation must agree with. `partner` gives the
    /// index of what an item has in a category.
    pub fn holds(&self, partner: &impl Fn(Item, usize) -> usize) -> bool {
        let same = |left, right: Item| partner(left, right.category) == right.index;
        match *self {
            Self::Same(left, right) => same(left, right),
            Self::Different(left, right) => !same(left, right),
            Self::Either(subject, [one, other]) => same(subject, one) != same(subject, other),
            Self::Neither(subject, [one, other]) => !same(subject, one) && !same(subject, other) && !same(one, other),
            Self::Pair([a, b], [c, d]) => !same(a, b) && (same(a, c) && same(b, d) || same(a, d) && same(b, c)),
            Self::AllDifferent(ref items) => items.iter().map(|&item| partner(item, 0)).all_unique(),
            Self::Compare(Comparison { axis, .. })
            | Self::Between(Between { axis, .. })
            | Self::Relation(Relation { axis, .. }) => {
                self.fits(&self.items().iter().map(|&item| partner(item, axis)).collect::<SmallVec<[_; 4]>>())
            }
            Self::Count(Count { ref parts, allowed }) => {
                allowed >> parts.iter().filter(|part| part.holds(partner)).count() & 1 == 1
            }
            Self::Nothing => true,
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
        Self::table_where(values, |difference| offset.is_none_or(|offset| close(difference, offset)))
    }

    /// For each of `values`, those that are less by an amount that `fits`.
    pub fn table_where(values: &[f64], fits: impl Fn(f64) -> bool) -> Vec<Mask> {
        let below =
            |high: &f64| values.iter().positions(|low| high > low && fits(high - low)).map(|index| 1 << index).sum();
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
