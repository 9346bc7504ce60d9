//! The words to guess from, on a site whose lists may not be ours.

use std::path::PathBuf;

use serde::Deserialize;

use super::{Halt, Notes};
use crate::{
    browser::Selector,
    ledger::Rulings,
    puzzles::{
        Dictionary,
        wordle::{Lists, Word},
    },
    settings::optional,
};

/// After this many refusals in one round, the site seems to take only common words.
const REFUSALS_BEFORE_CAUTION: usize = 2;
const MAX_REFUSALS: usize = 20;

/// A page that takes none of this many words in a row, and never says why, is not getting our keys.
const MAX_SILENCES: usize = 4;

/// The word lists that a site config names.
#[derive(Deserialize)]
pub struct ListFiles {
    #[serde(deserialize_with = "optional")]
    pub answers: Option<PathBuf>,
    #[serde(deserialize_with = "optional")]
    pub guesses: Option<PathBuf>,
}

/// The words that the site has not taken in this round.
#[derive(Default)]
pub(super) struct Refusals {
    words: Vec<Word>,
    silences: usize,
}

impl Refusals {
    pub fn count(&self) -> usize {
        self.words.len()
    }

    /// Only a word that the site said it does not know is remembered for later rounds.
    /// `replies` is where a word that it took would have shown.
    pub fn add(&mut self, word: Word, is_said: bool, replies: &Selector, notes: &mut Notes) -> Result<(), Halt> {
        self.words.push(word);
        self.silences = if is_said { 0 } else { self.silences + 1 };
        notes.rulings.extend(is_said.then(|| (word.to_string().to_uppercase(), false)));
        if self.silences == MAX_SILENCES {
            Err(Halt::Page(format!("{MAX_SILENCES} words in a row got no reply in {replies}")))
        } else if self.words.len() == MAX_REFUSALS {
            Err(Halt::Unsolved(format!("the page refused {MAX_REFUSALS} words; does it have other word lists?")))
        } else {
            Ok(())
        }
    }

    pub fn note_taken(&mut self) {
        self.silences = 0;
    }

    pub fn doubts(&self, known_words: &Rulings) -> Doubts {
        let known = known_words.iter().filter(|(_, is_taken)| !**is_taken);
        let known = known.filter_map(|(word, _)| word.parse().ok());
        Doubts {
            refused: known.chain(self.words.iter().copied()).collect(),
            is_cautious: self.words.len() >= REFUSALS_BEFORE_CAUTION,
        }
    }
}

/// What speaks against a guess.
pub(super) struct Doubts {
    refused: std::collections::HashSet<Word>,
    is_cautious: bool,
}

impl Doubts {
    pub fn allow(&self, word: Word, lists: &Lists) -> bool {
        !self.refused.contains(&word) && (!self.is_cautious || lists.answers().binary_search(&word).is_ok())
    }

    /// Lists without the refused words, each wider than the last. The widest has the dictionary's words too.
    pub fn lists<'a>(&'a self, usual: &'a Lists) -> impl Iterator<Item = Lists> + 'a {
        let kept = |words: &[Word]| words.iter().copied().filter(|word| !self.refused.contains(word)).collect();
        (usize::from(!self.is_cautious)..3).filter_map(move |width| {
            let mut guesses = if width == 0 { Vec::new() } else { usual.guesses().to_vec() };
            if width == 2 {
                guesses.extend(
                    Dictionary::english().words_of_length(5).iter().filter_map(|word| word.parse::<Word>().ok()),
                );
            }
            Lists::new(kept(usual.answers()), kept(&guesses)).ok()
        })
    }
}
