//! The first look at a clue's skeleton: one pass that serves rewordings, forms and negations alike.

use std::borrow::Cow;

use super::{
    Form, Grammar, Heuristics, HeuristicsError, Vocabulary,
    sieve::{Guarded, Sieve},
};

#[derive(Debug)]
pub(super) struct Outliner {
    sieve: Sieve,
    phrases: Guarded,
    negations: Guarded,
}

impl Outliner {
    pub fn new(grammar: &Grammar, vocabulary: &Vocabulary) -> Result<Self, HeuristicsError> {
        let mut sieve = grammar.sieve.clone();
        let phrases = sieve.add_any(vocabulary.phrase_patterns());
        let negations = sieve.add_any(vocabulary.negation_patterns());
        Ok(Self { sieve: sieve.build()?, phrases, negations })
    }
}

pub(crate) struct Outline<'a> {
    /// The skeleton, in the plainer words that the vocabulary has for its phrases.
    pub text: Cow<'a, str>,
    pub form: &'a Form,
    /// If not, every part of it is positive.
    pub may_negate: bool,
}

impl Heuristics {
    /// `None` if the skeleton fits no form.
    pub(in crate::puzzles::logic) fn outline<'a>(&'a self, skeleton: &'a str) -> Option<Outline<'a>> {
        let Outliner { sieve, phrases, negations } = &self.outliner;
        let sifted = sieve.sift(skeleton);
        let text = if phrases.may_match(sifted) { self.vocabulary.rephrase(skeleton) } else { skeleton.into() };
        let sifted = if let Cow::Owned(reworded) = &text { sieve.sift(reworded) } else { sifted };
        Some(Outline { form: self.grammar.form_of(sifted)?, may_negate: negations.may_match(sifted), text })
    }
}
