//! Rings as people type them.

use std::{fmt, str::FromStr};

use itertools::Itertools;

use super::{MAX_RINGS, Rings};
use crate::puzzles::{
    ParseError,
    typed::{check_size, starts_with_word, without_numbering},
    typed_lines,
};

pub(super) fn is_separator(sign: char) -> bool {
    sign.is_whitespace() || ",;|/\"".contains(sign)
}

impl FromStr for Rings {
    type Err = ParseError;

    /// Reads a ring from each line, or from between the slashes, commas or spaces of one. The first may be a title.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        check_size(text)?;
        let lines = typed_lines(text).filter(|line| line.contains(char::is_alphanumeric));
        let lines = without_numbering(lines.take(MAX_RINGS + 2).collect());
        let has_title = matches!(lines[..], [first, second, ..] if is_title(first, second));
        let rings = match lines[usize::from(has_title || starts_with_word(text, &lines))..] {
            [line] if line.contains('/') => line.trim_matches('/').split('/').collect_vec(),
            [line] => line.split(is_separator).filter(|ring| !ring.is_empty()).collect_vec(),
            ref lines => lines.to_vec(),
        };
        Self::new(&rings).map_err(|why| why.at_row(text, &rings))
    }
}

impl fmt::Display for Rings {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0.join("\n"))
    }
}

/// A ring with a slip in it is still one word, or is spaced like the next ring.
fn is_title(line: &str, next: &str) -> bool {
    let [words, next_words] =
        [line, next].map(|line| line.split(is_separator).filter(|word| !word.is_empty()).collect_vec());
    let unlike = words.iter().zip(&next_words).filter(|(word, next)| word.len() != next.len()).count();
    match words[..] {
        [_] => line.ends_with(':') || line.to_lowercase().starts_with("ring") && line.len() != next.len(),
        _ if words.iter().map(|word| word.len()).sum::<usize>() <= words.len() + 1 => false,
        _ => words.len() != next_words.len() || unlike > 1,
    }
}
