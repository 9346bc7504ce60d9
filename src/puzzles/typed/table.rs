//! A grid whose cells may hold several signs, as people type or paste one, or as JSON has it.

use itertools::Itertools;
use serde_json::Value;

use super::{check_size, quoted, starts_with_word, unfenced_lines, without_numbering};
use crate::puzzles::{Grid, ParseError, json};

/// What most games write in an empty cell.
pub(in crate::puzzles) const BLANKS: &[&str] = &[".", "_", "-", "·", "–"];

/// For a game in which 0 is no clue.
pub(in crate::puzzles) const BLANKS_AND_ZERO: &[&str] = &[".", "0", "_", "-", "·", "–"];

const DELIMITERS: [char; 5] = [',', ';', '\t', '|', '│'];

/// Far more than any game's grid and the lines around it.
const MOST_LINES: usize = 1000;

/// What one game's grids may hold.
#[derive(Clone, Copy)]
pub(in crate::puzzles) struct Table {
    pub is_cell: fn(&str) -> bool,
    /// The signs of an empty cell. With none, no cell may be empty.
    pub blanks: &'static [&'static str],
    /// Of rows, and of columns.
    pub most: usize,
}

/// A line of a text, or an entry of a list.
#[derive(Debug, Clone)]
pub(in crate::puzzles) struct Row<'a> {
    pub number: usize,
    pub line: &'a str,
    pub cells: Vec<String>,
}

impl Table {
    /// A text that has nothing but a grid and perhaps a title.
    pub fn parse(self, text: &str) -> Result<Grid<String>, ParseError> {
        self.grid(&self.rows(text, |_| false)?)
    }

    /// The rows below any title, without the lines that are notes.
    pub fn rows(self, text: &str, mut is_note: impl FnMut(&str) -> bool) -> Result<Vec<Row<'_>>, ParseError> {
        check_size(text)?;
        let lines = unfenced_lines(text).zip(1..).filter(|(line, _)| !is_rule(line) && !is_note(line));
        let (mut lines, mut numbers): (Vec<_>, Vec<_>) = lines.take(MOST_LINES).unzip();
        if let [only] = lines[..] {
            lines = only.split('/').take(MOST_LINES).collect();
            numbers = vec![numbers[0]; lines.len()];
        }
        let lines = without_numbering(lines).into_iter().rev().zip(numbers.into_iter().rev());
        let mut rows = lines.map(|(line, number)| Row { number, line, cells: self.cells(line) }).collect_vec();
        rows.reverse();

