//! Ringers: turn rings of letters until every spoke reads as a word, from the outside in.
//!
//! ```
//! use puzzlehand::puzzles::{Dictionary, ringers::Rings};
//!
//! let rings: Rings = "cd oa tg".parse()?;
//! let solutions = rings.solve(&Dictionary::new(["cat", "dog"]), 10);
//! assert_eq!(solutions[0].words, ["cat", "dog"]);
//! assert_eq!(solutions[0].turns, [0, 1, 0]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod svg;
#[cfg(test)]
mod tests;
mod text;

use fastrand::Rng;
use itertools::Itertools;

use self::text::is_separator;
use super::{Budget, Cancelled, Dictionary, ParseError, dictionary::Prefix, familiar, quoted};

const MAX_RINGS: usize = 100;
const MAX_SPOKES: usize = 1000;

/// With few spokes and short words, most puzzles have several solutions.
const TRIES_FOR_ONE_SOLUTION: usize = 200;

/// How many familiar words there must be for each spoke, or puzzles would repeat.
const LEAST_CHOICE: usize = 10;

/// Rings of equally many letters, from the outside in. Each runs clockwise from the top.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Rings(Vec<String>);

/// A way to turn the rings.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// In small letters, clockwise from the top.
    pub words: Vec<String>,
    /// How many places each ring turns clockwise. The outer one stays.
    pub turns: Vec<usize>,
}

impl Rings {
    /// There may be 2 to 100 rings, of up to 1,000 letters from A to Z. Spaces and commas in a ring do not matter.
    pub fn new(rings: &[impl AsRef<str>]) -> Result<Self, ParseError> {
        let letters = |ring: &str| ring.replace(is_separator, "").to_ascii_lowercase();
        let rings = rings.iter().take(MAX_RINGS + 1).map(|ring| letters(ring.as_ref())).collect_vec();
        let stray = rings
            .iter()
            .zip(1..)
            .find_map(|(ring, number)| Some((number, ring.chars().find(|sign| !sign.is_ascii_lowercase())?)));
        let usual = rings
            .iter()
            .map(String::len)
            .counts()
            .into_iter()
            .max_by_key(|&(length, count)| (count, length))
            .map_or(0, |(length, _)| length);
        Err(match (stray, rings.iter().position(|ring| ring.len() != usual)) {
            (Some((number, sign)), _) => {
                ParseError::new(format!("ring {number} has {sign:?}, which is not a letter from A to Z"))
                    .about_row(number - 1)
            }
            _ if !(2..=MAX_RINGS).contains(&rings.len()) => ParseError::new(format!(
                "a puzzle has 2 to {MAX_RINGS} rings; put each on a line, or spaces between them"
            )),
            (_, Some(index)) => {
                let (number, ring, own) = (index + 1, quoted(&rings[index]), rings[index].len());
                ParseError::new(format!("ring {number} ({ring}) has {own} letters, and another has {usual}"))
                    .about_row(index)
            }
            _ if !(1..=MAX_SPOKES).contains(&usual) => ParseError::new(format!("a ring has 1 to {MAX_SPOKES} letters")),
            _ => return Ok(Self(rings)),
        })
    }

