//! What the plain forms of all puzzles share.

pub(super) mod square;
pub(super) mod table;
#[cfg(test)]
mod tests;

use itertools::Itertools;

use super::ParseError;

/// Far more than the largest puzzle of any game, and little enough to read in a moment.
const MAX_BYTES: usize = 4 << 20;

pub(super) fn check_size(text: &str) -> Result<(), ParseError> {
    let fault = || ParseError::new(format!("a typed puzzle may be up to {} MiB", MAX_BYTES >> 20));
    (text.len() <= MAX_BYTES).then_some(()).ok_or_else(fault)
}

/// Every line, however it ends. The fence that pasting from a chat adds becomes an empty one.
pub(super) fn unfenced_lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    let lines = text.lines().flat_map(|line| line.split('\r'));
    lines.map(|line| if line.trim_start().starts_with("```") { &line[..0] } else { line })
}

/// Also without the separators and the quotation marks that a spreadsheet adds.
pub(super) fn typed_lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    let is_padding = |sign: char| sign.is_whitespace() || matches!(sign, ',' | ';' | '"' | '\u{feff}' | '\u{200b}');
    unfenced_lines(text).map(move |line| line.trim_matches(is_padding))
}

/// Without the `1.` or `1)` of a numbered list.
pub(super) fn unnumbered(line: &str) -> &str {
    let is_number = |word: &str| word.strip_suffix(['.', ')']).is_some_and(|number| number.parse::<u32>().is_ok());
    line.split_once([' ', '\t']).filter(|(word, _)| is_number(word)).map_or(line, |(_, rest)| rest.trim_start())
}

/// The number of the line that a slice of `text` starts on.
fn line_of(text: &str, part: &str) -> usize {
    let before = &text[..part.as_ptr().addr() - text.as_ptr().addr()];
    1 + before.matches(['\n', '\r']).count() - before.matches("\r\n").count()
}

impl ParseError {
    /// Names the line of a slice of `text`, unless there is only one.
    pub(super) fn at_line(self, text: &str, part: &str) -> Self {
        if text.trim_end().contains(['\n', '\r']) { self.on_line(line_of(text, part)) } else { self }
    }

    /// Names the line of the row that is at fault, if one is. `rows` are slices of `text`.
    pub(super) fn at_row(self, text: &str, rows: &[&str]) -> Self {
        match self.row().and_then(|index| rows.get(index)) {
            Some(row) => self.at_line(text, row),
            None => self,
        }
    }
}

/// Whether the first of some lines of `text` is a title of one word, such as `Easy`, even if it is as long as a row.
/// A phone gives the first row a capital too, so the rows must be in capitals, or apart from it.
pub(super) fn starts_with_word(text: &str, lines: &[&str]) -> bool {
    let is_word = |line: &str| {
        let mut letters = line.chars();
        letters.next().is_some_and(char::is_uppercase) && letters.all(char::is_lowercase) && line.len() > 2
    };
    let [first, rows @ ..] = lines else { return false };
    let [second, third, ..] = rows else { return false };
    let is_in_capitals =
        |row: &&str| row.contains(char::is_uppercase) && !row.replace("Qu", "").contains(char::is_lowercase);
    let gap = |one, other| line_of(text, other) - line_of(text, one);
    is_word(first)
        && !rows.iter().any(|row| is_word(row))
        && (rows.iter().all(|row| is_in_capitals(row) && !row.contains(['?', '.']))
            || gap(first, second) > gap(second, third))
}

/// The rows of a typed grid, without the separators between their signs. A first line that is no row is a title.
pub(super) fn typed_grid(text: &str, is_sign: fn(char) -> bool, most: usize) -> Result<Vec<Vec<char>>, ParseError> {
    check_size(text)?;
    let is_separator = |sign: char| " \t\u{a0},;|\"".contains(sign);
    let lines = typed_lines(text).flat_map(|line| line.split('/')).filter(|row| !row.chars().all(is_separator));
    let lines = without_numbering(lines.take(most + 2).collect());
    let signs =
        |row: &str| row.replace('…', "...").chars().filter(|&sign| !is_separator(sign)).take(most + 1).collect();
    let mut rows: Vec<(Vec<_>, _)> = lines.iter().map(|&row| (signs(row), row)).collect();
    let is_row = |row: &[char]| row.iter().all(|&sign| is_sign(sign));
    if let [(first, _), (second, _), ..] = &rows[..]
        && (first.len() != second.len() || !is_row(first) || starts_with_word(text, &lines))
        && first.iter().filter(|sign| sign.is_lowercase() || !is_sign(**sign)).count() * 2 > first.len()
    {
        rows.remove(0);
    }
    let width = rows.first().ok_or_else(|| ParseError::new("there is no grid"))?.0.len();
    for (row, line) in &rows {
        let number = || line_of(text, line);
        let fault = match row.iter().find(|&&sign| !is_sign(sign)) {
            _ if row.len().max(rows.len()) > most => {
                ParseError::new(format!("a grid may have up to {most} rows and columns"))
            }
            Some(sign) => meaningless(*sign, number()),
            None if row.len() != width => {
                ParseError::line_has(number(), format!("{} cells, and the first row has {width}", row.len()))
            }
            None => continue,
        };
        return Err(fault);
    }
    Ok(rows.into_iter().map(|(row, _)| row).collect())
}

fn meaningless(sign: char, line: usize) -> ParseError {
    ParseError::line_has(line, format!("{sign:?}, which means nothing here"))
}

/// A row may start with `1.` by itself, so the numbers go only if they count up, from the first or the second line.
pub(super) fn without_numbering(lines: Vec<&str>) -> Vec<&str> {
    let is_numbered = |(line, number): (&&str, usize)| {
        unnumbered(line) != *line && line.split(['.', ')']).next() == Some(&number.to_string())
    };
    let counts_from = |&first: &usize| lines.len() > first + 1 && lines[first..].iter().zip(1..).all(is_numbered);
    match (0..2).find(counts_from) {
        Some(first) => lines[first..].iter().copied().map(unnumbered).collect(),
        None => lines,
    }
}

/// The entries of a word list: on lines, between separators, in a table with figures, or in a list of JSON or Python.
pub(super) fn listed(text: &str) -> impl Iterator<Item = &str> + Clone {
    fn cells(line: &str) -> impl Iterator<Item = &str> + Clone {
        line.split([',', ';', '\t', '|']).map(bare).filter(|entry| !entry.is_empty())
    }
    fn bare(entry: &str) -> &str {
        let entry = entry.trim_matches(|sign: char| sign.is_whitespace() || "\"[]".contains(sign));
        let entry = entry.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\'')).unwrap_or(entry);
        ["- ", "* ", "• "].into_iter().find_map(|bullet| entry.strip_prefix(bullet)).unwrap_or(unnumbered(entry))
    }
    let lines = typed_lines(text).filter(|line| !line.is_empty());
    let has_figure = |line| cells(line).any(|cell| cell.starts_with(char::is_numeric) && cell.parse::<f64>().is_ok());
    let has_header = lines.clone().next_tuple().is_some_and(|(first, second, third)| {
        let is_table = cells(first).count() > 1 && cells(first).count() == cells(second).count();
        is_table && !has_figure(first) && has_figure(second) && has_figure(third)
    });
    lines.skip(has_header.into()).flat_map(cells)
}

/// The start of some text, for a message.
pub(super) fn quoted(text: &str) -> String {
    const LONGEST: usize = 40;
    let start: String = text.chars().take(LONGEST).collect();
    format!("{start:?}{}", if start.len() < text.len() { "…" } else { "" })
}
