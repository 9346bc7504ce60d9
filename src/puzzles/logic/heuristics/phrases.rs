//! Whole-word patterns, each with a meaning, searched for together.
//!
//! Most such patterns are lists of a few spellings, as `hours?|hrs?` is. These are looked up by their first word,
//! and never compiled. The others go through a sieve.

use std::{cmp::Reverse, ops::Range};

use itertools::Itertools;
use smallvec::{SmallVec, smallvec};

use super::{
    HeuristicsError,
    pattern::Pattern,
    sieve::{Guarded, Sieve, SieveBuilder},
    spellings::{Spellings, is_in_word, is_word_edge, opens_with},
    word_map::WordMap,
};

#[derive(Debug)]
pub(super) struct Phrases<T> {
    entries: Vec<(Pattern, T)>,
    /// Each list is in the order of the entries, and within one in its pattern's order of preference.
    by_first_word: WordMap<Vec<Spelling>>,
    longest_spelling: usize,
    /// The entries that are no list of spellings, by index.
    open_ended: Vec<(usize, Guarded)>,
    sieve: Sieve,
}

#[derive(Debug, Clone)]
struct Spelling {
    entry: usize,
    text: Vec<u8>,
}

/// A match of one entry's pattern.
struct Found {
    entry: usize,
    span: Range<usize>,
}

type Finds = SmallVec<[Found; 8]>;

/// A stretch of text, and the meanings of all the patterns that match exactly it, in file order.
pub(super) struct Hit<'a, T> {
    pub span: Range<usize>,
    pub meanings: Meanings<'a, T>,
}

pub(super) type Meanings<'a, T> = SmallVec<[&'a T; 8]>;

impl<T> Phrases<T> {
    pub fn new<'a>(sources: impl IntoIterator<Item = (&'a String, T)>) -> Result<Self, HeuristicsError> {
        let entries = sources.into_iter().map(|(source, meaning)| Ok((Pattern::whole_words(source)?, meaning)));
        Self::of(entries.collect::<Result<_, regex::Error>>()?)
    }

    pub fn of(entries: Vec<(Pattern, T)>) -> Result<Self, HeuristicsError> {
        let (mut spellings, mut open_ended, mut sieve) = (Vec::new(), Vec::new(), SieveBuilder::default());
        for (entry, (pattern, _)) in entries.iter().enumerate() {
            if let Some(texts) = pattern.spellings().and_then(Spellings::whole_words) {
                spellings.extend(texts.iter().map(|text| Spelling { entry, text: text.clone() }));
            } else {
                open_ended.push((entry, sieve.add(pattern)));
            }
        }
        let longest_spelling = spellings.iter().map(|spelling| spelling.text.len()).max().unwrap_or(0);
        let groups = spellings.iter().into_group_map_by(|spelling| first_word(&spelling.text));
        let by_first_word =
            groups.into_iter().map(|(word, group)| (word, group.into_iter().cloned().collect())).collect();
        Ok(Self { entries, by_first_word, longest_spelling, open_ended, sieve: sieve.build()? })
    }

    pub fn patterns(&self) -> impl Iterator<Item = &Pattern> {
        self.entries.iter().map(|(pattern, _)| pattern)
    }

    /// If not, nothing matches in any run of its words either.
    pub fn may_occur_in(&self, text: &str) -> bool {
        !self.open_ended.is_empty() || !self.look_up(text.as_bytes(), text.len()).is_empty()
    }

    /// The entries whose pattern occurs in `text`, in file order.
    pub fn matching(&self, text: &str) -> impl Iterator<Item = &(Pattern, T)> + use<'_, T> {
        let mut found = self.search(text, text.len());
        found.sort_by_key(|found| found.entry);
        found.dedup_by_key(|found| found.entry);
        found.into_iter().map(|found| &self.entries[found.entry])
    }

    pub fn first(&self, text: &str) -> Option<(Range<usize>, &T)> {
        let found = self.search(text, text.len());
        let first = found.iter().min_by_key(|found| found.precedence())?;
        Some((first.span.clone(), &self.entries[first.entry].1))
    }

    /// The meaning of the first match, if that starts at byte `start`.
    pub fn first_at(&self, text: &str, start: usize) -> Option<&T> {
        let found = self.search(text, start);
        let first = found.iter().min_by_key(|found| found.precedence()).filter(|first| first.span.start == start)?;
        Some(&self.entries[first.entry].1)
    }

    /// What each entry finds, from left to right, and the longer first.
    pub fn find_overlapping(&self, text: &str) -> impl Iterator<Item = (Range<usize>, &T)> + use<'_, T> {
        let mut found = self.search(text, text.len());
        found.sort_by_key(Found::precedence);
        found.into_iter().map(|Found { entry, span }| (span, &self.entries[entry].1))
    }

    /// The matches from left to right. Where two overlap, the earlier and then the longer wins.
    pub fn find_all(&self, text: &str) -> Vec<Hit<'_, T>> {
        let mut hits: Vec<Hit<'_, T>> = Vec::new();
        for (span, meaning) in self.find_overlapping(text) {
            match hits.last_mut() {
                Some(last) if last.span == span => last.meanings.push(meaning),
                Some(last) if last.span.end > span.start => {}
                _ => hits.push(Hit { span, meanings: smallvec![meaning] }),
            }
        }
        hits
    }

    /// What each entry's pattern would find by itself. Matches that start after `last_start` may be left out.
    fn search(&self, text: &str, last_start: usize) -> Finds {
        let mut found = self.look_up(text.as_bytes(), last_start);
        if !self.open_ended.is_empty() {
            let sifted = self.sieve.sift(text);
            for &(entry, _) in self.open_ended.iter().filter(|(_, guarded)| guarded.may_match(sifted)) {
                found.extend(self.entries[entry].0.spans(text).map(|span| Found { entry, span }));
            }
        }
        found
    }

    fn look_up(&self, text: &[u8], last_start: usize) -> Finds {
        let (mut found, mut start) = (Finds::new(), 0);
        while start < text.len() && start <= last_start {
            let word = first_word(&text[start..]);
            if let Some(spellings) = self.by_first_word.get(word) {
                self.try_spellings(spellings, text, start, &mut found);
            }
            start += word.len() + 1;
        }
        found
    }

    #[inline(never)]
    fn try_spellings(&self, spellings: &[Spelling], text: &[u8], start: usize, found: &mut Finds) {
        for spelling in spellings.iter().filter(|spelling| opens_with(&text[start..], &spelling.text)) {
            let (entry, end) = (spelling.entry, start + spelling.text.len());
            // One pattern's matches do not overlap.
            let mut recent = found.iter().rev().take_while(|last| last.span.start + self.longest_spelling > start);
            if is_word_edge(text, end) && !recent.any(|last| last.entry == entry && last.span.end > start) {
                found.push(Found { entry, span: start..end });
            }
        }
    }
}

impl Found {
    fn precedence(&self) -> (usize, Reverse<usize>, usize) {
        (self.span.start, Reverse(self.span.end), self.entry)
    }
}

fn first_word(text: &[u8]) -> &[u8] {
    &text[..text.iter().take_while(|&&byte| is_in_word(byte)).count()]
}
