//! Negations that are too rare for a form of their own.

use itertools::Itertools;

use super::{
    examples::{Example, Examples, Word},
    forms::Form,
    tally::{Candidate, TWO_MENTIONS, Tally},
};
use crate::puzzles::logic::heuristics::{file::NegationEntry, forms::LearnedForms, meaning::Kind};

const FEWEST_CLUES: usize = 3;

/// Past this, a word points one way too often to be a mere negation.
const BITS_OF_AN_ORDER: f64 = 10.0;

fn with_two_mentions<'a>(examples: &'a Examples<'a>) -> impl Iterator<Item = &'a Example<'a>> {
    examples.by_marks.get(&TWO_MENTIONS[..]).into_iter().flatten()
}

/// The clues with two mentions that do not go together.
pub(super) fn of_different_things<'a>(examples: &'a Examples<'a>) -> impl Iterator<Item = &'a Example<'a>> {
    let different = Candidate::of_two(Kind::Different, None);
    with_two_mentions(examples).filter(move |example| different.is_true_of(example))
}

/// Each misleading word that is the likeliest one in several clues, whose two mentions always differ.
pub(super) fn induce(
    examples: &Examples<'_>,
    misleading: &str,
    forms: &[Form<'_>],
    known: &LearnedForms,
) -> Vec<NegationEntry> {
    let (misleading, spelling) =
        (misleading.split_whitespace().collect_vec(), |word: &Word| examples.spellings[*word].as_str());
    let is_suspect = |word: &&Word| {
        misleading.contains(&spelling(word)) && !forms.iter().any(|form| form.template.words().contains(word))
    };
    let suspect = |example: &Example<'_>| {
        let likeliest =
            example.words.iter().filter(is_suspect).max_set_by_key(|word| known.is_like_a_negation(spelling(word)));
        likeliest.into_iter().exactly_one().ok().map(spelling)
    };
    let by_word = with_two_mentions(examples).filter_map(|example| Some((suspect(example)?, example))).into_group_map();
    let (different, order) = (Candidate::of_two(Kind::Different, None), Candidate::of_two(Kind::Order, None));
    let negations = by_word.into_iter().sorted_by_key(|&(word, _)| word).filter(|(_, own)| {
        own.len() >= FEWEST_CLUES
            && own.iter().all(|example| different.is_true_of(example))
            && Tally::of(own).bits(&order) < BITS_OF_AN_ORDER
    });
    negations
        .map(|(word, own)| NegationEntry { pattern: regex::escape(word), unsure: false, evidence: own.len() })
        .collect()
}
