//! Which words may be the answer, and which may be guessed.

use std::sync::LazyLock;

use itertools::Itertools;

use super::Word;
use crate::puzzles::{ParseError, dictionary::list_entries};

/// The search keeps a byte for each pair of a guess and an answer.
const MAX_WORDS: usize = 20_000;

/// A game's word lists. Every answer may be guessed too.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Lists {
    answers: Vec<Word>,
    guesses: Vec<Word>,
}

impl Lists {
    /// The original game's 2,315 answers and 12,972 guesses.
    pub fn original() -> &'static Self {
        static ORIGINAL: LazyLock<Lists> = LazyLock::new(|| {
            let words = |list: &[&str]| list.iter().filter_map(|word| word.parse().ok()).collect();
            let lists = cl_wordle::words::ORIGINAL;
            Lists::ordered(words(lists.solutions), words(lists.acceptable))
        });
        &ORIGINAL
    }

    /// There must be an answer, and at most 20,000 words in all. Order and repeats do not matter.
    pub fn new(answers: Vec<Word>, guesses: Vec<Word>) -> Result<Self, ParseError> {
        match Self::ordered(answers, guesses) {
            lists if lists.answers.is_empty() => Err(ParseError::new("there is no answer of five letters")),
            lists if lists.guesses.len() > MAX_WORDS => {
                Err(ParseError::new(format!("there are {} words, and the limit is {MAX_WORDS}", lists.guesses.len())))
            }
            lists => Ok(lists),
        }
    }

    /// The five-letter words of a list that has a word on each line, or commas, tabs or spaces between them.
    pub fn words_in(text: &str) -> Vec<Word> {
        list_entries(text).into_iter().filter_map(|entry| entry.parse().ok()).collect()
    }

    /// In alphabetical order.
    pub fn answers(&self) -> &[Word] {
        &self.answers
    }

    /// In alphabetical order, with the answers among them.
    pub fn guesses(&self) -> &[Word] {
        &self.guesses
    }

    /// Whether the word may be guessed.
    pub fn takes(&self, word: Word) -> bool {
        self.guesses.binary_search(&word).is_ok()
    }

    fn ordered(answers: Vec<Word>, guesses: Vec<Word>) -> Self {
        let in_order = |words: Vec<Word>| words.into_iter().sorted_unstable().dedup().collect_vec();
        Self { guesses: in_order([guesses, answers.clone()].concat()), answers: in_order(answers) }
    }
}
