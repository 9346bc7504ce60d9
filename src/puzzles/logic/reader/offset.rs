//! The size of a comparison ("3 feet", "a day", "somewhat"), and what it comes to on a scale.

use itertools::Itertools;

use super::{
    Assumption,
    label::{Column, related},
    quantity::Quantity,
    scale::{Measure, Scale, Shape},
    tokens::{Kind, Tokens},
};
use crate::puzzles::logic::{
    Heuristics,
    constraint::{Comparison, Gap, Mask, close},
    heuristics::Unit,
};

/// A number further than this from its comparative belongs to something else.
const MAX_WORDS_TO_COMPARATIVE: usize = 4;

#[derive(Debug, Clone)]
pub(crate) struct Offset {
    pub amount: f64,
    /// The amount without its "million", for labels that leave that to the category's name.
    bare_amount: f64,
    pub unit: Option<Unit>,
    /// The word after the amount, which may be a unit that the vocabulary lacks.
    pub next_word: String,
    /// The amount and its unit, in the clue's words.
    said: String,
    /// "One" and "a" can also be a pronoun and an article, which leaves the size unstated.
    pub may_be_absent: bool,
    /// Where the words after the amount start, in the text that it was found in.
    pub end: usize,
}

impl Offset {
    /// The last amount that starts in `text[..limit]`, near enough to `limit` to be its offset.
    pub fn before(text: &str, limit: usize, heuristics: &Heuristics) -> Option<Self> {
        Self::in_a_phrase(&text[..limit], heuristics)
            .or_else(|| Self::in_figures(&Tokens::new(text), limit, heuristics))
    }

    /// A phrase that is an offset all by itself.
    fn in_a_phrase(text: &str, heuristics: &Heuristics) -> Option<Self> {
        let (span, size) = heuristics.vocabulary.offset(text)?;
        Some(Self {
            amount: 1.0,
            bare_amount: 1.0,
            unit: Some(size.clone()),
            next_word: String::new(),
            said: text[span.clone()].to_owned(),
            may_be_absent: false,
            end: span.end,
        })
    }

    fn in_figures(tokens: &Tokens<'_>, limit: usize, heuristics: &Heuristics) -> Option<Self> {
        let count = tokens.run(&(0..limit)).end;
        let (mut last, mut next) = (None, 0);
        while let Some(start) = (next..count).find(|&start| Self::may_start_at(tokens, start, heuristics)) {
            let found = Self::at(tokens, start, heuristics).filter(|(offset, end)| {
                let words_between = (*end..count).filter(|&index| tokens.is(index, Kind::Word)).count();
                let is_article = offset.may_be_absent && tokens.at(start) != "one";
                words_between <= MAX_WORDS_TO_COMPARATIVE && !(is_article && (last.is_some() || words_between != 1))
            });
            next = found.as_ref().map_or(start + 1, |(_, end)| *end);
            last = found.map(|(offset, _)| offset).or(last);
        }
        last
    }

    /// The last amount in `text`.
    pub fn last(text: &str, heuristics: &Heuristics) -> Option<Self> {
        let tokens = Tokens::new(text);
        let has_figures = (0..tokens.len()).any(|start| Self::may_start_at(&tokens, start, heuristics));
        if !has_figures && !heuristics.vocabulary.may_have_offset(text) {
            return None;
        }
        let mut limits = text.bytes().positions(|byte| byte == b' ').chain([text.len()]).rev();
        limits.find_map(|limit| {
            Self::in_a_phrase(&text[..limit], heuristics).or_else(|| Self::in_figures(&tokens, limit, heuristics))
        })
    }

    /// The amount that `text` starts with.
    pub fn leading(text: &str, heuristics: &Heuristics) -> Option<Self> {
        Self::at(&Tokens::new(text), 0, heuristics).map(|(offset, _)| offset)
    }

    fn may_start_at(tokens: &Tokens, start: usize, heuristics: &Heuristics) -> bool {
        matches!(tokens.bytes(start), b"a" | b"an") || Quantity::may_start_at(tokens, start, &heuristics.grammar)
    }

    /// Adds up an amount in two parts, as in "2 hours and 15 minutes".
    fn at(tokens: &Tokens, start: usize, heuristics: &Heuristics) -> Option<(Self, usize)> {
        let (whole, end) = Self::simple(tokens, start, heuristics)?;
        let part_at = end + 1 + usize::from(matches!(tokens.at(end + 1), "and" | ","));
        let part = Self::simple(tokens, part_at, heuristics).and_then(|(part, end)| {
            let (large, small) = whole.unit.as_ref().zip(part.unit.as_ref())?;
            let amount = part.amount + whole.amount * large.size / small.size;
            (large.measures == small.measures && small.size < large.size).then_some((
                Self {
                    amount,
                    bare_amount: amount,
                    said: format!("{} {}", whole.said, part.said),
                    may_be_absent: false,
                    ..part
                },
                end,
            ))
        });
        part.or(Some((whole, end)))
    }

