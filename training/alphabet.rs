//! The signs that a network learns.

use fastrand::Rng;

use crate::vision::network::{DIGITS, LETTERS};

#[derive(Debug, Clone, Copy, PartialEq, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Alphabet {
    Letters,
    Digits,
}

impl Alphabet {
    pub fn signs(self) -> &'static str {
        if self == Self::Letters { LETTERS } else { DIGITS }
    }

    /// Those that look like none of its signs.
    pub fn marks(self) -> &'static str {
        if self == Self::Letters { "23479-.,'?&*_#+=:" } else { ":::.,-+AEHKMNVWX" }
    }

    pub fn steps(self) -> usize {
        if self == Self::Letters { 56_000 } else { 12_000 }
    }

    pub fn class_of(self, sign: char) -> usize {
        self.signs().find(sign).unwrap_or(self.no_sign())
    }

    pub fn no_sign(self) -> usize {
        self.signs().len()
    }

    pub fn any_sign(self, is_capital: bool, rng: &mut Rng) -> char {
        match self {
            Self::Digits => rng.digit(10),
            Self::Letters if is_capital => rng.uppercase(),
            Self::Letters => rng.lowercase(),
        }
    }

    pub fn any_mark(self, rng: &mut Rng) -> char {
        self.marks().as_bytes()[rng.usize(..self.marks().len())].into()
    }
}
