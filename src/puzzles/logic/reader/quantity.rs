//! Numbers, money, ordinals, times and dates, in any of their usual spellings.

use super::tokens::{Kind, Tokens};
use crate::puzzles::logic::{
    constraint::close,
    heuristics::{Grammar, Word},
};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Quantity {
    Number(f64),
    Money(f64),
    Ordinal(f64),
    /// Minutes since midnight.
    Clock(f64),
    /// "2:30" with no am or pm, as 150: hours and minutes, or minutes and seconds.
    Colon(f64),
    Date {
        year: Option<u16>,
        month: u8,
        day: Option<u8>,
    },
    Weekday(u8),
}

impl Quantity {
    /// Reads the quantity that starts at a token, and returns the index of the token after it.
    #[inline(always)]
    pub fn at(tokens: &Tokens, start: usize, grammar: &Grammar) -> Option<(Self, usize)> {
        Self::may_start_at(tokens, start, grammar).then(|| Cursor { tokens, grammar }.quantity(start))?
    }

    /// A quick test that most tokens fail.
    #[inline(always)]
    pub fn may_start_at(tokens: &Tokens, start: usize, grammar: &Grammar) -> bool {
        let token = tokens.bytes(start);
        let is_sign = match token {
            [b'0'..=b'9', ..] | b"$" | b"-" | b"noon" | b"midnight" => true,
            b"." => tokens.is(start + 1, Kind::Number),
            b"a" | b"an" => grammar.words.multiplier(tokens.at(start + 1)).is_some(),
            _ => false,
        };
        is_sign || grammar.words.meaning(token).is_some()
    }

    /// The size of a plain or money amount.
    pub fn amount(self) -> Option<f64> {
        match self {
            Self::Number(value) | Self::Money(value) => Some(value),
            _ => None,
        }
    }

    /// As [`Self::agrees_with`], but "third" also resembles 3.
    #[inline]
    pub fn resembles(self, other: Self) -> bool {
        match (self, other) {
            (Self::Number(one) | Self::Money(one), Self::Number(other) | Self::Money(other))
            | (Self::Ordinal(one), Self::Number(other))
            | (Self::Number(one), Self::Ordinal(other)) => one == other || close(one, other),
            _ => self.agrees_with(other),
        }
    }

    /// Whether two spellings can name the same thing. A currency sign may be left off either.
    pub fn agrees_with(self, other: Self) -> bool {
        match (self, other) {
            (Self::Clock(clock), Self::Colon(colon)) | (Self::Colon(colon), Self::Clock(clock)) => {
                close(clock % 720.0, colon % 720.0)
            }
            _ => self == other || self.amount().zip(other.amount()).is_some_and(|(one, other)| close(one, other)),
        }
    }
}

struct Cursor<'a> {
    tokens: &'a Tokens<'a>,
    grammar: &'a Grammar,
}

