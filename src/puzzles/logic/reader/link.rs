//! Clues with two mentions: positive, negative, exact offset or vague order.

use itertools::Itertools;

use super::{Assumption, Reader, Reading, axis, claim::Claim, label::related, mentions::Skeleton, quantity::Quantity};
use crate::puzzles::logic::{
    Item,
    constraint::Constraint,
    heuristics::{Outline, Polarity, outline::NEGATION},
    relation::Bound,
};

pub(super) fn read(reader: &Reader<'_>, outline: &Outline<'_>, first: Item, second: Item) -> Vec<Reading> {
    let Some((head, gap, tail)) = around_mentions(&outline.text).filter(|_| first != second) else {
        return Vec::new();
    };
    let patterns = &reader.heuristics.grammar.link;
    let is_amount = reader.columns[second.category].labels[second.index].figure.is_some();
    if [head, tail].iter().any(|outside| outside.contains(" than "))
        || is_amount && patterns.bound.is_match(gap)
        || is_really_an_offset(reader, first, gap)
        || is_really_an_offset(reader, second, tail)
    {
        return Vec::new();
    }
    let polarity = if outline.has(NEGATION) { polarity(reader, head, gap, tail) } else { Polarity::Positive };
    let assuming = |negates, mut reading: Reading| {
        if let Polarity::Unsure(Some(pattern)) = polarity {
            reading.assumptions.push(Assumption::Negation { pattern: pattern.to_owned(), negates });
        }
        reading
    };
    let limit = [(&patterns.over, " more than "), (&patterns.under, " less than ")]
        .into_iter()
        .find(|(pattern, _)| is_amount && pattern.is_match(gap));
    let claim = match limit {
        Some((_, plainly)) => {
            Claim::find(reader, plainly, tail, [first, second]).map(|claim| claim.about(second.category))
        }
        None => Claim::find(reader, gap, tail, [first, second]),
    };
    let claim = claim.and_then(|claim| claim.bounded(outline.bound()));
    if claim.is_none() && outline.bound() != Bound::Exactly {
        return Vec::new();
    }

    let mut readings = Vec::new();
    if limit.is_some() && !patterns.surely_a_limit.is_match(gap)
        || claim.as_ref().is_none_or(|claim| claim.may_be_plain)
    {
        if polarity != Polarity::Negative && first.category != second.category {
            readings.push(assuming(false, Constraint::Same(first, second).into()));
        }
        if polarity != Polarity::Positive {
            readings.push(assuming(true, Constraint::Different(first, second).into()));
        }
    }
    match (claim, polarity) {
        (None, _) => {}
        (Some(claim), Polarity::Negative) => {
            readings.extend(axis::readings(reader, &claim.denied()).into_iter().map(Reading::negated));
        }
        // "No" and "without" may deny the comparison, or be about something else.
        (Some(claim), _) => {
            let compared = axis::readings(reader, &claim);
            let denied = compared
                .iter()
                .filter(|_| polarity != Polarity::Positive)
                .map(|reading| assuming(true, reading.clone().negated()));
            readings.extend(denied.collect_vec());
            readings.extend(compared.into_iter().map(|reading| assuming(false, reading)));
        }
    }
    readings
}

/// Whether a number that is a label may be an offset or a limit here, as in "is over 30". Only the grammar can tell.
pub(super) fn has_a_doubtful_number(reader: &Reader<'_>, skeleton: &Skeleton) -> bool {
    let (&[first, second], patterns) = (&skeleton.items[..], &reader.heuristics.grammar.link) else { return false };
    let is_number = |item| reader.label(item).figure.is_some();
    let around =
        (reader.is_english() && (is_number(first) || is_number(second))).then(|| around_mentions(&skeleton.text));
    around.flatten().is_some_and(|(_, gap, _)| {
        is_really_an_offset(reader, first, gap)
            || is_number(second) && (patterns.over.is_match(gap) || patterns.under.is_match(gap))
    })
}

/// A negation outside the gap may belong to the description of an item.
fn polarity<'a>(reader: &Reader<'a>, head: &str, gap: &str, tail: &str) -> Polarity<'a> {
    let vocabulary = &reader.heuristics.vocabulary;
    match vocabulary.polarity(&[head, " ", tail].concat()) {
        Polarity::Positive => vocabulary.polarity(gap),
        _ => Polarity::Unsure(None),
    }
}

/// The words before, between and after the mentions, if there are two.
pub(super) fn around_mentions(skeleton: &str) -> Option<(&str, &str, &str)> {
    let (first, second) = skeleton.bytes().positions(|byte| byte == b'@').collect_tuple()?;
    Some((&skeleton[..first], &skeleton[first + 1..second], &skeleton[second + 1..]))
}

/// When a comparison has an unknown label, its offset can pass for the missing mention: the 1 of
/// "Ann finished 1 place behind Zed" for 1st. But no verb stands between it and the comparative.
fn is_really_an_offset(reader: &Reader<'_>, item: Item, after: &str) -> bool {
    let (column, heuristics) = (&reader.columns[item.category], reader.heuristics);
    let figure = column.labels[item.index].figure.as_ref();
    figure.is_some_and(|figure| {
        matches!(figure.quantity, Quantity::Number(_) | Quantity::Money(_) | Quantity::Ordinal(_))
    }) && heuristics.vocabulary.comparatives(after).first().is_some_and(|comparative| {
        let is_unit = |word| heuristics.vocabulary.unit(word).is_some() || column.words().any(|own| related(own, word));
        let (before, from) = after.split_at(comparative.span.start);
        let is_no_verb = from.contains(" than ")
            || heuristics.grammar.link.preposition.find(from).is_some_and(|span| span.start == 0);
        is_no_verb && before.split_whitespace().all(is_unit)
    })
}
