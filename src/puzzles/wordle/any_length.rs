//! Games with words of four to eight letters. Only five have a search; these have a look one guess ahead.

use std::{array, fmt};

use itertools::Itertools;

use super::{
    Colour, Colours, Row, Word,
    word::{LENGTH, LENGTHS, colours_in, colours_of, letters_of},
};
use crate::puzzles::{Conflict, Dictionary, ParseError, dictionary::list_entries};

const LONGEST: usize = *LENGTHS.end();

/// So many of the words that remain are tried as the guess, each against so many as the answer.
const MOST_TRIED: usize = 1500;

/// With zeros past the word's end.
type Letters = [u8; LONGEST];

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct AnyRow {
    pub letters: Vec<u8>,
    pub colours: Vec<Colour>,
}

impl AnyRow {
    /// That of a game which begins so: five, unless the guess and its colours agree on another.
    pub fn length_of(guess: &str, colours: &str) -> usize {
        LENGTHS.into_iter().find(|&length| Self::parse(guess, colours, length).is_ok()).unwrap_or(LENGTH)
    }

    pub fn parse(guess: &str, colours: &str, length: usize) -> Result<Self, ParseError> {
        Ok(Self { letters: letters_of(guess, length)?, colours: colours_in(colours, length)? })
    }

    pub fn of_five(&self) -> Option<Row> {
        let (guess, colours) = (self.letters[..].try_into().ok()?, self.colours[..].try_into().ok()?);
        Some(Row { guess: Word(guess), colours: Colours(colours) })
    }

    pub fn guess(&self) -> String {
        text(&self.letters)
    }

    pub fn signs(&self) -> String {
        self.colours.iter().map(|colour| colour.sign()).collect()
    }

    pub fn is_won(&self) -> bool {
        self.colours.iter().all(|&colour| colour == Colour::Green)
    }

    /// Whether the other's guess could be the answer.
    pub fn agrees_with(&self, other: &Self) -> bool {
        self.fits(padded(&other.letters))
    }

    fn fits(&self, word: Letters) -> bool {
        colours_of(padded(&self.letters), word).starts_with(&self.colours)
    }
}

impl From<Row> for AnyRow {
    fn from(Row { guess, colours }: Row) -> Self {
        Self { letters: guess.0.into(), colours: colours.0.into() }
    }
}

impl fmt::Display for AnyRow {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} {}", self.guess(), self.signs())
    }
}

pub(crate) fn is_colours(text: &str) -> bool {
    LENGTHS.into_iter().any(|length| colours_in(text, length).is_ok())
}

/// The length of a list's words, if they are all alike in that, and it is not five.
pub(crate) fn other_length(list: &str) -> Option<usize> {
    let lengths = list_entries(list).into_iter().map(|word| word.chars().count());
    lengths.dedup().exactly_one().ok().filter(|length| LENGTHS.contains(length) && *length != LENGTH)
}

/// The guess, and the words that remain of the list, or else of the dictionary. The guess is one of them.
pub(crate) fn advise(history: &[AnyRow], length: usize, list: Option<&str>) -> Result<(String, Vec<String>), Conflict> {
    let read = |word: &str| letters_of(word, length).ok().map(|letters| padded(&letters));
    let words: Vec<_> = match list {
        Some(list) => list_entries(list).into_iter().filter_map(read).collect(),
        None => Dictionary::english().words_of_length(length).iter().filter_map(|word| read(word)).collect(),
    };
    let won = history.iter().filter(|row| row.is_won()).map(|row| padded(&row.letters));
    let words = words.into_iter().chain(won).sorted().dedup().collect_vec();
    let fits = |rows: &[AnyRow], word| rows.iter().all(|row| row.fits(word));
    let remaining = words.iter().copied().filter(|&word| fits(history, word)).collect_vec();
    let tried = remaining.iter().copied().step_by(1 + remaining.len() / MOST_TRIED);
    // In proportion to how many words would remain on average.
    let left = |&guess: &Letters| -> usize {
        tried.clone().counts_by(|answer| colours_of(guess, answer)).values().map(|count| count * count).sum()
    };
    let conflict = || Conflict::among(history, "word", "row", |rows| words.iter().any(|&word| fits(rows, word)));
    let guess = tried.clone().min_by_key(left).ok_or_else(conflict)?;
    Ok((text(&guess[..length]), remaining.iter().map(|word| text(&word[..length])).collect()))
}

fn padded(letters: &[u8]) -> Letters {
    array::from_fn(|at| letters.get(at).copied().unwrap_or(0))
}

fn text(letters: &[u8]) -> String {
    letters.iter().copied().map(char::from).collect()
}
