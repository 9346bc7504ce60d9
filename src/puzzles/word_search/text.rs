//! A word search as a person types it: perhaps a title, then the grid, then the words.

use itertools::Itertools;

use super::{Puzzle, letters, shape};
use crate::puzzles::{
    ParseError,
    typed::{check_size, starts_with_word, unfenced_lines},
    typed_lines,
};

const LIST_SEPARATORS: [char; 4] = [',', ';', '\t', '|'];

struct Line<'a> {
    text: &'a str,
    length: usize,
    follows_gap: bool,
    form: Form,
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    /// Single letters with something between them.
    Spaced,
    /// Letters with nothing between them.
    Solid,
    Other,
}

impl Puzzle {
    /// Reads a row on each line, with or without spaces, commas or tabs between the letters. After an
    /// empty line or a heading come the words, on lines of their own or between commas.
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        check_size(text)?;
        if let Some((rows, rest)) = shaped(text) {
            return Self::new(&rows, &word_list(lines(rest).iter().map(|line| line.text)));
        }
        let lines = lines(text);
        let form =
            if lines.iter().filter(|line| line.form == Form::Spaced).count() > 1 { Form::Spaced } else { Form::Solid };
        let is_title = |line: &Line<'_>, next: &Line<'_>| {
            let has_small = |line: &Line<'_>| line.text.contains(char::is_lowercase);
            // A first row that is a letter or two out is a slip, and must not pass for a title.
            let is_apart =
                next.follows_gap || has_small(line) != has_small(next) || line.length.abs_diff(next.length) > 2;
            line.form != form || form == Form::Solid && line.length != next.length && is_apart
        };
        let start = lines.iter().tuple_windows().take_while(|(line, next)| is_title(line, next)).count();
        let first = lines[start..].iter().map(|line| line.text).take(3).collect_vec();
        let lines = &lines[start + usize::from(starts_with_word(text, &first))..];
        let (rows, words) = lines.split_at(grid_height(lines, form));
        let rows = rows.iter().map(|row| row.text).collect_vec();
        Self::new(&rows, &word_list(words.iter().map(|line| line.text))).map_err(|why| why.at_row(text, &rows))
    }

    /// Reads the words alone.
    pub(crate) fn parse_words(text: &str) -> Result<Vec<String>, ParseError> {
        check_size(text)?;
        Ok(word_list(lines(text).iter().map(|line| line.text)))
    }
}

/// The rows of a shape as they were typed, and all that follows them.
fn shaped(text: &str) -> Option<(Vec<&str>, &str)> {
    let is_spaced = |line: &str| line.split(|sign: char| !sign.is_alphanumeric()).all(|part| part.chars().count() < 2);
    let is_solid = |line: &str| line.trim().chars().all(|sign| sign.is_alphanumeric() || "._#*-".contains(sign));
    let lines = unfenced_lines(text).collect_vec();
    let first_block = |is_row: &dyn Fn(&str) -> bool| {
        let is_row = |line: &str| is_row(line) && line.contains(char::is_alphanumeric);
        lines.chunk_by(|one, next| is_row(one) && is_row(next)).find(|block| block.len() > 2)
    };
    let rows = first_block(&is_spaced).or_else(|| first_block(&is_solid))?;
    let (before, last) = (&text[..rows[0].as_ptr().addr() - text.as_ptr().addr()], rows.last()?);
    // What follows a whole grid is a list, however it is indented.
    let is_first = typed_lines(before).filter(|line| !line.is_empty()).count() < 2 || is_spaced(last);
    let rest = &text[last.as_ptr().addr() - text.as_ptr().addr() + last.len()..];
    shape::cells(rows.get(..=super::LONGEST_SIDE).unwrap_or(rows)).filter(|_| is_first).map(|_| (rows.to_vec(), rest))
}

