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
                self.by_text(&label.tokens, start).into_iter().for_each(|found| note(label, found));
                for (end, _) in label.aliases.iter().filter_map(|alias| self.by_text(alias, start)) {
                    note(label, (end, Fit::OtherCase));
                }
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
        matches.retain_mut(|found| self.take_in_category_name(found) || !self.only_counts(found));
        matches
    }

    /// Widens a match of "horse" in "Pet:horse" to all of it, and says whether it did.
    fn take_in_category_name(&self, found: &mut Match) -> bool {
        let (clue, name) = (self.clue, &self.columns[found.item.category].name);
        let start = found.run.start.checked_sub(name.len() + 1).filter(|&start| {
            clue.bytes(found.run.start - 1) == b":"
                && (0..name.len()).all(|index| clue.at(start + index) == name.at(index))
        });
        start.inspect(|&start| (found.run.start, found.fit) = (start, Fit::Exact)).is_some()
    }

    /// The numbers of "second oldest", "the top three" and "2 houses between" name no item.
    fn only_counts(&self, Match { run, item, .. }: &Match) -> bool {
        let (clue, grammar) = (self.clue, &self.heuristics.grammar);
        let next = run.end + usize::from(clue.at(run.end) == "-");
        if self.columns[item.category].labels[item.index].figure.is_none() {
            return false;
        }
        if clue.is(run.start, Kind::Word) && grammar.places.counting.is_match(&clue.lower()[..clue.span(run).start]) {
            return matches!(Quantity::at(clue, run.start, grammar), Some((Quantity::Number(_), _)));
        }
        if !clue.is(next, Kind::Word) {
            return false;
        }
        let is_superlative = || {
            let comparative = grammar.words.comparative_of(clue.at(next));
            comparative.is_some_and(|word| !self.heuristics.vocabulary.comparatives(&word).is_empty())
        };
        match Quantity::at(clue, run.start, grammar) {
            Some((Quantity::Ordinal(_), end)) if end == run.end && is_superlative() => true,
            Some((Quantity::Ordinal(_) | Quantity::Number(_), end)) if end == run.end => {
                grammar.places.counted.is_match(clue.rest(next))
            }
            _ => false,
        }
    }

    fn by_text(&self, label: &Tokens, start: usize) -> Option<(usize, Fit)> {
        let (clue, is_english) = (self.clue, self.heuristics.grammar.is_english);
        let is_joiner = |token: &[u8]| matches!(token, b"-" | b"&" | b"/") || is_english && token == b"and";
        let (mut next, mut fit) = (start, Fit::Exact);
        for index in 0..label.len() {
            let wanted = label.bytes(index);
            let is_mark = label.is(index, Kind::Mark);
            if next > start && !is_mark && matches!(clue.bytes(next), b"-" | b".") && !is_joiner(wanted) {
                (next, fit) = (next + 1, fit.max(Fit::Respelled));
            }
            let found = clue.bytes(next);
            let is_same = wanted.len() == found.len() && wanted.iter().zip(found).all(|(one, other)| one == other);
            let spelling = if is_same { Some(Fit::Exact) } else { self.with_another_ending(label, index, next) };
            let may_join = || is_joiner(found) || !is_english && clue.is(next, Kind::Word);
            if let Some(spelling) = spelling {
                let same_case = label.is_capitalised(index) == clue.is_capitalised(next);
                if !same_case && label.len() == 1 && self.is_grammar(next) {
                    return None;
                }
                (next, fit) = (next + 1, fit.max(if same_case { spelling } else { spelling.max(Fit::OtherCase) }));
            } else if next > start && index + 1 < label.len() && is_joiner(wanted) && may_join() {
                (next, fit) = (next + 1, fit.max(Fit::Respelled));
            } else if may_be_left_out(label, index) {
                fit = fit.max(Fit::Respelled);
            } else {
                return None;
            }
        }
        (next > start).then_some((next, fit))
    }

    fn with_another_ending(&self, label: &Tokens, index: usize, at: usize) -> Option<Fit> {
        let Heuristics { grammar, vocabulary, .. } = self.heuristics;
        let ending = vocabulary.names.ending(label.bytes(index), self.clue.bytes(at))?;
        let is_another_word = !label.is(index, Kind::Word) || grammar.words.is_grammatical(self.clue.at(at));
        (!is_another_word).then_some(if ending.unsure { Fit::Doubtful } else { Fit::Respelled })
    }

    /// "Will" without its capital is no name, in a clue that has capitals.
    fn is_grammar(&self, at: usize) -> bool {
        let clue = self.clue;
        !clue.is_capitalised(at)
            && clue.text() != clue.lower()
            && self.heuristics.grammar.words.is_grammatical(clue.at(at))
    }

    /// "One" and "second" have so many other uses that they name a bare number only beside the right word.
    fn is_meant_as_a_label(&self, label: &Label, run: &Range<usize>) -> bool {
        let (clue, Heuristics { grammar, vocabulary, .. }) = (self.clue, self.heuristics);
        let is_own = |word: &str| self.columns[label.item.category].words().any(|own| related(own, word));
        let (before, after) = (run.start.checked_sub(1).map_or("", |at| clue.at(at)), clue.at(run.end));
        match clue.at(run.start) {
            "one" => {
                is_own(before) || matches!(before, "number" | "is" | "was") && after.len() < 2 || before == "number"
            }
            _ => {
                !clue.is(run.end, Kind::Word)
                    || is_own(after)
                    || grammar.words.is_grammatical(after)
                    || grammar.places.name.is_match(after)
                    || vocabulary.is_plain(after)
                    || vocabulary.unit(after).is_some()
                    || !self.heuristics.telling(after, false).is_empty()
            }
        }
    }

    /// For a label whose figure resembles what is `said`.
    fn by_value(&self, label: &Label, said: Quantity, run: Range<usize>) -> Option<(usize, Fit)> {
        let (clue, figure) = (self.clue, label.figure.as_ref()?);
        let in_words = clue.is(run.start, Kind::Word) && said.amount().is_some();
        // "The oldest of the five"
        let counts_the_rows = in_words
            && run.start > 0
            && clue.at(run.start - 1) == "the"
            && said.amount() == Some(self.columns[0].labels.len() as f64);
        if !said.agrees_with(figure.quantity) {
            return (!counts_the_rows && self.is_meant_as_a_label(label, &run)).then_some((run.end, Fit::Doubtful));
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
        if unit_agrees {
            Some((unit_at + 1, Fit::Respelled))
        } else if counts_the_rows
            || conflicts && !(says_money && is_money)
            || clue.at(run.start) == "one" && in_words && !self.is_meant_as_a_label(label, &run)
        {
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
                assert!(
                    is_candidate || matcher.by_text(&label.tokens, start).is_none(),
                    "{:?} in {clue:?}",
                    label.tokens
                );
            }
        }
    }
}
