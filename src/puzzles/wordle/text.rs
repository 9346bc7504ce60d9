//! A history as people type it.

use itertools::Itertools;

use super::{Colours, Row, Word};
use crate::puzzles::{ParseError, typed_lines};

/// Far more than any game has.
pub(crate) const MAX_ROWS: usize = 100;

/// Reads guesses, each followed by its colours, as in `salet ..y.g`. The first line may be a title.
pub fn parse_history(text: &str) -> Result<Vec<Row>, ParseError> {
    let lines = typed_lines(text).zip(1..).filter(|(line, _)| !line.is_empty()).take(MAX_ROWS + 2).collect_vec();
    let mut rows = Vec::new();
    for (index, &(line, number)) in lines.iter().enumerate() {
        match rows_in(line) {
            Ok(more) => rows.extend(more),
            Err(_) if index == 0 && lines.len() > 1 && is_title(line) => {}
            Err(why) => return Err(ParseError(format!("line {number}: {why}"))),
        }
    }
    if rows.len() > MAX_ROWS { Err(ParseError(format!("a history may have up to {MAX_ROWS} rows"))) } else { Ok(rows) }
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|sign: char| sign.is_whitespace() || ",;:=|/\"'()[]".contains(sign)).filter(|word| !word.is_empty())
}

fn rows_in(line: &str) -> Result<Vec<Row>, ParseError> {
    let is_numbering = |word: &&str| word.len() <= 3 && word.trim_end_matches('.').parse::<u8>().is_ok();
    let (mut words, mut rows) = (words(line).peekable(), Vec::new());
    words.next_if(is_numbering);
    while let Some(word) = words.next().filter(|_| rows.len() <= MAX_ROWS) {
        let guess: Word = word.parse()?;
        let mut colours =
            words.next().ok_or_else(|| ParseError(format!("{guess} has no colours after it")))?.to_owned();
        // They may have spaces between them.
        while let Some(more) = words.next_if(|more| more.chars().count() <= 2 && colours.parse::<Colours>().is_err()) {
            colours.push_str(more);
        }
        rows.push(Row { guess, colours: colours.parse()? });
    }
    Ok(rows)
}

/// A row with a slip in it still ends in something like colours.
fn is_title(line: &str) -> bool {
    let is_like_colours =
        |word: &str| word.len() >= 3 && word.chars().filter(|sign| !".gyGYbB-_…".contains(*sign)).count() <= 1;
    let words = words(line).collect_vec();
    let is_bare_guess = matches!(words[..], [word] if word.parse::<Word>().is_ok());
    !is_bare_guess
        && !words.iter().any(|word| {
            is_like_colours(word) || word.parse::<Colours>().is_ok() || word.contains(['🟩', '🟨', '⬛', '⬜'])
        })
}
