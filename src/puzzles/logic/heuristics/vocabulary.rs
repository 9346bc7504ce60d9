//! What the words of clues mean: the learned file, then the lexicon, then the grammar's own words.

use std::{borrow::Cow, ops::Range};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    HeuristicsError,
    file::{ComparativeEntry, VocabularyFile},
    names::Names,
    pattern::Pattern,
    phrases::{Meanings, Phrases},
};

/// One side of a `[[comparative]]` entry.
#[derive(Debug)]
struct Sense {
    /// The same for both sides of an entry.
    entry: String,
    larger: bool,
    when: Option<Pattern>,
    /// Category names. A context has its own in quotes.
    seen_on: Vec<String>,
    only_there: bool,
    unsure: bool,
    stands_alone: bool,
    is_learned: bool,
}

impl Sense {
    fn both(entry: &ComparativeEntry, when: Option<Pattern>, is_learned: bool) -> Vec<(&String, Self)> {
        let sides = [(&entry.larger, true), (&entry.smaller, false)].into_iter().filter_map(|(pattern, larger)| {
            let sense = Self {
                entry: entry.larger.clone().or_else(|| entry.smaller.clone())?,
                larger,
                when: when.clone(),
                seen_on: entry.seen_on.clone(),
                only_there: entry.only_there,
                unsure: entry.unsure,
                stands_alone: entry.stands_alone,
                is_learned,
            };
            Some((pattern.as_ref()?, sense))
        });
        sides.collect()
    }

    fn fits(&self, context: &str) -> bool {
        // A list has an order but no amounts, so only an entry that names its context can apply.
        self.when.as_ref().map_or(!context.starts_with("<list>"), |when| when.is_match(context))
    }
}

/// A comparative found in a clue.
pub(crate) struct Comparative<'a> {
    pub span: Range<usize>,
    senses: Meanings<'a, Sense>,
}

/// Whether a comparative puts the clue's first item at the larger value.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Direction<'a> {
    Known {
        larger: bool,
    },
    /// Either way, but all the words of one entry turn together.
    Unsure {
        entry: &'a str,
        larger: bool,
    },
    Unknown,
}

