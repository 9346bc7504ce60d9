//! The colours of many guesses against each answer, laid out so that the compiler works on dozens at once.

use std::{array, cell::OnceCell};

use super::word::{LENGTH, Word};

/// How many guesses are worked on side by side.
const LANES: usize = 64;

/// Up to this many answers, comparing all their pairs is quicker than ticking off each one's colours.
const FEW: usize = 64;

/// A row's colours in base 3: 0 is grey, 1 yellow and 2 green.
pub(super) type Code = u8;
pub(super) const WON: Code = 242;

/// An answer's place in the table's list.
pub(super) type Answer = u16;

type Block = [u8; LANES];

pub(super) struct Table<'a> {
    pub guesses: Vec<Word>,
    answers: &'a [Word],
    /// Each block's first letters, second letters and so on.
    letters: Vec<[Block; LENGTH]>,
    /// For each answer, once it is asked for.
    codes: Vec<OnceCell<Box<[Block]>>>,
}

impl<'a> Table<'a> {
    pub fn new(guesses: Vec<Word>, answers: &'a [Word]) -> Self {
        // The last block is filled up with its first guess.
        let turn =
            |block: &[Word]| array::from_fn(|at| array::from_fn(|lane| block.get(lane).unwrap_or(&block[0]).0[at]));
        let letters = guesses.chunks(LANES).map(turn).collect();
        Self { guesses, answers, letters, codes: vec![OnceCell::new(); answers.len()] }
    }

    /// Each guess's code against one answer.
    pub fn codes(&self, answer: Answer) -> &[Code] {
        &self.blocks(answer).as_flattened()[..self.guesses.len()]
    }

    fn blocks(&self, answer: Answer) -> &[Block] {
        let word = self.answers[usize::from(answer)];
        self.codes[usize::from(answer)].get_or_init(|| self.letters.iter().map(|block| score(block, word)).collect())
    }

    /// For each guess, into how many classes its colours split the answers.
    pub fn class_counts(&self, answers: &[Answer]) -> impl Iterator<Item = Block> {
        let rows: Vec<_> = answers.iter().map(|&answer| self.blocks(answer)).collect();
        let mut codes = Vec::with_capacity(rows.len());
        (0..self.letters.len()).map(move |block| {
            codes.clear();
            codes.extend(rows.iter().map(|row| row[block]));
            if codes.len() <= FEW { count_by_pairs(&codes) } else { count_by_ticks(&codes) }
        })
    }
}

/// The lanes must be the innermost loops, with no branch in them, or the compiler takes one lane at a time.
fn score(guesses: &[Block; LENGTH], Word(answer): Word) -> Block {
    let mut codes: Block = [0; LANES];
    for (at, letters) in guesses.iter().enumerate() {
        // The answer's copies of the letter that are not green, less those that earlier yellows may have used.
        let mut spare = [0i8; LANES];
        for (other, others) in guesses.iter().enumerate() {
            for lane in 0..LANES {
                let is_open = others[lane] != answer[other];
                let gives = is_open & (answer[other] == letters[lane]);
                let takes = is_open & (others[lane] == letters[lane]) & (other < at);
                spare[lane] = spare[lane].wrapping_add(gives.into()).wrapping_sub(takes.into());
            }
        }
        for lane in 0..LANES {
            let colour = if letters[lane] == answer[at] { 2 } else { u8::from(spare[lane] > 0) };
            codes[lane] = codes[lane].wrapping_mul(3).wrapping_add(colour);
        }
    }
    codes
}

fn count_by_pairs(rows: &[Block]) -> Block {
    let mut counts = [0u8; LANES];
    for (index, row) in rows.iter().enumerate() {
        // How far the nearest earlier code is, which is 0 for a repeat.
        let mut nearest = [1u8; LANES];
        for earlier in &rows[..index] {
            for lane in 0..LANES {
                nearest[lane] = nearest[lane].min(row[lane] ^ earlier[lane]);
            }
        }
        for lane in 0..LANES {
            counts[lane] = counts[lane].wrapping_add(nearest[lane]);
        }
    }
    counts
}

fn count_by_ticks(rows: &[Block]) -> Block {
    let mut seen = [[0u8; LANES]; 256];
    for row in rows {
        row.iter().enumerate().for_each(|(lane, &code)| seen[usize::from(code)][lane] = 1);
    }
    seen.iter().fold([0; LANES], |counts, ticks| array::from_fn(|lane| counts[lane].wrapping_add(ticks[lane])))
}
