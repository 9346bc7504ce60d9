//! The wordings of row puzzles: next to, apart, between, and at an end.

use itertools::Itertools;

use super::{Assumption, Reader, Reading, arithmetic, offset::Offset, scale::Scale, sizing::Sizing};
use crate::puzzles::logic::{
    Item,
    constraint::{Between, Comparison, Constraint},
    heuristics::{FormKind, Outline, Polarity, Subject, Unit},
};

pub(super) fn read(reader: &Reader<'_>, outline: &Outline<'_>, items: &[Item]) -> Vec<Reading> {
    let negated = match reader.heuristics.vocabulary.polarity(&outline.text) {
        Polarity::Unsure(_) => return Vec::new(),
        _ if !items.iter().all_unique() => return Vec::new(),
        polarity => polarity == Polarity::Negative,
    };
    let positions = || reader.scales().iter().filter(|scale| scale.is_position).collect_vec();
    let readings = match (outline.form.kind, outline.form.subject, items) {
        (FormKind::Beside, _, &[one, other]) => {
            // Days can be consecutive too, but only places are next to each other.
            let scales =
                if outline.has("consecutive") { named_or_likeliest(reader, outline, items) } else { positions() };
            scales
                .into_iter()
                .filter_map(|scale| Some(apart(scale, [one, other], Sizing::in_steps(scale, 1.0)?)))
                .collect()
        }
        (FormKind::Apart, _, &[one, other]) => so_far_apart(reader, outline, [one, other]),
        (FormKind::Between, Subject::First, &[subject, one, other])
        | (FormKind::Between, Subject::Last, &[one, other, subject]) => {
            let scales = named_or_likeliest(reader, outline, items).into_iter();
            scales.flat_map(|scale| between(reader, &outline.text, scale, [subject, one, other], negated)).collect()
        }
        (FormKind::AtAnEnd, _, &[subject]) => {
            positions().into_iter().map(|scale| at_an_end(scale, subject).into()).collect()
        }
        _ => Vec::new(),
    };
    if !negated {
        return readings;
    }
    // Whoever says that Nora is not next to the cat may or may not mean that it is not hers either.
    let weak = readings.into_iter().map(Reading::negated).collect_vec();
    let with_all_different = |reading: &Reading| {
        Reading::from(Constraint::all(vec![Constraint::AllDifferent(items.to_vec()), reading.constraint.clone()]))
    };
    let may_be_one = outline.form.kind == FormKind::Beside && items[0].category != items[1].category;
    let strong = weak.iter().filter(|_| may_be_one).map(with_all_different).collect_vec();
    [weak, strong].concat()
}

pub(super) fn at_an_end(scale: &Scale, subject: Item) -> Constraint {
    Constraint::Either(subject, [0, scale.measures[0].values.len() - 1].map(|rank| scale.item_at(rank)))
}

fn apart(scale: &Scale, [larger, smaller]: [Item; 2], sizing: Sizing) -> Reading {
    let Sizing { gap, below, assumption } = sizing.either_way();
    let constraint = Constraint::Compare(Comparison { larger, smaller, axis: scale.category, gap, below });
    Reading { constraint, assumptions: Vec::from_iter(assumption) }
}

/// "Two houses between", "three seats apart" and "born 2 years apart".
fn so_far_apart(reader: &Reader<'_>, outline: &Outline<'_>, items: [Item; 2]) -> Vec<Reading> {
    let Some(mut offset) = Offset::first(&outline.text, reader.heuristics) else { return Vec::new() };
    offset.bound = outline.bound();
    let counts_places = outline.has("between") || offset.unit.as_ref().is_some_and(|unit| unit.measures == Unit::STEPS);
    if counts_places {
        let steps = offset.amount + f64::from(u8::from(outline.has("between")));
        let on = |scale| Some(apart(scale, items, Sizing::in_bounded_steps(scale, offset.bound, steps)?));
        return likeliest_scales(reader).into_iter().filter(|scale| scale.is_sequence()).filter_map(on).collect();
    }
    let on = |scale| {
        let sizings = offset.sizings(scale, &reader.columns[scale.category], reader.heuristics);
        sizings.into_iter().map(move |sizing| apart(scale, items, sizing))
    };
    arithmetic::scales_for(reader, &outline.text).into_iter().flat_map(on).collect()
}

/// Unless the clue says which, people mean either "somewhere between" or "right between", and deny the first.
fn between(
    reader: &Reader<'_>,
    text: &str,
    scale: &Scale,
    [subject, one, other]: [Item; 3],
    negated: bool,
) -> Vec<Reading> {
    let patterns = &reader.heuristics.grammar.places;
    let (tight, in_order) = (patterns.tightly.is_match(text), patterns.in_order.is_match(text));
    let is_open = !(tight || negated || patterns.loosely.is_match(text));
    let reading = |adjacent| {
        let between =
            Between { subject, ends: [one, other], axis: scale.category, ranks: scale.ranks(), adjacent, in_order };
        let assumption = is_open.then(|| Assumption::Adjacent { words: "between".to_owned(), adjacent });
        Reading { constraint: Constraint::Between(between), assumptions: Vec::from_iter(assumption) }
    };
    if is_open { vec![reading(false), reading(true)] } else { vec![reading(tight)] }
}

/// The name of an item's own category may only describe it, as in "the one who donated $20".
fn named_or_likeliest<'a>(reader: &'a Reader<'_>, outline: &Outline<'_>, items: &[Item]) -> Vec<&'a Scale> {
    let named = reader.scales().iter().filter(|scale| arithmetic::is_named_alone(reader, &outline.text, scale));
    let (own, mut named): (Vec<_>, Vec<_>) =
        named.partition(|scale| items.iter().any(|item| item.category == scale.category));
    if named.is_empty() && !reader.scales().iter().any(|scale| scale.is_position) {
        named = own;
    }
    if named.is_empty() { likeliest_scales(reader) } else { named }
}

/// The positions if there are any, or else whatever is evenly spaced, or else every scale.
pub(super) fn likeliest_scales<'a>(reader: &'a Reader<'_>) -> Vec<&'a Scale> {
    reader.scales().iter().max_set_by_key(|scale| (scale.is_position, scale.is_evenly_spaced(), scale.is_sequence()))
}
