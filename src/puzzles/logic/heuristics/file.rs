//! The format that `heuristics/learned.toml` and `heuristics/lexicon.toml` share.

use std::{ops::Not, sync::LazyLock};

use serde::{Deserialize, Serialize};

use super::{Heuristics, HeuristicsError, Unit, define, meaning::Meaning};

const FORMAT: u32 = 2;

const HEADER: &str = "\
# Clue forms and vocabulary, written by `puzzlehand learn`. docs/reference/heuristics.md explains the entries.
# `evidence` counts the clues that bore a form out, and the puzzles for any other entry.

";

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct VocabularyFile {
    pub format: Format,
    /// It was learned from scratch, and is used without the grammar, the lexicon or the shipped file.
    #[serde(skip_serializing_if = "Not::not")]
    pub stands_alone: bool,
    /// In its corpus each theme brought words of its own, and the forms held all the same.
    #[serde(skip_serializing_if = "Not::not")]
    pub meets_new_words: bool,
    /// Words, with white space between, that leave a clue's meaning alone.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub plain: String,
    /// Words under which a form was false.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub misleading: String,
    /// Words of clues that say nothing.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub idle: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub form: Vec<FormEntry>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub alias: Vec<AliasEntry>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub affix: Vec<AffixEntry>,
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
    /// Each is the names of one thing, with `|` between.
    #[serde(skip_serializing)]
    pub synonyms: Vec<String>,
    #[serde(skip_serializing)]
    pub phrase: Vec<PhraseEntry>,
    #[serde(skip_serializing)]
    pub cue: Vec<CueEntry>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Format(u32);

impl Default for Format {
    fn default() -> Self {
        Self(FORMAT)
    }
}

impl VocabularyFile {
    pub fn parse(text: &str) -> Result<Self, HeuristicsError> {
        let table: toml::Table = text.parse()?;
        match table.get("format").and_then(toml::Value::as_integer) {
            Some(format) if format > FORMAT.into() => Err(HeuristicsError::Newer(format)),
            _ => Ok(define::expanded(table)?.try_into()?),
        }
    }

    pub fn shipped() -> &'static Self {
        static SHIPPED: LazyLock<VocabularyFile> =
            LazyLock::new(|| VocabularyFile::parse(Heuristics::LEARNED).expect("the shipped file is valid"));
        &SHIPPED
    }

    pub fn blank(stands_alone: bool) -> Self {
        Self { stands_alone, ..Self::default() }
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::blank(self.stands_alone)
    }

    pub fn to_toml(&self) -> String {
        format!("{HEADER}{}", toml::to_string(self).expect("plain data is valid TOML"))
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct FormEntry {
    pub pattern: String,
    #[serde(flatten)]
    pub meaning: Meaning,
    /// The families of category on which it holds, if it compares. On any other, an order may go either way.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub on: Vec<String>,
    /// Those on which an order goes the other way.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub reversed_on: Vec<String>,
    /// Words that often come with it, and that it accounts for too.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub also: Vec<String>,
    #[serde(default)]
    pub evidence: usize,
    /// How many of those clues are of themes that were held out while its kind was chosen.
    #[serde(default)]
    pub held_out: usize,
}

impl FormEntry {
    /// Whether it holds on a family of category, and then whether the clue's first mention is the larger.
    pub fn direction(&self, family: &str) -> Option<bool> {
        let has = |families: &[String]| families.iter().any(|own| own == family);
        (has(&self.on) || has(&self.reversed_on)).then(|| has(&self.on) == (self.meaning.mentions[0] == 1))
    }
}

/// What clues call a label.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct AliasEntry {
    pub label: String,
    pub clue: String,
    #[serde(default)]
    pub evidence: usize,
}

/// What clues join to a label: `-s` follows it, and `l'-` goes before it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct AffixEntry {
    pub spelled: String,
    #[serde(default)]
    pub evidence: usize,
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
    /// It makes another word of it, as "painter" of "painting", which is a mention only where a clue needs one.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub unsure: bool,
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
