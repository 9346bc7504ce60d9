//! Turns an English clue into the constraints that it may mean.
//!
//! Labels are found first and masked, so that "Salt and Sand" or "Won't Stop" cannot pass for
//! grammar. The grammar then names the form of what is left. A clue of two mentions is a positive,
//! a negative or a comparison by the words between them.

mod approximate;
mod assumption;
mod axis;
mod claim;
mod declared;
mod formal;
mod label;
mod link;
mod matching;
mod measure;
mod mentions;
mod offset;
mod openings;
mod position;
mod quantity;
mod scale;
mod sizing;
#[cfg(test)]
mod tests;
mod tokens;

use std::{cell::OnceCell, collections::HashSet};

use itertools::Itertools;

pub(crate) use self::{assumption::Assumption, scale::Setting};
use self::{
    label::Column,
    matching::Matcher,
    mentions::{MAX_COST, Skeleton, Spots},
    openings::Openings,
    scale::Scale,
    tokens::Tokens,
};
use super::{
    Heuristics, Puzzle,
    constraint::{Constraint, all_differ},
    heuristics::{Form, FormKind, Outline, Polarity, Subject},
};

/// One thing that a clue may mean.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Reading {
    pub constraint: Constraint,
    pub assumptions: Vec<Assumption>,
}

impl From<Constraint> for Reading {
    fn from(constraint: Constraint) -> Self {
        Self { constraint, assumptions: Vec::new() }
    }
}

impl Reading {
    pub fn conflicts_with(&self, other: &Self) -> bool {
        self.assumptions.iter().cartesian_product(&other.assumptions).any(|(own, other)| own.conflicts_with(other))
    }
}

/// The readings of each clue. None means that the clue is unreadable.
pub(crate) fn read(puzzle: &Puzzle, heuristics: &Heuristics, explores: bool) -> Vec<Vec<Reading>> {
    let reader = Reader { explores, ..Reader::new(puzzle, heuristics) };
    let clues = puzzle.clues().iter().map(|clue| declared::tokens(clue, puzzle, heuristics)).collect_vec();
    let mut readings = clues.iter().map(|clue| reader.read(clue)).collect_vec();
    if readings.iter().any(Vec::is_empty) {
        // A word that a readable clue uses for no item is an ordinary one, however like "horse" "house" is.
        let readable = clues.iter().zip(&readings).filter(|(_, readings)| !readings.is_empty());
        let ordinary = readable.flat_map(|(clue, readings)| {
            let labels = readings[0]
                .constraint
                .items()
                .into_iter()
                .map(|item| &reader.columns[item.category].labels[item.index]);
            let named = labels.flat_map(|label| label.tokens.words()).collect_vec();
            clue.words().filter(move |word| !named.contains(word))
        });
        let ordinary = ordinary.collect();
        for (clue, readings) in clues.iter().zip(&mut readings).filter(|(_, readings)| readings.is_empty()) {
            *readings = reader.read_loosely(clue, &ordinary);
        }
    }
    axis::prefer_shared(&mut readings, reader.columns.len());
    readings
}

/// Whether the clues speak of places in a row, and no category gives them.
pub(crate) fn lacks_positions(puzzle: &Puzzle, heuristics: &Heuristics) -> bool {
    let (reader, places) = (Reader::new(puzzle, heuristics), &heuristics.grammar.places);
    let is_spatial = |clue: &String| {
        let clue = clue.to_lowercase();
        let is_ordered = || {
            !reader.scales().iter().any(Scale::is_sequence)
                && (places.first.is_match(&clue) || places.last.is_match(&clue))
        };
        places.spatial.is_match(&clue) || is_ordered()
    };
    !reader.scales().iter().any(|scale| scale.is_position) && puzzle.clues().iter().any(is_spatial)
}

struct Reader<'a> {
    heuristics: &'a Heuristics,
    columns: Vec<Column<'a>>,
    openings: Openings,
    scales: OnceCell<Vec<Scale>>,
    /// For the learner: doubt known directions too, and try unstated offsets at every size.
    explores: bool,
}

impl<'a> Reader<'a> {
    fn new(puzzle: &'a Puzzle, heuristics: &'a Heuristics) -> Self {
        let columns = Column::all(puzzle, heuristics);
        Self { heuristics, openings: Openings::of(&columns), columns, scales: OnceCell::new(), explores: false }
    }

    fn scales(&self) -> &[Scale] {
        self.scales.get_or_init(|| {
            self.columns.iter().filter_map(|column| Scale::of_quantities(column, self.heuristics)).collect()
        })
    }

    fn matcher<'s>(&'s self, clue: &'s Tokens) -> Matcher<'s> {
        Matcher { columns: &self.columns, openings: &self.openings, heuristics: self.heuristics, clue }
    }

    fn read(&self, clue: &Tokens) -> Vec<Reading> {
        if formal::is_formula(clue.lower()) {
            return formal::read(self, clue.lower()).map(Reading::from).into_iter().collect();
        }
        let matcher = self.matcher(clue);
        let readings = self.cheapest_readings(&Spots::new(&matcher, matcher.matches()));
        if !readings.is_empty() {
            return readings;
        }
        self.cheapest_readings(&Spots::new(&matcher, [matcher.matches(), position::matches(self, clue)].concat()))
    }

    /// Also takes part of a label, or a slip of the pen, for a mention.
    fn read_loosely(&self, clue: &Tokens, ordinary: &HashSet<&str>) -> Vec<Reading> {
        if formal::is_formula(clue.lower()) {
            return Vec::new();
        }
        let matcher = self.matcher(clue);
        let matches = [matcher.matches(), position::matches(self, clue), matcher.approximate_matches(ordinary)];
        self.cheapest_readings(&Spots::new(&matcher, matches.concat()))
    }

    fn cheapest_readings(&self, spots: &Spots<'_>) -> Vec<Reading> {
        let mut readings = Vec::new();
        for skeletons in (0..=MAX_COST).map_while(|cost| spots.skeletons(cost)) {
            for reading in skeletons.flat_map(|skeleton| self.interpret(&skeleton)) {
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
        let Some(outline) = self.heuristics.outline(text) else { return Vec::new() };
        let Outline { ref text, form, may_negate } = outline;
        match (form.kind, &items[..]) {
            (FormKind::Link, &[first, second]) => link::read(self, &outline, first, second),
            (FormKind::Beside | FormKind::Apart | FormKind::Between | FormKind::AtAnEnd, _) => {
                position::read(self, form.kind, text, items)
            }
            (FormKind::Aside, _) => vec![Constraint::Nothing.into()],
            _ if may_negate && !form.negated && self.heuristics.vocabulary.polarity(text) == Polarity::Negative => {
                Vec::new()
            }
            _ => self.matching_up(form, items).map(Reading::from).into_iter().collect(),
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
        all_differ(items).then_some(constraint)
    }
}
