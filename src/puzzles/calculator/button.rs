//! The buttons, their labels, and what each does to the number on the screen.

use std::{fmt, str::FromStr};

use crate::puzzles::{ParseError, quoted};

/// The screen has six digits.
pub(super) const LARGEST: i64 = 999_999;

/// A button of a level.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Button {
    /// `+n`
    Add(u32),
    /// `-n`
    Subtract(u32),
    /// `xn` or `x-n`
    Multiply(i32),
    /// `/n`, which must leave no remainder.
    Divide(i32),
    /// `<<` drops the last digit.
    Delete,
    /// `n` puts its digits at the end.
    Append(String),
    /// `a=>b` replaces every run of the first digits, from left to right.
    Replace(String, String),
    /// `x^n`
    Power(u32),
    /// `+/-`
    Negate,
    /// `Reverse`
    Reverse,
    /// `SUM` adds up the digits.
    Sum,
    /// `<Shift` moves the first digit to the end.
    ShiftLeft,
    /// `Shift>` moves the last digit to the front.
    ShiftRight,
    /// `Mirror` puts the reversed digits at the end.
    Mirror,
    /// `[+]n` makes the number on each `+`, `-`, `x`, `/` and digit button larger by n.
    Boost(u32),
    /// `Store` remembers the number when held, and puts its digits at the end when tapped.
    Store,
    /// `Inv10` takes each digit but 0 from 10.
    Inv10,
}

impl Button {
    /// As it reads after `[+]` buttons have added this much.
    pub fn boosted(&self, boost: u32) -> Self {
        let larger = |number: i32| (number.unsigned_abs() + boost) as i32 * if number < 0 { -1 } else { 1 };
        match self {
            _ if boost == 0 => self.clone(),
            Self::Add(number) => Self::Add(number + boost),
            Self::Subtract(number) => Self::Subtract(number + boost),
            Self::Multiply(number) => Self::Multiply(larger(*number)),
            Self::Divide(number) => Self::Divide(larger(*number)),
            Self::Append(digits) => {
                Self::Append(digits.parse().map_or(boost, |number: u32| number + boost).to_string())
            }
            other => other.clone(),
        }
    }

    /// `None` is the game's error. `[+]` and `Store` change no number by themselves.
    pub(super) fn apply(&self, number: i64) -> Option<i64> {
        let edit = |change: &dyn Fn(&str) -> String| {
            let size: i64 = format!("0{}", change(&number.abs().to_string())).parse().ok()?;
            Some(if number < 0 { -size } else { size })
        };
        let rotate = |digits: &str, at: usize| [&digits[at..], &digits[..at]].concat();
        let result = match self {
            Self::Add(other) => number + i64::from(*other),
            Self::Subtract(other) => number - i64::from(*other),
            Self::Multiply(other) => number * i64::from(*other),
            Self::Divide(other) => {
                number.checked_div((*other).into()).filter(|share| share * i64::from(*other) == number)?
            }
            Self::Delete => number / 10,
            Self::Append(end) => edit(&|digits| [digits, end].concat())?,
            Self::Replace(old, new) => edit(&|digits| digits.replace(old, new))?,
            Self::Power(power) => number.checked_pow(*power)?,
            Self::Negate => -number,
            Self::Reverse => edit(&|digits| digits.chars().rev().collect())?,
            Self::Sum => edit(&|digits| digits.bytes().map(|digit| digit - b'0').sum::<u8>().to_string())?,
            Self::ShiftLeft => edit(&|digits| rotate(digits, 1))?,
            Self::ShiftRight => edit(&|digits| rotate(digits, digits.len() - 1))?,
            Self::Mirror => edit(&|digits| digits.chars().chain(digits.chars().rev()).collect())?,
            Self::Inv10 => {
                edit(&|digits| digits.bytes().map(|digit| char::from(b'0' + (b'0' + 10 - digit) % 10)).collect())?
            }
            Self::Boost(_) | Self::Store => number,
        };
        Some(result).filter(|result| (-LARGEST..=LARGEST).contains(result))
    }
}

