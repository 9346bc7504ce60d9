//! A history as people type it.

use itertools::{Itertools, iproduct};

use super::{
    Colour, Colours, Row, Word,
    any_length::AnyRow,
    word::{LENGTH, LENGTHS, colours_in, letters_of},
};
use crate::puzzles::{ParseError, typed::check_size, typed_lines};

/// Far more than any game has.
pub(crate) const MAX_ROWS: usize = 100;

const SQUARES: [char; 6] = ['🟩', '🟨', '⬛', '⬜', '🟧', '🟦'];

/// Reads guesses, each with its colours, as in `salet ..y.g`, or all the guesses and then the squares that the game
/// shares. The first line may be a title.
pub fn parse_history(text: &str) -> Result<Vec<Row>, ParseError> {
    Ok(parse_rows(text, LENGTH)?.iter().filter_map(AnyRow::of_five).collect())
}

/// With words of any one length. What fits none is at fault as a game of five letters.
pub(crate) fn parse_any_history(text: &str) -> Result<Vec<AnyRow>, ParseError> {
    parse_rows(text, LENGTH).or_else(|why| {
        let first_lines = typed_lines(text).filter(|line| !line.is_empty()).take(2);
        let of_row = iproduct!(first_lines, LENGTHS)
            .find(|&(line, length)| rows_in(line, length).is_ok_and(|rows| !rows.is_empty()));
        match of_row {
            Some((_, length)) => parse_rows(text, length),
            None => LENGTHS.into_iter().find_map(|length| parse_rows(text, length).ok()).ok_or(why),
        }
    })
}

fn parse_rows(text: &str, length: usize) -> Result<Vec<AnyRow>, ParseError> {
    check_size(text)?;
    let lines = typed_lines(text).zip(1..).filter(|(line, _)| !line.is_empty()).take(2 * MAX_ROWS + 2).collect_vec();
    let mut rows = Vec::new();
    for (index, &(line, number)) in lines.iter().enumerate() {
        match rows_in(line, length) {
            Ok(more) => rows.extend(more),
            Err(_) if index == 0 && lines.len() > 1 && is_title(line) && !has_share(&lines) => {}
            Err(_) if rows.is_empty() && has_share(&lines) => return shared(&lines, length),
            Err(why) => return Err(why.on_line(number)),
        }
    }
    if rows.len() > MAX_ROWS {
        Err(ParseError::new(format!("a history may have up to {MAX_ROWS} rows")))
    } else {
        Ok(rows)
    }
}

fn is_squares(line: &str) -> bool {
    !line.contains(char::is_alphanumeric) && line.contains(SQUARES)
}

fn has_share(lines: &[(&str, usize)]) -> bool {
    lines.iter().any(|(line, _)| is_squares(line))
}

/// The words are on lines of their own, and other lines are titles, as `Wordle 999 2/6`.
fn shared(lines: &[(&str, usize)], length: usize) -> Result<Vec<AnyRow>, ParseError> {
    let (squares, others): (Vec<(&str, usize)>, Vec<_>) = lines.iter().partition(|(line, _)| is_squares(line));
    let guesses = others.iter().map(|(line, _)| words(line).skip_while(is_numbering).collect_vec());
    let guesses = guesses.filter(|words| words.iter().all(|word| letters_of(word, length).is_ok())).concat();
    match (guesses.len(), squares.len()) {
        (0, _) => {
            Err(ParseError::new("a share has colours but no letters; type each guess too, above it or beside its row"))
        }
        (words, rows) if words != rows || rows > MAX_ROWS => {
            Err(ParseError::new(format!("there are {words} guesses for the {rows} rows of the share")))
        }
        _ => {
            let row = |(guess, (colours, line))| AnyRow::parse(guess, colours, length).map_err(|why| why.on_line(line));
            guesses.into_iter().zip(squares).map(row).collect()
        }
    }
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|sign: char| sign.is_whitespace() || ",;:=|/\"'()[]".contains(sign)).filter(|word| !word.is_empty())
}

fn is_numbering(word: &&str) -> bool {
    word.len() <= 3 && word.trim_end_matches('.').parse::<u8>().is_ok()
}

fn rows_in(line: &str, length: usize) -> Result<Vec<AnyRow>, ParseError> {
    let (mut words, mut rows) = (words(line).peekable(), Vec::new());
    words.next_if(is_numbering);
    while let Some(word) = words.next().filter(|_| rows.len() <= MAX_ROWS) {
        let is_reversed = colours_in(word, length).is_ok() && letters_of(word, length).is_err();
        if let Some(guess) = words.next_if(|guess| is_reversed && letters_of(guess, length).is_ok()) {
            rows.push(AnyRow::parse(guess, word, length)?);
            continue;
        }
        letters_of(word, length)?;
        let lack = || ParseError::new(format!("{} has no colours after it", word.to_lowercase()));
        let mut colours = words.next().ok_or_else(lack)?.to_owned();
        // They may have spaces between them.
        while let Some(more) = words.next_if(|more| more.chars().count() <= 2 && colours_in(&colours, length).is_err())
        {
            colours.push_str(more);
        }
        rows.push(AnyRow::parse(word, &colours, length)?);
    }
    Ok(rows)
}

/// A row with a slip in it still has its colours, or a guess and then nearly nothing but signs for colours.
fn is_title(line: &str) -> bool {
    let words = words(line).skip_while(is_numbering).collect_vec();
    let Some((first, rest)) = words.split_first().map(|(first, rest)| (first, rest.concat())) else { return true };
    let strays = rest.chars().filter(|&sign| Colour::written(sign).is_none()).count();
    let is_row = first.parse::<Word>().is_ok() && strays <= 1
        || words.iter().chain([&rest.as_str()]).any(|word| word.parse::<Colours>().is_ok())
        || rest.contains("..")
        || line.contains(SQUARES);
    !is_row && LENGTHS.into_iter().all(|length| rows_in(line, length).is_err())
}
