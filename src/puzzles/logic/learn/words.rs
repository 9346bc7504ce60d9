//! Turns votes into negations, units and offset phrases.

use std::{cmp::Reverse, collections::BTreeMap};

use itertools::Itertools;

use super::evidence::{Evidence, is_convincing};
use crate::puzzles::logic::{
    heuristics::{
        Unit,
        file::{NegationEntry, SizeEntry},
    },
    reader::Assumption,
};

/// How many open-class words are tried as negations in one pass.
const MAX_SUSPECTS: usize = 40;

/// For each subject, the meaning that convinces and how many puzzles voted for it.
fn elect<Meaning: Ord>(
    evidence: &[Evidence],
    ballot: impl Fn(&Assumption) -> Option<(String, Meaning)>,
) -> Vec<(String, Meaning, usize)> {
    let mut votes: BTreeMap<String, BTreeMap<Meaning, usize>> = BTreeMap::new();
    for (subject, meaning) in
        evidence.iter().flat_map(|evidence| evidence.votes.iter().filter_map(&ballot).sorted().dedup())
    {
        *votes.entry(subject).or_default().entry(meaning).or_default() += 1;
    }
    let winners = votes.into_iter().filter_map(|(subject, meanings)| {
        let total = meanings.values().sum();
        let (meaning, votes) = meanings.into_iter().max_by_key(|&(_, votes)| votes)?;
        is_convincing(votes, total).then_some((subject, meaning, votes))
    });
    winners.collect()
}

pub(super) fn negations(evidence: &[Evidence]) -> Vec<NegationEntry> {
    let elected = elect(evidence, |assumption| match assumption {
        Assumption::Negation { pattern, negates } => Some((pattern.clone(), *negates)),
        _ => None,
    });
    let negations = elected.into_iter().filter(|&(_, negates, _)| negates);
    negations.map(|(pattern, _, evidence)| NegationEntry { pattern, unsure: false, evidence }).collect()
}

/// A negation that passes for a positive breaks nearly every puzzle that it is in. Of the words that
/// break the same puzzles only the longest is tried, since two suspects in a clue get no vote.
pub(super) fn suspected_negations(evidence: &[Evidence]) -> Vec<NegationEntry> {
    let uses = evidence.iter().flat_map(|evidence| &evidence.plain_words).counts();
    let mut broken = evidence.iter().filter(|evidence| !evidence.works).collect_vec();
    let failures = broken.iter().flat_map(|evidence| &evidence.plain_words).counts();
    let mut suspects = Vec::new();
    while suspects.len() < MAX_SUSPECTS {
        let counts = broken.iter().flat_map(|evidence| &evidence.plain_words).counts();
        let likely = counts.into_iter().filter(|&(word, count)| count >= 2 && failures[word] * 2 > uses[word]);
        let Some((word, _)) =
            likely.max_by_key(|&(word, count)| (count * failures[word] / uses[word], word.len(), Reverse(word)))
        else {
            break;
        };
        broken.retain(|evidence| !evidence.plain_words.contains(word));
        suspects.push(NegationEntry { pattern: regex::escape(word), unsure: true, evidence: 0 });
    }
    suspects
}

pub(super) fn units(evidence: &[Evidence]) -> Vec<SizeEntry> {
    sizes(evidence, |assumption| match assumption {
        Assumption::Unit { word, unit } if !word.is_empty() && !unit.measures.is_empty() => {
            Some((format!("{}s?", regex::escape(word.strip_suffix('s').unwrap_or(word))), unit))
        }
        _ => None,
    })
}

pub(super) fn offsets(evidence: &[Evidence]) -> Vec<SizeEntry> {
    sizes(evidence, |assumption| match assumption {
        Assumption::Offset { words, size } => Some((regex::escape(words).replace(r"\-", "[ -]"), size)),
        _ => None,
    })
}

fn sizes(evidence: &[Evidence], ballot: fn(&Assumption) -> Option<(String, &Unit)>) -> Vec<SizeEntry> {
    // Sizes are compared as text to six figures, which hides the rounding of decimal fractions.
    let elected = elect(evidence, |assumption| {
        ballot(assumption).map(|(pattern, unit)| (pattern, (unit.measures.clone(), format!("{:.5e}", unit.size))))
    });
    let entry = |(pattern, (measures, size), evidence): (_, (_, String), _)| {
        Some(SizeEntry { pattern, measures, size: size.parse().ok()?, evidence })
    };
    elected.into_iter().filter_map(entry).collect()
}
