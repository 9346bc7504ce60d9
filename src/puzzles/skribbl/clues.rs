//! What is known of a hidden word, and which entries fit that.

use std::collections::BTreeMap;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{Prompts, pattern::Pattern, prompts::Entry};
use crate::puzzles::{ParseError, quoted};

/// How many phrases are put together from single words.
const MAX_PHRASES: usize = 1000;

pub(super) const MAX_GUESSES: usize = 1000;

/// The game is thought to call a guess close at one edit. If nothing is that near, two will do.
const FURTHEST_CLOSE: usize = 2;

/// Less than the odds of the rarest word against the most familiar.
const EDIT_ODDS: f64 = 1e-6;

/// A bit for each sign of a pattern.
type Places = u128;

/// What is known of a hidden word.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Clues {
    pattern: Pattern,
    wrong: Vec<String>,
    close: Vec<String>,
    is_hangman: bool,
}

/// What to try.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Guesses {
    /// The likeliest first. Of phrases that are put together from single words, there are at most 1,000.
    pub candidates: Vec<String>,
    /// For hangman: the letter that is likeliest to be there, and of equals the one that tells most.
    pub letter: Option<char>,
}

impl Clues {
    /// The pattern has `_`, `-`, `=`, `?` or `.` for each blank, and spaces between its words.
    pub fn new(pattern: &str) -> Result<Self, ParseError> {
        Ok(Self { pattern: Pattern::parse(pattern)?, wrong: Vec::new(), close: Vec::new(), is_hangman: false })
    }

    /// Adds the letters of a later pattern.
    pub fn reveal(&mut self, pattern: &str) -> Result<(), ParseError> {
        let clash = || ParseError::new(format!("{} is not the same word as {}", quoted(pattern), self.pattern()));
        self.pattern = self.pattern.merged(&Pattern::parse(pattern)?).ok_or_else(clash)?;
        Ok(())
    }

    /// A guess that was wrong. A single letter is one that the word lacks.
    pub fn add_wrong(&mut self, guess: &str) -> Result<(), ParseError> {
        add(&mut self.wrong, guess)
    }

    /// A guess that the game called close.
    pub fn add_close(&mut self, guess: &str) -> Result<(), ParseError> {
        add(&mut self.close, guess)
    }

    /// In hangman, a letter that shows does so wherever it is.
    pub fn set_hangman(&mut self) {
        self.is_hangman = true;
    }

    /// With every letter that has been revealed.
    pub fn pattern(&self) -> String {
        self.pattern.0.iter().collect()
    }

    /// A list that has no phrases, as a dictionary, gives each word of a phrase by itself.
    pub fn solve(&self, prompts: &Prompts) -> Guesses {
        let parts = if prompts.has_phrases() { vec![self.pattern.clone()] } else { self.pattern.words().collect() };
        let lacks = self.wrong.iter().filter_map(|guess| guess.chars().exactly_one().ok());
        let ruled_out = lacks.chain(self.shown().filter(|_| self.is_hangman)).collect_vec();
        let fitting = |part: &Pattern| {
            prompts.matching(part.0.len(), |entry| {
                part.fits(entry) && part.hidden(entry).all(|letter| !ruled_out.contains(&letter))
            })
        };
        let mut entries = parts.iter().map(fitting).collect_vec();
        if parts.len() > 1 {
            self.narrow_parts(&mut entries);
        }
        let mut entries = entries.into_iter().reduce(phrases).unwrap_or_default();
        entries.retain(|entry| {
            !self.wrong.iter().chain(&self.close).any(|guess| guess.chars().eq(entry.signs.iter().copied()))
        });
        for guess in &self.close {
            keep_nearest(&mut entries, guess, 1);
        }
        Guesses {
            letter: self.best_letter(&entries),
            candidates: entries.into_iter().map(|entry| entry.text.into()).collect(),
        }
    }

    fn shown(&self) -> impl Iterator<Item = char> {
        self.pattern.0.iter().copied().filter(|sign| sign.is_alphabetic())
    }

