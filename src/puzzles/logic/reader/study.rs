//! A puzzle's clues as the learner needs them: their words, and what is true of the items that they mention.

use std::ops::Range;

use super::{
    Family, Reader, formal, learned,
    matching::{Fit, Match},
    mentions::{Skeleton, Spots},
    sense::{self, Amount},
    tokens::Tokens,
};
use crate::puzzles::logic::{
    Assignment, Constraint, Heuristics, Item, Puzzle,
    heuristics::{
        forms::NUMBER,
        meaning::{self, Meaning},
    },
};

/// Enough to pass over one label, or to take two doubtful ones.
const MAX_COST: u8 = 2;

pub(crate) struct Study<'a> {
    reader: Reader<'a>,
    clues: Vec<Tokens<'a>>,
}

/// A clue with its mentions masked.
pub(crate) struct Sample {
    /// With a space between each two.
    pub words: String,
    /// For each answer that was given, the meanings that hold in it. Bit `n` is the nth of [`Meaning::all`].
    pub holds: Vec<u32>,
}

impl<'a> Study<'a> {
    pub fn new(puzzle: &'a Puzzle, heuristics: &'a Heuristics) -> Self {
        let reader = Reader::new(puzzle, heuristics);
        Self { clues: puzzle.clues().iter().map(|clue| reader.tokens(clue)).collect(), reader }
    }

    pub fn clues(&self) -> &[Tokens<'a>] {
        &self.clues
    }

    /// That of the category that its clues are taken to compare.
    pub fn family(&self) -> Family {
        self.reader.usual_axes()[0].family()
    }

    /// Each item with its label, folded and in lower case.
    pub fn labels(&self) -> impl Iterator<Item = (Item, &Tokens<'a>)> {
        self.reader.columns.iter().flat_map(|column| &column.labels).map(|label| (label.item, &label.tokens))
    }

    /// The tokens of each mention that is known already, and its item.
    pub fn mentions(&self, clue: &Tokens) -> Vec<(Range<usize>, Item)> {
        let matches = self.reader.matcher(clue).matches().into_iter();
        matches.map(|Match { run, item, .. }| (run, item)).collect()
    }

    /// The likeliest way to mask a clue. With no grammar to tell an amount from a label, also each way that takes a label
    /// for an amount. None for a formula.
    pub fn samples(&self, clue: &Tokens, answers: &[Assignment]) -> Vec<Sample> {
        let matcher = self.reader.matcher(clue);
        let spots = Spots::new(&matcher, matcher.matches());
        let mut skeletons = (0..=MAX_COST).map_while(|cost| spots.skeletons(cost)).flatten();
        let Some(first) = skeletons.next().filter(|_| !formal::is_formula(clue.lower())) else { return Vec::new() };
        let digits = |skeleton: &Skeleton| skeleton.text.bytes().filter(u8::is_ascii_digit).count();
        let others = skeletons.take_while(|_| !self.reader.is_english()).filter(|other| digits(other) > digits(&first));
        std::iter::once(self.tried(&first, answers)).chain(others.map(|other| self.tried(&other, answers))).collect()
    }

    fn tried(&self, Skeleton { text, items }: &Skeleton, answers: &[Assignment]) -> Sample {
        let (tokens, scale) = (Tokens::of_skeleton(text), &self.reader.usual_axes()[0]);
        let words = learned::words(&tokens);
        let amount = Amount::of(&self.reader, &tokens, scale);
        let is_sized = amount.as_ref().is_some_and(Amount::is_sized);
        // An amount in a unit that is not known yet has the size that the right answer gives it.
        let amount = amount.map(|amount| amount.sized_by(&answers[0], items, scale));
        // English has its own ways to read "one more" and "an hour after", which are not always one step.
        let counts_steps = !self.reader.is_english() || scale.is_position;
        let mut holds = vec![0; answers.len()];
        for (bit, meaning) in Meaning::all(items.len(), words.contains(&NUMBER)).iter().enumerate() {
            let is_offered = match meaning.steps {
                Some(_) => counts_steps,
                None => is_sized || meaning.kind != meaning::Kind::Apart,
            };
            let constraint =
                is_offered.then(|| sense::constraint(meaning, items, Some(scale), amount.as_ref())).flatten();
            for (holds, answer) in holds.iter_mut().zip(answers) {
                *holds |= u32::from(constraint.as_ref().is_some_and(|constraint| answer.satisfies(constraint))) << bit;
            }
        }
        Sample { words: words.join(" "), holds }
    }

    /// The one thing that a clue says by a learned form, if a word of it is a mention of `item` too.
    pub fn read_with(&self, clue: usize, word: &str, item: Item) -> Option<Constraint> {
        let (clue, matcher) = (&self.clues[clue], self.reader.matcher(&self.clues[clue]));
        let (token, matches) = ((0..clue.len()).find(|&token| clue.at(token) == word)?, matcher.matches());
        if matches.iter().any(|found| found.item == item) {
            return None;
        }
        let spots =
            Spots::new(&matcher, [matches, vec![Match { run: token..token + 1, item, fit: Fit::Exact }]].concat());
        let read = super::by_cost(&spots, |skeleton| learned::read(&self.reader, clue, skeleton)).next()?;
        let [only] = <[_; 1]>::try_from(read.readings).ok()?;
        Some(only.constraint).filter(|constraint| constraint.items().contains(&item))
    }
}
