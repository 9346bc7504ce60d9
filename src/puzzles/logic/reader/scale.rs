//! The ways in which a category's items can be put in order.

use itertools::Itertools;

use super::{
    label::Column,
    measure::{self, Measure, Shape},
};
use crate::puzzles::logic::{
    Constraint, Heuristics, Item,
    constraint::all_differ,
    heuristics::Unit,
    relation::{Relation, Total},
};

#[derive(Debug, Clone)]
pub(crate) struct Scale {
    pub category: usize,
    pub shape: Shape,
    /// Finest first: dates are measured in days, and also in months.
    pub measures: Vec<Measure>,
    /// What the vocabulary's `when` patterns are matched against.
    pub context: String,
    /// Its items are places in a row.
    pub is_position: bool,
}

/// The kinds of category on which a learned form is tested apart, since "older" is more of one and less of another.
#[derive(Debug, Clone, Copy, PartialEq, strum::EnumCount, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Family {
    Places,
    Amounts,
    FallingAmounts,
    Times,
    FallingTimes,
    Words,
}

/// The parts of a scale's description that the learner tells apart.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Setting<'a> {
    /// A pattern for the descriptions of scales on which words can be expected to mean the same.
    pub kind: String,
    pub name: &'a str,
}

impl<'a> Setting<'a> {
    pub fn of(context: &'a str) -> Option<Self> {
        let (shape, order) = context.split(' ').next_tuple()?;
        let family = match shape {
            "<number>" | "<money>" | "<spelling>" => "<(?:number|money|spelling)>",
            "<year>" | "<date>" | "<clock>" => "<(?:year|date|clock)>",
            other => other,
        };
        Some(Self { kind: format!("^{family} {order}"), name: context.split('"').nth(1)? })
    }
}

impl Scale {
    /// The scale of a category whose labels are all quantities of one kind.
    pub fn of_quantities(column: &Column, heuristics: &Heuristics) -> Option<Self> {
        let labels = &column.labels;
        let blind = || measure::in_even_steps(column).filter(|_| !heuristics.grammar.is_english);
        let (shape, measures) = measure::of_figures(column, heuristics).or_else(blind)?;
        let distinct = all_differ(&measures[0].values.iter().map(|value| value.to_bits()).collect_vec());
        let counts_up =
            measures[0].values.iter().copied().sorted_by(f64::total_cmp).eq((1u8..).map(f64::from).take(labels.len()));
        let is_named = || heuristics.grammar.places.name.is_match(column.name.lower());
        let is_position = shape == Shape::Ordinal
            || shape == Shape::Number && measures[0].unit.is_none() && (counts_up || is_named());
        distinct.then(|| Self::new(column, shape, measures, is_position))
    }

    /// The first category if it is evenly spaced, as it is in most puzzles. Failing that, any that is evenly spaced or is
    /// listed in some order other than that of the alphabet.
    pub fn likeliest(columns: &[Column], scales: &[Self]) -> Vec<Self> {
        let own = |column: &Column| scales.iter().find(|scale| scale.category == column.labels[0].item.category);
        let even = |column: &Column| own(column).filter(|scale| scale.is_evenly_spaced()).cloned();
        let in_order = |column: &Column| own(column).cloned().unwrap_or_else(|| Self::of_list(column));
        let has_order =
            |column: &Column| own(column).is_some() || !column.labels.is_sorted_by_key(|label| label.tokens.lower());
        if let Some(first) = even(&columns[0]) {
            return vec![first];
        }
        let first = has_order(&columns[0]).then(|| in_order(&columns[0]));
        let mut likeliest = first.into_iter().chain(columns[1..].iter().filter_map(even)).collect_vec();
        if likeliest.is_empty() {
            likeliest.extend(columns.iter().filter(|column| has_order(column)).map(in_order));
        }
        if likeliest.is_empty() { vec![in_order(&columns[0])] } else { likeliest }
    }

