//! Finds the words for "one", as in "one more than". They are too rare for forms of their own.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::{
    examples::{Example, Examples},
    forms::Form,
    tally::{Candidate, Tally, surprise},
    tree::Cue,
};
use crate::puzzles::logic::heuristics::{Unit, file::SizeEntry, meaning::Kind};

/// Some hundreds of words are tried.
const ENOUGH_BITS: f64 = 13.0;

/// Each word that mostly makes an order one step when it stands between the first mention and the form's words.
pub(super) fn induce(examples: &Examples<'_>, forms: &[Form<'_>]) -> Vec<SizeEntry> {
    let mut by_word: BTreeMap<&str, Vec<&Example<'_>>> = BTreeMap::new();
    let orders = || forms.iter().filter(|form| form.entry.meaning.kind == Kind::Order);
    for form in orders() {
        for &example in &form.examples {
            let between =
                Cue::all(&example.words).map(|(_, cue)| cue).filter(|cue| cue.marks_before == 1 && cue.next.is_none());
            for cue in between.take_while(|cue| !form.template.words().contains(&cue.word)).unique() {
                by_word.entry(&examples.spellings[cue.word]).or_default().push(example);
            }
        }
    }
    let (step, order) = (Candidate::of_two(Kind::Offset, Some(1)), Candidate::of_two(Kind::Order, None));
    let ordering = orders().flat_map(|form| &form.examples).collect_vec();
    let usual = ordering.iter().filter(|example| step.is_true_of(example)).count() as f64 / ordering.len() as f64;
    let found = by_word.into_iter().filter_map(|(word, own)| {
        let (tally, evidence) = (Tally::of(&own), own.iter().filter(|example| step.is_true_of(example)).count());
        let by_chance = (tally.chance(&step) / tally.chance(&order)).max(usual);
        let bits = surprise(evidence as f64, own.len() as f64, by_chance);
        (evidence * 10 >= own.len() * 8 && bits >= ENOUGH_BITS).then_some((word, evidence))
    });
    found
        .map(|(word, evidence)| SizeEntry {
            pattern: regex::escape(word),
            measures: Unit::LABELS.to_owned(),
            size: 1.0,
            evidence,
        })
        .collect()
}
