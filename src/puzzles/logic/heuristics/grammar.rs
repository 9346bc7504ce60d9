//! `heuristics/grammar.toml`: sentence shapes and closed word classes.

use serde::Deserialize;

use super::{
    HeuristicsError, define,
    pattern::Pattern,
    sieve::{Guarded, SieveBuilder, Sifted},
    words::Words,
};

#[derive(Debug)]
pub(crate) struct Grammar {
    /// What its forms need, for the sieve that they share with a vocabulary.
    pub(super) sieve: SieveBuilder,
    forms: Vec<Form>,
    unreadable: Guarded,
    pub(super) negations: Vec<String>,
    pub link: LinkPatterns,
    pub places: PlacePatterns,
    pub words: Words,
    pub years: YearPatterns,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct GrammarFile {
    form: Vec<FormEntry>,
    unreadable: Pattern,
    negations: Vec<String>,
    link: LinkPatterns,
    places: PlacePatterns,
    words: Words,
    years: YearPatterns,
}

impl Grammar {
    pub fn parse(text: &str) -> Result<Self, HeuristicsError> {
        let GrammarFile { form, unreadable, negations, link, places, words, years } =
            define::from_table(text.parse()?)?;
        let mut sieve = SieveBuilder::default();
        let unreadable = sieve.add(&unreadable);
        let forms = form.into_iter().map(|FormEntry { kind, subject, negated, pattern, unless }| Form {
            kind,
            subject,
            negated,
            pattern: sieve.add(&pattern),
            unless: unless.map(|unless| sieve.add(&unless)),
        });
        Ok(Self { forms: forms.collect(), sieve, unreadable, negations, link, places, words, years })
    }

    pub(super) fn form_of(&self, skeleton: Sifted<'_>) -> Option<&Form> {
        if self.unreadable.is_match(skeleton) {
            return None;
        }
        self.forms.iter().find(|form| {
            form.pattern.is_match(skeleton) && !form.unless.as_ref().is_some_and(|unless| unless.is_match(skeleton))
        })
    }
}

#[derive(Debug)]
pub(crate) struct Form {
    pub kind: FormKind,
    pub subject: Subject,
    /// The pattern itself accounts for a negation.
    pub negated: bool,
    pattern: Guarded,
    unless: Option<Guarded>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct FormEntry {
    kind: FormKind,
    #[serde(default)]
    subject: Subject,
    #[serde(default)]
    negated: bool,
    pattern: Pattern,
    unless: Option<Pattern>,
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum FormKind {
    Link,
    Either,
    Neither,
    Pair,
    AllDifferent,
    RollCall,
    Beside,
    Apart,
    Between,
    AtAnEnd,
    Aside,
}

#[derive(Debug, Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Subject {
    #[default]
    First,
    Last,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct LinkPatterns {
    pub preposition: Pattern,
    pub hedge: Pattern,
    pub over: Pattern,
    pub under: Pattern,
    pub bound: Pattern,
    pub particle: Pattern,
    pub word: Pattern,
    pub description: Pattern,
    pub second_phrase: Pattern,
    pub trailing_offset: Pattern,
    pub spelling: Pattern,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PlacePatterns {
    pub name: Pattern,
    pub spatial: Pattern,
    pub sideways: Pattern,
    pub first: Pattern,
    pub last: Pattern,
    pub middle: Pattern,
    pub loosely: Pattern,
    pub tightly: Pattern,
    pub in_order: Pattern,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct YearPatterns {
    pub before_era: Pattern,
    pub era: Pattern,
}
