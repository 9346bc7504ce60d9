//! A skeleton reduced to the words that can change its meaning, and the written form that accounts for them all.
//!
//! "@ flew 2 feet higher than the @ kite" has the outline `@ # more than @`.

use std::{borrow::Cow, cmp::Reverse, ops::Range};

use itertools::Itertools;
use smallvec::SmallVec;

use super::{
    Form, Grammar, Heuristics, HeuristicsError, Vocabulary,
    sieve::{Guarded, Sieve},
    split::{Holds, Piece},
};
use crate::puzzles::logic::{relation::Bound, tokens::Tokens};

/// The signs that do not come from the grammar's `[telling]`.
pub(crate) const COMPARATIVE: &str = "more";
pub(crate) const NEGATION: &str = "not";
const BREAK: &str = "break";
const REWORDED: &str = "reworded";

#[derive(Debug)]
pub(super) struct Outliner {
    sieve: Sieve,
    phrases: Guarded,
    negations: Guarded,
    breaks: Guarded,
}

impl Outliner {
    pub fn new(grammar: &Grammar, vocabulary: &Vocabulary) -> Result<Self, HeuristicsError> {
        let mut sieve = grammar.sieve.clone();
        let phrases = sieve.add_any(vocabulary.phrase_patterns());
        let negations = sieve.add_any(vocabulary.negation_patterns());
        let breaks = sieve.add(&grammar.breaks);
        Ok(Self { sieve: sieve.build()?, phrases, negations, breaks })
    }
}

pub(crate) struct Outline<'a> {
    /// The skeleton, in the plainer words that the vocabulary has for its phrases.
    pub text: Cow<'a, str>,
    pub signs: String,
    pub form: &'a Form,
}

/// Some words of a skeleton, and their sign in its outline.
pub(crate) type Telling<'a> = SmallVec<[(Range<usize>, &'a str); 8]>;

impl Outline<'_> {
    pub fn has(&self, sign: &str) -> bool {
        self.signs.split(' ').contains(&sign)
    }

    pub fn bound(&self) -> Bound {
        let bounds =
            [("at-least", Bound::AtLeast), ("at-most", Bound::AtMost), ("over", Bound::Over), ("under", Bound::Under)];
        bounds.into_iter().find(|(sign, _)| self.has(sign)).map_or(Bound::Exactly, |(_, bound)| bound)
    }
}

impl Heuristics {
    /// `None` if the skeleton fits no form.
    pub(in crate::puzzles::logic) fn outline<'a>(&'a self, skeleton: &'a str) -> Option<Outline<'a>> {
        let Outliner { sieve, phrases, .. } = &self.outliner;
        let may_change = phrases.may_match(sieve.sift(skeleton));
        let text = if may_change { self.vocabulary.rephrase(skeleton) } else { skeleton.into() };
        let signs = self.signs(&text);
        let form = self.grammar.form_of(sieve.sift(&text), sieve.sift(&signs))?;
        Some(Outline { form, signs, text })
    }

    fn signs(&self, text: &str) -> String {
        let (tokens, mut signs) = (Tokens::of_skeleton(text), self.telling(text, false));
        for index in 0..tokens.len() {
            let sign = if tokens.is_amount(index) { "#" } else { tokens.at(index) };
            if sign == "@" || tokens.is_amount(index) {
                signs.push((tokens.span(&(index..index + 1)), if sign == "@" { "@" } else { "#" }));
            }
        }
        signs.sort_by_key(|(span, _)| (span.start, Reverse(span.end)));
        let mut end = 0;
        signs.retain(|(span, _)| (span.start >= end).then(|| end = span.end).is_some());
        signs
            .iter()
            .map(|(_, sign)| sign)
            .dedup_by(|one, next| one == next && matches!(**one, "#" | COMPARATIVE))
            .join(" ")
    }

    /// The words of a skeleton that can change its meaning, in no order, and with overlaps.
    pub(in crate::puzzles::logic) fn telling(&self, text: &str, with_rewordings: bool) -> Telling<'_> {
        let Outliner { sieve, phrases, negations, breaks } = &self.outliner;
        let (sifted, vocabulary) = (sieve.sift(text), &self.vocabulary);
        let classes = self.grammar.telling.find_all(text).into_iter();
        let mut found: Telling<'_> = classes.map(|hit| (hit.span, hit.meanings[0].as_str())).collect();
        found.extend(vocabulary.comparatives(text).into_iter().map(|comparative| (comparative.span, COMPARATIVE)));
        if negations.may_match(sifted) {
            found.extend(vocabulary.negations(text).map(|span| (span, NEGATION)));
        }
        found.extend(breaks.spans(sifted).map(|span| (span, BREAK)));
        if with_rewordings && phrases.may_match(sifted) {
            found.extend(vocabulary.phrases(text).map(|span| (span, REWORDED)));
        }
        found
    }

    /// Each way in which the grammar takes a skeleton apart.
    pub(in crate::puzzles::logic) fn splits<'a>(
        &'a self,
        text: &'a str,
    ) -> impl Iterator<Item = (Holds, Vec<Vec<Piece<'a>>>)> {
        let sifted = self.outliner.sieve.sift(text);
        self.grammar.splits.iter().filter_map(move |split| split.apply(text, sifted))
    }
}
