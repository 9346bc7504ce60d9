//! Turns an English clue into the constraints that it may mean.
//!
//! Labels are found first and masked, so that "Salt and Sand" or "Won't Stop" cannot pass for
//! grammar. The grammar then names the form of what is left. A clue of two mentions is a positive,
//! a negative or a comparison by the words between them.

mod axis;
mod label;
mod link;
mod matching;
mod mentions;
mod offset;
mod quantity;
mod scale;
#[cfg(test)]
mod tests;
mod tokens;

use std::cell::OnceCell;

use itertools::Itertools;

use self::{
    label::Column,
    matching::Matcher,
    mentions::{MAX_COST, Skeleton, Spots},
    scale::Scale,
    tokens::Tokens,
};
use super::{
    Heuristics, Puzzle,
    constraint::Constraint,
    heuristics::{Form, FormKind, Polarity, Subject},
};

/// One thing that a clue may mean.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Reading {
    pub constraint: Constraint,
    /// A direction that was assumed, and that the puzzle's other clues must assume too.
    pub assumption: Option<Assumption>,
}

/// That a comparative of unknown direction, on one category, means the larger value or not.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Assumption {
    pub words: String,
    pub axis: usize,
    pub larger: bool,
}

impl Reading {
    fn plain(constraint: Constraint) -> Self {
        Self { constraint, assumption: None }
    }

    pub fn conflicts_with(&self, other: &Self) -> bool {
        let both = self.assumption.as_ref().zip(other.assumption.as_ref());
        both.is_some_and(|(one, other)| {
            one.words == other.words && one.axis == other.axis && one.larger != other.larger
        })
    }
}

/// The readings of each clue. None means that the clue is unreadable.
pub(crate) fn read(puzzle: &Puzzle, heuristics: &Heuristics) -> Vec<Vec<Reading>> {
    let reader = Reader { heuristics, columns: Column::all(puzzle, heuristics), scales: OnceCell::new() };
    let mut readings: Vec<_> = puzzle.clues().iter().map(|clue| reader.read(clue)).collect();
    axis::prefer_shared(&mut readings, reader.columns.len());
    readings
}

struct Reader<'a> {
    heuristics: &'a Heuristics,
    columns: Vec<Column>,
    scales: OnceCell<Vec<Scale>>,
}

impl Reader<'_> {
    fn scales(&self) -> &[Scale] {
        self.scales.get_or_init(|| {
            self.columns.iter().filter_map(|column| Scale::of_quantities(column, self.heuristics)).collect()
        })
    }

    fn read(&self, clue: &str) -> Vec<Reading> {
        let clue = Tokens::new(clue);
        let matcher = Matcher { columns: &self.columns, heuristics: self.heuristics, clue: &clue };
        let mut matches = matcher.matches();
        let readings = self.cheapest_readings(&Spots::new(&matcher, matches.clone()));
        if !readings.is_empty() {
            return readings;
        }
        matches.extend(matcher.approximate_matches());
        self.cheapest_readings(&Spots::new(&matcher, matches))
    }

    fn cheapest_readings(&self, spots: &Spots<'_>) -> Vec<Reading> {
        let mut readings = Vec::new();
        for skeletons in (0..=MAX_COST).map_while(|cost| spots.skeletons(cost)) {
            for reading in skeletons.iter().flat_map(|skeleton| self.interpret(skeleton)) {
                if !readings.contains(&reading) {
                    readings.push(reading);
                }
            }
            if !readings.is_empty() {
                break;
            }
        }
        readings
    }

    fn interpret(&self, Skeleton { text, items }: &Skeleton) -> Vec<Reading> {
        let text = self.heuristics.vocabulary.rephrase(text);
        let Some(form) = self.heuristics.grammar.form_of(&text) else { return Vec::new() };
        match (form.kind, &items[..]) {
            (FormKind::Link, &[first, second]) => link::read(self, &text, first, second),
            _ if !form.negated && self.heuristics.vocabulary.polarity(&text) == Polarity::Negative => Vec::new(),
            _ => self.matching_up(form, items).map(Reading::plain).into_iter().collect(),
        }
    }

    fn matching_up(&self, form: &Form, items: &[super::Item]) -> Option<Constraint> {
        let rows = self.columns[0].labels.len();
        let constraint = match (form.kind, form.subject, items) {
            (FormKind::Either, Subject::First, &[subject, one, other])
            | (FormKind::Either, Subject::Last, &[one, other, subject]) => Constraint::Either(subject, [one, other]),
            (FormKind::Neither, Subject::First, &[subject, one, other])
            | (FormKind::Neither, Subject::Last, &[one, other, subject]) => Constraint::Neither(subject, [one, other]),
            (FormKind::Pair, _, &[a, b, c, d]) => Constraint::Pair([a, b], [c, d]),
            (FormKind::AllDifferent, ..) if items.len() <= rows => Constraint::AllDifferent(items.to_vec()),
            (FormKind::RollCall, ..) if items.len() == rows => Constraint::AllDifferent(items.to_vec()),
            _ => return None,
        };
        items.iter().all_unique().then_some(constraint)
    }
}
