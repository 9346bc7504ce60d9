//! Clues as people type them.

use std::str::FromStr;

use itertools::Itertools;

use super::{
    Clues,
    pattern::{Pattern, is_blank},
};
use crate::puzzles::{ParseError, typed::check_size, typed_lines};

enum Line<'a> {
    Pattern(&'a str),
    Wrong(&'a str),
    Close(&'a str),
}

impl<'a> Line<'a> {
    fn of(line: &'a str) -> Self {
        let after = |name: &str| {
            Some(line.get(name.len()..)?.strip_prefix([':', ' '])?.trim())
                .filter(|_| line[..name.len()].eq_ignore_ascii_case(name))
        };
        let is_guess = |text: &&str| !text.contains(['_', '=', '?']) && text.contains(char::is_alphanumeric);
        (line.strip_suffix(" is close!").map(Self::Close))
            .or_else(|| after("close").filter(is_guess).map(Self::Close))
            .or_else(|| after("wrong").filter(is_guess).map(Self::Wrong))
            .unwrap_or(Self::Pattern(after("pattern").unwrap_or(line)))
    }
}

impl FromStr for Clues {
    type Err = ParseError;

    /// Reads a pattern, and then lines of `wrong: WORDS`, `close: WORDS` or the pattern with more letters.
    /// The first line may be a title.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        check_size(text)?;
        let lines = typed_lines(text).filter(|line| !line.is_empty()).map(Line::of).collect_vec();
        let mut patterns = lines
            .iter()
            .filter_map(|line| if let Line::Pattern(text) = line { Some(*text) } else { None })
            .collect_vec();
        patterns.drain(..usize::from(patterns.len() > 1 && is_title(patterns[0])));
        let first = patterns.first().ok_or_else(|| ParseError::new("there is no pattern, such as _um_k_n"))?;
        let mut clues = Self::new(first).map_err(|why| why.at_line(text, first))?;
        patterns[1..].iter().try_for_each(|pattern| clues.reveal(pattern).map_err(|why| why.at_line(text, pattern)))?;
        for line in lines {
            let (add, guesses): (fn(&mut Self, &str) -> _, _) = match line {
                Line::Wrong(guesses) => (Self::add_wrong, guesses),
                Line::Close(guesses) => (Self::add_close, guesses),
                Line::Pattern(_) => continue,
            };
            let added = guesses.split([',', ';']).try_for_each(|guess| add(&mut clues, guess));
            added.map_err(|why| why.at_line(text, guesses))?;
        }
        Ok(clues)
    }
}

fn is_title(line: &str) -> bool {
    // A date, a dash or a full stop is far fewer blanks than a pattern has.
    let is_prose = !line.contains(['_', '=', '?'])
        && line.matches(is_blank).count() * 4 < line.len()
        && (line.starts_with(char::is_numeric)
            || line.contains(" - ")
            || line.contains(". ") && line.ends_with(char::is_numeric));
    !line.contains(is_blank) || line.contains(':') || is_prose
}

impl Clues {
    /// Each puzzle of a text. A pattern begins a new one, unless it only adds letters to the one before.
    pub(crate) fn split(text: &str) -> Vec<&str> {
        let (mut starts, mut latest, mut at) = (vec![0], None::<Pattern>, 0);
        for whole in text.split_inclusive(['\n', '\r']) {
            if let Some(Line::Pattern(line)) = typed_lines(whole).find(|line| !line.is_empty()).map(Line::of)
                && (latest.is_some() || !is_title(line))
            {
                let pattern = Pattern::parse(line).unwrap_or(Pattern(Vec::new()));
                let adds =
                    |earlier: &Pattern| earlier != &pattern && earlier.merged(&pattern).as_ref() == Some(&pattern);
                starts.extend(latest.as_ref().is_some_and(|earlier| !adds(earlier)).then_some(at));
                latest = Some(pattern);
            }
            at += whole.len();
        }
        starts.into_iter().chain([text.len()]).tuple_windows().map(|(start, end)| &text[start..end]).collect()
    }
}