/// A label in small letters, with no spaces, and with the signs that a keyboard has.
pub(super) fn plain(label: &str) -> String {
    const SIGNS: [(&str, &str); 17] = [
        ("×", "x"),
        ("*", "x"),
        ("÷", "/"),
        ("−", "-"),
        ("–", "-"),
        ("²", "^2"),
        ("³", "^3"),
        ("±", "+/-"),
        ("«", "<<"),
        ("⇒", "=>"),
        ("→", "=>"),
        ("->", "=>"),
        ("≪", "<<"),
        ("⌫", "<<"),
        ("(", ""),
        (")", ""),
        ("\u{a0}", " "),
    ];
    SIGNS.iter().fold(label.to_lowercase(), |label, (sign, plain)| label.replace(sign, plain))
}

impl FromStr for Button {
    type Err = ParseError;

    fn from_str(label: &str) -> Result<Self, ParseError> {
        let text: String = plain(label).split_whitespace().collect();
        let digits = |text: &str| {
            ((1..=6).contains(&text.len()) && text.bytes().all(|sign| sign.is_ascii_digit())).then(|| text.to_owned())
        };
        let after = |sign: &str| digits(text.strip_prefix(sign)?)?.parse::<u32>().ok();
        let signed =
            |sign: &str| after(sign).map(|size| size as i32).or_else(|| Some(-(after(&format!("{sign}-"))? as i32)));
        let button = match text.as_str() {
            "<<" => Some(Self::Delete),
            "+/-" | "+-" => Some(Self::Negate),
            "reverse" => Some(Self::Reverse),
            "sum" => Some(Self::Sum),
            "<shift" | "shift<" => Some(Self::ShiftLeft),
            "shift>" | ">shift" => Some(Self::ShiftRight),
            "mirror" => Some(Self::Mirror),
            "store" => Some(Self::Store),
            "inv10" => Some(Self::Inv10),
            _ => (after("+").map(Self::Add))
                .or_else(|| after("-").map(Self::Subtract))
                .or_else(|| signed("x").map(Self::Multiply))
                .or_else(|| signed("/").map(Self::Divide))
                .or_else(|| after("x^").or_else(|| after("^")).map(Self::Power))
                .or_else(|| after("[+]").map(Self::Boost))
                .or_else(|| digits(&text).map(Self::Append))
                .or_else(|| {
                    text.split_once("=>").and_then(|(old, new)| Some(Self::Replace(digits(old)?, digits(new)?)))
                }),
        };
        button.ok_or_else(|| {
            ParseError::new(format!(
                "{} is not a button; there are +n, -n, xn, /n, <<, n, a=>b, x^n, +/-, Reverse, SUM, <Shift, Shift>, \
                 Mirror, [+]n, Store and Inv10, with numbers of up to six digits",
                quoted(label)
            ))
        })
    }
}

impl fmt::Display for Button {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&match self {
            Self::Add(number) => format!("+{number}"),
            Self::Subtract(number) => format!("-{number}"),
            Self::Multiply(number) => format!("x{number}"),
            Self::Divide(number) => format!("/{number}"),
            Self::Delete => "<<".into(),
            Self::Append(digits) => digits.clone(),
            Self::Replace(old, new) => format!("{old}=>{new}"),
            Self::Power(power) => format!("x^{power}"),
            Self::Negate => "+/-".into(),
            Self::Reverse => "Reverse".into(),
            Self::Sum => "SUM".into(),
            Self::ShiftLeft => "<Shift".into(),
            Self::ShiftRight => "Shift>".into(),
            Self::Mirror => "Mirror".into(),
            Self::Boost(number) => format!("[+]{number}"),
            Self::Store => "Store".into(),
            Self::Inv10 => "Inv10".into(),
        })
    }
}
