//! Why some input is not a puzzle, and where in it the fault lies.

use std::fmt;

/// Why some text is not a puzzle, in words for the person who gave it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ParseError {
    why: String,
    place: Option<Place>,
    /// As in "line 2 has 8 cells", and not "line 2: …".
    is_place_subject: bool,
    /// Which of the puzzle's own rows is at fault, from 0. Only the reader of a text knows its line.
    row: Option<usize>,
}

/// Counted from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Place {
    Line(usize),
    /// In a list, with what its entries are called.
    Entry(&'static str, usize),
}

impl ParseError {
    pub(crate) fn new(why: impl Into<String>) -> Self {
        Self { why: why.into(), place: None, is_place_subject: false, row: None }
    }

    /// "line 2 has …"
    pub(super) fn line_has(number: usize, what: impl fmt::Display) -> Self {
        Self { is_place_subject: true, ..Self::new(format!("has {what}")).on_line(number) }
    }

    pub(super) fn on_line(self, number: usize) -> Self {
        Self { place: Some(Place::Line(number)), ..self }
    }

    pub(super) fn in_entry(self, noun: &'static str, number: usize) -> Self {
        Self { place: Some(Place::Entry(noun, number)), ..self }
    }

    pub(super) fn about_row(self, index: usize) -> Self {
        Self { row: Some(index), ..self }
    }

    pub(super) fn row(&self) -> Option<usize> {
        self.row
    }

    pub(crate) fn line(&self) -> Option<usize> {
        if let Some(Place::Line(number)) = self.place { Some(number) } else { None }
    }

    /// For a text that begins on this line of a file.
    pub(crate) fn counted_from(self, first: usize) -> Self {
        Self { place: self.line().map(|number| Place::Line(first + number - 1)).or(self.place), ..self }
    }

    /// For a text that was made of a list's entries, one on each line.
    pub(super) fn with_lines_as(self, noun: &'static str) -> Self {
        Self { place: self.line().map(|number| Place::Entry(noun, number)).or(self.place), ..self }
    }

    /// For a person who has only just typed the line.
    pub(crate) fn without_place(self) -> Self {
        Self { place: self.place.filter(|_| self.is_place_subject), ..self }
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (why, colon) = (&self.why, if self.is_place_subject { "" } else { ":" });
        match self.place {
            Some(Place::Line(number)) => write!(formatter, "line {number}{colon} {why}"),
            Some(Place::Entry(noun, number)) => write!(formatter, "{noun} {number}{colon} {why}"),
            None => formatter.write_str(why),
        }
    }
}

impl std::error::Error for ParseError {}
