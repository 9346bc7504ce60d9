//! Turns a clue into the constraints that it may mean.
//!
//! Labels are found first and masked, so that "Salt and Sand" or "Won't Stop" cannot pass for grammar. What is left is
//! the clue's skeleton. A learned form reads it if one accounts for all its telling words, and else a written one.
//! Failing both, it is split into statements, and at last read with slips of the pen mended.

mod approximate;
mod arithmetic;
mod assumption;
mod axis;
mod claim;
mod compound;
mod equation;
mod formal;
mod label;
mod learned;
mod link;
mod matching;
mod measure;
mod mentions;
mod offset;
mod openings;
mod position;
mod quantity;
mod question;
mod rank;
mod reading;
mod respelling;
mod scale;
mod sense;
mod sizing;
mod study;
#[cfg(test)]
mod tests;
mod unknown;
mod written;

use std::{
    cell::{Cell, OnceCell},
    collections::HashSet,
};

use itertools::Itertools;

pub(crate) use self::{
    assumption::Assumption,
    question::{Question, questions},
    reading::{Clue, Reading, Source, Trust},
    scale::{Family, Setting},
    study::{Sample, Study},
    unknown::{Trouble, trouble},
};
use self::{
    label::Column,
    matching::{Match, Matcher},
    mentions::{MAX_COST, Skeleton, Spots},
    openings::Openings,
    scale::Scale,
    tokens::Tokens,
};
use super::{Heuristics, Puzzle, tokens};

/// How many statements may be tried for one clue, over all the ways of splitting it.
const MAX_STATEMENTS: usize = 300;

pub(crate) fn read(puzzle: &Puzzle, heuristics: &Heuristics, explores: bool) -> Vec<Clue> {
    let reader = Reader { explores, ..Reader::new(puzzle, heuristics) };
    let texts = puzzle.clues().iter().map(|clue| reader.tokens(clue)).collect_vec();
    let mut clues = texts.iter().map(|text| reader.read(text).unwrap_or_default()).collect_vec();
    if reader.is_english() && !clues.iter().all(Clue::is_read) {
        // A word that a readable clue uses for no item is an ordinary one, however like "horse" "house" is.
        let ordinary = texts.iter().zip(&clues).filter(|(_, clue)| clue.is_read()).flat_map(|(text, clue)| {
            let items = clue.readings[0].constraint.items().into_iter();
            let named = items.flat_map(|item| reader.label(item).tokens.words()).collect_vec();
            text.words().filter(move |word| !named.contains(word))
        });
        let ordinary = ordinary.collect();
        for (text, clue) in texts.iter().zip(&mut clues).filter(|(_, clue)| !clue.is_read()) {
            *clue = reader.read_loosely(text, &ordinary).unwrap_or_default();
        }
    }
    axis::prefer_shared(&mut clues, reader.columns.len());
    clues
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
    puzzle: &'a Puzzle,
    heuristics: &'a Heuristics,
    columns: Vec<Column<'a>>,
    openings: Openings,
    scales: OnceCell<Vec<Scale>>,
    usual_axes: OnceCell<Vec<Scale>>,
    statements_left: Cell<usize>,
    /// For the learner: doubt known directions too, and try unstated offsets at every size.
    explores: bool,
}

impl<'a> Reader<'a> {
    fn new(puzzle: &'a Puzzle, heuristics: &'a Heuristics) -> Self {
        let columns = Column::all(puzzle, heuristics);
        let (scales, usual_axes, statements_left) = Default::default();
        Self {
            puzzle,
            heuristics,
            openings: Openings::of(&columns),
            columns,
            scales,
            usual_axes,
            statements_left,
            explores: false,
        }
    }

    fn is_english(&self) -> bool {
        self.heuristics.grammar.is_english
    }

    fn label(&self, item: super::Item) -> &label::Label<'a> {
        &self.columns[item.category].labels[item.index]
    }

    fn scales(&self) -> &[Scale] {
        self.scales.get_or_init(|| {
            self.columns.iter().filter_map(|column| Scale::of_quantities(column, self.heuristics)).collect()
        })
    }

    /// What a comparison is about, going by the labels alone. The likeliest is first.
    fn usual_axes(&self) -> &[Scale] {
        self.usual_axes.get_or_init(|| Scale::likeliest(&self.columns, self.scales()))
    }

    fn tokens<'t>(&self, clue: &'t str) -> Tokens<'t> {
        respelling::without_affixes(
            respelling::tokens(clue, self.puzzle, self.heuristics),
            &self.columns,
            self.heuristics,
        )
    }

    fn matcher<'s>(&'s self, clue: &'s Tokens) -> Matcher<'s> {
        Matcher { columns: &self.columns, openings: &self.openings, heuristics: self.heuristics, clue }
    }

    fn read(&self, clue: &Tokens) -> Option<Clue> {
        if formal::is_formula(clue.lower()) {
            return Clue::new(vec![formal::read(self, clue.lower())?.into()], Source::Formula);
        }
        let matcher = self.matcher(clue);
        self.as_one_statement(clue, &Spots::new(&matcher, matcher.matches()))
            .or_else(|| self.is_english().then(|| self.in_any_way(&matcher, Vec::new()))?)
            .or_else(|| learned::idle(self, clue))
    }

    /// Also takes part of a label, or a slip of the pen, for a mention or a telling word.
    fn read_loosely(&self, clue: &Tokens, ordinary: &HashSet<&str>) -> Option<Clue> {
        if formal::is_formula(clue.lower()) {
            return None;
        }
        let mended = unknown::mended(self, clue);
        let matcher = self.matcher(&mended);
        Some(Clue { trust: Trust::Guessed, ..self.in_any_way(&matcher, matcher.approximate_matches(ordinary))? })
    }

    /// With ranks such as "the youngest" for mentions too, and as several statements if need be.
    fn in_any_way(&self, matcher: &Matcher<'_>, more: Vec<Match>) -> Option<Clue> {
        let clue = matcher.clue;
        let spots = Spots::new(matcher, [matcher.matches(), rank::matches(self, clue), more].concat());
        self.statements_left.set(MAX_STATEMENTS);
        self.as_one_statement(clue, &spots).or_else(|| {
            let mut partial = Vec::new();
            for read in by_cost(&spots, |skeleton| compound::read(self, clue, skeleton)) {
                if !read.is_partial {
                    return Some(read);
                }
                partial.push(read);
            }
            // One doubtful mention may be taken, where that lets more of the clue be read.
            partial.into_iter().take(2).rev().max_by_key(|read| read.readings[0].constraint.items().len())
        })
    }

    fn as_one_statement(&self, clue: &Tokens, spots: &Spots<'_>) -> Option<Clue> {
        let read = |skeleton: &Skeleton| {
            learned::read(self, clue, skeleton)
                .or_else(|| self.is_english().then(|| written::read(self, clue, skeleton, false))?)
        };
        by_cost(spots, read).next()
    }
}

/// What all the skeletons of one cost may mean, for each cost at which any is read, from the cheapest.
fn by_cost(spots: &Spots<'_>, read: impl Fn(&Skeleton) -> Option<Clue>) -> impl Iterator<Item = Clue> {
    let skeletons = (0..=MAX_COST).map_while(|cost| spots.skeletons(cost));
    skeletons.filter_map(move |skeletons| skeletons.filter_map(|skeleton| read(&skeleton)).reduce(Clue::or))
}
