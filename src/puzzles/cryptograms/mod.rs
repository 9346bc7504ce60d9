//! Cryptograms: an English text in which each letter stands for another.

mod drawing;
mod english;
mod key;
mod lexicon;
mod search;
#[cfg(test)]
mod tests;
mod text;

use fastrand::Rng;
use itertools::Itertools;

use self::{key::Key, search::Text};
use super::{Budget, Cancelled};

/// The least chance at which a reading, or one of its letters, is beyond doubt.
const SURE: f32 = 0.9;

/// A reading that costs more for each letter, or has more of its letters in unlisted words, is no English.
const MOST_COST_PER_LETTER: f32 = 2.75;
const MOST_UNLISTED: f32 = 0.35;

const MOST_RUNNERS_UP: usize = 5;

/// Each English word of a length, with how rare it is: the logarithm of how many words come to one of it.
pub(super) fn word_costs(length: usize) -> Vec<(Vec<u8>, f32)> {
    english::ENGLISH.words(length).into_iter().map(|(letters, word)| (letters, word.cost)).collect()
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Cryptogram {
    text: String,
    known: Key,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Reading {
    pub text: String,
    /// Among all the readings that were found.
    pub chance: f32,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Solution {
    pub best: Reading,
    pub runners_up: Vec<Reading>,
    /// Letters of the cipher, as capitals.
    pub doubtful: Vec<char>,
    pub is_english: bool,
}

impl Reading {
    /// Its chance, as it is reported.
    pub fn confidence(&self) -> f64 {
        f64::from(self.chance * 1000.0).round() / 1000.0
    }
}

impl Solution {
    pub fn is_confident(&self) -> bool {
        self.is_english && self.best.chance >= SURE
    }
}

impl Cryptogram {
    /// In capitals, by a key in which no letter stands for itself.
    pub fn of(plain: &str, rng: &mut Rng) -> Self {
        let mut letters = (0..26).collect_vec();
        while letters.iter().zip(0..).any(|(&letter, own)| letter == own) {
            rng.shuffle(&mut letters);
        }
        let key = letters.into_iter().zip(0..).try_fold(Key::EMPTY, |key, (letter, own)| key.with(own, letter));
        let key = key.expect("the letters differ");
        Self { text: plain.to_uppercase().chars().map(|sign| key.apply(sign)).collect(), known: Key::EMPTY }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn solve_within(&self, budget: &Budget) -> Result<Solution, Cancelled> {
        let is_punctuated = self.text.contains(|sign: char| sign.is_ascii_punctuation());
        let text = Text::new(&self.sentences(), is_punctuated, self.known);
        let keys = budget.unless_spent(text.keys(budget))?;
        let (best, least) = keys[0];
        let weights = keys.iter().map(|&(key, cost)| (key, (least - cost).exp()));
        let total: f32 = weights.clone().map(|(_, weight)| weight).sum();
        let chances = weights.map(|(key, weight)| (key, weight / total));
        let is_doubtful = |&letter: &u8| {
            let agreeing = chances.clone().filter(|(key, _)| key.get(letter) == best.get(letter));
            agreeing.map(|(_, chance)| chance).sum::<f32>() < SURE
        };
        let reading = |(key, chance): (Key, f32)| Reading {
            text: self.text.chars().map(|sign| key.apply(sign)).collect(),
            chance,
        };
        Ok(Solution {
            best: reading((best, 1.0 / total)),
            runners_up: chances
                .clone()
                .skip(1)
                .take(MOST_RUNNERS_UP)
                .filter(|own| own.1 >= 0.001)
                .map(reading)
                .collect(),
            doubtful: best.letters().filter(is_doubtful).map(|letter| char::from(b'A' + letter)).collect(),
            is_english: text.cost_per_letter(least) <= MOST_COST_PER_LETTER
                && text.unlisted_share(best) <= MOST_UNLISTED,
        })
    }

    fn sentences(&self) -> Vec<Vec<Vec<u8>>> {
        let words = |sentence: &str| {
            let words = sentence
                .split(|sign: char| !sign.is_ascii_alphabetic() && sign != '\'')
                .map(|word| word.trim_matches('\''));
            words.filter(|word| !word.is_empty()).map(|word| word.to_ascii_lowercase().into_bytes()).collect_vec()
        };
        self.text
            .replace(['’', '‘'], "'")
            .split(['.', '!', '?', ';'])
            .map(words)
            .filter(|words| !words.is_empty())
            .collect()
    }
}
