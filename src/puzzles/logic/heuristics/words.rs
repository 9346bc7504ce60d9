//! The closed word classes of `heuristics/grammar.toml`: numerals, months, weekdays and fillers.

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
            fillers: lists.fillers.iter().map(|word| (word.as_bytes(), ())).collect(),
        }
    }
}

fn by_spelling<'a, T: Copy>(entries: impl Iterator<Item = (&'a String, T)>) -> WordMap<T> {
    entries.flat_map(|(words, meaning)| words.split('|').map(move |word| (word.as_bytes(), meaning))).collect()
}