    fn simple(tokens: &Tokens, start: usize, heuristics: &Heuristics) -> Option<(Self, usize)> {
        let article = matches!(tokens.at(start), "a" | "an").then_some((Quantity::Number(1.0), start + 1));
        let (quantity, end) =
            Quantity::at(tokens, start, &heuristics.grammar).or(article).filter(|_| !tokens.continues_code(start))?;
        let amount = quantity.amount()?;
        let unit = match quantity {
            Quantity::Money(_) => Some(Unit::new("money", 1.0)),
            // The unit follows the amount, or the comparative: "3 feet longer", "3 more feet".
            _ => heuristics.vocabulary.unit(tokens.rest(end)).and_then(|(span, unit)| {
                let between = tokens.rest(end)[..span.start].trim_matches([' ', '-']);
                let compares = || !between.contains(' ') && !heuristics.vocabulary.comparatives(between).is_empty();
                (matches!(between, "" | "of a" | "of an") || compares()).then(|| unit.clone())
            }),
        };
        let next_word = if tokens.is(end, Kind::Word) { tokens.at(end) } else { "" };
        let is_unit = unit.is_some() && heuristics.vocabulary.unit(next_word).is_some();
        let offset = Self {
            next_word: next_word.to_owned(),
            said: tokens.lower()[tokens.span(&(start..end + usize::from(is_unit)))].to_owned(),
            amount,
            bare_amount: amount / heuristics.grammar.words.multiplier(tokens.at(end - 1)).unwrap_or(1.0).max(1.0),
            unit,
            may_be_absent: end == start + 1 && matches!(tokens.at(start), "a" | "an" | "one"),
            end: tokens.span(&(start..end)).end,
        };
        Some((offset, end))
    }

    /// What it may come to on a scale: nothing if no two values are so far apart, and several things
    /// if its unit is unknown.
    pub fn sizings(&self, scale: &Scale, column: &Column, heuristics: &Heuristics) -> Vec<Sizing> {
        let in_steps = self.unit.as_ref().is_some_and(|unit| unit.measures == Unit::STEPS);
        if scale.shape == Shape::List && self.unit.is_some() && !in_steps {
            return Vec::new();
        }
        let on = |measure: &Measure| {
            let factor = match (&self.unit, &measure.unit) {
                (Some(said), Some(own)) => (said.measures == own.measures).then(|| said.size / own.size)?,
                // "30 minutes" where the labels are bare and the category is called Hours.
                (Some(said), None) => (heuristics.vocabulary.unit(column.name.lower()))
                    .filter(|(_, named)| named.measures == said.measures)
                    .map_or(1.0, |(_, named)| said.size / named.size),
                (None, _) => 1.0,
            };
            [self.amount, self.bare_amount]
                .into_iter()
                .find_map(|amount| Sizing::exact(measure, amount * factor, &self.said))
        };
        let known = scale.measures.iter().find_map(on).or_else(|| in_steps.then(|| on(&scale.steps()))?);
        // A date's offset fits as days and as months alike, so fitting proves nothing there.
        if self.has_unknown_unit(column, heuristics) && (known.is_none() || scale.measures.len() > 1) {
            let likeliest = scale.measures.iter().max_set_by_key(|measure| measure.is_evenly_spaced());
            return likeliest.into_iter().flat_map(|measure| self.in_unknown_unit(measure)).collect();
        }
        known.into_iter().collect()
    }

    /// Whether it is surely an amount: "one" is before a comparative or a unit, and "a" before a measure.
    pub fn is_stated(&self, column: &Column, heuristics: &Heuristics) -> bool {
        let word = &self.next_word;
        let counts = || {
            self.unit.is_some()
                || column.words().any(|own| related(own, word))
                || !heuristics.vocabulary.comparatives(word).is_empty()
        };
        !self.may_be_absent
            || self.said.starts_with("one") && counts()
            || self.unit.as_ref().is_some_and(|unit| unit.measures != Unit::STEPS)
    }

    fn has_unknown_unit(&self, column: &Column, heuristics: &Heuristics) -> bool {
        let word = &self.next_word;
        let counts_the_labels = || column.labels[0].suffix().split(' ').any(|own| related(own, word));
        self.unit.is_none()
            && !(self.may_be_absent
                || word.is_empty()
                || heuristics.grammar.words.is_filler(word)
                || counts_the_labels())
            && heuristics.vocabulary.comparatives(word).is_empty()
    }

    /// Units are whole multiples or fractions of each other.
    fn in_unknown_unit(&self, measure: &Measure) -> Vec<Sizing> {
        let Some(own) = &measure.unit else { return Vec::new() };
        let sizings = measure.differences().into_iter().filter_map(|difference| {
            let factor = difference / self.amount;
            let ratio = factor.max(1.0 / factor);
            let unit = Unit::new(&own.measures, factor * own.size);
            let sizing = Sizing::exact(measure, difference, &self.said).filter(|_| close(ratio, ratio.round()))?;
            Some(Sizing { assumption: Some(Assumption::Unit { word: self.next_word.clone(), unit }), ..sizing })
        });
        sizings.collect()
    }
}

/// One size of a comparison, on one scale.
#[derive(Clone)]
pub(crate) struct Sizing {
    pub gap: Gap,
    pub below: Vec<Mask>,
    pub assumption: Option<Assumption>,
}

impl Sizing {
    pub fn vague(scale: &Scale) -> Self {
        Self { gap: Gap::Vague, below: Comparison::table(&scale.measures[0].values, None), assumption: None }
    }

    fn exact(measure: &Measure, difference: f64, said: &str) -> Option<Self> {
        let below = Comparison::table(&measure.values, Some(difference));
        below.iter().any(|&fitting| fitting != 0).then(|| Self {
            gap: Gap::Exact(said.to_owned()),
            below,
            assumption: None,
        })
    }

    /// Every size that some words could have, if they are an offset.
    pub fn for_unknown_phrase(scale: &Scale, words: &str) -> Vec<Self> {
        let measure = if scale.measures[0].unit.is_some() { scale.measures[0].clone() } else { scale.steps() };
        let sizings = measure.differences().into_iter().filter_map(|difference| {
            let size = measure.unit.as_ref().map(|own| Unit::new(&own.measures, difference * own.size))?;
            Some(Self {
                assumption: Some(Assumption::Offset { words: words.to_owned(), size }),
                ..Self::exact(&measure, difference, words)?
            })
        });
        sizings.collect()
    }
}
