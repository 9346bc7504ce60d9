//! What the words between two mentions say about their order.

use std::ops::Range;

use itertools::Itertools;

use super::{
    Assumption, Reader, label::related, measure::Shape, offset::Offset, quantity::Quantity, scale::Scale,
    sizing::Sizing,
};
use crate::puzzles::logic::{
    Item,
    heuristics::{Comparative, Direction, file::FormEntry},
    relation::Bound,
};

/// The longest phrase that the learner will try as an offset: "an hour and a half".
const MAX_OFFSET_WORDS: usize = 5;

pub(super) struct Claim<'a> {
    pub items: [Item; 2],
    /// The words between the mentions, short of "than".
    pub predicate: &'a str,
    pub offset: Option<Offset>,
    /// The words may only describe an item, and compare nothing.
    pub may_be_plain: bool,
    /// The category compared, if the sentence itself settles that.
    axis: Option<usize>,
    /// More than one if the sentence leaves open which of them compares the items.
    comparatives: Vec<Comparative<'a>>,
    /// Where the comparative must be, if the vocabulary knows none.
    unknown_words: Range<usize>,
    has_than: bool,
    is_hedged: bool,
    taught: Option<Taught<'a>>,
}

/// The learned form that found a claim.
pub(super) struct Taught<'a> {
    pub entry: &'a FormEntry,
    /// What decides the direction where the form does not, with `|` between the words.
    pub words: String,
}

impl<'a> Claim<'a> {
    pub fn find(reader: &Reader<'a>, gap: &'a str, tail: &str, items: [Item; 2]) -> Option<Self> {
        let (heuristics, patterns) = (reader.heuristics, &reader.heuristics.grammar.link);
        let than = patterns.than.find(gap).map(|span| span.start);
        let predicate = &gap[..than.unwrap_or(gap.len())];
        let hedge = patterns.hedge.spans(predicate).last();
        let mut comparatives = heuristics.vocabulary.comparatives(predicate);
        // "Higher up" need not mean what "higher" does.
        comparatives.retain(|comparative| !patterns.particle.is_match(&predicate[comparative.span.end..]));
        let alone = || {
            comparatives
                .iter()
                .find(|comparative| comparative.stands_alone())
                .map(|comparative| comparative.span.clone())
        };
        let preposition = patterns.preposition.find(predicate).or_else(alone);

        let offset = match &comparatives[..] {
            // With nothing else to show a comparison, "a" and "one" count only before a unit and more words.
            [] => Offset::last(predicate, heuristics).filter(|offset| {
                let is_measure = offset.unit.is_some() && predicate[offset.end..].split_whitespace().count() > 1;
                than.is_some() || !offset.may_be_absent || is_measure
            }),
            known => known.iter().find_map(|comparative| Offset::before(predicate, comparative.span.start, heuristics)),
        };
        let offset = offset.filter(|offset| hedge.as_ref().is_none_or(|hedge| hedge.end < offset.end));

        // The comparative is the first one after the offset or the hedge, if there is either.
        let marker = offset.as_ref().map(|offset| offset.end).or(hedge.as_ref().map(|hedge| hedge.end));
        if let Some(marker) = marker {
            comparatives.retain(|comparative| comparative.span.start >= marker);
            comparatives.truncate(1);
        }
        let offset = offset.or_else(|| Offset::leading(&tail[patterns.trailing_offset.find(tail)?.end..], heuristics));
        if marker.is_none() && than.is_none() && offset.is_none() && comparatives.is_empty() && preposition.is_none() {
            return None;
        }

        let start = marker.or(preposition.as_ref().filter(|_| than.is_none()).map(|span| span.start)).unwrap_or(0);
        let second_phrase = patterns.second_phrase.find(&predicate[start..]).filter(|_| than.is_none() && start > 0);
        let unknown_words = start..second_phrase.map_or(predicate.len(), |phrase| start + phrase.start);

        let may_be_plain = than.is_none()
            && match &preposition {
                _ if marker.is_some() => comparatives.is_empty() && preposition.is_none() && offset.is_some(),
                Some(span) => {
                    let counts = matches!(predicate[span.end..].trim(), "" | "exactly") && is_count(reader, items[1]);
                    let before = &predicate[..span.start];
                    // With no verb before it, it cannot be the sentence's own predicate.
                    counts || before.trim().is_empty() || patterns.description.is_match(before)
                }
                None => offset.is_none() || comparatives.is_empty(),
            };
        let (has_than, is_hedged) = (than.is_some(), hedge.is_some());
        Some(Self {
            items,
            predicate,
            offset,
            may_be_plain,
            axis: None,
            comparatives,
            unknown_words,
            has_than,
            is_hedged,
            taught: None,
        })
    }

    /// For a skeleton of which only a learned form knows the wording.
    pub fn of_form(reader: &Reader<'a>, text: &'a str, items: [Item; 2], offset: Option<Offset>) -> Self {
        Self {
            items,
            predicate: text,
            offset,
            may_be_plain: false,
            axis: None,
            comparatives: if reader.is_english() {
                Vec::new()
            } else {
                reader.heuristics.vocabulary.comparatives(text)
            },
            unknown_words: 0..0,
            has_than: true,
            is_hedged: true,
            taught: None,
        }
    }

    pub fn taught(self, taught: Taught<'a>) -> Self {
        Self { taught: Some(taught), ..self }
    }

    pub fn has_comparative(&self) -> bool {
        !self.comparatives.is_empty()
    }

