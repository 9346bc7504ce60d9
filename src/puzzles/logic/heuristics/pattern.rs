//! Regular expressions as the heuristics files write them.
//!
//! Clues are folded to ASCII before they are matched, so patterns are compiled without Unicode
//! tables, which is many times quicker.

use std::ops::Range;

use regex::bytes::{Regex, RegexBuilder, RegexSet, RegexSetBuilder};
use serde::{
    Deserialize,
    de::{DeserializeOwned, Error},
};
use toml::{Table, Value};

/// Definitions that use each other can double a pattern at every step.
const MAX_DEFINITIONS: usize = 200;
const MAX_ADDED_BYTES: usize = 1 << 20;

/// Reads a heuristics file, putting each entry of its `[define]` table where `{name}` stands.
pub(super) fn from_table<T: DeserializeOwned>(mut table: Table) -> Result<T, toml::de::Error> {
    let definitions: Table = table.remove("define").map_or_else(|| Ok(Table::new()), Value::try_into)?;
    let (mut file, mut room) = (Value::Table(table), MAX_ADDED_BYTES);
    if definitions.len() > MAX_DEFINITIONS || expand(&mut file, &definitions, &mut room).is_none() {
        let added = MAX_ADDED_BYTES >> 20;
        return Err(Error::custom(format!("[define] may have {MAX_DEFINITIONS} entries, which add up to {added} MiB")));
    }
    file.try_into()
}

/// `None` if it needs more room.
fn expand(value: &mut Value, definitions: &Table, room: &mut usize) -> Option<()> {
    match value {
        // Twice, so that a definition may use others.
        Value::String(text) => {
            for (name, meaning) in definitions.iter().chain(definitions) {
                if let Some(meaning) = meaning.as_str().filter(|_| text.contains('{')) {
                    let (name, meaning) = (format!("{{{name}}}"), format!("(?:{meaning})"));
                    *room = room.checked_sub(text.matches(&name).count() * meaning.len())?;
                    *text = text.replace(&name, &meaning);
                }
            }
            Some(())
        }
        Value::Array(values) => values.iter_mut().try_for_each(|value| expand(value, definitions, room)),
        Value::Table(table) => table.iter_mut().try_for_each(|(_, value)| expand(value, definitions, room)),
        _ => Some(()),
    }
}

#[derive(Debug, Clone, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Pattern(Regex);

impl TryFrom<String> for Pattern {
    type Error = regex::Error;

    fn try_from(source: String) -> Result<Self, regex::Error> {
        RegexBuilder::new(&source).unicode(false).build().map(Self)
    }
}

impl Pattern {
    pub fn is_match(&self, text: &str) -> bool {
        self.0.is_match(text.as_bytes())
    }

    pub fn find(&self, text: &str) -> Option<Range<usize>> {
        self.0.find(text.as_bytes()).map(|found| found.range())
    }

    pub fn find_last(&self, text: &str) -> Option<Range<usize>> {
        self.0.find_iter(text.as_bytes()).last().map(|found| found.range())
    }

    /// Where the first group of the first match is.
    pub fn find_group(&self, text: &str) -> Option<Range<usize>> {
        Some(self.0.captures(text.as_bytes())?.get(1)?.range())
    }

    pub fn find_all<'a>(&self, text: &'a str) -> impl Iterator<Item = &'a str> {
        self.0.find_iter(text.as_bytes()).filter_map(|found| Some(text.get(found.range())?.trim_end()))
    }

    pub fn replace_all(&self, text: &str, replacement: &str) -> String {
        String::from_utf8_lossy(&self.0.replace_all(text.as_bytes(), replacement.as_bytes())).into_owned()
    }
}

/// Whole-word patterns, each with a meaning, searched for in one pass.
#[derive(Debug)]
pub(super) struct Phrases<T> {
    any: RegexSet,
    entries: Vec<(Pattern, T)>,
}

/// A stretch of text, and the meanings of all the patterns that match exactly it, in file order.
pub(super) struct Hit<'a, T> {
    pub span: Range<usize>,
    pub meanings: Vec<&'a T>,
}

impl<T> Phrases<T> {
    pub fn new(entries: impl IntoIterator<Item = (String, T)>) -> Result<Self, regex::Error> {
        let (sources, meanings): (Vec<_>, Vec<_>) =
            entries.into_iter().map(|(source, meaning)| (format!(r"\b(?:{source})\b"), meaning)).unzip();
        let any = RegexSetBuilder::new(&sources).unicode(false).build()?;
        let patterns = sources.into_iter().map(Pattern::try_from).collect::<Result<Vec<_>, _>>()?;
        Ok(Self { any, entries: patterns.into_iter().zip(meanings).collect() })
    }

    /// The entries whose pattern occurs in `text`, in file order.
    pub fn matching(&self, text: &str) -> impl Iterator<Item = &(Pattern, T)> + use<'_, T> {
        self.any.matches(text.as_bytes()).into_iter().map(|index| &self.entries[index])
    }

    pub fn first(&self, text: &str) -> Option<(Range<usize>, &T)> {
        self.find_all(text).into_iter().next().map(|hit| (hit.span, hit.meanings[0]))
    }

    /// The matches from left to right. Where two overlap, the earlier and then the longer wins.
    pub fn find_all(&self, text: &str) -> Vec<Hit<'_, T>> {
        let mut found = Vec::new();
        for (pattern, meaning) in self.matching(text) {
            found.extend(pattern.0.find_iter(text.as_bytes()).map(|found| (found.range(), meaning)));
        }
        found.sort_by_key(|(span, _)| (span.start, std::cmp::Reverse(span.end)));
        let mut hits: Vec<Hit<'_, T>> = Vec::new();
        for (span, meaning) in found {
            match hits.last_mut() {
                Some(last) if last.span == span => last.meanings.push(meaning),
                Some(last) if last.span.end > span.start => {}
                _ => hits.push(Hit { span, meanings: vec![meaning] }),
            }
        }
        hits
    }
}
