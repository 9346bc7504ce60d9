//! The size of a comparison ("3 feet", "a day", "somewhat"), and what it comes to on a scale.

use super::{
    label::Column,
    quantity::Quantity,
    scale::{Measure, Scale, Shape},
    tokens::{Kind, Tokens},
};
use crate::puzzles::logic::{
    Heuristics,
    constraint::{Comparison, Mask},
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
    /// "One" and "a" can also be a pronoun and an article, which leaves the size unstated.
    pub may_be_absent: bool,
    /// Where the words after the amount start, in the text that it was found in.
    pub end: usize,
}

impl Offset {
    /// The last amount that starts in `text[..limit]`, near enough to `limit` to be its offset.
    pub fn before(text: &str, limit: usize, heuristics: &Heuristics) -> Option<Self> {
        let tokens = Tokens::new(text);
        let count = (0..tokens.len()).take_while(|&index| tokens.span(&(index..index + 1)).start < limit).count();
        let (mut last, mut next) = (None, 0);
        while next < count {
            let found = Self::at(&tokens, next, heuristics).filter(|(offset, end)| {
                let words_between = (*end..count).filter(|&index| tokens.is(index, Kind::Word)).count();
                let is_article = offset.may_be_absent && tokens.at(next) != "one";
                words_between <= MAX_WORDS_TO_COMPARATIVE && !(is_article && (last.is_some() || words_between != 1))
            });
            next = found.as_ref().map_or(next + 1, |(_, end)| *end);
            last = found.map(|(offset, _)| offset).or(last);
        }
        last
    }

    /// The last amount in `text`.
    pub fn last(text: &str, heuristics: &Heuristics) -> Option<Self> {
        let mut limits = text.match_indices(' ').map(|(at, _)| at).chain([text.len()]).rev();
        limits.find_map(|limit| Self::before(text, limit, heuristics))
    }

    /// The amount that `text` starts with.
    pub fn leading(text: &str, heuristics: &Heuristics) -> Option<Self> {
        Self::at(&Tokens::new(text), 0, heuristics).map(|(offset, _)| offset)
    }

    /// Adds up an amount in two parts, as in "2 hours and 15 minutes".
    fn at(tokens: &Tokens, start: usize, heuristics: &Heuristics) -> Option<(Self, usize)> {
        let (whole, end) = Self::simple(tokens, start, heuristics)?;
        let part_at = end + 1 + usize::from(matches!(tokens.at(end + 1), "and" | ","));
        let part = Self::simple(tokens, part_at, heuristics).and_then(|(part, end)| {
            let (large, small) = whole.unit.as_ref().zip(part.unit.as_ref())?;
            let amount = part.amount + whole.amount * large.size / small.size;
            (large.measures == small.measures && small.size < large.size)
                .then_some((Self { amount, bare_amount: amount, may_be_absent: false, ..part }, end))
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
        let offset = Self {
            amount,
            bare_amount: amount / heuristics.grammar.words.multiplier(tokens.at(end - 1)).unwrap_or(1.0).max(1.0),
            unit,
            may_be_absent: end == start + 1 && matches!(tokens.at(start), "a" | "an" | "one"),
            end: tokens.span(&(start..end)).end,
        };
        Some((offset, end))
    }

    /// Which values of a scale lie this far below which, if any do.
    pub fn table(&self, scale: &Scale, column: &Column, heuristics: &Heuristics) -> Option<Vec<Mask>> {
        let table = |values: &[f64], amount| {
            Some(Comparison::table(values, Some(amount))).filter(|table| table.iter().any(|&below| below != 0))
        };
        let in_steps = self.unit.as_ref().is_some_and(|unit| unit.measures == "steps");
        if scale.shape == Shape::List && self.unit.is_some() && !in_steps {
            return None;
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
            table(&measure.values, self.amount * factor).or_else(|| table(&measure.values, self.bare_amount * factor))
        };
        scale.measures.iter().find_map(on).or_else(|| in_steps.then(|| table(&scale.ranks(), self.amount))?)
    }
}