    /// Puts the nearest words first, or likelier phrases that are not close would crowd out those that are.
    /// The phrases that stay are all equally near, so their odds keep their proportions.
    fn narrow_parts(&self, parts: &mut [Vec<Entry<'_>>]) {
        for guess in self.close.iter().filter(|guess| guess.split(' ').count() == parts.len()).collect_vec() {
            for (entries, word) in parts.iter_mut().zip(guess.split(' ')) {
                keep_nearest(entries, word, 0);
                entries.iter_mut().for_each(|entry| entry.odds *= EDIT_ODDS.powi(edits(entry, word) as i32));
                entries.sort_by(|one, other| other.odds.total_cmp(&one.odds));
                let best = entries.first().map_or(1.0, |entry| entry.odds);
                entries.iter_mut().for_each(|entry| entry.odds /= best);
            }
        }
    }

    fn best_letter(&self, entries: &[Entry<'_>]) -> Option<char> {
        // For each letter, the odds of each set of places that it may turn out to have.
        let mut odds = FxHashMap::<(char, Places), f64>::default();
        let (shown, mut letters) = (self.shown().collect_vec(), Vec::new());
        for entry in entries {
            letters.clear();
            for letter in self.pattern.hidden(&entry.signs) {
                if !shown.contains(&letter) && !letters.contains(&letter) {
                    letters.push(letter);
                    let places = entry.signs.iter().fold(0, |places, &sign| places << 1 | Places::from(sign == letter));
                    *odds.entry((letter, places)).or_default() += entry.odds;
                }
            }
        }
        // Sums of floats depend on their order, so that is fixed.
        let mut outcomes = BTreeMap::<char, BTreeMap<Vec<usize>, f64>>::new();
        for ((letter, places), odds) in odds {
            let places = (0..self.pattern.0.len()).rev().positions(|bit| places >> bit & 1 == 1).collect();
            outcomes.entry(letter).or_default().insert(places, odds);
        }
        let merit = |outcomes: &BTreeMap<_, f64>| {
            [outcomes.values().sum::<f64>(), -outcomes.values().map(|odds| odds * odds).sum::<f64>()]
        };
        let best = outcomes.iter().rev().map(|(&letter, outcomes)| (merit(outcomes), letter));
        best.max_by(|one, other| one.0[0].total_cmp(&other.0[0]).then(one.0[1].total_cmp(&other.0[1])))
            .map(|(_, letter)| letter)
    }
}

fn add(guesses: &mut Vec<String>, guess: &str) -> Result<(), ParseError> {
    if guesses.len() == MAX_GUESSES || guess.len() > 200 {
        return Err(ParseError::new(format!("there may be up to {MAX_GUESSES} guesses, of up to 200 bytes each")));
    }
    guesses.extend(Some(guess.to_lowercase().split_whitespace().join(" ")).filter(|guess| !guess.is_empty()));
    Ok(())
}

fn edits(entry: &Entry<'_>, guess: &str) -> usize {
    strsim::levenshtein(&entry.text.to_lowercase(), guess)
}

/// Keeps those from `least` to one edit away, or if there are none, those at two.
fn keep_nearest(entries: &mut Vec<Entry<'_>>, guess: &str, least: usize) {
    let distance = |entry: &Entry<'_>| edits(entry, guess);
    let furthest = entries.iter().map(distance).min().unwrap_or_default().clamp(1, FURTHEST_CLOSE);
    entries.retain(|entry| (least..=furthest).contains(&distance(entry)));
}

/// The likeliest ways to follow one of the first entries with one of the second.
fn phrases<'a>(starts: Vec<Entry<'a>>, ends: Vec<Entry<'a>>) -> Vec<Entry<'a>> {
    // Both are in order, so a pair has at least this many before it.
    let pairs =
        (0..starts.len()).flat_map(|start| (0..ends.len().min(MAX_PHRASES / (start + 1))).map(move |end| (start, end)));
    let join = |(start, end): (usize, usize)| {
        let (start, end) = (&starts[start], &ends[end]);
        let signs = [&start.signs[..], &[' '], &end.signs].concat();
        Entry { text: format!("{} {}", start.text, end.text).into(), signs, odds: start.odds * end.odds / ends[0].odds }
    };
    pairs.map(join).sorted_by(|one, other| other.odds.total_cmp(&one.odds)).take(MAX_PHRASES).collect()
}
