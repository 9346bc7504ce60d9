//! The closed word classes of `heuristics/grammar.toml`: numerals, months, weekdays, fillers and the like.

use std::collections::HashMap;

use serde::Deserialize;

use super::word_map::WordMap;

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
    counting: WordMap<Word>,
    multipliers: WordMap<f64>,
    fillers: WordMap<()>,
    auxiliaries: WordMap<()>,
    superlatives: HashMap<String, String>,
    easily_mistyped: Vec<String>,
}

impl Default for Words {
    fn default() -> Self {
        WordLists::default().into()
    }
}

impl Words {
    #[inline(always)]
    pub fn meaning(&self, word: &[u8]) -> Option<Word> {
        self.counting.get(word).copied()
    }

    pub fn multiplier(&self, word: &str) -> Option<f64> {
        self.multipliers.get(word.as_bytes()).copied()
    }

    pub fn is_filler(&self, word: &str) -> bool {
        self.fillers.get(word.as_bytes()).is_some()
    }

    /// Whether it only holds a sentence together, and so is no label unless it is spelled just as one.
    pub fn is_grammatical(&self, word: &str) -> bool {
        self.is_filler(word) || self.auxiliaries.get(word.as_bytes()).is_some()
    }

    /// What a word would be as a comparative, if it is a superlative.
    pub fn comparative_of(&self, word: &str) -> Option<String> {
        let regular =
            || Some(format!("{}{}", word.strip_suffix("est")?, self.superlatives.get("-est")?.strip_prefix('-')?));
        self.superlatives.get(word).cloned().or_else(regular)
    }

    pub(super) fn easily_mistyped(&self) -> impl Iterator<Item = &str> {
        self.easily_mistyped.iter().map(String::as_str)
    }
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct WordLists {
    cardinals: Vec<String>,
    tens: Vec<String>,
    ordinals: Vec<String>,
    months: Vec<String>,
    weekdays: Vec<String>,
    fillers: Vec<String>,
    auxiliaries: Vec<String>,
    easily_mistyped: Vec<String>,
    superlatives: HashMap<String, String>,
    multipliers: HashMap<String, f64>,
}

impl From<WordLists> for Words {
    fn from(lists: WordLists) -> Self {
        let counting = (lists.cardinals.iter().zip((0..100).map(Word::Cardinal)))
            .chain(lists.tens.iter().zip((20..100).step_by(10).map(Word::Cardinal)))
            .chain(lists.ordinals.iter().zip((1..100).map(Word::Ordinal)))
            .chain(lists.months.iter().zip((1..=12).map(Word::Month)))
            .chain(lists.weekdays.iter().zip((0..7).map(Word::Weekday)));
        let set = |words: &[String]| words.iter().map(|word| (word.as_bytes(), ())).collect();
        Self {
            counting: by_spelling(counting),
            multipliers: by_spelling(lists.multipliers.iter().map(|(words, &size)| (words, size))),
            fillers: set(&lists.fillers),
            auxiliaries: set(&lists.auxiliaries),
            superlatives: lists.superlatives,
            easily_mistyped: lists.easily_mistyped,
        }
    }
}

fn by_spelling<'a, T: Copy>(entries: impl Iterator<Item = (&'a String, T)>) -> WordMap<T> {
    entries.flat_map(|(words, meaning)| words.split('|').map(move |word| (word.as_bytes(), meaning))).collect()
}
