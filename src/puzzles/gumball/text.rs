//! A history as people type it.

use itertools::Itertools;

use super::{Code, Feedback, Turn};
use crate::puzzles::{ParseError, quoted, typed::check_size, typed_lines};

/// Far more than any game has.
pub(crate) const MAX_TURNS: usize = 100;

/// Reads guesses, each followed by its greens and its reds, as in `1122 1 0`. The first line may be a title.
pub fn parse_turns(text: &str) -> Result<Vec<Turn>, ParseError> {
    check_size(text)?;
    let lines = typed_lines(text).zip(1..).filter(|(line, _)| words(line).next().is_some());
    let lines = lines.take(MAX_TURNS + 2).collect_vec();
    let mut turns = Vec::new();
    for (index, &(line, number)) in lines.iter().enumerate() {
        match turns_in(line) {
            Ok(more) => turns.extend(more),
            Err(_) if index == 0 && lines.len() > 1 && is_title(line) => {}
            Err(why) => return Err(why.on_line(number)),
        }
        if turns.len() > MAX_TURNS {
            return Err(ParseError::new(format!("a history may have up to {MAX_TURNS} turns")).on_line(number));
        }
    }
    Ok(turns)
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|sign: char| sign.is_whitespace() || ",;:=|/\"'()[]".contains(sign)).filter(|word| !word.is_empty())
}

fn is_number(word: &str) -> bool {
    word.bytes().all(|sign| sign.is_ascii_digit())
}

fn turns_in(line: &str) -> Result<Vec<Turn>, ParseError> {
    let (mut words, mut turns) = (words(line).peekable(), Vec::new());
    // A list's numbering.
    words.next_if(|word| word.len() <= 3 && word.strip_suffix('.').is_some_and(is_number));
    while let Some(word) = words.next().filter(|_| turns.len() <= MAX_TURNS) {
        let guess: Code = word.parse()?;
        let mut count = |colour: &str| {
            let word =
                words.next().ok_or_else(|| ParseError::new(format!("{guess} has no count of {colour} after it")))?;
            words.next_if(|name| name.to_lowercase().trim_end_matches('s') == colour.trim_end_matches('s'));
            // Anything longer is the next guess.
            let count = word.parse().ok().filter(|_| word.len() <= 2);
            count.ok_or_else(|| ParseError::new(format!("{} is not a count of {colour} for {guess}", quoted(word))))
        };
        turns.push(Turn { guess, feedback: Feedback { exact: count("greens")?, misplaced: count("reds")? } });
    }
    Ok(turns)
}

/// A turn with a slip in it still starts with a guess that has a digit, or has nothing but its counts after it.
fn is_title(line: &str) -> bool {
    let words = words(line).collect_vec();
    let has_digit = words[0].contains(|sign: char| sign.is_ascii_digit());
    let has_counts = words.len() > 2 && words[1..3].iter().all(|word| is_number(word));
    !has_digit && !has_counts
}
