//! Clues of several statements: asides, lists, conditions and the like. The grammar says how they come apart.

use itertools::Itertools;

use super::{Clue, Reader, Reading, Source, mentions::Skeleton, tokens::Tokens, written};
use crate::puzzles::logic::{
    Constraint,
    constraint::{Count, Items},
    heuristics::split::{Holds, Piece},
};

const MAX_DEPTH: usize = 6;

/// The doubts of a clue's parts multiply, and more ways than this would only be guessing.
const MAX_READINGS: usize = 32;

pub(super) fn read(reader: &Reader<'_>, clue: &Tokens, skeleton: &Skeleton) -> Option<Clue> {
    statement(reader, clue, skeleton, MAX_DEPTH)
}

/// The first split that reads it whole decides, or else the first that reads any of it.
fn statement(reader: &Reader<'_>, clue: &Tokens, skeleton: &Skeleton, depth: usize) -> Option<Clue> {
    reader.statements_left.set(reader.statements_left.get().checked_sub(1)?);
    if let Some(read) = written::read(reader, clue, skeleton, true) {
        return Some(read);
    }
    let (depth, mut partial) = (depth.checked_sub(1)?, None);
    for (holds, parts) in reader.heuristics.splits(&skeleton.text) {
        let parts = parts.iter().map(|pieces| statement(reader, clue, &part(skeleton, pieces)?, depth));
        match combined(holds, parts.take(Count::MAX_PARTS).collect()) {
            Some(read) if !read.is_partial => return Some(read),
            read => partial = partial.or(read),
        }
    }
    partial
}

fn part(whole: &Skeleton, pieces: &[Piece<'_>]) -> Option<Skeleton> {
    let (mut text, mut items) = (String::new(), Items::new());
    let mentions_before = |byte| Some(whole.text.get(..byte)?.matches('@').count());
    for piece in pieces {
        match piece {
            Piece::Words(words) => text.push_str(&words.replace('@', "")),
            Piece::Copied(span) => {
                text.push_str(whole.text.get(span.clone())?);
                items.extend_from_slice(&whole.items[mentions_before(span.start)?..mentions_before(span.end)?]);
            }
        }
    }
    Some(Skeleton::new(text.trim_matches([',', ' ']).to_owned(), items))
}

/// Where all the parts are true, those that can be read are true without the rest.
fn combined(holds: Holds, parts: Vec<Option<Clue>>) -> Option<Clue> {
    let is_partial = !parts.iter().all(|part| part.as_ref().is_some_and(Clue::is_whole));
    let parts = parts.into_iter().flatten().collect_vec();
    let says_nothing = |part: &Clue| part.readings.iter().any(|reading| reading.constraint == Constraint::Nothing);
    let ways = parts.iter().map(|part| part.readings.len()).fold(1, usize::saturating_mul);
    if parts.is_empty() || ways > MAX_READINGS || holds != Holds::All && (is_partial || parts.iter().any(says_nothing))
    {
        return None;
    }
    if holds == Holds::WhicheverIsMeant {
        return parts.into_iter().reduce(Clue::or);
    }
    let ways = parts.iter().map(|part| &part.readings).multi_cartesian_product();
    let ways = ways.filter(|way| !way.iter().array_combinations().any(|[one, other]| one.conflicts_with(other)));
    let readings = ways.filter_map(|way| {
        Some(Reading {
            constraint: constraint(holds, way.iter().map(|part| part.constraint.clone()).collect())?,
            assumptions: way.iter().flat_map(|part| part.assumptions.clone()).collect(),
        })
    });
    let read = Clue { is_partial, ..Clue::new(readings.collect(), Source::Written)? };
    Some(parts.iter().fold(read, Clue::with_doubts_of))
}

fn constraint(holds: Holds, mut parts: Vec<Constraint>) -> Option<Constraint> {
    parts.retain(|part| *part != Constraint::Nothing);
    Some(match holds {
        _ if parts.is_empty() => Constraint::Nothing,
        Holds::All => Constraint::all(parts),
        Holds::Any | Holds::WhicheverIsMeant => Constraint::any(parts),
        Holds::None => Constraint::all(parts.into_iter().map(Constraint::negated).collect()),
        Holds::One => Constraint::exactly(1, parts),
        Holds::Two => Constraint::exactly(2, parts),
        Holds::Alike => Constraint::Count(Count { allowed: 1 | 1 << parts.len(), parts }),
        Holds::SecondIfFirst => parts.into_iter().collect_tuple().map(|(first, second)| first.implies(second))?,
    })
}