    pub fn family(&self) -> Family {
        match (self.shape, self.measures[0].values.is_sorted_by(|left, right| left > right)) {
            _ if self.is_position => Family::Places,
            (Shape::List | Shape::Spelling, _) => Family::Words,
            (Shape::Year | Shape::Date | Shape::Clock, false) => Family::Times,
            (Shape::Year | Shape::Date | Shape::Clock, true) => Family::FallingTimes,
            (_, false) => Family::Amounts,
            (_, true) => Family::FallingAmounts,
        }
    }

    pub fn relation(&self, terms: Vec<(f64, Item)>, total: Total) -> Relation {
        Relation { terms, axis: self.category, values: self.measures[0].values.clone(), total }
    }

    /// That the values of some items add up to an odd or an even number. `None` unless all are whole numbers.
    pub fn parity(&self, items: &[Item], total: Total) -> Option<Constraint> {
        let are_whole = !matches!(self.shape, Shape::Date | Shape::Clock)
            && self.measures[0].values.iter().all(|value| value.fract() == 0.0);
        are_whole.then(|| Constraint::Relation(self.relation(items.iter().map(|&item| (1.0, item)).collect(), total)))
    }

    pub fn of_spelling(column: &Column) -> Option<Self> {
        let letters: Vec<u32> =
            column.labels.iter().map(|label| label.tokens.words().map(|word| word.len() as u32).sum()).collect();
        let measure = Measure { values: letters.iter().map(|&count| count.into()).collect(), unit: None };
        letters.iter().all_unique().then(|| Self::new(column, Shape::Spelling, vec![measure], false))
    }

    pub fn of_list(column: &Column) -> Self {
        let values = (1u8..).map(f64::from).take(column.labels.len()).collect();
        Self::new(column, Shape::List, vec![Measure { values, unit: None }], false)
    }

    fn new(column: &Column, shape: Shape, measures: Vec<Measure>, is_position: bool) -> Self {
        let Measure { values, unit } = &measures[0];
        let tags = [
            Some(shape.into()),
            Some(if values.is_sorted_by(|left, right| left > right) { "descending" } else { "ascending" }),
            unit.as_ref().map(|unit| unit.measures.as_str()).filter(|_| shape == Shape::Number),
            is_position.then_some("sequence"),
        ];
        let last = &column.labels[values.len() - 1];
        let mut context = String::with_capacity(80);
        context.extend(tags.into_iter().flatten().flat_map(|tag| ["<", tag, "> "]));
        context.push('"');
        context.extend(Itertools::intersperse(column.name.words(), " "));
        context.push_str("\" ");
        context.extend(Itertools::intersperse(last.tokens.words().filter(|_| last.figure.is_some()), " "));
        Self { category: last.item.category, shape, measures, context, is_position }
    }

    /// Each item's place in ascending order.
    pub fn ranks(&self) -> Vec<usize> {
        let values = &self.measures[0].values;
        values.iter().map(|value| values.iter().filter(|&other| other < value).count()).collect()
    }

    pub fn item_at(&self, rank: usize) -> Item {
        Item::new(self.category, self.ranks().iter().position(|&own| own == rank).unwrap_or_default())
    }

    /// The scale measured in places.
    pub fn steps(&self) -> Measure {
        Measure {
            values: self.ranks().into_iter().map(|rank| rank as f64).collect(),
            unit: Some(Unit::new(Unit::STEPS, 1.0)),
        }
    }

    /// Whether one of its items is plainly the first.
    pub fn is_sequence(&self) -> bool {
        self.is_position || matches!(self.shape, Shape::Year | Shape::Date | Shape::Clock)
    }

    /// Puzzle makers space the category that they compare evenly, and seldom any other.
    pub fn is_evenly_spaced(&self) -> bool {
        self.measures.iter().any(Measure::is_evenly_spaced)
    }
}
