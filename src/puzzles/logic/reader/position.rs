//! The wordings of row puzzles: next to, between, first, last and in the middle.

use itertools::Itertools;

use super::{
    Reader, Reading,
    matching::{Fit, Match},
    offset::Offset,
    scale::Scale,
    tokens::Tokens,
};
use crate::puzzles::logic::{
    Item,
    constraint::{Between, Comparison, Constraint, Gap},
    heuristics::{FormKind, Polarity},
};

pub(super) fn read(reader: &Reader<'_>, kind: FormKind, text: &str, items: &[Item]) -> Vec<Reading> {
    let negated = match reader.heuristics.vocabulary.polarity(text) {
        Polarity::Unsure(_) => return Vec::new(),
        polarity => polarity == Polarity::Negative,
    };
    let patterns = &reader.heuristics.grammar.places;
    let on_scale = |scale: &Scale| match (kind, items) {
        (FormKind::Beside, &[one, other]) => apart(scale, one, other, 1.0, negated).into_iter().collect(),
        (FormKind::Apart, &[one, other]) => {
            let things_between = f64::from(u8::from(text.contains(" between ")));
            let count = Offset::last(text, reader.heuristics);
            count
                .and_then(|count| apart(scale, one, other, count.amount + things_between, negated))
                .into_iter()
                .collect()
        }
        (FormKind::Between, &[subject, one, other]) if !negated => {
            // Unless the clue says which, people mean either "somewhere between" or "right between".
            let (loose, tight) = (patterns.loosely.is_match(text), patterns.tightly.is_match(text));
            let in_order = patterns.in_order.is_match(text);
            let between = |adjacent| Between {
                subject,
                ends: [one, other],
                axis: scale.category,
                ranks: scale.ranks(),
                adjacent,
                in_order,
            };
            [(false, !tight), (true, !loose)]
                .into_iter()
                .filter(|&(_, possible)| possible)
                .map(|(adjacent, _)| Constraint::Between(between(adjacent)))
                .collect()
        }
        (FormKind::AtAnEnd, &[subject]) => {
            let ends = [0, scale.ranks().len() - 1].map(|rank| scale.item_at(rank));
            vec![if negated { Constraint::Neither(subject, ends) } else { Constraint::Either(subject, ends) }]
        }
        _ => Vec::new(),
    };
    // Only "between" also makes sense of times and amounts.
    let scales = if kind == FormKind::Between {
        likeliest_scales(reader)
    } else {
        reader.scales().iter().filter(|scale| scale.is_position).collect()
    };
    scales.into_iter().flat_map(on_scale).filter(|_| items.iter().all_unique()).map(Reading::from).collect()
}

fn apart(scale: &Scale, one: Item, other: Item, places: f64, negated: bool) -> Option<Constraint> {
    let ranks = scale.ranks().into_iter().map(|rank| rank as f64).collect_vec();
    let mut below = Comparison::either_way(&Comparison::table(&ranks, Some(places)));
    if below.iter().all(|&fitting| fitting == 0) {
        return None;
    }
    if negated {
        let anywhere = Comparison::either_way(&Comparison::table(&ranks, None));
        below = below.iter().zip(anywhere).map(|(excluded, all)| all & !excluded).collect();
    }
    let said = format!("{places} {}", if places > 1.0 { "places" } else { "place" });
    let gap = if negated { Gap::NotApart(said) } else { Gap::Apart(said) };
    Some(Constraint::Compare(Comparison { larger: one, smaller: other, axis: scale.category, gap, below }))
}

/// The positions if there are any, or else whatever is evenly spaced, or else every scale.
fn likeliest_scales<'a>(reader: &'a Reader<'_>) -> Vec<&'a Scale> {
    reader.scales().iter().max_set_by_key(|scale| (scale.is_position, scale.is_evenly_spaced(), scale.is_sequence()))
}

/// "The last house" and its like, as mentions of the item at that end or in the middle.
pub(super) fn matches(reader: &Reader<'_>, clue: &Tokens) -> Vec<Match> {
    let (patterns, size) = (&reader.heuristics.grammar.places, reader.columns[0].labels.len());
    let places = [
        (&patterns.first, Some(0)),
        (&patterns.last, Some(size - 1)),
        (&patterns.middle, (size % 2 == 1).then_some(size / 2)),
    ];
    let mut matches = Vec::new();
    for (run, rank) in
        places.into_iter().filter_map(|(pattern, rank)| Some((clue.run(&pattern.find_group(clue.lower())?), rank?)))
    {
        let scales = likeliest_scales(reader).into_iter().filter(|scale| scale.is_sequence() && !run.is_empty());
        matches.extend(scales.map(|scale| Match { run: run.clone(), item: scale.item_at(rank), fit: Fit::Doubtful }));
    }
    matches
}
