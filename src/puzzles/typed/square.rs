//! A square of digits and empty cells, as people type or paste one.

use itertools::Itertools;

use super::{check_size, line_of, meaningless, unfenced_lines, without_numbering};
use crate::puzzles::{Grid, ParseError};

const BLANKS: [char; 6] = ['.', '0', '_', '-', '·', '–'];

/// Between two of these, nothing is an empty cell.
const DELIMITERS: [char; 6] = [',', ';', '\t', '|', '│', '║'];

/// Its digits go from 1 to its side, which is at most 9.
#[derive(Clone, Copy)]
pub(in crate::puzzles) struct Square {
    pub side: usize,
}

/// A line that has cells.
struct Row<'a> {
    line: &'a str,
    signs: Vec<char>,
    /// It is empty, and could as well be a rule or a spreadsheet's padding.
    is_doubtful: bool,
}

impl Square {
    /// Reads rows on lines of their own or between slashes, or all the cells in one run. An empty cell becomes 0.
    pub fn parse(self, text: &str) -> Result<Grid<u8>, ParseError> {
        check_size(text)?;
        let (side, area) = (self.side, self.area());
        let lines = unfenced_lines(text).filter(|line| self.row(line).is_some());
        let lines = without_numbering(lines.map(|line| line.trim_matches(' ')).take(area).collect());
        let parts = lines.into_iter().flat_map(|line| self.whole_run(line).unwrap_or(line).split('/'));
        let mut rows = parts.filter_map(|part| self.row(part)).take(area).collect_vec();
        let sure_cells =
            |rows: &[Row<'_>]| rows.iter().filter(|row| !row.is_doubtful).flat_map(|row| &row.signs).count();
        // A title such as a date has only figures.
        if rows.first().is_some_and(|first| first.signs.len() % side != 0) && sure_cells(&rows[1..]) == area {
            rows.remove(0);
        }
        if sure_cells(&rows) >= area {
            rows.retain(|row| !row.is_doubtful);
        }
        for Row { line, signs, .. } in &rows {
            if let Some(&sign) = signs.iter().find(|&&sign| !self.is_cell(sign)) {
                return Err(meaningless(sign, line_of(text, line)));
            } else if signs.len() % side != 0 {
                let what = format!("{} cells; a row has {side}, and a whole puzzle {area}", signs.len());
                return Err(ParseError::line_has(line_of(text, line), what));
            }
        }
        let digits =
            rows.iter().flat_map(|row| &row.signs).map(|sign| sign.to_digit(10).unwrap_or(0) as u8).collect_vec();
        let fault = format!("a puzzle has {side} rows of {side} cells, and this has {}", digits.len() / side);
        Grid::new(side, digits).filter(|grid| grid.height() == side).ok_or_else(|| ParseError::new(fault))
    }

    /// From the text in each cell of a board.
    pub fn read(self, texts: &Grid<String>) -> Result<Grid<u8>, ParseError> {
        let (side, width, height) = (self.side, texts.width(), texts.height());
        let is_strange =
            |text: &&String| text.chars().at_most_one().map_or(true, |sign| !self.is_cell(sign.unwrap_or('.')));
        if (width, height) != (side, side) {
            return Err(ParseError::new(format!("the board is {width}x{height}, and not {side}x{side}")));
        } else if let Some(text) = texts.values().iter().find(is_strange) {
            return Err(ParseError::new(format!(
                "a cell shows {}, which is no digit of the puzzle",
                super::quoted(text)
            )));
        }
        Ok(texts.map(|text| text.parse().unwrap_or(0)))
    }

    /// A puzzle on each line, or else grids with a title or an empty line between them.
    pub fn split(self, text: &str) -> Vec<&str> {
        let rows = || unfenced_lines(text).filter_map(|line| self.row(line)).filter(|row| !row.is_doubtful);
        if rows().filter(|row| row.signs.len() * 2 > self.area()).nth(1).is_some() {
            return rows().map(|row| row.line).collect();
        } else if rows().nth(2 * self.side - 1).is_none() {
            return vec![text];
        }
        let (mut starts, mut count, mut gap) = (vec![0], 0, None);
        for line in unfenced_lines(text) {
            if self.row(line).is_some_and(|row| !row.is_doubtful) {
                count = if gap.is_some() { 1 } else { count + 1 };
                starts.extend(gap.take());
            } else if count >= self.side && (line.trim().is_empty() || self.is_title(line)) {
                gap.get_or_insert(line.as_ptr().addr() - text.as_ptr().addr());
            }
        }
        starts.into_iter().chain([text.len()]).tuple_windows().map(|(start, end)| &text[start..end]).collect()
    }

    fn area(self) -> usize {
        self.side * self.side
    }

    fn is_cell(self, sign: char) -> bool {
        BLANKS.contains(&sign) || sign.to_digit(10).is_some_and(|digit| digit as usize <= self.side)
    }

    /// `None` for a title, a rule or an empty line.
    fn row(self, line: &str) -> Option<Row<'_>> {
        if self.is_title(line) {
            return None;
        }
        let signs = self
            .delimited(line)
            .unwrap_or_else(|| line.replace('…', "...").chars().filter(|&sign| !is_separator(sign)).collect());
        let is_dotted = line.contains(['.', '·', '…']) && !line.contains(['-', '=']);
        let is_doubtful = !line.contains(char::is_alphanumeric) && !is_dotted;
        let could_be_empty =
            [self.side, self.area()].contains(&signs.len()) && signs.iter().all(|sign| BLANKS.contains(sign));
        (!is_doubtful || could_be_empty).then_some(Row { line, signs, is_doubtful })
    }