impl Comparative<'_> {
    /// What was learned on a category of this very name stands. Elsewhere, what was learned and what
    /// the lexicon says must agree.
    pub fn direction(&self, context: &str) -> Direction<'_> {
        let name = context.rsplit('"').nth(1);
        let was_seen = |sense: &Sense| sense.seen_on.iter().any(|seen| Some(seen.as_str()) == name);
        if let Some(seen) = self.senses.iter().find(|sense| was_seen(sense) && sense.fits(context)) {
            return Direction::Known { larger: seen.larger };
        }
        let [learned, written] = [true, false].map(|source| {
            self.senses.iter().find(|sense| sense.is_learned == source && !sense.only_there && sense.fits(context))
        });
        let Some(sense) = written.or(learned) else { return Direction::Unknown };
        // What was learned of numbers says little about those that are places.
        let learned =
            learned.filter(|_| written.is_none_or(|written| written.when.is_none()) || !context.contains("<sequence>"));
        if sense.unsure || learned.is_some_and(|learned| learned.unsure || learned.larger != sense.larger) {
            Direction::Unsure { entry: &sense.entry, larger: sense.larger }
        } else {
            Direction::Known { larger: sense.larger }
        }
    }

    /// Whether it compares without "than", as "before" does.
    pub fn stands_alone(&self) -> bool {
        self.senses.iter().any(|sense| sense.stands_alone)
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Polarity<'a> {
    Positive,
    Negative,
    /// With the pattern that raised the doubt, if one alone did.
    Unsure(Option<&'a str>),
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Unit {
    pub measures: String,
    pub size: f64,
}

impl Unit {
    /// What an offset measures if it counts places in a category's order.
    pub const STEPS: &str = "steps";
    /// What it measures if it is a multiple of whatever the numbers in the labels count.
    pub const LABELS: &str = "labels";

    pub fn new(measures: &str, size: f64) -> Self {
        Self { measures: measures.to_owned(), size }
    }
}

#[derive(Debug)]
pub(crate) struct Vocabulary {
    comparatives: Phrases<Sense>,
    /// Each with its own pattern, if it is unsure.
    negations: Phrases<Option<String>>,
    phrases: Phrases<String>,
    offsets: Phrases<Unit>,
    pub names: Names,
    plain: FxHashSet<String>,
    cues: Phrases<Pattern>,
    units: Phrases<Unit>,
}

impl Vocabulary {
    /// `suspects` are the patterns of words that may negate, whatever else is known.
    pub(super) fn new(
        learned: &[&VocabularyFile],
        lexicon: &VocabularyFile,
        suspects: &[String],
    ) -> Result<Self, HeuristicsError> {
        let files = || learned.iter().copied().chain([lexicon]);
        // Most learned entries have one of a few `when`s, which need only be compiled once.
        let mut whens = FxHashMap::default();
        let mut senses = Vec::new();
        for (place, file) in files().enumerate() {
            for entry in &file.comparative {
                let when = entry
                    .when
                    .as_ref()
                    .map(|when| whens.entry(when).or_insert_with(|| Pattern::try_from(when.clone())).clone());
                senses.extend(Sense::both(entry, when.transpose()?, place < learned.len()));
            }
        }
        let negations = files().flat_map(|file| &file.negation).map(|entry| (&entry.pattern, entry.unsure));
        let negations = negations.chain(suspects.iter().map(|pattern| (pattern, true)));
        let cues = files().flat_map(|file| &file.cue).map(|entry| Ok((&entry.pattern, entry.when.clone().try_into()?)));
        Ok(Self {
            comparatives: Phrases::new(senses)?,
            negations: Phrases::new(negations.map(|(pattern, unsure)| (pattern, unsure.then(|| pattern.clone()))))?,
            phrases: Phrases::new(
                files().flat_map(|file| &file.phrase).map(|entry| (&entry.pattern, entry.means.clone())),
            )?,
            offsets: Phrases::new(files().flat_map(|file| &file.offset).map(|entry| (&entry.pattern, entry.unit())))?,
            names: Names::new(files()),
            plain: lexicon.plain.split_whitespace().map(str::to_owned).collect(),
            cues: Phrases::new(cues.collect::<Result<Vec<_>, regex::Error>>()?)?,
            units: Phrases::new(files().flat_map(|file| &file.unit).map(|entry| (&entry.pattern, entry.unit())))?,
        })
    }

    pub(super) fn phrase_patterns(&self) -> impl Iterator<Item = &Pattern> {
        self.phrases.patterns()
    }

    pub(super) fn comparative_patterns(&self) -> impl Iterator<Item = &Pattern> {
        self.comparatives.patterns()
    }

    pub(super) fn negation_patterns(&self) -> impl Iterator<Item = &Pattern> {
        self.negations.patterns()
    }

    pub fn comparatives(&self, text: &str) -> Vec<Comparative<'_>> {
        let hits = self.comparatives.find_all(text).into_iter();
        hits.map(|hit| Comparative { span: hit.span, senses: hit.meanings }).collect()
    }

    pub fn polarity(&self, text: &str) -> Polarity<'_> {
        match &self.negations.find_all(text)[..] {
            [] => Polarity::Positive,
            [only] => only.meanings[0].as_deref().map_or(Polarity::Negative, |pattern| Polarity::Unsure(Some(pattern))),
            _ => Polarity::Unsure(None),
        }
    }

    /// Whether the lexicon knows a word, with or without a final `s`, as one that only says what goes with what.
    pub fn is_plain(&self, word: &str) -> bool {
        self.plain.contains(word) || word.strip_suffix('s').is_some_and(|stem| self.plain.contains(stem))
    }

    pub(super) fn rephrase<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let rewrites = self.phrases.matching(text);
        rewrites.fold(text.into(), |text, (pattern, means)| pattern.replace_all(&text, means).into())
    }

    /// Whether a word of `text` points to the category that `context` describes.
    pub fn cues(&self, text: &str, context: &str) -> bool {
        self.cues.matching(text).any(|(_, when)| when.is_match(context))
    }

    /// The first unit that `text` names, and where.
    pub fn unit(&self, text: &str) -> Option<(Range<usize>, &Unit)> {
        self.units.first(text)
    }

    /// The unit that `text` names first, if that is at byte `start`.
    pub fn unit_at(&self, text: &str, start: usize) -> Option<&Unit> {
        self.units.first_at(text, start)
    }

    /// If not, [`Self::offset`] finds nothing in any run of its words.
    pub fn may_have_offset(&self, text: &str) -> bool {
        self.offsets.may_occur_in(text)
    }

    /// The first phrase in `text` that is an offset all by itself, as "a half-hour" is.
    pub fn offset(&self, text: &str) -> Option<(Range<usize>, &Unit)> {
        self.offsets.first(text)
    }
}
