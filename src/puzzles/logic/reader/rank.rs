//! Mentions that name an item by its rank: "the last house", "second from the right", "the second-oldest".

use std::ops::Range;

use itertools::Itertools;

use super::{
    Reader, arithmetic,
    matching::{Fit, Match},
    position::likeliest_scales,
    quantity::Quantity,
    tokens::{Kind, Tokens},
};
use crate::puzzles::logic::heuristics::Direction;

/// The place, from 0, that some tokens name.
type RankOf<'a> = &'a dyn Fn(&Range<usize>) -> Option<usize>;

pub(super) fn matches(reader: &Reader<'_>, clue: &Tokens) -> Vec<Match> {
    let superlatives = (0..clue.len()).filter_map(|index| superlative(reader, clue, index)).flatten();
    places(reader, clue).into_iter().chain(superlatives).collect()
}

/// From 0, for an ordinal that starts at a token.
fn ordinal(reader: &Reader<'_>, clue: &Tokens, start: usize) -> Option<(usize, usize)> {
    match Quantity::at(clue, start, &reader.heuristics.grammar)? {
        (Quantity::Ordinal(place), end) => Some(((place as usize).checked_sub(1)?, end)),
        _ => None,
    }
}

fn places(reader: &Reader<'_>, clue: &Tokens) -> Vec<Match> {
    let (patterns, size) = (&reader.heuristics.grammar.places, reader.columns[0].labels.len());
    let counted = |run: &Range<usize>| Some(ordinal(reader, clue, run.start)?.0).filter(|&place| place < size);
    let kinds: [(_, RankOf<'_>); 6] = [
        (&patterns.first, &|_| Some(0)),
        (&patterns.last, &|_| Some(size - 1)),
        (&patterns.middle, &|_| (size % 2 == 1).then_some(size / 2)),
        (&patterns.next_to_last, &|_| Some(size - 2)),
        (&patterns.from_the_start, &counted),
        (&patterns.from_the_end, &|run| Some(size - 1 - counted(run)?)),
    ];
    let sequences = likeliest_scales(reader).into_iter().filter(|scale| scale.is_sequence()).collect_vec();
    let rankings = sequences.iter().copied().filter(|scale| patterns.ranking.is_match(&scale.context)).collect_vec();
    let prizes: [(_, RankOf<'_>); 2] = [(&patterns.winner, &|_| Some(0)), (&patterns.runner_up, &|_| Some(1))];
    let kinds = kinds.map(|kind| (kind, &sequences)).into_iter().chain(prizes.map(|kind| (kind, &rankings)));
    let mut matches = Vec::new();
    for ((pattern, rank_of), scales) in kinds.filter(|(_, scales)| !scales.is_empty()) {
        let runs = pattern.first_groups(clue.lower()).map(|span| clue.run(&span));
        for (run, rank) in runs.filter(|run| !run.is_empty()).filter_map(|run| Some((run.clone(), rank_of(&run)?))) {
            matches.extend(scales.iter().map(|scale| Match {
                run: run.clone(),
                item: scale.item_at(rank),
                fit: Fit::Doubtful,
            }));
        }
    }
    matches
}

/// The items that a superlative at a token may name. It points the way that its comparative does.
fn superlative(reader: &Reader<'_>, clue: &Tokens, at: usize) -> Option<Vec<Match>> {
    let (heuristics, size) = (reader.heuristics, reader.columns[0].labels.len());
    let word = heuristics.grammar.words.comparative_of(clue.at(at)).filter(|_| clue.is(at, Kind::Word))?;
    // "Most expensive" is two words, and "most goals" need not be.
    let phrase = format!("{word} {}", clue.at(at + 1));
    let comparative = heuristics.vocabulary.comparatives(&phrase).into_iter().find(|found| found.span.start == 0)?;
    let end = at + 1 + usize::from(comparative.span.end > word.len());

    let joint = at - usize::from(at > 0 && clue.at(at - 1) == "-");
    let mut starts = joint.saturating_sub(2)..joint;
    let counted =
        starts.find_map(|start| Some((start, ordinal(reader, clue, start).filter(|&(_, end)| end == joint)?.0)));
    let (start, from_top) = counted.unwrap_or((at, 0));
    let has_an_unknown_prefix = joint < at && counted.is_none();
    if has_an_unknown_prefix || from_top >= size || start > 0 && clue.at(start - 1) == "at" {
        return None;
    }
    let cued = reader.scales().iter().filter(|scale| heuristics.vocabulary.cues(&phrase, &scale.context)).collect_vec();
    let scales = if cued.is_empty() { arithmetic::scales_for(reader, clue.lower()) } else { cued };
    let items = scales.into_iter().flat_map(|scale| {
        let ends = match comparative.direction(&scale.context) {
            Direction::Known { larger } => vec![larger],
            _ => vec![true, false],
        };
        ends.into_iter().map(move |larger| scale.item_at(if larger { size - 1 - from_top } else { from_top }))
    });
    Some(items.map(|item| Match { run: start..end, item, fit: Fit::Doubtful }).collect())
}
