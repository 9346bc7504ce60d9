//! Words, their colours, and what hard mode makes of them.

use std::{array, fmt, ops::RangeInclusive, str::FromStr};

use crate::puzzles::{ParseError, quoted};

pub(crate) const LENGTH: usize = 5;

/// Those that there is advice for.
pub(super) const LENGTHS: RangeInclusive<usize> = 4..=8;

/// Five letters. Besides A to Z, they may be those of Western Europe, such as Ñ and Ö.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Word(
    /// Small letters, in Latin-1.
    pub(crate) [u8; LENGTH],
);

/// Small, and in Latin-1.
pub(super) fn letters_of(text: &str, length: usize) -> Result<Vec<u8>, ParseError> {
    let code = |sign: char| u8::try_from(sign).ok().filter(|_| sign.is_alphabetic());
    let letters: Option<Vec<_>> = text.trim().chars().flat_map(char::to_lowercase).map(code).collect();
    let fault = || ParseError::new(format!("{} is not a word of {} letters", quoted(text), in_words(length)));
    letters.filter(|letters| letters.len() == length).ok_or_else(fault)
}

pub(super) fn colours_in(text: &str, length: usize) -> Result<Vec<Colour>, ParseError> {
    // Phones and word processors turn three dots into one sign.
    let signs = text.replace('…', "...");
    let signs = signs.chars().filter(|&sign| !sign.is_whitespace() && !matches!(sign, '\u{fe0e}' | '\u{fe0f}'));
    signs.map(Colour::written).collect::<Option<Vec<_>>>().filter(|colours| colours.len() == length).ok_or_else(|| {
        let (text, length) = (quoted(text), in_words(length));
        ParseError::new(format!("{text} is not {length} colours; write g for green, y for yellow and . for grey"))
    })
}

fn in_words(length: usize) -> &'static str {
    ["four", "five", "six", "seven", "eight"][length - LENGTHS.start()]
}

pub(super) fn colours_of<const N: usize>(guess: [u8; N], answer: [u8; N]) -> [Colour; N] {
    let mut spare = array::from_fn::<_, N, _>(|at| Some(answer[at]).filter(|&letter| letter != guess[at]));
    array::from_fn(|at| {
        if guess[at] == answer[at] {
            return Colour::Green;
        }
        let used = spare.iter_mut().find(|letter| **letter == Some(guess[at])).and_then(Option::take);
        if used.is_some() { Colour::Yellow } else { Colour::Grey }
    })
}

impl FromStr for Word {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        // Lists have thousands of such words.
        if let Ok(letters) = <[u8; LENGTH]>::try_from(text.as_bytes())
            && letters.iter().all(u8::is_ascii_lowercase)
        {
            return Ok(Self(letters));
        }
        letters_of(text, LENGTH).map(|letters| Self(array::from_fn(|at| letters[at])))
    }
}

impl fmt::Display for Word {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.0.map(char::from).iter().collect::<String>())
    }
}

impl fmt::Debug for Word {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl Word {
    pub(crate) fn count(self, letter: u8) -> usize {
        self.0.iter().filter(|&&own| own == letter).count()
    }
}

/// What a tile says of its letter.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Colour {
    /// The answer has no more of it.
    Grey,
    /// It belongs elsewhere.
    Yellow,
    /// It belongs here.
    Green,
}

impl Colour {
    pub(super) fn written(sign: char) -> Option<Self> {
        match sign.to_ascii_lowercase() {
            '.' | '-' | '_' | '0' | 'b' | 'x' | 'w' | '⬛' | '⬜' => Some(Self::Grey),
            'y' | '1' | '🟨' | '🟦' => Some(Self::Yellow),
            'g' | '2' | '🟩' | '🟧' => Some(Self::Green),
            _ => None,
        }
    }

    pub(super) fn sign(self) -> char {
        ['.', 'y', 'g'][self as usize]
    }
}

/// A row's colours, written as `..y.g`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Colours(pub [Colour; LENGTH]);

impl Colours {
    /// Those of the answer itself.
    pub const WON: Self = Self([Colour::Green; LENGTH]);

    /// Greens use up the answer's letters first, then yellows from left to right.
    pub fn of(Word(guess): Word, Word(answer): Word) -> Self {
        Self(colours_of(guess, answer))
    }
}

impl FromStr for Colours {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        colours_in(text, LENGTH).map(|colours| Self(array::from_fn(|at| colours[at])))
    }
}

impl fmt::Display for Colours {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.0.map(Colour::sign).iter().collect::<String>())
    }
}

/// A guess and the colours that it got.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Row {
    /// It need not be in any list.
    pub guess: Word,
    /// As the game showed them.
    pub colours: Colours,
}

impl Row {
    /// What the game shows for a guess.
    pub fn of(guess: Word, answer: Word) -> Self {
        Self { guess, colours: Colours::of(guess, answer) }
    }

    /// Whether the word could be the answer.
    pub fn fits(self, word: Word) -> bool {
        Colours::of(self.guess, word) == self.colours
    }

    /// Whether hard mode lets the word follow this row.
    pub fn allows(self, word: Word) -> bool {
        Demands::from(self).allow(word)
    }
}

impl fmt::Display for Row {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} {}", self.guess, self.colours)
    }
}

/// What hard mode asks of every later guess. A 0 stands for no letter.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Demands {
    pub greens: [u8; LENGTH],
    /// The green and yellow letters, in order.
    pub letters: [u8; LENGTH],
}

impl From<Row> for Demands {
    fn from(Row { guess, colours }: Row) -> Self {
        let from =
            |least: Colour| array::from_fn(|at| if colours.0[at] as u8 >= least as u8 { guess.0[at] } else { 0 });
        let mut letters = from(Colour::Yellow);
        letters.sort_unstable();
        Self { greens: from(Colour::Green), letters }
    }
}

impl Demands {
    pub fn allow(self, word: Word) -> bool {
        self.greens.iter().zip(word.0).all(|(&green, letter)| green == 0 || green == letter)
            && self.letters.chunk_by(PartialEq::eq).all(|run| run[0] == 0 || word.count(run[0]) >= run.len())
    }
}