    /// A puzzle of so many words of one length, with familiar words and only one solution if those can be had.
    pub fn generate(words: usize, length: usize, dictionary: &Dictionary, seed: u64) -> Result<Self, ParseError> {
        if !(1..=MAX_SPOKES).contains(&words) || !(2..=MAX_RINGS).contains(&length) {
            return Err(ParseError::new(format!("a puzzle has 1 to {MAX_SPOKES} words of 2 to {MAX_RINGS} letters")));
        }
        let (mut stock, mut rng) = (dictionary.words_of_length(length), Rng::with_seed(seed));
        if stock.len() < words {
            return Err(ParseError::new(format!("the word list has only {} words of {length} letters", stock.len())));
        }
        let is_familiar = |word: &String| familiar::rank(word) != familiar::UNFAMILIAR;
        if stock.iter().filter(|word| is_familiar(word)).count() >= LEAST_CHOICE * words {
            stock.retain(is_familiar);
        }
        let mut draw = || {
            (0..words).for_each(|index| {
                let other = rng.usize(index..stock.len());
                stock.swap(index, other);
            });
            let solved =
                Self((0..length).map(|ring| stock[..words].iter().map(|word| &word[ring..=ring]).collect()).collect());
            solved.turned(&(0..length).map(|_| rng.usize(..words)).collect_vec())
        };
        let is_good =
            |rings: &Self| matches!(&rings.solve(dictionary, 2)[..], [only] if only.turns.iter().any(|&turn| turn > 0));
        let good = std::iter::repeat_with(&mut draw).take(TRIES_FOR_ONE_SOLUTION).find(is_good);
        Ok(good.unwrap_or_else(draw))
    }

    /// In small letters.
    pub fn rings(&self) -> &[String] {
        &self.0
    }

    /// With each ring turned clockwise by so many places.
    pub fn turned(&self, turns: &[usize]) -> Self {
        let turn = |(ring, turn): (&String, &usize)| {
            let (start, end) = ring.split_at(ring.len() - turn % ring.len());
            [end, start].concat()
        };
        Self(self.0.iter().zip(turns.iter().chain(std::iter::repeat(&0))).map(turn).collect())
    }

    /// What the spokes read, clockwise from the top.
    pub fn spokes(&self) -> Vec<String> {
        (0..self.0[0].len()).map(|spoke| self.0.iter().map(|ring| &ring[spoke..=spoke]).collect()).collect()
    }

    /// Up to `most` solutions, no two with the same words on the same spokes. Those of familiar words come first.
    pub fn solve(&self, dictionary: &Dictionary, most: usize) -> Vec<Solution> {
        Budget::in_full(|budget| self.solve_within(dictionary, most, budget))
    }

    pub(crate) fn solve_within(
        &self,
        dictionary: &Dictionary,
        most: usize,
        budget: &Budget,
    ) -> Result<Vec<Solution>, Cancelled> {
        let mut solutions = Vec::new();
        self.search(dictionary, budget, &vec![dictionary.root(); self.0[0].len()], &mut Vec::new(), &mut |turns| {
            solutions.push(Solution { words: self.turned(turns).spokes(), turns: turns.to_vec() });
            solutions.len() < most
        });
        solutions.truncate(most);
        solutions.sort_by_key(|solution| solution.words.iter().map(|word| familiar::rank(word)).sum::<usize>());
        budget.unless_spent(solutions)
    }

    /// Turns the next ring every way that leaves each spoke the start of a word. Says whether to go on.
    fn search(
        &self,
        dictionary: &Dictionary,
        budget: &Budget,
        spokes: &[Prefix],
        turns: &mut Vec<usize>,
        found: &mut impl FnMut(&[usize]) -> bool,
    ) -> bool {
        let Some(ring) = self.0.get(turns.len()).map(String::as_bytes) else {
            return !spokes.iter().all(|spoke| spoke.is_word()) || found(turns);
        };
        let letters = |turn: usize| ring[ring.len() - turn..].iter().chain(&ring[..ring.len() - turn]);
        // A ring such as ABAB looks the same again before it has gone round.
        let is_new = |&turn: &usize| turn == 0 || !letters(turn).eq(ring);
        (0..if turns.is_empty() { 1 } else { ring.len() }).take_while(is_new).all(|turn| {
            let longer =
                spokes.iter().zip(letters(turn)).map(|(&spoke, &letter)| Some(dictionary.extend(spoke, letter)?.1));
            let Some(longer) = longer.collect::<Option<Vec<_>>>() else { return true };
            turns.push(turn);
            let goes_on = !budget.is_spent() && self.search(dictionary, budget, &longer, turns, found);
            turns.pop();
            goes_on
        })
    }
}
