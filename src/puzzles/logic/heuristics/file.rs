//! The format that `heuristics/learned.toml` and `heuristics/lexicon.toml` share.

use std::ops::Not;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{HeuristicsError, Unit, define};

const FORMAT: u32 = 1;

const HEADER: &str = "\
# Clue vocabulary, written by `puzzlehand learn`. docs/learning.md explains the entries.
# `evidence` counts the puzzles that bore an entry out.

";

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct VocabularyFile {
    pub format: u32,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub comparative: Vec<ComparativeEntry>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub negation: Vec<NegationEntry>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub offset: Vec<SizeEntry>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unit: Vec<SizeEntry>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub ending: Vec<EndingEntry>,
    #[serde(skip_serializing)]
    pub phrase: Vec<PhraseEntry>,
    #[serde(skip_serializing)]
    pub cue: Vec<CueEntry>,
}

impl Default for VocabularyFile {
    fn default() -> Self {
        let (comparative, negation, offset, unit, ending, phrase, cue) = Default::default();
        Self { format: FORMAT, comparative, negation, offset, unit, ending, phrase, cue }
    }
}

impl VocabularyFile {
    pub fn parse(text: &str) -> Result<Self, HeuristicsError> {
        let table: toml::Table = text.parse()?;
        match table.get("format").and_then(toml::Value::as_integer) {
            Some(format) if format > FORMAT.into() => Err(HeuristicsError::Newer(format)),
            _ => Ok(define::from_table(table)?),
        }
    }

    /// Each kind of learned entry, with a short form of every one.
    pub fn contents(&self) -> [(&'static str, Vec<String>); 5] {
        let comparatives = self.comparative.iter().flat_map(|entry| [&entry.larger, &entry.smaller]).flatten();
        let sizes = |entries: &[SizeEntry]| entries.iter().map(|entry| entry.pattern.clone()).collect();
        [
            ("comparatives", comparatives.unique().cloned().collect()),
            ("negations", self.negation.iter().map(|entry| entry.pattern.clone()).collect()),
            ("offsets", sizes(&self.offset)),
            ("units", sizes(&self.unit)),
            ("endings", self.ending.iter().map(|entry| format!("-{} to -{}", entry.label, entry.clue)).collect()),
        ]
    }

    pub fn to_toml(&self) -> String {
        format!("{HEADER}{}", toml::to_string(self).expect("plain data is valid TOML"))
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ComparativeEntry {
    pub larger: Option<String>,
    pub smaller: Option<String>,
    pub when: Option<String>,
    #[serde(skip_serializing_if = "Not::not")]
    pub unsure: bool,
    #[serde(skip_serializing_if = "Not::not")]
    pub stands_alone: bool,
    #[serde(skip_serializing_if = "Not::not")]
    pub only_there: bool,
    pub evidence: usize,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub seen_on: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct NegationEntry {
    pub pattern: String,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub unsure: bool,
    #[serde(default)]
    pub evidence: usize,
}

/// A unit, or a phrase that is a whole offset.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SizeEntry {
    pub pattern: String,
    pub measures: String,
    pub size: f64,
    #[serde(default)]
    pub evidence: usize,
}

impl SizeEntry {
    pub(super) fn unit(&self) -> Unit {
        Unit::new(&self.measures, self.size)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct EndingEntry {
    pub label: String,
    pub clue: String,
    #[serde(default)]
    pub evidence: usize,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PhraseEntry {
    pub pattern: String,
    pub means: String,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct CueEntry {
    pub pattern: String,
    pub when: String,
}
