//! Whole-word patterns, each with a meaning, searched for together.
//!
//! Most such patterns are lists of a few spellings, as `hours?|hrs?` is. These are looked up by their first word,
//! and never compiled. The others go through a sieve.

use std::{cmp::Reverse, ops::Range};

use regex_syntax::hir::{HirKind, Look};
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::{
    HeuristicsError,
    pattern::Pattern,
    sieve::{self, Guarded, Sieve, SieveBuilder},
};

#[derive(Debug)]
pub(super) struct Phrases<T> {
    entries: Vec<(Pattern, T)>,
    /// Each list is in the order of the entries, and within one in its pattern's order of preference.
    by_first_word: FxHashMap<Box<[u8]>, Vec<Spelling>>,
    longest_spelling: usize,
    /// The entries that are no list of spellings, by index.
    open_ended: Vec<(usize, Guarded)>,
    sieve: Sieve,
}

#[derive(Debug)]
struct Spelling {
    entry: usize,
    text: Vec<u8>,
}

/// A match of one entry's pattern.
struct Found {
    entry: usize,
    span: Range<usize>,
}

/// A stretch of text, and the meanings of all the patterns that match exactly it, in file order.
pub(super) struct Hit<'a, T> {
    pub span: Range<usize>,
    pub meanings: Meanings<'a, T>,
}

pub(super) type Meanings<'a, T> = SmallVec<[&'a T; 8]>;

impl<T> Phrases<T> {
    pub fn new<'a>(sources: impl IntoIterator<Item = (&'a String, T)>) -> Result<Self, HeuristicsError> {
        let (mut entries, mut open_ended, mut sieve) = (Vec::new(), Vec::new(), SieveBuilder::default());
        let mut by_first_word: FxHashMap<Box<[u8]>, Vec<Spelling>> = FxHashMap::default();
        for (entry, (source, meaning)) in sources.into_iter().enumerate() {
            let pattern = Pattern::try_from(format!(r"\b(?:{source})\b"))?;
            if let Some(spellings) = whole_word_spellings(&pattern) {
                for text in spellings {
                    by_first_word.entry(first_word(&text).into()).or_default().push(Spelling { entry, text });
                }
            } else {
                open_ended.push((entry, sieve.add(&pattern)));
            }
            entries.push((pattern, meaning));
        }
        let longest_spelling = by_first_word.values().flatten().map(|spelling| spelling.text.len()).max().unwrap_or(0);
        Ok(Self { entries, by_first_word, longest_spelling, open_ended, sieve: sieve.build()? })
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

    /// The matches from left to right. Where two overlap, the earlier and then the longer wins.
    pub fn find_all(&self, text: &str) -> Vec<Hit<'_, T>> {
        let mut found = self.search(text, text.len());
        found.sort_by_key(Found::precedence);
        let mut hits: Vec<Hit<'_, T>> = Vec::new();
        for Found { entry, span } in &found {
            let meaning = &self.entries[*entry].1;
            match hits.last_mut() {
                Some(last) if last.span == *span => last.meanings.push(meaning),
                Some(last) if last.span.end > span.start => {}
                _ => hits.push(Hit { span: span.clone(), meanings: smallvec![meaning] }),
            }
        }
        hits
    }

    /// What each entry's pattern would find by itself. Matches that start after `last_start` may be left out.
    fn search(&self, text: &str, last_start: usize) -> Vec<Found> {
        let mut found = self.look_up(text.as_bytes(), last_start);
        if !self.open_ended.is_empty() {
            let sifted = self.sieve.sift(text);
            for &(entry, _) in self.open_ended.iter().filter(|(_, guarded)| guarded.may_match(sifted)) {
                found.extend(self.entries[entry].0.spans(text).map(|span| Found { entry, span }));
            }
        }
        found
    }

    fn look_up(&self, text: &[u8], last_start: usize) -> Vec<Found> {
        let (mut found, mut start) = (Vec::<Found>::new(), 0);
        while start < text.len().min(last_start + 1) {
            let word = first_word(&text[start..]);
            for Spelling { entry, text: spelling } in self.by_first_word.get(word).into_iter().flatten() {
                let end = start + spelling.len();
                // One pattern's matches do not overlap.
                let mut recent = found.iter().rev().take_while(|last| last.span.start + self.longest_spelling > start);
                if text[start..].starts_with(spelling)
                    && is_in_word(text[end - 1]) != text.get(end).is_some_and(|&next| is_in_word(next))
                    && !recent.any(|last| last.entry == *entry && last.span.end > start)
                {
                    found.push(Found { entry: *entry, span: start..end });
                }
            }
            start += word.len() + 1;
        }
        found
    }
}

impl Found {
    fn precedence(&self) -> (usize, Reverse<usize>, usize) {
        (self.span.start, Reverse(self.span.end), self.entry)
    }
}

/// All that a pattern matches, if it is `\b`, one of a few strings that start with a word, and `\b`.
fn whole_word_spellings(pattern: &Pattern) -> Option<Vec<Vec<u8>>> {
    let HirKind::Concat(parts) = pattern.syntax().kind() else { return None };
    let [first, middle @ .., last] = &parts[..] else { return None };
    let is_plain = [first, last].iter().all(|end| *end.kind() == HirKind::Look(Look::WordAscii))
        && middle.iter().all(|part| part.properties().look_set().is_empty());
    let spellings = sieve::spellings(pattern.syntax()).filter(|_| is_plain)?;
    let texts = spellings.literals()?.iter().map(|spelling| spelling.as_bytes());
    texts.map(|text| (!first_word(text).is_empty()).then(|| text.to_vec())).collect()
}

fn first_word(text: &[u8]) -> &[u8] {
    &text[..text.iter().take_while(|&&byte| is_in_word(byte)).count()]
}

/// As `\b` sees it.
fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_lowercase() || regex_syntax::is_word_byte(byte)
}
