//! A skeleton reduced to the words that can change its meaning, and the written form that accounts for them all.
//!
//! "@ flew 2 feet higher than the @ kite" has the outline `@ # more than @`.

use std::{borrow::Cow, cmp::Reverse, ops::Range};

use itertools::Itertools;
use smallvec::SmallVec;

use super::{
    Form, Grammar, Heuristics, HeuristicsError, Vocabulary,
    pattern::Pattern,
    phrases::Phrases,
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
    /// All in one search, since every clue needs it.
    telling: Phrases<(Class, String)>,
}

/// Where a telling word is listed. Those of one class do not overlap, but for breaks.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Class {
    Grammar,
    Comparative,
    Negation,
    Break,
    Reworded,
}

impl Outliner {
    pub fn new(grammar: &Grammar, vocabulary: &Vocabulary) -> Result<Self, HeuristicsError> {
        let mut sieve = grammar.sieve.clone();
        let phrases = sieve.add_any(vocabulary.phrase_patterns());
        let entry = |class, sign: &'static str| move |pattern: &Pattern| (pattern.clone(), (class, sign.to_owned()));
        let telling = (grammar.telling.iter().map(|(pattern, sign)| (pattern.clone(), (Class::Grammar, sign.clone()))))
            .chain(vocabulary.comparative_patterns().map(entry(Class::Comparative, COMPARATIVE)))
            .chain(vocabulary.negation_patterns().map(entry(Class::Negation, NEGATION)))
            .chain(grammar.breaks.alternatives().iter().map(entry(Class::Break, BREAK)))
            .chain(vocabulary.phrase_patterns().map(entry(Class::Reworded, REWORDED)))
            .collect();
        Ok(Self { sieve: sieve.build()?, phrases, telling: Phrases::of(telling)? })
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

    /// The words of a skeleton that can change its meaning, class by class, and with overlaps.
    pub(in crate::puzzles::logic) fn telling(&self, text: &str, with_rewordings: bool) -> Telling<'_> {
        let mut ends = [0; Class::Reworded as usize + 1];
        let mut found: SmallVec<[_; 8]> = SmallVec::new();
        for (span, (class, sign)) in self.outliner.telling.find_overlapping(text) {
            let end = &mut ends[*class as usize];
            if (*class == Class::Break || span.start >= *end) && (with_rewordings || *class != Class::Reworded) {
                *end = span.end;
                found.push((*class, span, sign.as_str()));
            }
        }
        found.sort_by_key(|&(class, ..)| class);
        found.into_iter().map(|(_, span, sign)| (span, sign)).collect()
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
