//! Clues with two mentions: positive, negative, exact offset or vague order.

use itertools::Itertools;

use super::{Assumption, Reader, Reading, claim::Claim};
use crate::puzzles::logic::{Item, constraint::Constraint, heuristics::Polarity};

pub(super) fn read(reader: &Reader<'_>, skeleton: &str, first: Item, second: Item) -> Vec<Reading> {
    let Some((head, gap, tail)) = skeleton.split('@').collect_tuple().filter(|_| first != second) else {
        return Vec::new();
    };
    if [head, tail].iter().any(|outside| outside.contains(" than ")) {
        return Vec::new();
    }
    let vocabulary = &reader.heuristics.vocabulary;
    let polarity = match vocabulary.polarity(&format!("{head} {tail}")) {
        Polarity::Positive => vocabulary.polarity(gap),
        _ => Polarity::Unsure(None),
    };
    let assuming = |negates, mut reading: Reading| {
        if let Polarity::Unsure(Some(pattern)) = polarity {
            reading.assumptions.push(Assumption::Negation { pattern: pattern.to_owned(), negates });
        }
        reading
    };
    let claim = Claim::find(reader, gap, tail, [first, second]);

    let mut readings = Vec::new();
    if claim.as_ref().is_none_or(|claim| claim.may_be_plain) {
        if polarity != Polarity::Negative && first.category != second.category {
            readings.push(assuming(false, Constraint::Same(first, second).into()));
        }
        if polarity != Polarity::Positive {
            readings.push(assuming(true, Constraint::Different(first, second).into()));
        }
    }
    // "Is not taller than" has no form, and must not be read as its opposite.
    if let Some(claim) = claim.filter(|_| polarity != Polarity::Negative) {
        readings.extend(claim.readings(reader).into_iter().map(|reading| assuming(false, reading)));
    }
    readings
}
