//! Guessing on a page whose colours, word list and way of colouring repeated letters are all unknown.
//!
//! Each word is weighed by how likely it is as an answer, and by how likely the page's colours are to mean what they
//! would have to if it were the answer.

use std::{array, sync::LazyLock};

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{Colour, Colours, Lists, Row, Word, word::LENGTH};
use crate::puzzles::cryptograms::word_costs;

/// Of the likeliest answers, so many are weighed against each guess.
const MOST_WEIGHED: usize = 600;

/// After so many refusals the page seems to know few words, or to be in hard mode, and only so many common words that
/// may be the answer are tried.
const REFUSALS_BEFORE_CAUTION: usize = 2;
const MOST_COMMON: usize = 12;

/// The chance that two colours mean the same.
const SHARED_MEANING: f32 = 0.01;

/// From a guess and the answer.
type Rule = fn(Word, Word) -> Colours;

/// The ways in which pages colour a guess, with their shares.
const RULES: [(Rule, f32); 3] = [(Colours::of, 0.7), (without_counting, 0.2), (in_one_pass, 0.1)];

struct Known {
    word: Word,
    as_answer: f32,
    /// How likely a short list is to have it.
    as_common: f32,
}

static WORDS: LazyLock<Vec<Known>> = LazyLock::new(|| {
    let (lists, costs) = (Lists::original(), word_costs(LENGTH));
    let costs: FxHashMap<_, _> = costs
        .into_iter()
        .filter_map(|(letters, cost)| Some((str::from_utf8(&letters).ok()?.parse::<Word>().ok()?, cost)))
        .collect();
    let words = lists.guesses().iter().chain(lists.answers()).chain(costs.keys()).copied().sorted().dedup();
    let known = words.map(|word| {
        let as_common = 1.0 / (1.0 + (costs.get(&word).unwrap_or(&20.0) - 11.0).exp());
        let is_plural = word.0[4] == b's' && word.0[3] != b's';
        let otherwise = (0.004 + 0.4 * as_common.sqrt()) * if is_plural || !lists.takes(word) { 0.3 } else { 1.0 };
        Known {
            word,
            as_common,
            as_answer: if lists.answers().binary_search(&word).is_ok() { 1.0 + as_common } else { otherwise },
        }
    });
    known.collect()
});

/// Any letter that the answer has is yellow, however often the guess repeats it.
fn without_counting(Word(guess): Word, Word(answer): Word) -> Colours {
    Colours(array::from_fn(|at| match guess[at] {
        letter if letter == answer[at] => Colour::Green,
        letter if answer.contains(&letter) => Colour::Yellow,
        _ => Colour::Grey,
    }))
}

/// A yellow may use up a letter that a later green has too.
fn in_one_pass(Word(guess): Word, Word(answer): Word) -> Colours {
    let mut spare = answer.map(Some);
    Colours(array::from_fn(|at| {
        match spare.iter_mut().find(|letter| **letter == Some(guess[at])).and_then(Option::take) {
            _ if guess[at] == answer[at] => Colour::Green,
            Some(_) => Colour::Yellow,
            None => Colour::Grey,
        }
    }))
}

#[derive(Debug, Clone, Default)]
pub(crate) struct ForeignGame {
    /// Each guess that was taken, with the place of each tile's colour among the meanings.
    pub rows: Vec<(Word, [usize; LENGTH])>,
    /// For each of the page's colours, how likely it is to be its grey, its yellow and its green.
    pub meanings: Vec<[f32; 3]>,
    pub refused: Vec<Word>,
}

impl ForeignGame {
    /// How likely the rows are to look as they do, if this is the answer.
    fn fit(&self, answer: Word) -> f32 {
        let under = |rule: Rule| {
            let mut meant = vec![None; self.meanings.len()];
            for &(guess, shades) in &self.rows {
                for (shade, colour) in shades.into_iter().zip(rule(guess, answer).0) {
                    (*meant[shade].get_or_insert(colour) == colour).then_some(())?;
                }
            }
            let repeats = meant.iter().flatten().count() - meant.iter().flatten().unique().count();
            let chances =
                meant.iter().zip(&self.meanings).filter_map(|(colour, chances)| Some(chances[(*colour)? as usize]));
            Some(chances.product::<f32>() * SHARED_MEANING.powi(repeats as i32))
        };
        RULES.iter().filter_map(|&(rule, share)| Some(share * under(rule)?)).sum()
    }