    /// `None` if there is a bound, and no amount for it to be on.
    pub fn bounded(mut self, bound: Bound) -> Option<Self> {
        if bound != Bound::Exactly {
            let offset = self.offset.as_mut()?;
            (offset.bound, offset.may_be_absent, self.may_be_plain) = (bound, false, false);
        }
        Some(self)
    }

    /// "Not left of" is said of every place there, though "left of" may be said of the nearest.
    pub fn denied(mut self) -> Self {
        self.offset.take_if(|offset| offset.is_a_step());
        Self { is_hedged: true, ..self }
    }

    pub fn about(self, category: usize) -> Self {
        Self { axis: Some(category), ..self }
    }

    /// Each size that the comparison may have on a scale.
    pub fn sizings(&self, reader: &Reader<'_>, scale: &Scale) -> Vec<Sizing> {
        if self.axis.is_some_and(|axis| axis != scale.category) {
            return Vec::new();
        }
        let column = &reader.columns[scale.category];
        let mut sizings =
            self.offset.as_ref().map_or_else(Vec::new, |offset| offset.sizings(scale, column, reader.heuristics));
        if !self.offset.as_ref().is_some_and(|offset| offset.is_stated(column, reader.heuristics)) {
            // An adverb there may fix the size, as "immediately" does.
            let phrase = (sizings.is_empty() && !self.is_hedged).then(|| self.possible_offset()).flatten();
            if let Some(words) = phrase.filter(|words| reader.explores || words.ends_with("ly")) {
                sizings = Sizing::for_unknown_phrase(scale, &words);
            }
            sizings.push(Sizing::vague(scale));
            if let (Some(offset), [_, _]) = (self.offset.as_ref().filter(|offset| offset.is_a_step()), &sizings[..]) {
                for (sizing, adjacent) in sizings.iter_mut().zip([true, false]) {
                    sizing.assumption = Some(Assumption::Adjacent { words: offset.said.clone(), adjacent });
                }
            }
        }
        sizings
    }

    /// The words before the comparative: from an article on, or else the last.
    fn possible_offset(&self) -> Option<String> {
        let end = self.comparatives.first().map_or(self.unknown_words.start, |comparative| comparative.span.start);
        let words = self.predicate[..end].split_whitespace().tail(MAX_OFFSET_WORDS).collect_vec();
        let start =
            words.iter().position(|word| matches!(*word, "a" | "an" | "half")).or(words.len().checked_sub(1))?;
        Some(words[start..].join(" "))
    }

    /// Whether the first item is the larger, in each way that the words allow.
    pub fn directions(&self, reader: &Reader<'_>, scale: &Scale) -> Vec<(bool, Option<Assumption>)> {
        let both_ways = |words: &str, upright: bool| {
            let assume = |larger| Assumption::Direction {
                words: words.to_owned(),
                context: scale.context.clone(),
                larger,
                has_than: self.has_than,
            };
            [true, false].map(|larger| (larger == upright, (!words.is_empty()).then(|| assume(larger)))).to_vec()
        };
        let taught = self.taught.as_ref().and_then(|taught| taught.entry.direction(scale.family().into()));
        match (taught, &self.taught) {
            (Some(larger), _) if self.comparatives.is_empty() || !reader.is_english() => return vec![(larger, None)],
            (_, Some(Taught { words, .. })) if self.comparatives.is_empty() => return both_ways(words, true),
            _ if self.comparatives.is_empty() => return both_ways(&self.unknown_comparative(reader, scale), true),
            _ => {}
        }
        let context =
            [scale.context.as_str(), " ", self.offset.as_ref().map_or("", |offset| &offset.next_word)].concat();
        let directions = self.comparatives.iter().map(|comparative| match comparative.direction(&context) {
            Direction::Known { larger } if !reader.explores && taught != Some(!larger) => vec![(larger, None)],
            Direction::Unsure { entry, larger } if !reader.explores => both_ways(entry, larger),
            _ => both_ways(&self.predicate[comparative.span.clone()], true),
        });
        directions.concat()
    }

    /// The words that could be the comparative, separated by `|`. The fewer, the more clues share them.
    fn unknown_comparative(&self, reader: &Reader<'_>, scale: &Scale) -> String {
        let (grammar, column) = (&reader.heuristics.grammar, &reader.columns[scale.category]);
        let text = &self.predicate[self.unknown_words.clone()];
        if let Some(span) = grammar.link.preposition.find(text).filter(|_| !self.has_than) {
            return text[span].to_owned();
        }
        let is_noise = |word: &str| {
            grammar.words.is_filler(word)
                || column.words().any(|own| related(own, word))
                || reader.heuristics.vocabulary.unit(word).is_some()
        };
        let words = grammar.link.word.find_all(text).filter(|word| !is_noise(word)).collect_vec();
        let has_comparative_ending = |word: &&&str| word.split(' ').next().is_some_and(|word| word.ends_with("er"));
        match words.iter().filter(has_comparative_ending).exactly_one() {
            Ok(word) if self.has_than && words.last() == Some(word) => (*word).to_owned(),
            _ if words.is_empty() => text.trim().to_owned(),
            _ => words.join("|"),
        }
    }
}

/// A plain count, as in "quit after 12 laps", and not a time or a year to come before.
fn is_count(reader: &Reader<'_>, item: Item) -> bool {
    let figure = &reader.columns[item.category].labels[item.index].figure;
    let is_year = reader.scales().iter().any(|scale| scale.category == item.category && scale.shape == Shape::Year);
    !is_year && figure.as_ref().is_some_and(|figure| matches!(figure.quantity, Quantity::Number(_)))
}
