//! A history as people type it.

use itertools::Itertools;

use super::{Colour, Colours, Row, Word};
use crate::puzzles::{ParseError, typed::check_size, typed_lines};

/// Far more than any game has.
pub(crate) const MAX_ROWS: usize = 100;

/// Reads guesses, each followed by its colours, as in `salet ..y.g`. The first line may be a title.
pub fn parse_history(text: &str) -> Result<Vec<Row>, ParseError> {
    check_size(text)?;
    let lines = typed_lines(text).zip(1..).filter(|(line, _)| !line.is_empty()).take(MAX_ROWS + 2).collect_vec();
    let mut rows = Vec::new();
    for (index, &(line, number)) in lines.iter().enumerate() {
        match rows_in(line) {
            Ok(more) => rows.extend(more),
            Err(_) if index == 0 && lines.len() > 1 && is_title(line) => {}
            Err(why) => return Err(why.on_line(number)),
        }
    }
    if rows.len() > MAX_ROWS {
        Err(ParseError::new(format!("a history may have up to {MAX_ROWS} rows")))
    } else {
        Ok(rows)
    }
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|sign: char| sign.is_whitespace() || ",;:=|/\"'()[]".contains(sign)).filter(|word| !word.is_empty())
}

fn is_numbering(word: &&str) -> bool {
    word.len() <= 3 && word.trim_end_matches('.').parse::<u8>().is_ok()
}

fn rows_in(line: &str) -> Result<Vec<Row>, ParseError> {
    let (mut words, mut rows) = (words(line).peekable(), Vec::new());
    words.next_if(is_numbering);
    while let Some(word) = words.next().filter(|_| rows.len() <= MAX_ROWS) {
        let guess: Word = word.parse()?;
        let mut colours =
            words.next().ok_or_else(|| ParseError::new(format!("{guess} has no colours after it")))?.to_owned();
        // They may have spaces between them.
        while let Some(more) = words.next_if(|more| more.chars().count() <= 2 && colours.parse::<Colours>().is_err()) {
            colours.push_str(more);
        }
        rows.push(Row { guess, colours: colours.parse()? });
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
        || line.contains(['🟩', '🟨', '⬛', '⬜']);
    !is_row
}
