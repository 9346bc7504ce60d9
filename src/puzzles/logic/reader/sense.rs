//! The constraint that a learned form's meaning comes to, for some items of one puzzle.

use super::{Reader, offset::Offset, position, scale::Scale, sizing::Sizing, tokens::Tokens};
use crate::puzzles::logic::{
    Assignment, Constraint, Item,
    constraint::{Between, Comparison, Items, all_differ},
    heuristics::meaning::{Kind, Meaning},
    relation::Total,
};

/// The number in a clue.
pub(super) struct Amount {
    count: f64,
    /// What it may come to on a scale. Each assumes a size for its unit, if that is not known.
    sizings: Vec<Sizing>,
}

impl Amount {
    pub fn of(reader: &Reader<'_>, skeleton: &Tokens, scale: &Scale) -> Option<Self> {
        let offset = Offset::in_digits(skeleton, reader.heuristics)?;
        Some(Self {
            count: offset.amount,
            sizings: offset.sizings(scale, &reader.columns[scale.category], reader.heuristics),
        })
    }

    fn sizing(&self) -> Option<&Sizing> {
        self.sizings.iter().find(|sizing| sizing.assumption.is_none())
    }

    pub fn is_sized(&self) -> bool {
        self.sizing().is_some()
    }

    /// If its size is in doubt, with the one by which two items differ in an answer.
    pub fn sized_by(mut self, answer: &Assignment, items: &[Item], scale: &Scale) -> Self {
        if let (&[one, other], false) = (items, self.is_sized()) {
            let [one, other] = [one, other].map(|item| answer.partner(item, scale.category).index);
            let fitting =
                self.sizings.iter().find(|sizing| (sizing.below[one] >> other | sizing.below[other] >> one) & 1 == 1);
            self.sizings =
                vec![Sizing { assumption: None, ..fitting.cloned().unwrap_or_else(|| Sizing::vague(scale)) }];
        }
        self
    }
}

/// `None` where it could not be meant, as with two items of one category that are to be the same.
pub(super) fn constraint(
    meaning: &Meaning,
    mentioned: &[Item],
    scale: Option<&Scale>,
    amount: Option<&Amount>,
) -> Option<Constraint> {
    let items: Items = meaning.mentions.iter().map(|mention| mentioned[mention - 1]).collect();
    let same = |one: Item, other: Item| Constraint::Same(one, other);
    let plain = match (meaning.kind, &items[..]) {
        (Kind::AnyMatch, &[a, b, c, d]) => Constraint::any(vec![same(a, b), same(c, d)]),
        (Kind::OneMatch, &[a, b, c, d]) => Constraint::exactly(1, vec![same(a, b), same(c, d)]),
        (Kind::BothMatch, &[a, b, c, d]) => Constraint::all(vec![same(a, b), same(c, d)]),
        _ if !all_differ(&items) => return None,
        (Kind::Same, &[a, b]) if a.category != b.category => same(a, b),
        (Kind::Different, &[a, b]) => Constraint::Different(a, b),
        (Kind::Different, _) => Constraint::AllDifferent(items.to_vec()),
        (Kind::Either, &[a, b, c]) => Constraint::Either(a, [b, c]),
        (Kind::AnyOf, &[a, b, c]) => Constraint::any(vec![same(a, b), same(a, c)]),
        (Kind::Pair, &[a, b, c, d]) => Constraint::Pair([a, b], [c, d]),
        _ => on_a_scale(meaning, &items, scale?, amount)?,
    };
    let distinct = meaning.distinct.then(|| Constraint::AllDifferent(items.to_vec()));
    Some(Constraint::all(distinct.into_iter().chain([plain.negated_if(meaning.negated)]).collect()))
}

fn on_a_scale(meaning: &Meaning, items: &[Item], scale: &Scale, amount: Option<&Amount>) -> Option<Constraint> {
    let sizing = || match meaning.steps {
        Some(steps) => Sizing::in_steps(scale, steps as f64),
        None => amount?.sizing().cloned(),
    };
    let compare = |Sizing { gap, below, .. }| {
        Constraint::Compare(Comparison { larger: items[0], smaller: items[1], axis: scale.category, gap, below })
    };
    let between = |adjacent, in_order| {
        let (subject, ends) = (items[0], [items[1], items[2]]);
        Constraint::Between(Between { subject, ends, axis: scale.category, ranks: scale.ranks(), adjacent, in_order })
    };
    let size = scale.measures[0].values.len();
    let at = |rank| Constraint::Same(items[0], scale.item_at(rank));
    Some(match meaning.kind {
        Kind::Order => compare(Sizing::vague(scale)),
        Kind::Offset => compare(sizing()?),
        Kind::Apart => compare(sizing()?.either_way()),
        Kind::Gap => compare(Sizing::in_steps(scale, amount?.count + 1.0)?.either_way()),
        Kind::SameParity => scale.parity(items, Total::Even)?,
        Kind::Odd => scale.parity(items, Total::Odd)?,
        Kind::Between => between(false, false),
        Kind::RightBetween => between(true, false),
        Kind::InOrder => between(false, true),
        Kind::First => at(0),
        Kind::Last => at(size - 1),
        Kind::Middle if size % 2 == 1 => at(size / 2),
        Kind::AtAnEnd => position::at_an_end(scale, items[0]),
        _ => return None,
    })
}