    /// From the likeliest, with their chances.
    fn answers(&self) -> Vec<(&'static Known, f32)> {
        let weighed = WORDS
            .iter()
            .filter(|own| !self.refused.contains(&own.word))
            .map(|own| (own, own.as_answer * self.fit(own.word)));
        let weighed = weighed.filter(|own| own.1 > 0.0).sorted_by(|one, other| other.1.total_cmp(&one.1)).collect_vec();
        let total: f32 = weighed.iter().map(|own| own.1).sum();
        weighed.into_iter().map(|(own, weight)| (own, weight / total)).collect()
    }

    /// Whether the last row is all of the colour that means green.
    pub fn is_won(&self) -> bool {
        let Some(&(guess, shades)) = self.rows.last().filter(|(_, shades)| shades.iter().all_equal()) else {
            return false;
        };
        let is_sure = || self.answers().first().is_some_and(|&(best, chance)| best.word == guess && chance > 0.8);
        self.meanings[shades[0]][Colour::Green as usize] > 0.9 || self.rows.len() > 1 && is_sure()
    }

    /// The rows in the usual colours, as far as those are known.
    pub fn history(&self) -> Vec<Row> {
        let likeliest = self.answers().first().map(|own| own.0.word);
        self.rows.iter().filter_map(|&(guess, _)| Some(Row::of(guess, likeliest?))).collect()
    }

    /// `None` if no word is left that fits.
    pub fn guess(&self, rows_left: usize) -> Option<Word> {
        let mut answers = self.answers();
        answers.retain(|own| self.rows.iter().all(|row| row.0 != own.0.word));
        let &(likeliest, chance) = answers.first()?;
        let is_cautious = self.refused.len() >= REFUSALS_BEFORE_CAUTION + self.rows.len().min(1);
        if rows_left <= 1 || chance > 0.45 && !is_cautious {
            return Some(likeliest.word);
        }
        let weighed = &answers[..answers.len().min(MOST_WEIGHED)];
        let worth = |guess: Word| {
            let mut shares = [0.0_f32; 243];
            for &(answer, chance) in weighed {
                shares[Colours::of(guess, answer.word)
                    .0
                    .into_iter()
                    .fold(0, |code, colour| 3 * code + colour as usize)] += chance;
            }
            shares.iter().filter(|&&share| share > 0.0).map(|share| -share * share.ln()).sum::<f32>() + shares[242]
        };
        let guesses = match is_cautious {
            true => answers
                .iter()
                .k_largest_by(MOST_COMMON, |one, other| {
                    (one.0.as_common * one.1).total_cmp(&(other.0.as_common * other.1))
                })
                .map(|own| own.0.word)
                .collect_vec(),
            false => weighed.iter().map(|own| own.0.word).chain(Lists::original().answers().iter().copied()).collect(),
        };
        let untried = guesses
            .into_iter()
            .filter(|word| !self.refused.contains(word) && self.rows.iter().all(|row| row.0 != *word));
        untried.map(|word| (word, worth(word))).rev().max_by(|one, other| one.1.total_cmp(&other.1)).map(|own| own.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The page's colours are only likely to mean what they do, and it knows the secret and a share of other words.
    fn is_won(secret: Word, rule: Rule, share: f32, rng: &mut fastrand::Rng) -> bool {
        let meanings = vec![[0.99, 0.005, 0.005], [0.3, 0.4, 0.3], [0.02, 0.6, 0.38]];
        let mut game = ForeignGame { meanings, ..ForeignGame::default() };
        while game.rows.len() < 6 && game.rows.last().is_none_or(|row| row.0 != secret) {
            assert!(!game.is_won());
            match game.guess(6 - game.rows.len()).unwrap() {
                guess if guess == secret || rng.f32() < share => {
                    game.rows.push((guess, rule(guess, secret).0.map(|own| own as usize)))
                }
                guess => game.refused.push(guess),
            }
        }
        game.is_won()
    }

    #[test]
    fn it_wins_whatever_the_colours_the_rule_and_the_list() {
        let mut rng = fastrand::Rng::with_seed(1);
        for ((rule, _), share) in RULES.into_iter().zip([1.0, 0.5, 1.0]) {
            let secret = *rng.choice(Lists::original().answers()).unwrap();
            assert!(is_won(secret, rule, share, &mut rng), "{secret}");
        }
    }
}
