//! Which category a comparison is about.
//!
//! On Puzzle Baron it is always the first, but people reorder categories, so the place counts for
//! nothing. The offset must fit, and a category gives way to one that the clue's words point to or
//! that is evenly spaced. Where those two signs disagree, both categories are tried.

use std::borrow::Cow;

use itertools::Itertools;

use super::{Clue, Reader, Reading, claim::Claim, label::related, scale::Scale, sizing::Sizing};
use crate::puzzles::logic::constraint::{Comparison, Constraint};

/// A scale, and each size that the comparison may have on it.
type Candidate<'a> = (Cow<'a, Scale>, Vec<Sizing>);

/// What a claim may mean, on each category that it may be about.
pub(super) fn readings(reader: &Reader<'_>, claim: &Claim<'_>) -> Vec<Reading> {
    let mut readings = Vec::new();
    for (scale, sizings) in candidates(reader, claim) {
        let directions = claim.directions(reader, &scale);
        // The last direction takes the sizings themselves, and mostly there is no other.
        let copies = std::iter::repeat_n(sizings, directions.len());
        let pairs = directions.iter().zip(copies).flat_map(|(way, sizings)| std::iter::repeat(way).zip(sizings));
        for (&(first_is_larger, ref direction), sizing) in pairs {
            let [first, second] = claim.items;
            let (larger, smaller) = if first_is_larger { (first, second) } else { (second, first) };
            let Sizing { gap, below, assumption } = sizing;
            readings.push(Reading {
                constraint: Constraint::Compare(Comparison { larger, smaller, axis: scale.category, gap, below }),
                assumptions: direction.iter().cloned().chain(assumption).collect(),
            });
        }
    }
    readings
}

fn candidates<'a>(reader: &'a Reader<'_>, claim: &Claim<'_>) -> Vec<Candidate<'a>> {
    if !reader.is_english() {
        return reader.usual_axes().iter().filter_map(|scale| candidate(reader, claim, Cow::Borrowed(scale))).collect();
    }
    let spelling = &reader.heuristics.grammar.link.spelling;
    if spelling.is_match(claim.predicate) && !reader.scales().iter().any(|scale| spelling.is_match(&scale.context)) {
        let words = reader.columns.iter().filter(|column| column.labels[0].figure.is_none());
        let by_spelling = best(reader, claim, words.filter_map(Scale::of_spelling).map(Cow::Owned));
        if !by_spelling.is_empty() {
            return by_spelling;
        }
    }
    let mut candidates = best(reader, claim, reader.scales().iter().map(Cow::Borrowed));
    // Words such as "small, medium, large" have only their order, and only the first category's
    // order is likely to mean anything.
    let is_explained =
        |scale: &Scale| scale.category == 0 || is_pointed_to(reader, claim, scale) || scale.is_evenly_spaced();
    let is_measurable = claim.offset.is_none() || !reader.columns[0].has_digits();
    if !reader.scales().iter().any(is_explained) && is_measurable && claim.items.iter().all(|item| item.category != 0) {
        candidates.extend(candidate(reader, claim, Cow::Owned(Scale::of_list(&reader.columns[0]))));
    }
    candidates
}

fn best<'a>(
    reader: &Reader<'_>,
    claim: &Claim<'_>,
    scales: impl Iterator<Item = Cow<'a, Scale>>,
) -> Vec<Candidate<'a>> {
    let mut fitting = scales.filter_map(|scale| candidate(reader, claim, scale)).collect_vec();
    // "The first house is left of Omar's" compares places, but "the 5-year-old has more" is not about ages.
    let is_own = |(scale, _): &Candidate<'_>| scale.category == claim.items[0].category;
    let has_others = !fitting.iter().all(is_own);
    fitting.retain(|own| !is_own(own) || !has_others && (own.0.is_position || is_pointed_to(reader, claim, &own.0)));
    if fitting.len() > 1 {
        // "Arrived before 9:00" compares times, but a category that an item comes from is the last resort.
        let signs = |scale: &Scale| {
            [is_pointed_to(reader, claim, scale), scale.is_evenly_spaced(), scale.category != claim.items[1].category]
        };
        let all_signs = fitting.iter().map(|(scale, _)| signs(scale)).collect_vec();
        let outdone = |own: [bool; 3]| {
            all_signs.iter().any(|other| *other != own && other.iter().zip(own).all(|(&other, own)| other >= own))
        };
        let mut in_turn = all_signs.iter();
        fitting.retain(|_| in_turn.next().is_some_and(|&own| !outdone(own)));
    }
    fitting
}

fn candidate<'a>(reader: &Reader<'_>, claim: &Claim<'_>, scale: Cow<'a, Scale>) -> Option<Candidate<'a>> {
    let needs_position = || !scale.is_position && reader.heuristics.grammar.places.sideways.is_match(claim.predicate);
    if claim.items.iter().all(|item| item.category == scale.category) || needs_position() {
        return None;
    }
    let sizings = claim.sizings(reader, &scale);
    (!sizings.is_empty()).then_some((scale, sizings))
}

fn is_named(reader: &Reader<'_>, claim: &Claim<'_>, scale: &Scale) -> bool {
    let words = &reader.heuristics.grammar.words;
    let mut own = reader.columns[scale.category].words().filter(|word| !words.is_filler(word));
    own.any(|own| claim.predicate.split([' ', '-']).any(|said| related(own, said)))
}

fn is_pointed_to(reader: &Reader<'_>, claim: &Claim<'_>, scale: &Scale) -> bool {
    let said_unit = claim.offset.as_ref().and_then(|offset| offset.unit.as_ref());
    let measures_it =
        |said: &_| scale.measures.iter().flat_map(|measure| &measure.unit).any(|own| own.measures == *said);
    said_unit.is_some_and(|unit| measures_it(&unit.measures))
        || is_named(reader, claim, scale)
        || reader.heuristics.vocabulary.cues(claim.predicate, &scale.context)
}

/// Where one category can serve every comparison of a puzzle, drops the readings on others.
pub(super) fn prefer_shared(clues: &mut [Clue], categories: usize) {
    if clues.iter().all(|clue| clue.readings.len() < 2) {
        return;
    }
    let compared =
        |clue: &Clue| clue.readings.iter().map(|reading| reading.constraint.axis()).collect::<Option<Vec<_>>>();
    let axes = clues.iter().filter(|clue| clue.is_read()).filter_map(compared).collect_vec();
    let shared = (0..categories).filter(|category| axes.iter().all(|axes| axes.contains(category))).collect_vec();
    let is_kept = |reading: &Reading| reading.constraint.axis().is_none_or(|axis| shared.contains(&axis));
    for clue in clues.iter_mut().filter(|_| !shared.is_empty()) {
        clue.readings.retain(is_kept);
    }
}
