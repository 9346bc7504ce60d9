//! The board, and the hints that a guess gets on it.

use std::{array, fmt, str::FromStr};

use itertools::Itertools;

use super::{Hint, Turn, Word};
use crate::puzzles::{ParseError, typed_lines};

pub(super) const SIDE: usize = 5;

/// A bit for each cell, row by row.
pub(crate) type Cells = u32;

/// All but the four holes.
pub(super) const ALL: Cells = 0b11111_10101_11111_10101_11111;

pub(super) fn row(index: usize) -> Cells {
    0b11111 << (SIDE * index) & ALL
}

pub(super) fn column(index: usize) -> Cells {
    0b00001_00001_00001_00001_00001 << index & ALL
}

pub(super) fn each(cells: Cells) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(cells), |rest| Some(rest & rest.wrapping_sub(1)))
        .take_while(|&rest| rest != 0)
        .map(|rest| rest.trailing_zeros() as usize)
}

/// A row and the column of the same number, in which a guess is laid at once.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Line(usize);

impl Line {
    /// In the order of play.
    pub const ALL: [Self; 3] = [Self(0), Self(2), Self(4)];

    /// From 0, 2 or 4.
    pub fn new(index: usize) -> Option<Self> {
        Self::ALL.into_iter().find(|line| line.0 == index)
    }

    /// 0, 2 or 4.
    pub fn index(self) -> usize {
        self.0
    }

    /// The cells that a guess's letters go to in the row, and in the column.
    pub(crate) fn places(self) -> [[usize; SIDE]; 2] {
        [array::from_fn(|at| self.0 * SIDE + at), array::from_fn(|at| at * SIDE + self.0)]
    }

    pub(super) fn cells(self) -> Cells {
        row(self.0) | column(self.0)
    }

    /// The first line after this one that is not all green.
    pub(super) fn next(self, green: Cells) -> Option<Self> {
        (1..=3).map(|step| Self::ALL[(self.0 / 2 + step) % 3]).find(|line| line.cells() & !green != 0)
    }
}

/// Six different words that cross: rows 0, 2 and 4, and columns 0, 2 and 4.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Board {
    /// Row by row, with 0 in the holes.
    pub(super) letters: [u8; SIDE * SIDE],
}

impl Board {
    /// From the rows, and then the columns.
    pub fn new(words: [Word; 6]) -> Result<Self, ParseError> {
        let mut board = Self { letters: [0; SIDE * SIDE] };
        words.iter().enumerate().for_each(|(slot, &word)| board.lay(slot, word));
        match words.iter().zip(board.words()).find(|(word, laid)| *word != laid) {
            Some((word, _)) => {
                Err(ParseError::new(format!("{word} does not fit the columns; give three rows, then three columns")))
            }
            None if !words.iter().all(|word| word.0.is_ascii()) => {
                Err(ParseError::new("a board has only the letters A to Z"))
            }
            None if !words.iter().all_unique() => Err(ParseError::new("a board's six words must differ")),
            None => Ok(board),
        }
    }

    /// The rows, and then the columns.
    pub fn words(&self) -> [Word; 6] {
        array::from_fn(|slot| Word(places(slot).map(|cell| self.letters[cell])))
    }

    /// The hints that a guess gets.
    pub fn judge(&self, line: Line, guess: Word) -> Turn {
        let [row, column] =
            line.places().map(|cells| array::from_fn(|at| self.hint(cells[at], guess.0[at], line, guess)));
        Turn { line, guess, row, column }
    }

    /// The cells that a guess turns green.
    pub(super) fn hits(&self, line: Line, guess: Word) -> Cells {
        let laid = line.places().into_iter().flat_map(|cells| cells.into_iter().zip(guess.0));
        laid.fold(0, |hits, (cell, letter)| hits | Cells::from(self.letters[cell] == letter) << cell)
    }

    pub(super) fn lay(&mut self, slot: usize, word: Word) {
        places(slot).into_iter().zip(word.0).for_each(|(cell, letter)| self.letters[cell] = letter);
    }

    pub(super) fn cells_with(&self, letter: u8) -> Cells {
        self.letters.iter().enumerate().fold(0, |cells, (cell, &own)| cells | Cells::from(own == letter) << cell)
    }

    fn hint(&self, cell: usize, letter: u8, line: Line, guess: Word) -> Hint {
        Hint::of(cell, self.cells_with(letter), line, guess.count(letter))
    }
}

/// The cells of a word: slots 0 to 2 are the rows, and 3 to 5 the columns.
pub(super) fn places(slot: usize) -> [usize; SIDE] {
    Line::ALL[slot % 3].places()[slot / 3]
}

impl FromStr for Board {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let words = typed_lines(text).flat_map(|line| line.split(|sign: char| !sign.is_alphabetic()));
        let words: Vec<Word> = words.filter(|word| !word.is_empty()).take(7).map(str::parse).try_collect()?;
        Self::new(
            words.try_into().map_err(|_| ParseError::new("a board is six words: three rows, then three columns"))?,
        )
    }
}

impl fmt::Display for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.words().iter().join(" "))
    }
}
