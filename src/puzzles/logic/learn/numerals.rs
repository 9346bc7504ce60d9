//! Finds the words for "one", as in "one more than". They are too rare for forms of their own.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::{
    examples::{Example, Examples},
    forms::Form,
    tally::{Candidate, Tally},
    tree::Cue,
};
use crate::puzzles::logic::heuristics::{Unit, file::SizeEntry, meaning::Kind};

const ENOUGH_BITS: f64 = 10.0;

/// Each word that mostly makes an order one step when it stands between the first mention and the form's words.
pub(super) fn induce(examples: &Examples<'_>, forms: &[Form<'_>]) -> Vec<SizeEntry> {
    let mut by_word: BTreeMap<&str, Vec<&Example<'_>>> = BTreeMap::new();
    for form in forms.iter().filter(|form| form.entry.meaning.kind == Kind::Order) {
        for &example in &form.examples {
            let between =
                Cue::all(&example.words).map(|(_, cue)| cue).filter(|cue| cue.marks_before == 1 && cue.next.is_none());
            for cue in between.take_while(|cue| !form.template.words().contains(&cue.word)).unique() {
                by_word.entry(&examples.spellings[cue.word]).or_default().push(example);
            }
        }
    }
    let (step, order) = (Candidate::of_two(Kind::Offset, Some(1)), Candidate::of_two(Kind::Order, None));
    let found = by_word.into_iter().filter_map(|(word, own)| {
        let (tally, evidence) = (Tally::of(&own), own.iter().filter(|example| step.is_true_of(example)).count());
        let gain = (tally.chance(&order) / tally.chance(&step)).log2() * evidence as f64;
        (evidence * 10 >= own.len() * 8 && gain >= ENOUGH_BITS).then_some((word, evidence))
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
