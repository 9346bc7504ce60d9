//! Clues with two mentions: positive, negative, exact offset or vague order.

use std::ops::Range;

use itertools::Itertools;

use super::{Assumption, Reader, Reading, axis, offset::Offset, quantity::Quantity, scale::Shape};
use crate::puzzles::logic::{
    Item,
    constraint::{Comparison, Constraint},
    heuristics::{Comparative, Direction, Polarity},
};

pub(super) fn read(reader: &Reader<'_>, skeleton: &str, first: Item, second: Item) -> Vec<Reading> {
    let Some((head, gap, tail)) = skeleton.split('@').collect_tuple().filter(|_| first != second) else {
        return Vec::new();
    };
    let vocabulary = &reader.heuristics.vocabulary;
    if [head, tail].iter().any(|outside| than(outside).is_some()) {
        return Vec::new();
    }
    let polarity = match (vocabulary.polarity(gap), vocabulary.polarity(&format!("{head} {tail}"))) {
        (inside, Polarity::Positive) => inside,
        _ => Polarity::Unsure,
    };
    let claim = Claim::find(reader, gap, tail, [first, second]);

    let mut readings = Vec::new();
    if claim.as_ref().is_none_or(|claim| claim.may_be_plain) {
        if polarity != Polarity::Negative && first.category != second.category {
            readings.push(Reading::plain(Constraint::Same(first, second)));
        }
        if polarity != Polarity::Positive {
            readings.push(Reading::plain(Constraint::Different(first, second)));
        }
    }
    // "Is not taller than" has no form, and must not be read as its opposite.
    if let Some(claim) = claim.filter(|_| polarity != Polarity::Negative) {
        readings.extend(claim.readings(reader));
    }
    readings
}

fn than(text: &str) -> Option<usize> {
    text.find(" than ")
}

/// What the words between two mentions say about their order.
pub(super) struct Claim<'a> {
    pub items: [Item; 2],
    /// The words between the mentions, short of "than".
    pub predicate: &'a str,
    pub offset: Option<Offset>,
    /// More than one if the sentence leaves open which of them compares the items.
    comparatives: Vec<Comparative<'a>>,
    /// Where the comparative must be, if the vocabulary knows none.
    unknown_words: Range<usize>,
    /// The words may only describe an item, and compare nothing.
    may_be_plain: bool,
}

impl<'a> Claim<'a> {
    fn find(reader: &Reader<'a>, gap: &'a str, tail: &str, items: [Item; 2]) -> Option<Self> {
        let heuristics = reader.heuristics;
        let (vocabulary, patterns) = (&heuristics.vocabulary, &heuristics.grammar.link);
        let than = than(gap);
        let predicate = &gap[..than.unwrap_or(gap.len())];
        let hedge = vocabulary.last_hedge(predicate);
        let mut comparatives = vocabulary.comparatives(predicate);
        let preposition = patterns.preposition.find(predicate);

        let offset = match &comparatives[..] {
            // With nothing else to show a comparison, "a" and "one" count only before a unit and more words.
            [] => Offset::last(predicate, heuristics).filter(|offset| {
                let is_measure = offset.unit.is_some() && predicate[offset.end..].split_whitespace().count() > 1;
                than.is_some() || !offset.may_be_absent || is_measure
            }),
            known => known.iter().find_map(|comparative| Offset::before(predicate, comparative.span.start, heuristics)),
        };
        let offset = offset.filter(|offset| hedge.as_ref().is_none_or(|hedge| hedge.end < offset.end));

        // The comparative is the first one after the offset or the hedge, if there is either.
        let marker = offset.as_ref().map(|offset| offset.end).or(hedge.map(|hedge| hedge.end));
        if let Some(marker) = marker {
            comparatives.retain(|comparative| comparative.span.start >= marker);
            comparatives.truncate(1);
        }
        let offset = offset.or_else(|| Offset::leading(&tail[patterns.trailing_offset.find(tail)?.end..], heuristics));
        if marker.is_none() && than.is_none() && offset.is_none() && comparatives.is_empty() && preposition.is_none() {
            return None;
        }

        let start = marker.unwrap_or(0);
        let second_phrase =
            patterns.second_phrase.find(&predicate[start..]).filter(|_| than.is_none() && marker.is_some());
        let unknown_words = start..second_phrase.map_or(predicate.len(), |phrase| start + phrase.start);

        let may_be_plain = than.is_none()
            && match &preposition {
                _ if marker.is_some() => comparatives.is_empty() && preposition.is_none() && offset.is_some(),
                Some(span) => {
                    let counts = predicate[span.end..].trim().is_empty() && is_count(reader, items[1]);
                    let before = &predicate[..span.start];
                    // With no verb before it, it cannot be the sentence's own predicate.
                    counts || before.trim().is_empty() || patterns.description.is_match(before)
                }
                None => offset.is_none() || comparatives.is_empty(),
            };
        Some(Self { items, predicate, offset, comparatives, unknown_words, may_be_plain })
    }

    fn readings(&self, reader: &Reader<'_>) -> Vec<Reading> {
        let mut readings = Vec::new();
        for axis::Candidate { category, context, tables } in axis::candidates(reader, self) {
            for ((first_is_larger, assumption), (offset, below)) in
                self.directions(category, &context).into_iter().cartesian_product(tables)
            {
                let [first, second] = self.items;
                let (larger, smaller) = if first_is_larger { (first, second) } else { (second, first) };
                let comparison = Comparison { larger, smaller, axis: category, offset, below };
                readings.push(Reading { constraint: Constraint::Compare(comparison), assumption });
            }
        }
        readings
    }

    /// Whether the first item is the larger, in each way that the words allow.
    fn directions(&self, axis: usize, context: &str) -> Vec<(bool, Option<Assumption>)> {
        let both_ways = |words: String, upright: bool| {
            [true, false]
                .map(|larger| (larger == upright, Some(Assumption { words: words.clone(), axis, larger })))
                .to_vec()
        };
        if self.comparatives.is_empty() {
            return both_ways(self.predicate[self.unknown_words.clone()].trim().to_owned(), true);
        }
        let directions = self.comparatives.iter().map(|comparative| match comparative.direction(context) {
            Direction::Known { larger } => vec![(larger, None)],
            Direction::Unsure { entry, larger } => both_ways(format!("#{entry}"), larger),
            Direction::Unknown => both_ways(self.predicate[comparative.span.clone()].to_owned(), true),
        });
        directions.concat()
    }
}

/// A plain count, as in "quit after 12 laps", and not a time or a year to come before.
fn is_count(reader: &Reader<'_>, item: Item) -> bool {
    let figure = &reader.columns[item.category].labels[item.index].figure;
    let is_year = reader.scales().iter().any(|scale| scale.category == item.category && scale.shape == Shape::Year);
    !is_year && figure.as_ref().is_some_and(|figure| matches!(figure.quantity, Quantity::Number(_)))
}
