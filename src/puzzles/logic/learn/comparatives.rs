//! Finds the comparatives among the words that puzzles voted on, and their direction in each context.
//!
//! A vote is for a few words together, such as "feet|blen". The comparative is the one that always
//! points the same way on a given category, where "feet" points both ways.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

use itertools::Itertools;

use super::evidence::{Evidence, is_convincing};
use crate::puzzles::logic::{
    heuristics::file::ComparativeEntry,
    reader::{Assumption, Setting},
};

struct Vote<'a> {
    puzzle: usize,
    words: Vec<&'a str>,
    setting: Setting<'a>,
    larger: bool,
    has_than: bool,
}

/// The puzzles that voted for the smaller value, and for the larger.
#[derive(Default)]
struct Count([BTreeSet<usize>; 2]);

impl Count {
    fn of<'a>(votes: impl IntoIterator<Item = &'a &'a Vote<'a>>) -> Self {
        let mut count = Self::default();
        for vote in votes {
            count.0[usize::from(vote.larger)].insert(vote.puzzle);
        }
        count
    }

    fn total(&self) -> usize {
        self.0[0].len() + self.0[1].len()
    }

    /// The commoner direction, and its votes.
    fn majority(&self) -> (bool, usize) {
        let [smaller, larger] = self.0.each_ref().map(BTreeSet::len);
        (larger > smaller, smaller.max(larger))
    }

    fn verdict(&self) -> Option<bool> {
        let (larger, votes) = self.majority();
        is_convincing(votes, self.total()).then_some(larger)
    }
}

/// Unless `may_generalise`, a direction holds only on categories with the names that it was seen on.
pub(super) fn induce(evidence: &[Evidence], may_generalise: bool) -> Vec<ComparativeEntry> {
    let votes = evidence.iter().enumerate().flat_map(|(puzzle, evidence)| {
        evidence.votes.iter().filter_map(move |assumption| match assumption {
            &Assumption::Direction { ref words, ref context, larger, has_than } => Some(Vote {
                puzzle,
                words: words.split('|').collect(),
                setting: Setting::of(context)?,
                larger,
                has_than,
            }),
            _ => None,
        })
    });
    let votes = votes.collect_vec();
    let plain = evidence.iter().flat_map(|evidence| &evidence.plain_words).map(String::as_str).counts();
    let mut by_word: BTreeMap<&str, Vec<&Vote<'_>>> = BTreeMap::new();
    for vote in &votes {
        vote.words.iter().for_each(|word| by_word.entry(word).or_default().push(vote));
    }
    by_word.retain(|word, votes| {
        !word.is_empty() && plain.get(word).is_none_or(|&uses| uses <= votes.len()) && points_one_way(votes)
    });

    // The word behind most votes explains them, and the words beside it get no credit.
    let mut entries = Vec::new();
    while let Some((&word, _)) = by_word.iter().max_by_key(|(word, votes)| {
        let place: usize = votes.iter().filter_map(|vote| vote.words.iter().position(|other| other == *word)).sum();
        (votes.len(), word.ends_with("er"), Reverse(place))
    }) {
        let explained = by_word.remove(word).unwrap_or_default();
        by_word.values_mut().for_each(|votes| votes.retain(|vote| !vote.words.contains(&word)));
        let stands_alone = explained.iter().filter(|vote| !vote.has_than).count() * 2 > explained.len();
        for (when, votes) in grouped(&explained, |vote| vote.setting.kind.clone()) {
            entries.extend(entries_for(word, &when, &votes, stands_alone, may_generalise));
        }
    }
    entries.sort_by_key(|entry| (entry.larger.clone().or(entry.smaller.clone()), entry.when.clone()));
    entries
}

fn grouped<'a, Key: Ord>(
    votes: &[&'a Vote<'a>],
    key: impl Fn(&'a Vote<'a>) -> Key,
) -> BTreeMap<Key, Vec<&'a Vote<'a>>> {
    votes.iter().fold(BTreeMap::new(), |mut groups, &vote| {
        groups.entry(key(vote)).or_insert_with(Vec::new).push(vote);
        groups
    })
}

fn points_one_way(votes: &[&Vote<'_>]) -> bool {
    let counts = grouped(votes, |vote| &vote.setting).values().map(Count::of).collect_vec();
    is_convincing(counts.iter().map(|count| count.majority().1).sum(), counts.iter().map(Count::total).sum())
}

/// One entry, or two if the word points the other way on some categories.
fn entries_for(
    word: &str,
    when: &str,
    votes: &[&Vote<'_>],
    stands_alone: bool,
    may_generalise: bool,
) -> Vec<ComparativeEntry> {
    let overall = Count::of(votes);
    let by_name = grouped(votes, |vote| vote.setting.name)
        .into_iter()
        .filter_map(|(name, votes)| Some((name, Count::of(&votes).verdict()?)));
    let by_name = by_name.collect_vec();
    let names = |larger| {
        by_name
            .iter()
            .filter(|&&(name, way)| way == larger && !name.is_empty())
            .map(|(name, _)| name.to_string())
            .collect_vec()
    };
    let entry = |larger: bool| {
        let (pattern, seen_on) = (Some(regex::escape(word)), names(larger));
        // Elsewhere it holds only if next to no category disagrees.
        let is_general =
            overall.verdict() == Some(larger) && names(!larger).len() * 10 <= seen_on.len() && may_generalise;
        (is_general || !seen_on.is_empty()).then(|| ComparativeEntry {
            larger: pattern.clone().filter(|_| larger),
            smaller: pattern.filter(|_| !larger),
            when: Some(when.to_owned()),
            unsure: false,
            stands_alone,
            only_there: !is_general,
            evidence: overall.0[usize::from(larger)].len(),
            seen_on,
        })
    };
    [true, false].into_iter().filter_map(entry).collect()
}
