//! Turns as people type them.

use itertools::Itertools;

use super::{Hint, Line, MAX_TURNS, Standing, Turn, Word, board::SIDE};
use crate::puzzles::{ParseError, typed::check_size, typed_lines};

/// Reads hints, with or without spaces between them: `B W Y2 G O11`, or `bwy2go`.
pub fn parse_hints(text: &str) -> Result<Vec<Hint>, ParseError> {
    check_size(text)?;
    let text: String = text.replace('…', "...").chars().filter(|&sign| !is_separator(sign)).collect();
    let starts = text.char_indices().filter(|&(at, sign)| at == 0 || !sign.is_ascii_digit()).map(|(at, _)| at);
    starts.chain([text.len()]).tuple_windows().map(|(start, end)| text[start..end].parse()).collect()
}

/// Reads a turn from each line, or from between slashes: the guess, the row's five hints, and then the column's.
/// The first line may be a title.
pub fn parse_turns(text: &str) -> Result<Vec<Turn>, ParseError> {
    check_size(text)?;
    let lines = typed_lines(text).zip(1..).filter(|(line, _)| !line.is_empty()).take(MAX_TURNS + 2).collect_vec();
    let mut turns = Vec::new();
    for (index, &(line, number)) in lines.iter().enumerate() {
        match add_turns(line, &mut turns) {
            Err(_) if index == 0 && lines.len() > 1 && is_title(line) => {}
            added => added.map_err(|why| why.on_line(number))?,
        }
    }
    Ok(turns)
}

fn is_separator(sign: char) -> bool {
    sign.is_whitespace() || ",;:|/\"'".contains(sign)
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_separator).filter(|word| !word.is_empty())
}

fn is_numbering(word: &str) -> bool {
    word.trim_end_matches(['.', ')']).parse::<u8>().is_ok()
}

fn add_turns(line: &str, turns: &mut Vec<Turn>) -> Result<(), ParseError> {
    let mut words = words(line).peekable();
    words.next_if(|word| is_numbering(word));
    while let Some(word) = words.next() {
        let (guess, mut hints): (Word, _) = (word.parse()?, Vec::new());
        // What is not the next guess is taken for hints, so that a slip is reported as one.
        while let Some(more) = words.next_if(|more| hints.len() < 2 * SIDE || more.parse::<Word>().is_err()) {
            hints.extend(parse_hints(more)?);
        }
        let line = Standing::after(turns).line.ok_or_else(|| ParseError::new("the board was already solved"))?;
        turns.push(Turn::new(line, guess, &hints)?);
        if turns.len() > MAX_TURNS {
            return Err(ParseError::new(format!("a game may have up to {MAX_TURNS} turns")));
        }
    }
    Ok(())
}

/// A turn with a slip in it still has some hints, and one that was cut short has nothing else after its guess.
fn is_title(line: &str) -> bool {
    let words = words(line).skip_while(|word| is_numbering(word)).collect_vec();
    let is_cut_short = words.split_first().is_some_and(|(guess, hints)| {
        guess.parse::<Word>().is_ok() && hints.iter().all(|hints| parse_hints(hints).is_ok())
    });
    !is_cut_short && words.iter().filter_map(|word| parse_hints(word).ok()).flatten().count() < SIDE
}

impl Turn {
    /// From the row's five hints, and then the column's.
    pub fn new(line: Line, guess: Word, hints: &[Hint]) -> Result<Self, ParseError> {
        match hints.as_chunks() {
            _ if !guess.0.is_ascii() => Err(ParseError::new(format!("{guess} has a letter other than A to Z"))),
            (&[row, column], []) => Ok(Self { line, guess, row, column }),
            _ => Err(ParseError::new(format!(
                "{guess} has {} hints; give five for the row, then five for the column",
                hints.len()
            ))),
        }
    }
}
