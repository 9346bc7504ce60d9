//! `heuristics/grammar.toml`: sentence shapes and closed word classes.

use std::collections::HashMap;

use serde::Deserialize;

use super::{
    HeuristicsError,
    pattern::{self, Pattern},
};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Grammar {
    #[serde(rename = "form")]
    forms: Vec<Form>,
    unreadable: Pattern,
    pub(super) negations: Vec<String>,
    pub link: LinkPatterns,
    pub places: PlacePatterns,
    pub words: Words,
    pub years: YearPatterns,
}

impl Grammar {
    pub fn parse(text: &str) -> Result<Self, HeuristicsError> {
        Ok(pattern::from_table(text.parse()?)?)
    }

    pub fn form_of(&self, skeleton: &str) -> Option<&Form> {
        if self.unreadable.is_match(skeleton) {
            return None;
        }
        self.forms.iter().find(|form| {
            form.pattern.is_match(skeleton) && !form.unless.as_ref().is_some_and(|unless| unless.is_match(skeleton))
        })
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Form {
    pub kind: FormKind,
    #[serde(default)]
    pub subject: Subject,
    /// The pattern itself accounts for a negation.
    #[serde(default)]
    pub negated: bool,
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

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Word {
    Cardinal(u8),
    Ordinal(u8),
    /// From 1 for January.
    Month(u8),
    /// From 0 for Sunday.
    Weekday(u8),
}

#[derive(Debug, Deserialize)]
#[serde(from = "WordLists")]
pub(crate) struct Words {
    counting: HashMap<String, Word>,
    multipliers: HashMap<String, f64>,
    fillers: Vec<String>,
}

impl Words {
    pub fn meaning(&self, word: &str) -> Option<Word> {
        self.counting.get(word).copied()
    }

    pub fn multiplier(&self, word: &str) -> Option<f64> {
        self.multipliers.get(word).copied()
    }

    pub fn is_filler(&self, word: &str) -> bool {
        self.fillers.iter().any(|filler| filler == word)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WordLists {
    cardinals: Vec<String>,
    tens: Vec<String>,
    ordinals: Vec<String>,
    months: Vec<String>,
    weekdays: Vec<String>,
    fillers: Vec<String>,
    multipliers: HashMap<String, f64>,
}

impl From<WordLists> for Words {
    fn from(lists: WordLists) -> Self {
        let counting = (lists.cardinals.iter().zip((0..100).map(Word::Cardinal)))
            .chain(lists.tens.iter().zip((20..100).step_by(10).map(Word::Cardinal)))
            .chain(lists.ordinals.iter().zip((1..100).map(Word::Ordinal)))
            .chain(lists.months.iter().zip((1..=12).map(Word::Month)))
            .chain(lists.weekdays.iter().zip((0..7).map(Word::Weekday)));
        Self {
            counting: by_spelling(counting),
            multipliers: by_spelling(lists.multipliers.iter().map(|(words, &size)| (words, size))),
            fillers: lists.fillers,
        }
    }
}

fn by_spelling<'a, T: Copy>(entries: impl Iterator<Item = (&'a String, T)>) -> HashMap<String, T> {
    entries.flat_map(|(words, meaning)| words.split('|').map(move |word| (word.to_owned(), meaning))).collect()
}
