//! Every place in a clue that could be a mention of some label.

use std::ops::Range;

use super::{
    label::{Column, Label, related},
    openings::{Openings, may_be_left_out},
    quantity::Quantity,
    tokens::{Kind, Tokens},
};
use crate::puzzles::logic::{Heuristics, Item};

/// How well some words match a label, best first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fit {
    Exact,
    /// Another ending, punctuation or spelling of the same quantity.
    Respelled,
    /// The label's words in another letter case: "will" for Will.
    OtherCase,
    /// Probably something else: the 9 of "K-9", or "third" for 3.
    Doubtful,
    /// Part of the label, or a slip of the pen.
    Approximate,
}

#[derive(Debug, Clone)]
pub(crate) struct Match {
    pub run: Range<usize>,
    pub item: Item,
    pub fit: Fit,
}

pub(crate) struct Matcher<'a> {
    pub columns: &'a [Column<'a>],
    pub openings: &'a Openings,
    pub heuristics: &'a Heuristics,
    pub clue: &'a Tokens<'a>,
}

impl Matcher<'_> {
    pub fn matches(&self) -> Vec<Match> {
        let (clue, mut matches, mut quantity_end) = (self.clue, Vec::with_capacity(8), 0);
        for start in 0..clue.len() {
            let first_here = matches.len();
            let mut note = |label: &Label<'_>, (end, fit)| {
                let in_code = clue.is(start, Kind::Number) && clue.continues_code(start);
                matches.push(Match {
                    run: start..end,
                    item: label.item,
                    fit: if in_code { Fit::Doubtful } else { fit },
                });
            };
            for item in self.openings.candidates(clue, start) {
                let label = &self.columns[item.category].labels[item.index];
                self.by_text(label, start).into_iter().for_each(|found| note(label, found));
            }
            if start >= quantity_end
                && let Some((said, end)) = Quantity::at(clue, start, &self.heuristics.grammar)
            {
                quantity_end = end;
                let agrees =
                    |label: &&Label<'_>| label.figure.as_ref().is_some_and(|figure| said.resembles(figure.quantity));
                let measured = self.columns.iter().filter(|column| column.labels[0].figure.is_some());
                for label in measured.flat_map(|column| &column.labels).filter(agrees) {
                    self.by_value(label, said, start..end).into_iter().for_each(|found| note(label, found));
                }
            }
            // Of equally good matches, the reader tries the first label's first.
            if matches.len() > first_here + 1 {
                matches[first_here..].sort_by_key(|found| found.item);
            }
        }
        matches
    }

    fn by_text(&self, label: &Label, start: usize) -> Option<(usize, Fit)> {
        let (clue, label) = (self.clue, &label.tokens);
        let is_joiner = |token: &[u8]| matches!(token, b"-" | b"&" | b"/" | b"and");
        let (mut next, mut fit) = (start, Fit::Exact);
        for index in 0..label.len() {
            let wanted = label.bytes(index);
            let is_mark = label.is(index, Kind::Mark);
            if next > start && !is_mark && matches!(clue.bytes(next), b"-" | b".") && !is_joiner(wanted) {
                (next, fit) = (next + 1, fit.max(Fit::Respelled));
            }
            let found = clue.bytes(next);
            let is_same = wanted.len() == found.len() && wanted.iter().zip(found).all(|(one, other)| one == other);
            if is_same || label.is(index, Kind::Word) && self.heuristics.vocabulary.inflects(wanted, found) {
                let same_case = label.is_capitalised(index) == clue.is_capitalised(next);
                let spelling = if is_same { Fit::Exact } else { Fit::Respelled };
                (next, fit) = (next + 1, fit.max(if same_case { spelling } else { Fit::OtherCase }));
            } else if next > start && index + 1 < label.len() && is_joiner(wanted) && is_joiner(found) {
                (next, fit) = (next + 1, fit.max(Fit::Respelled));
            } else if may_be_left_out(label, index) {
                fit = fit.max(Fit::Respelled);
            } else {
                return None;
            }
        }
        (next > start).then_some((next, fit))
    }

    /// For a label whose figure resembles what is `said`.
    fn by_value(&self, label: &Label, said: Quantity, run: Range<usize>) -> Option<(usize, Fit)> {
        let (clue, figure) = (self.clue, label.figure.as_ref()?);
        if !said.agrees_with(figure.quantity) {
            return Some((run.end, Fit::Doubtful));
        }
        // A unit after the number tells "5 dollars" from "5 years", and makes the longer match.
        let unit_at = run.end + usize::from(clue.at(run.end) == "-");
        let said_unit = self.heuristics.vocabulary.unit_at(clue.rest(unit_at), 0);
        let says_money = matches!(said, Quantity::Money(_)) || said_unit.is_some_and(|unit| unit.measures == "money");
        let is_money = matches!(figure.quantity, Quantity::Money(_))
            || figure.unit.as_ref().is_some_and(|unit| unit.measures == "money");
        let own_word = label.tokens.at(figure.run.end + usize::from(label.tokens.at(figure.run.end) == "-"));
        let unit_agrees = said_unit.is_some() && (said_unit == figure.unit.as_ref() || says_money && is_money)
            || clue.is(unit_at, Kind::Word) && related(own_word, clue.at(unit_at));
        let conflicts =
            said_unit.is_some() && (figure.unit.is_some() || is_money) || says_money && figure.unit.is_some();
        let in_words = clue.is(run.start, Kind::Word) && said.amount().is_some();
        if unit_agrees {
            Some((unit_at + 1, Fit::Respelled))
        } else if conflicts && !(says_money && is_money) {
            None
        } else {
            Some((run.end, if in_words { Fit::Doubtful } else { Fit::Respelled }))
        }
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use itertools::Itertools;

    use super::*;
    use crate::puzzles::logic::{Category, Puzzle, reader::Reader};

    #[test]
    fn openings_leave_out_no_label_that_matches() {
        let pieces = ["Fox", "foxes", "fo", "a", "12", "1", "$", "-", "(", ".", "'s", "&", " ", " ", " "];
        let mut rng = Rng::with_seed(1);
        let mut text = |most| (0..rng.usize(1..most)).map(|_| pieces[rng.usize(..pieces.len())]).join("");
        for _ in 0..150 {
            let categories = ["Ones", "Others"].map(|name| Category::new(name, [text(4), text(4), text(4)]));
            let Ok(puzzle) = Puzzle::new(categories.to_vec(), [""]) else { continue };
            let (reader, clue) = (Reader::new(&puzzle, Heuristics::shipped()), Tokens::new(text(20)));
            let matcher = reader.matcher(&clue);
            for (start, label) in
                (0..clue.len()).cartesian_product(reader.columns.iter().flat_map(|column| &column.labels))
            {
                let is_candidate = reader.openings.candidates(&clue, start).contains(&label.item);
                assert!(is_candidate || matcher.by_text(label, start).is_none(), "{:?} in {clue:?}", label.tokens);
            }
        }
    }
}
