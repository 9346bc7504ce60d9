//! Codes, and the feedback that a guess gets.

use std::{fmt, str::FromStr};

use crate::puzzles::{ParseError, quoted};

/// Two symbols make over a million codes of any greater length.
pub(super) const MAX_DIGITS: usize = 19;

/// 0 to 9, then a to z.
pub(super) const MAX_SYMBOLS: usize = 36;

/// A secret or a guess, written as in `0122`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Code {
    /// Zero past the length.
    symbols: [u8; MAX_DIGITS],
    length: u8,
}

impl Code {
    /// There is none with no symbols, more than 19, or one above 35.
    pub fn new(symbols: &[u8]) -> Option<Self> {
        let is_known = |&symbol: &u8| usize::from(symbol) < MAX_SYMBOLS;
        ((1..=MAX_DIGITS).contains(&symbols.len()) && symbols.iter().all(is_known)).then(|| {
            let mut code = Self::zeros(symbols.len());
            code.symbols_mut().copy_from_slice(symbols);
            code
        })
    }

    /// From left to right, each counted from 0.
    pub fn symbols(&self) -> &[u8] {
        &self.symbols[..self.length.into()]
    }

    pub(super) fn zeros(length: usize) -> Self {
        Self { symbols: [0; MAX_DIGITS], length: length as u8 }
    }

    pub(super) fn symbols_mut(&mut self) -> &mut [u8] {
        &mut self.symbols[..self.length.into()]
    }

    /// A bit for each symbol that it has.
    pub(super) fn symbol_set(&self) -> u64 {
        self.symbols().iter().fold(0, |set, symbol| set | 1 << symbol)
    }
}

pub(super) fn symbol(sign: char) -> Option<u8> {
    sign.to_digit(MAX_SYMBOLS as u32).map(|symbol| symbol as u8)
}

impl FromStr for Code {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let symbols: Option<Vec<u8>> = text.chars().take(MAX_DIGITS + 1).map(symbol).collect();
        symbols.as_deref().and_then(Self::new).ok_or_else(|| {
            ParseError::new(format!("{} is not a code, which is 1 to {MAX_DIGITS} digits or letters", quoted(text)))
        })
    }
}

impl fmt::Display for Code {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let signs = self.symbols().iter().filter_map(|&symbol| char::from_digit(symbol.into(), MAX_SYMBOLS as u32));
        formatter.pad(&signs.collect::<String>())
    }
}

impl fmt::Debug for Code {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

/// What a guess is told.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Feedback {
    /// Greens: right symbols in the right place.
    pub exact: u8,
    /// Reds: the other symbols that the guess and the secret share.
    pub misplaced: u8,
}

impl Feedback {
    /// A repeated symbol counts only as often as both codes have it.
    pub fn of(guess: Code, secret: Code) -> Self {
        let exact = guess.symbols().iter().zip(secret.symbols()).filter(|(ours, theirs)| ours == theirs).count() as u8;
        let (mut unmatched, mut shared) = ([0u8; MAX_SYMBOLS], 0);
        secret.symbols().iter().for_each(|&symbol| unmatched[usize::from(symbol)] += 1);
        for &symbol in guess.symbols() {
            let unmatched = &mut unmatched[usize::from(symbol)];
            shared += u8::from(*unmatched > 0);
            *unmatched = unmatched.saturating_sub(1);
        }
        Self { exact, misplaced: shared - exact }
    }
}

/// A guess and its feedback, written as in `1122 1 0`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Turn {
    /// What was played.
    pub guess: Code,
    /// What it was told.
    pub feedback: Feedback,
}

impl Turn {
    /// The turn that a guess makes against a secret.
    pub fn of(guess: Code, secret: Code) -> Self {
        Self { guess, feedback: Feedback::of(guess, secret) }
    }

    /// The guess was the secret.
    pub fn is_won(&self) -> bool {
        self.feedback.exact == self.guess.length
    }
}

impl fmt::Display for Turn {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} {} {}", self.guess, self.feedback.exact, self.feedback.misplaced)
    }
}
