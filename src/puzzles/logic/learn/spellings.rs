//! Finds how clues change a label's word: by another ending, or by joining something to it.
//!
//! A word is a form of a label only if it is hardly ever met without that label, as "bench" is without Ben.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::unmatched::Unmatched;
use crate::puzzles::logic::heuristics::file::{AffixEntry, EndingEntry};

/// In letters.
const SHORTEST_STEM: usize = 3;
const LONGEST_ENDING: usize = 3;

/// A change to fewer words than this is no rule.
const FEWEST_LABELS: usize = 3;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Change<'a> {
    Ending { label: &'a str, clue: &'a str },
    Prefix(&'a str),
    Suffix(&'a str),
}

#[derive(Default)]
struct Support<'a> {
    labels: BTreeSet<&'a str>,
    puzzles: usize,
    by_accident: usize,
}

/// With no grammar, even a short suffix may tell which mention is which, so `keeps_suffixes` leaves it in the clue.
pub(super) fn induce(unmatched: &Unmatched, keeps_suffixes: bool) -> (Vec<EndingEntry>, Vec<AffixEntry>) {
    let mut support: BTreeMap<Change<'_>, Support<'_>> = BTreeMap::new();
    for (word, places) in unmatched.phrases(1) {
        let sheets = unmatched.sheets(&places);
        let alike = sheets.iter().flat_map(|sheet| {
            let names = sheet.labels.iter().filter(|label| !label.contains(|sign: char| sign.is_ascii_digit()));
            names.flat_map(|label| label.split(' ')).filter(|label| may_be_alike(label, word)).unique()
        });
        for (label, puzzles) in alike.counts() {
            for change in changes(label, word, keeps_suffixes) {
                let support = support.entry(change).or_default();
                if puzzles * 10 >= sheets.len() * 9 {
                    support.labels.insert(label);
                    support.puzzles += puzzles;
                } else {
                    support.by_accident += puzzles;
                }
            }
        }
    }
    let (mut endings, mut affixes) = (Vec::new(), Vec::new());
    for (change, Support { labels, puzzles: evidence, by_accident }) in support {
        match change {
            _ if labels.len() < FEWEST_LABELS || evidence < by_accident * 4 => {}
            Change::Ending { label, clue } => {
                endings.push(EndingEntry { label: label.to_owned(), clue: clue.to_owned(), unsure: false, evidence })
            }
            Change::Prefix(prefix) => affixes.push(AffixEntry { spelled: format!("{prefix}-"), evidence }),
            Change::Suffix(suffix) => affixes.push(AffixEntry { spelled: format!("-{suffix}"), evidence }),
        }
    }
    (endings, affixes)
}

fn may_be_alike(label: &str, word: &str) -> bool {
    label.len() >= SHORTEST_STEM
        && label != word
        && (word.as_bytes().starts_with(&label.as_bytes()[..SHORTEST_STEM])
            || word.len() > label.len() && word.contains(label))
}

fn changes<'a>(label: &'a str, word: &'a str, keeps_suffixes: bool) -> Vec<Change<'a>> {
    let letters = |text: &str| text.chars().count();
    let stem: usize = label
        .chars()
        .zip(word.chars())
        .take_while(|(one, other)| one == other)
        .map(|(letter, _)| letter.len_utf8())
        .sum();
    let (old, new) = (&label[stem..], &word[stem..]);
    let is_ending = letters(&label[..stem]) >= SHORTEST_STEM && letters(old).max(letters(new)) <= LONGEST_ENDING;
    match word.split_once(label).filter(|_| letters(label) >= SHORTEST_STEM && (keeps_suffixes || !is_ending)) {
        Some((prefix, suffix)) => {
            let both = [(prefix, Change::Prefix(prefix)), (suffix, Change::Suffix(suffix))];
            both.into_iter().filter(|(affix, _)| !affix.is_empty()).map(|(_, change)| change).collect()
        }
        None => Vec::from_iter(is_ending.then_some(Change::Ending { label: old, clue: new })),
    }
}