fn lines<'a>(text: &'a str) -> Vec<Line<'a>> {
    let filled = typed_lines(text).enumerate().filter(|(_, text)| text.contains(char::is_alphanumeric)).collect_vec();
    // Where every line has an empty one after it, only a wider gap parts the grid from the words.
    let steps = filled.iter().tuple_windows().map(|((before, _), (number, _))| number - before);
    let usual = steps.minmax().into_option().filter(|(least, most)| least < most).map_or(1, |(least, _)| least);
    let befores = std::iter::once(0).chain(filled.iter().map(|&(number, _)| number));
    let line = |(&(number, text), before): (&(usize, &'a str), usize)| {
        let parts = text.split(|sign: char| !sign.is_alphanumeric()).filter(|part| !part.is_empty()).collect_vec();
        let form = match parts[..] {
            [_, _, ..] if parts.iter().all(|part| part.chars().count() == 1) => Form::Spaced,
            [only] if only == text => Form::Solid,
            _ => Form::Other,
        };
        Line { text, length: letters(text).len(), follows_gap: number - before > usual, form }
    };
    filled.iter().zip(befores).map(line).collect()
}

/// Where nothing marks the grid's end, it ends before the first line of another length.
fn grid_height(lines: &[Line<'_>], form: Form) -> usize {
    let alike = lines.iter().take_while(|line| line.form == form && !is_heading(line.text)).count();
    let even = lines[..alike].iter().take_while(|line| line.length == lines[0].length).count();
    let is_double_spaced = even > 2 && lines[1..even].iter().all(|line| line.follows_gap);
    let gap = (1..alike).find(|&at| lines[at].follows_gap && !is_double_spaced);
    let is_near = |line: &Line<'_>| line.length.abs_diff(lines[0].length) <= 2;
    let is_list_marked = lines
        .get(alike)
        .is_some_and(|line| line.follows_gap || is_heading(line.text) || line.text.contains([':', ',']));
    match gap {
        _ if form == Form::Spaced => alike,
        // An empty line in the middle of the rows is not the end of them.
        Some(gap) if gap < even && lines[gap + 1..].iter().take(even - gap).any(|line| line.follows_gap) => even,
        Some(gap) => gap,
        None if is_list_marked && !is_double_spaced && lines[..alike].iter().all(is_near) => alike,
        None => even,
    }
}

fn is_heading(text: &str) -> bool {
    let headings = ["WORDS", "WORDLIST", "WORDBANK", "WORDSTOFIND", "FINDTHESEWORDS", "FINDTHEWORDS"];
    text.starts_with('#') || text.ends_with(':') || headings.contains(&String::from_iter(letters(text)).as_str())
}

/// A sentence on how the words are hidden.
fn is_note(line: &str) -> bool {
    const SIGNS: [&str; 6] = ["word", "direction", "hidden", "backward", "diagonal", "letter"];
    let text = line.rsplit(':').next().unwrap_or(line).to_lowercase();
    let is_sentence =
        text.ends_with(['.', '!', ')']) && text.split(LIST_SEPARATORS).any(|part| part.split_whitespace().count() > 3);
    is_sentence
        && text.split_whitespace().any(|word| SIGNS.iter().any(|sign| word.trim_start_matches('(').starts_with(sign)))
}

fn word_list<'a>(lines: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut lines = lines.filter(|line| !is_note(line)).peekable();
    lines.next_if(|line| is_heading(line));
    let lines = lines.map(|line| line.rsplit(':').next().unwrap_or(line)).collect_vec();
    // A space parts words only where nothing else does, since "SEA LION" is one entry.
    let is_one_row = matches!(lines[..], [line] if !line.contains(LIST_SEPARATORS) && !line.contains("  ") && line.split_whitespace().count() > 2);
    let entries = lines.iter().flat_map(|line| line.split(LIST_SEPARATORS)).flat_map(|entry| entry.split("  "));
    let entries = entries.flat_map(|entry| entry.split(move |sign| is_one_row && sign == ' '));
    let bare = entries.map(|entry| {
        let unnumbered = entry.trim().split_once(['.', ')']).filter(|(number, _)| number.parse::<u32>().is_ok());
        unnumbered.map_or(entry, |(_, word)| word).trim_matches(|sign: char| !sign.is_alphanumeric())
    });
    bare.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}
