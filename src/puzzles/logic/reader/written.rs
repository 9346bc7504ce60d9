//! Reads one statement by the forms of the grammar.

use itertools::Itertools;

use super::{
    Clue, Reader, Reading, Source, Trust, arithmetic, link, mentions::Skeleton, position, tokens::Tokens, unknown,
};
use crate::puzzles::logic::{
    Constraint, Item,
    constraint::all_differ,
    heuristics::{Form, FormKind, Outline, Subject, outline::NEGATION},
};

/// Three or more mentions in a row mostly hide a false one, so they go together only as a `last_resort`.
pub(super) fn read(reader: &Reader<'_>, clue: &Tokens, skeleton: &Skeleton, last_resort: bool) -> Option<Clue> {
    let (outline, items) = (reader.heuristics.outline(&skeleton.text)?, &skeleton.items[..]);
    let form = outline.form;
    let readings = match (form.kind, items) {
        (FormKind::Aside, _) => return Clue::new(vec![Constraint::Nothing.into()], Source::Written),
        (FormKind::Together, _) if !last_resort => return None,
        (FormKind::Link, &[first, second]) => link::read(reader, &outline, first, second),
        (FormKind::Joined, &[one, other]) => same_or_not(one, other),
        (FormKind::Beside | FormKind::Apart | FormKind::Between | FormKind::AtAnEnd, _) => {
            position::read(reader, &outline, items)
        }
        (FormKind::Parity | FormKind::Ratio | FormKind::Limit | FormKind::Sum, _) => {
            arithmetic::read(reader, &outline, items)
        }
        _ if outline.has(NEGATION) && !form.negated => return None,
        _ => vec![matching_up(reader, form, items)?.into()],
    };
    with_unknown_words(reader, clue, &outline, Clue::new(readings, Source::Written)?)
}

fn same_or_not(one: Item, other: Item) -> Vec<Reading> {
    let same = (one.category != other.category).then_some(Constraint::Same(one, other));
    same.into_iter().chain((one != other).then_some(Constraint::Different(one, other))).map(Reading::from).collect()
}

fn matching_up(reader: &Reader<'_>, form: &Form, items: &[Item]) -> Option<Constraint> {
    let rows = reader.columns[0].labels.len();
    let constraint = match (form.kind, form.subject, items) {
        (FormKind::Either, Subject::First, &[subject, one, other])
        | (FormKind::Either, Subject::Last, &[one, other, subject]) => Constraint::Either(subject, [one, other]),
        (FormKind::Neither, Subject::First, &[subject, one, other])
        | (FormKind::Neither, Subject::Last, &[one, other, subject]) => Constraint::Neither(subject, [one, other]),
        (FormKind::Pair, _, &[a, b, c, d]) => Constraint::Pair([a, b], [c, d]),
        (FormKind::AllDifferent, ..) if items.len() <= rows => Constraint::AllDifferent(items.to_vec()),
        (FormKind::RollCall, ..) if items.len() == rows => Constraint::AllDifferent(items.to_vec()),
        (FormKind::Together, _, [first, rest @ ..]) if items.iter().map(|item| item.category).all_unique() => {
            Constraint::all(rest.iter().map(|&other| Constraint::Same(*first, other)).collect())
        }
        _ => return None,
    };
    all_differ(items).then_some(constraint)
}

/// A word of no known language may mean anything, so a reading stands only if it says what the word means.
fn with_unknown_words(reader: &Reader<'_>, clue: &Tokens, outline: &Outline<'_>, mut read: Clue) -> Option<Clue> {
    let unknown = unknown::in_skeleton(reader, clue, &outline.text);
    if unknown.has_english() && (read.may_match_up() || outline.form.kind == FormKind::Together) {
        (read.trust, read.unknown_words) = (Trust::Assumed, unknown.english);
    }
    let strange = unknown.strange;
    if strange.is_empty() {
        return Some(read);
    }
    match &read.readings[..] {
        // With nothing to compare, it can only say that they go together or that they do not.
        [Reading { constraint: Constraint::Same(one, other), .. }] if reader.scales().is_empty() => {
            read.readings = same_or_not(*one, *other);
        }
        [Reading { constraint: Constraint::Different(..), .. }] if reader.scales().is_empty() => {}
        _ => {
            let explains = |reading: &Reading, word: &String| reading.assumptions.iter().any(|own| own.is_about(word));
            read.readings.retain(|reading| strange.iter().all(|word| explains(reading, word)));
            return read.is_read().then_some(read);
        }
    }
    read.unknown_words.extend(strange);
    Some(Clue { trust: Trust::Guessed, ..read })
}