        let is_filled = |row: &Row<'_>| row.cells.iter().any(|cell| !cell.is_empty());
        let title = rows.iter().position(is_filled).filter(|&at| self.is_title(text, &rows[at..]));
        rows.drain(..title.map_or(0, |at| at + 1));
        // A spreadsheet may leave its empty cells empty. If it has a sign for them, the rest is padding.
        if self.blanks.is_empty() || rows.iter().flat_map(|row| &row.cells).any(|cell| self.is_blank(cell)) {
            rows.iter_mut().for_each(|row| while row.cells.pop_if(|cell| cell.is_empty()).is_some() {});
            rows.retain(is_filled);
        } else if let Some(row) = rows.first().filter(|row| title.is_some() && !is_filled(row)) {
            let what = format!("nothing, and may be a row or a gap; write `{}` in empty cells", self.blanks[0]);
            return Err(ParseError::line_has(row.number, what));
        }
        Ok(rows)
    }

    /// An empty cell becomes an empty text.
    pub fn grid(self, rows: &[Row<'_>]) -> Result<Grid<String>, ParseError> {
        let width = rows.first().map_or(0, |first| first.cells.len());
        for Row { number, cells, .. } in rows {
            if cells.len().max(rows.len()) > self.most {
                return Err(ParseError::new(format!("a grid may have up to {} rows and columns", self.most)));
            } else if let Some(cell) = cells.iter().find(|cell| !self.takes(cell)) {
                return Err(ParseError::line_has(*number, format!("{}, which means nothing here", quoted(cell))));
            } else if cells.len() != width {
                return Err(ParseError::line_has(
                    *number,
                    format!("{} cells, and the first row has {width}", cells.len()),
                ));
            }
        }
        let cells = rows.iter().flat_map(|row| &row.cells);
        let cells = cells.map(|cell| if self.is_blank(cell) { String::new() } else { cell.clone() });
        Grid::new(width, cells.collect()).ok_or_else(|| ParseError::new("there is no grid"))
    }

    /// From a field that lists the rows, each as a text or as a list of its cells.
    pub fn read_json(self, json: &Value, field: &'static str) -> Result<Grid<String>, ParseError> {
        let row = |(row, number): (&Value, usize)| {
            let cells = match row {
                Value::String(line) => self.cells(line),
                _ => row.as_array()?.iter().take(self.most + 1).map(json::plain).collect(),
            };
            Some(Row { number, line: "", cells })
        };
        if let Some(text) = json[field].as_str() {
            return self.parse(text);
        }
        let rows = json[field].as_array().and_then(|rows| rows.iter().zip(1..=self.most + 1).map(row).collect());
        let rows: Vec<_> = rows.ok_or_else(|| json::must_be(field, "a list of rows"))?;
        self.grid(&rows).map_err(|why| why.with_lines_as("row"))
    }

    /// From the text in each cell of a board.
    pub fn read(self, texts: &Grid<String>) -> Result<Grid<String>, ParseError> {
        let rows = texts.rows().zip(1..).map(|(cells, number)| Row { number, line: "", cells: cells.to_vec() });
        self.grid(&rows.collect_vec()).map_err(|why| why.with_lines_as("row"))
    }

    /// Cells need nothing between them, unless one has several signs.
    pub fn cells(self, line: &str) -> Vec<String> {
        let line = line.trim_matches([' ', '\u{feff}', '\u{200b}']);
        let line = line.strip_prefix(['|', '│']).and_then(|rest| rest.strip_suffix(['|', '│'])).unwrap_or(line);
        let line = line.replace('…', "...").replace("],", "").replace(['"', '\'', '[', ']'], "");
        let words = line.split(DELIMITERS).flat_map(|field| field.split_whitespace().pad_using(1, |_| ""));
        let words = words
            .take(MOST_LINES)
            .map(|word| if line.contains(DELIMITERS) { without_decimals(word) } else { word })
            .collect_vec();
        let is_one_run = words.iter().filter(|word| !word.is_empty()).count() == 1
            && (words.len() == 1 || self.blanks.is_empty() || !self.takes(words[0]));
        let cells = words.into_iter().flat_map(|word| match word {
            _ if is_nothing(word) => vec![String::new()],
            _ if is_one_run || !word.chars().all(char::is_alphanumeric) => {
                word.chars().take(MOST_LINES).map(String::from).collect()
            }
            _ => vec![word.to_owned()],
        });
        cells.take(MOST_LINES).collect()
    }

    fn is_blank(self, cell: &str) -> bool {
        self.blanks.contains(&cell)
    }

    fn takes(self, cell: &str) -> bool {
        if cell.is_empty() { !self.blanks.is_empty() } else { self.is_blank(cell) || (self.is_cell)(cell) }
    }

    /// A first row with a slip in it is as long as the next, or has other cells that are in order.
    fn is_title(self, text: &str, rows: &[Row<'_>]) -> bool {
        let cells = rows.iter().map(|row| (row, row.cells.iter().filter(|cell| !cell.is_empty()).collect_vec()));
        let mut filled = cells.filter(|(_, cells)| !cells.is_empty());
        let (Some((first, own)), Some((_, next))) = (filled.next(), filled.next()) else { return false };
        let strange = own.iter().filter(|cell| !self.takes(cell)).count();
        let is_word = |word: &str| word.len() > 2 && word.contains(char::is_lowercase) && !is_nothing(word);
        let has_word = first.line.split(|sign: char| !sign.is_alphabetic()).any(is_word) && !first.line.contains('.');
        let is_date = first.line.trim_matches(DELIMITERS).trim().parse::<jiff::civil::Date>().is_ok();
        let lines = rows.iter().map(|row| row.line).take(self.most).collect_vec();
        let others =
            first.line.split(DELIMITERS).skip(1).map(str::trim).filter(|field| !field.is_empty()).collect_vec();
        let is_row = first.line.split_whitespace().contains(&".")
            || !self.blanks.is_empty() && !others.is_empty() && others.iter().all(|field| self.takes(field));
        !is_row
            && (is_date
                || strange * 2 > own.len()
                || own.len() != next.len() && has_word
                || starts_with_word(text, &lines))
    }
}

/// As programs write an empty cell.
fn is_nothing(word: &str) -> bool {
    ["", "null", "none", "nan"].iter().any(|own| own.eq_ignore_ascii_case(word))
}

/// A table with gaps in it is often saved with decimals.
fn without_decimals(word: &str) -> &str {
    word.strip_suffix(".0").filter(|whole| whole.len() < 3 && is_number(whole)).unwrap_or(word)
}

/// An empty line, or one that only rules off the rows.
fn is_rule(line: &str) -> bool {
    let is_stroke = |sign: char| "+-=:| ".contains(sign) || ('\u{2500}'..='\u{257f}').contains(&sign);
    let is_dashed = line.contains("--") && line.contains(['+', '|']) || line.contains(['=', '─']);
    line.trim_matches([' ', '\u{feff}']).is_empty() || is_dashed && line.chars().all(is_stroke)
}

pub(in crate::puzzles) fn is_number(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit()) && text.parse::<u16>().is_ok()
}

/// A short name of letters or digits.
pub(in crate::puzzles) fn is_label(text: &str) -> bool {
    text.len() <= 4 && text.chars().all(char::is_alphanumeric)
}

/// What follows one of some names at the start of a line, as in `rows: 1 2`.
pub(in crate::puzzles) fn after_name<'a>(line: &'a str, names: &[&str]) -> Option<&'a str> {
    let is_padding = |sign: char| sign.is_whitespace() || ":=,;\"\u{feff}".contains(sign);
    let line = line.trim_matches(is_padding);
    let (name, rest) = line.split_at(line.find(|sign: char| !sign.is_alphabetic()).unwrap_or(line.len()));
    names.iter().any(|own| own.eq_ignore_ascii_case(name)).then(|| rest.trim_matches(is_padding))
}