    /// A row with a slip in it has no word, or else has its digits apart, as with `NaN` in a spreadsheet.
    fn is_title(self, line: &str) -> bool {
        let cells = line.chars().filter(|&sign| self.is_cell(sign)).count();
        let has_word = line.split(|sign: char| !sign.is_alphabetic()).any(|word| word.len() > 2);
        let lone_digits = line.split(DELIMITERS).filter(|field| matches!(field.trim().as_bytes(), [b'0'..=b'9']));
        let is_heading = (has_word || line.trim_start().starts_with('#')) && lone_digits.count() < 2;
        is_heading && cells * 2 < self.area() || cells == 0 && line.contains(char::is_alphabetic)
    }

    /// All the cells in one run, from a line that may also have a name, a rating or the solution.
    fn whole_run(self, line: &str) -> Option<&str> {
        let words = line.split(|sign: char| !self.is_cell(sign) && !sign.is_alphanumeric());
        let mut runs =
            words.filter(|word| word.chars().count() == self.area() && word.chars().all(|sign| self.is_cell(sign)));
        runs.next().filter(|_| runs.all(|other| !other.contains(BLANKS)))
    }

    /// The cells of a spreadsheet or a table, where the empty ones have no sign.
    fn delimited(self, line: &str) -> Option<Vec<char>> {
        let inner = line.trim().strip_prefix(&DELIMITERS[3..]).and_then(|rest| rest.strip_suffix(&DELIMITERS[3..]));
        let fields = inner.unwrap_or(line).split(DELIMITERS).map(|field| {
            let field = field.trim_matches(|sign: char| sign.is_whitespace() || sign == '"');
            // A table with gaps in it is often saved with decimals.
            field.strip_suffix(".0").unwrap_or(field).chars().at_most_one().ok()
        });
        let fields: Vec<_> = fields.collect::<Option<_>>()?;
        let (cells, padding) =
            fields.split_at_checked(if fields.len() < self.area() { self.side } else { self.area() })?;
        // Where empty cells have a sign, a delimiter at the end only ends the row.
        let is_short = cells.last() == Some(&None) && cells.iter().flatten().any(|sign| BLANKS.contains(sign));
        (!is_short && padding.iter().all(Option::is_none))
            .then(|| cells.iter().map(|sign| sign.unwrap_or('.')).collect())
    }
}

fn is_separator(sign: char) -> bool {
    let is_box_drawing = ('\u{2500}'..='\u{257f}').contains(&sign);
    sign.is_whitespace() || is_box_drawing || ",;|\"'[]()\u{feff}\u{200b}".contains(sign)
}
