//! The size of a comparison, as a clue puts it: "3 feet", "a day", "a half-hour".

use itertools::Itertools;

use super::{
    label::{Column, related},
    quantity::Quantity,
    tokens::{Kind, Tokens},
};
use crate::puzzles::logic::{Heuristics, heuristics::Unit, relation::Bound};

/// A number further than this from its comparative belongs to something else.
const MAX_WORDS_TO_COMPARATIVE: usize = 4;

#[derive(Debug, Clone)]
pub(crate) struct Offset {
    pub amount: f64,
    pub bound: Bound,
    /// The amount without its "million", for labels that leave that to the category's name.
    pub bare_amount: f64,
    pub unit: Option<Unit>,
    /// The word after the amount, which may be a unit that the vocabulary lacks.
    pub next_word: String,
    /// The amount and its unit, in the clue's words.
    pub said: String,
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
            bound: Bound::Exactly,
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

    /// The first amount in `text`. "A" and "one" count only if there is no other.
    pub fn first(text: &str, heuristics: &Heuristics) -> Option<Self> {
        let tokens = Tokens::of_skeleton(text);
        let amounts = (0..tokens.len()).filter_map(|start| Some(Self::at(&tokens, start, heuristics)?.0));
        amounts.min_by_key(|offset| (offset.may_be_absent, offset.may_be_absent && offset.unit.is_none()))
    }

    /// The first that is written in digits.
    pub fn in_digits(tokens: &Tokens, heuristics: &Heuristics) -> Option<Self> {
        let digits = (0..tokens.len()).find(|&index| tokens.is_amount(index))?;
        let has_sign = digits > 0 && matches!(tokens.at(digits - 1), "$" | ".") && tokens.is_glued(digits);
        Some(Self::at(tokens, digits - usize::from(has_sign), heuristics)?.0)
    }

    /// What the lexicon makes of "left of", which may or may not mean the next place.
    pub fn is_a_step(&self) -> bool {
        self.may_be_absent
            && self.said.starts_with("a ")
            && self.unit.as_ref().is_some_and(|unit| unit.measures == Unit::STEPS)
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
        let is_article = heuristics.grammar.is_english && matches!(tokens.at(start), "a" | "an");
        let article = is_article.then_some((Quantity::Number(1.0), start + 1));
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
            bound: Bound::Exactly,
            bare_amount: amount / heuristics.grammar.words.multiplier(tokens.at(end - 1)).unwrap_or(1.0).max(1.0),
            unit,
            may_be_absent: end == start + 1 && matches!(tokens.at(start), "a" | "an" | "one"),
            end: tokens.span(&(start..end)).end,
        };
        Some((offset, end))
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
}
