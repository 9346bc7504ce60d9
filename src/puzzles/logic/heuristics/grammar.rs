//! `heuristics/grammar.toml`: sentence shapes and closed word classes.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::{Table, Value};

use super::{
    Heuristics, HeuristicsError, define,
    pattern::Pattern,
    sieve::{Guarded, SieveBuilder, Sifted},
    split::{Split, SplitEntry},
    words::Words,
};

const FORMAT: i64 = 2;

#[derive(Debug)]
pub(crate) struct Grammar {
    /// What its forms need, for the sieve that they share with a vocabulary.
    pub(super) sieve: SieveBuilder,
    forms: Vec<Form>,
    pub(super) splits: Vec<Split>,
    unreadable: Guarded,
    pub(super) negations: Vec<String>,
    /// Each with its sign in an outline.
    pub(super) telling: Vec<(Pattern, String)>,
    pub(super) breaks: Pattern,
    pub link: LinkPatterns,
    pub places: PlacePatterns,
    pub questions: QuestionPatterns,
    pub words: Words,
    pub years: YearPatterns,
    /// If not, nothing is known of the language.
    pub is_english: bool,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct GrammarFile {
    form: Vec<FormEntry>,
    split: Vec<SplitEntry>,
    #[serde(default)]
    unreadable: Pattern,
    negations: Vec<String>,
    telling: BTreeMap<String, String>,
    breaks: Pattern,
    link: LinkPatterns,
    places: PlacePatterns,
    questions: QuestionPatterns,
    words: Words,
    years: YearPatterns,
}

impl Grammar {
    /// A file of format 1 gets what it lacks from the shipped one.
    pub fn parse(text: &str) -> Result<Self, HeuristicsError> {
        let mut table = define::expanded(text.parse()?)?;
        match table.remove("format").as_ref().and_then(Value::as_integer) {
            Some(FORMAT) => {}
            Some(format) if format > FORMAT => return Err(HeuristicsError::Newer(format)),
            _ if table.contains_key("form") => {
                fill(&mut table, define::expanded(Heuristics::GRAMMAR.parse()?)?);
                table.remove("format");
            }
            _ => {}
        }
        Self::new(table.try_into()?, true)
    }

    /// One that knows no language.
    pub fn blank() -> Self {
        let link = LinkPatterns { word: Pattern::any_word(), ..LinkPatterns::default() };
        Self::new(GrammarFile { link, ..GrammarFile::default() }, false).expect("it has nothing to get wrong")
    }

    fn new(file: GrammarFile, is_english: bool) -> Result<Self, HeuristicsError> {
        let GrammarFile { form, split, unreadable, negations, telling, breaks, link, places, questions, words, years } =
            file;
        let mut sieve = SieveBuilder::default();
        let unreadable = sieve.add(&unreadable);
        let forms = form.into_iter().map(|FormEntry { kind, subject, negated, outline, pattern, unless }| {
            let [outline, pattern, unless] = [outline, pattern, unless].map(|pattern| Some(sieve.add(&pattern?)));
            Form { kind, subject, negated, outline, pattern, unless }
        });
        let forms = forms.collect();
        let splits = split.into_iter().map(|entry| Split::new(entry, &mut sieve)).collect();
        let telling = telling.into_iter().map(|(sign, words)| Ok((Pattern::whole_words(&words)?, sign)));
        let telling = telling.collect::<Result<_, regex::Error>>()?;
        Ok(Self {
            forms,
            splits,
            sieve,
            unreadable,
            negations,
            telling,
            breaks,
            link,
            places,
            questions,
            words,
            years,
            is_english,
        })
    }

    pub(super) fn form_of(&self, skeleton: Sifted<'_>, signs: Sifted<'_>) -> Option<&Form> {
        let passes = |test: &Option<Guarded>, text| test.as_ref().map(|test| test.is_match(text));
        let form = self.forms.iter().find(|form| {
            passes(&form.outline, signs) != Some(false)
                && passes(&form.pattern, skeleton) != Some(false)
                && passes(&form.unless, skeleton) != Some(true)
        });
        form.filter(|_| !self.unreadable.is_match(skeleton))
    }

    /// The telling words that are spelled with one slip of the pen as `word` is.
    pub fn telling_words_like<'a>(&'a self, word: &'a str) -> impl Iterator<Item = &'a str> {
        self.words.easily_mistyped().filter(move |own| strsim::osa_distance(own, word) == 1)
    }
}

fn fill(table: &mut Table, shipped: Table) {
    for (key, value) in shipped {
        match (table.get_mut(&key), value) {
            (Some(Value::Table(own)), Value::Table(shipped)) => fill(own, shipped),
            (None, value) => drop(table.insert(key, value)),
            _ => {}
        }
    }
}

#[derive(Debug)]
pub(crate) struct Form {
    pub kind: FormKind,
    pub subject: Subject,
    /// The form itself accounts for a negation.
    pub negated: bool,
    outline: Option<Guarded>,
    pattern: Option<Guarded>,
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
    outline: Option<Pattern>,
    pattern: Option<Pattern>,
    unless: Option<Pattern>,
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum FormKind {
    Link,
    Together,
    Either,
    Neither,
    Pair,
    AllDifferent,
    /// Two things that may be one.
    Joined,
    RollCall,
    Beside,
    Apart,
    Between,
    AtAnEnd,
    Parity,
    Ratio,
    Limit,
    Sum,
    Aside,
}

#[derive(Debug, Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Subject {
    #[default]
    First,
    Last,
}

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct LinkPatterns {
    pub than: Pattern,
    pub preposition: Pattern,
    pub hedge: Pattern,
    pub over: Pattern,
    pub under: Pattern,
    pub surely_a_limit: Pattern,
    pub bound: Pattern,
    pub particle: Pattern,
    pub word: Pattern,
    pub description: Pattern,
    pub second_phrase: Pattern,
    pub trailing_offset: Pattern,
    pub spelling: Pattern,
    pub before_noun: Pattern,
    pub after_noun: Pattern,
    pub relation: Pattern,
}

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PlacePatterns {
    pub name: Pattern,
    pub spatial: Pattern,
    pub sideways: Pattern,
    pub first: Pattern,
    pub last: Pattern,
    pub middle: Pattern,
    pub from_the_start: Pattern,
    pub from_the_end: Pattern,
    pub next_to_last: Pattern,
    pub ranking: Pattern,
    pub winner: Pattern,
    pub runner_up: Pattern,
    pub counting: Pattern,
    pub counted: Pattern,
    pub loosely: Pattern,
    pub tightly: Pattern,
    pub in_order: Pattern,
}

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct QuestionPatterns {
    pub person: Pattern,
    pub people: Pattern,
    pub place: Pattern,
}

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct YearPatterns {
    pub before_era: Pattern,
    pub era: Pattern,
}
