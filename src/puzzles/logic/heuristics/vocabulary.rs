//! `heuristics/vocabulary.toml`: what the words of clues mean.

use std::{borrow::Cow, collections::BTreeMap, ops::Range};

use serde::Deserialize;

use super::pattern::{Pattern, Phrases};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct VocabularyFile {
    comparative: Vec<ComparativeEntry>,
    negation: Vec<NegationEntry>,
    hedge: Vec<HedgeEntry>,
    phrase: Vec<PhraseEntry>,
    ending: Vec<Ending>,
    cue: Vec<CueEntry>,
    units: BTreeMap<String, BTreeMap<String, f64>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ComparativeEntry {
    larger: Option<String>,
    smaller: Option<String>,
    when: Option<Pattern>,
    #[serde(default)]
    unsure: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NegationEntry {
    pattern: String,
    #[serde(default)]
    unsure: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct HedgeEntry {
    pattern: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PhraseEntry {
    pattern: String,
    means: String,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Ending {
    label: String,
    clue: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CueEntry {
    pattern: String,
    when: Pattern,
}

/// One side of a `[[comparative]]` entry.
#[derive(Debug)]
struct Sense {
    entry: usize,
    larger: bool,
    when: Option<Pattern>,
    unsure: bool,
}

/// A comparative found in a clue.
pub(crate) struct Comparative<'a> {
    pub span: Range<usize>,
    senses: Vec<&'a Sense>,
}

/// Whether a comparative puts the clue's first item at the larger value.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Direction {
    Known {
        larger: bool,
    },
    /// Either way, but all the words of one entry turn together.
    Unsure {
        entry: usize,
        larger: bool,
    },
    Unknown,
}

impl Comparative<'_> {
    pub fn direction(&self, context: &str) -> Direction {
        // A list has an order but no amounts, so only an entry that names its context can apply.
        let fits =
            |sense: &&&Sense| sense.when.as_ref().map_or(!context.starts_with("<list>"), |when| when.is_match(context));
        match self.senses.iter().find(fits) {
            Some(&&Sense { unsure: false, larger, .. }) => Direction::Known { larger },
            Some(&&Sense { entry, larger, .. }) => Direction::Unsure { entry, larger },
            None => Direction::Unknown,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Polarity {
    Positive,
    Negative,
    Unsure,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Unit {
    pub measures: String,
    pub size: f64,
}

impl Unit {
    pub fn new(measures: &str, size: f64) -> Self {
        Self { measures: measures.to_owned(), size }
    }
}

#[derive(Debug)]
pub(crate) struct Vocabulary {
    comparatives: Phrases<Sense>,
    negations: Phrases<Polarity>,
    hedges: Phrases<()>,
    phrases: Phrases<String>,
    endings: Vec<Ending>,
    cues: Phrases<Pattern>,
    units: Phrases<Unit>,
}

impl Vocabulary {
    pub(super) fn new(file: VocabularyFile) -> Result<Self, regex::Error> {
        let senses = file.comparative.into_iter().enumerate().flat_map(|(entry, words)| {
            let ComparativeEntry { larger, smaller, when, unsure } = words;
            [(larger, true), (smaller, false)].into_iter().filter_map(move |(pattern, larger)| {
                Some((pattern?, Sense { entry, larger, when: when.clone(), unsure }))
            })
        });
        let polarity = |unsure| if unsure { Polarity::Unsure } else { Polarity::Negative };
        let units = file.units.iter().flat_map(|(measures, sizes)| {
            sizes.iter().map(|(pattern, &size)| (pattern.clone(), Unit::new(measures, size)))
        });
        Ok(Self {
            comparatives: Phrases::new(senses)?,
            negations: Phrases::new(file.negation.into_iter().map(|entry| (entry.pattern, polarity(entry.unsure))))?,
            hedges: Phrases::new(file.hedge.into_iter().map(|entry| (entry.pattern, ())))?,
            phrases: Phrases::new(file.phrase.into_iter().map(|entry| (entry.pattern, entry.means)))?,
            endings: file.ending,
            cues: Phrases::new(file.cue.into_iter().map(|entry| (entry.pattern, entry.when)))?,
            units: Phrases::new(units)?,
        })
    }

    pub fn comparatives(&self, text: &str) -> Vec<Comparative<'_>> {
        let hits = self.comparatives.find_all(text).into_iter();
        hits.map(|hit| Comparative { span: hit.span, senses: hit.meanings }).collect()
    }

    pub fn polarity(&self, text: &str) -> Polarity {
        match &self.negations.find_all(text)[..] {
            [] => Polarity::Positive,
            [only] => *only.meanings[0],
            _ => Polarity::Unsure,
        }
    }

    pub fn last_hedge(&self, text: &str) -> Option<Range<usize>> {
        self.hedges.find_all(text).pop().map(|hit| hit.span)
    }

    pub fn rephrase<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let rewrites = self.phrases.matching(text);
        rewrites.fold(text.into(), |text, (pattern, means)| pattern.replace_all(&text, means).into())
    }

    /// Whether a clue's word is a label's word with another ending.
    pub fn inflects(&self, label_word: &str, clue_word: &str) -> bool {
        label_word.as_bytes().first() == clue_word.as_bytes().first()
            && self.endings.iter().any(|Ending { label, clue }| {
                let stem = label_word.strip_suffix(label.as_str()).filter(|stem| stem.len() > 1);
                stem.is_some() && stem == clue_word.strip_suffix(clue.as_str())
            })
    }

    /// Whether a word of `text` points to the category that `context` describes.
    pub fn cues(&self, text: &str, context: &str) -> bool {
        self.cues.matching(text).any(|(_, when)| when.is_match(context))
    }

    /// The first unit that `text` names, and where.
    pub fn unit(&self, text: &str) -> Option<(Range<usize>, &Unit)> {
        self.units.find_all(text).into_iter().next().map(|hit| (hit.span, hit.meanings[0]))
    }
}