impl Cursor<'_> {
    #[inline(never)]
    fn quantity(&self, start: usize) -> Option<(Quantity, usize)> {
        self.date(start).or_else(|| self.time(start)).or_else(|| self.amount(start))
    }

    fn word(&self, index: usize) -> Option<Word> {
        self.grammar.words.meaning(self.tokens.bytes(index))
    }

    #[inline]
    fn skip(&self, index: usize, optional: &str) -> usize {
        index + usize::from(self.tokens.bytes(index) == optional.as_bytes())
    }

    fn date(&self, start: usize) -> Option<(Quantity, usize)> {
        let (month, day, end) = match self.word(start) {
            Some(Word::Weekday(day)) => return Some((Quantity::Weekday(day), start + 1)),
            Some(Word::Month(month)) => match self.day(self.skip(start + 1, ".")) {
                Some((day, end)) => (month, Some(day), end),
                None => (month, None, start + 1),
            },
            _ => {
                let day_first = self.day(start).map(|(day, end)| (day, self.skip(end, "of")));
                // "5 may be…" is no date, so a month after its day needs its capital.
                match day_first.map(|(day, end)| (day, end, self.word(end))) {
                    Some((day, end, Some(Word::Month(month)))) if self.tokens.cased(end) != "may" => {
                        (month, Some(day), end + 1)
                    }
                    _ => return self.date_in_digits(start),
                }
            }
        };
        let year_at = if day.is_some() { self.skip(end, ",") } else { end };
        let year = year(self.tokens.at(year_at));
        Some((Quantity::Date { year, month, day }, if year.is_some() { year_at + 1 } else { end }))
    }

    fn day(&self, start: usize) -> Option<(u8, usize)> {
        let (day, end) = match self.word(start) {
            Some(Word::Ordinal(day)) => (day, start + 1),
            _ => (self.tokens.at(start).parse().ok()?, self.after_ordinal_suffix(start + 1).unwrap_or(start + 1)),
        };
        (1..=31).contains(&day).then_some((day, end))
    }

    /// "03/2027" and "2027-03-09". "3/9/2027" could be either of two days, so it is left as text.
    fn date_in_digits(&self, start: usize) -> Option<(Quantity, usize)> {
        let at = |offset: usize| self.tokens.at(start + offset);
        let (year, month, day, length) = match split_at_sign(at(0), b'/') {
            Some((month, year_digits)) => (year(year_digits)?, month, None, 1),
            None if at(1) == "-" && at(3) == "-" => (year(at(0))?, at(2), Some(self.day(start + 4)?.0), 5),
            None => return None,
        };
        let month = month.parse().ok().filter(|month| (1..=12).contains(month))?;
        Some((Quantity::Date { year: Some(year), month, day }, start + length))
    }

    fn time(&self, start: usize) -> Option<(Quantity, usize)> {
        let is_english = self.grammar.is_english;
        let named = |index| match self.tokens.at(index) {
            _ if !is_english => None,
            "noon" => Some((Quantity::Clock(720.0), index + 1)),
            "midnight" => Some((Quantity::Clock(0.0), index + 1)),
            _ => None,
        };
        if !self.tokens.is(start, Kind::Number) {
            return named(start);
        }
        let digits = self.tokens.at(start);
        let (hours, minutes) = match split_at_sign(digits, b':') {
            Some((hours, minutes)) => (hours, Some(minutes.parse::<f64>().ok()?)),
            None => (digits, None),
        };
        let hours = f64::from(hours.parse::<u8>().ok()?);
        let after = |offset: usize| self.tokens.at(start + offset);
        let (afternoon, end) = match after(1) {
            half @ ("am" | "pm") if is_english => (half == "pm", start + 2),
            half @ ("a" | "p") if is_english && after(2) == "." && after(3) == "m" => (half == "p", start + 4),
            _ => {
                let colon = minutes.map(|minutes| (Quantity::Colon(hours * 60.0 + minutes), start + 1));
                return named(start + 1).or(colon);
            }
        };
        let hours = hours % 12.0 + if afternoon { 12.0 } else { 0.0 };
        Some((Quantity::Clock(hours * 60.0 + minutes.unwrap_or(0.0)), end))
    }

    fn amount(&self, start: usize) -> Option<(Quantity, usize)> {
        let tokens = self.tokens;
        if let Some(Word::Ordinal(place)) = self.word(start) {
            return Some((Quantity::Ordinal(place.into()), start + 1));
        }
        let negative = tokens.at(start) == "-" && !tokens.is_glued(start) && tokens.is_glued(start + 1);
        let sign_at = start + usize::from(negative);
        let digits_at = self.skip(sign_at, "$");
        let (mut value, mut end) = self.number(digits_at)?;
        if let Some(end) = self.after_ordinal_suffix(end) {
            return Some((Quantity::Ordinal(value), end));
        }
        while let Some(multiplier) = self.grammar.words.multiplier(tokens.at(end)) {
            (value, end) = (value * multiplier, end + 1);
        }
        // Only after a price are M and B sure to be millions and billions.
        if let Some(size) = [("m", 1e6), ("b", 1e9)].into_iter().find(|(letter, _)| {
            self.grammar.is_english && digits_at > sign_at && tokens.is_glued(end) && tokens.at(end) == *letter
        }) {
            (value, end) = (value * size.1, end + 1);
        }
        let value = if negative { -value } else { value };
        Some((if digits_at > sign_at { Quantity::Money(value) } else { Quantity::Number(value) }, end))
    }

    fn number(&self, start: usize) -> Option<(f64, usize)> {
        let tokens = self.tokens;
        if let Some(Word::Cardinal(tens)) = self.word(start) {
            let ones_at = self.skip(start + 1, "-");
            return Some(match self.word(ones_at) {
                Some(Word::Cardinal(ones @ 1..=9)) if tens >= 20 => (f64::from(tens + ones), ones_at + 1),
                _ => (tens.into(), start + 1),
            });
        }
        if matches!(tokens.at(start), "a" | "an") {
            return self.grammar.words.multiplier(tokens.at(start + 1)).map(|_| (1.0, start + 1));
        }
        let opens_decimal = tokens.at(start) == "." && tokens.is_glued(start + 1) && !tokens.continues_code(start);
        if opens_decimal && tokens.is(start + 1, Kind::Number) {
            return Some((format!("0.{}", tokens.at(start + 1)).parse().ok()?, start + 2));
        }
        if !tokens.is(start, Kind::Number) {
            return None;
        }
        let digits = tokens.at(start);
        let Ok(whole) = digits.parse::<f64>().or_else(|_| digits.replace(',', "").parse()) else {
            return Some((fraction(digits)?, start + 1));
        };
        Some(fraction(tokens.at(start + 1)).map_or((whole, start + 1), |part| (whole + part, start + 2)))
    }

    fn after_ordinal_suffix(&self, index: usize) -> Option<usize> {
        let is_suffix = self.tokens.is_glued(index) && matches!(self.tokens.at(index), "st" | "nd" | "rd" | "th");
        (is_suffix && self.grammar.is_english).then_some(index + 1)
    }
}

/// Quicker than `split_once` on a few bytes.
fn split_at_sign(digits: &str, sign: u8) -> Option<(&str, &str)> {
    let at = digits.bytes().position(|byte| byte == sign)?;
    Some((&digits[..at], &digits[at + 1..]))
}

fn year(digits: &str) -> Option<u16> {
    digits.parse().ok().filter(|_| digits.len() == 4)
}

fn fraction(digits: &str) -> Option<f64> {
    let (top, bottom) = split_at_sign(digits, b'/')?;
    let (top, bottom) = (top.parse::<u8>().ok()?, bottom.parse::<u8>().ok()?);
    (top < bottom && (bottom == 3 || bottom.is_power_of_two())).then(|| f64::from(top) / f64::from(bottom))
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::puzzles::logic::Heuristics;

    #[test]
    fn the_quick_test_turns_no_quantity_away() {
        let pieces =
            ["5", "$", "-", ".", " ", " ", "a ", "an ", "dozen ", "noon ", "midnight ", "may ", "two ", "kite "];
        let (grammar, mut rng) = (&Heuristics::shipped().grammar, Rng::with_seed(1));
        for _ in 0..1000 {
            let tokens = Tokens::new((0..6).filter_map(|_| rng.choice(pieces)).collect::<String>());
            for start in 0..tokens.len() {
                let plain = Cursor { tokens: &tokens, grammar }.quantity(start);
                assert_eq!(Quantity::at(&tokens, start, grammar), plain, "{tokens:?}");
            }
        }
    }
}
