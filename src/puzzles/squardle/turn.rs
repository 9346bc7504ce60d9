//! A guess with its hints, and where a game stands after some.

use std::{fmt, str::FromStr};

use itertools::Itertools;

use super::{
    Line, Word,
    board::{self, Cells, SIDE},
};
use crate::puzzles::{ParseError, quoted};

/// What a cell says of the letter that it was given.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Hint {
    /// It belongs here. Written `G`.
    Green,
    /// It is in this cell's column (red), row (yellow) or both (orange). Written with the column's arrows and then
    /// the row's: `R10`, `Y02`, `O11`.
    Arrows {
        /// The copies in the column, up to as many as the guess put there.
        column: u8,
        /// The same for the row.
        row: u8,
    },
    /// It is on the board, but in neither. Written `W`.
    White,
    /// It is not on the board. Written `B`.
    Black,
    /// It was not seen. Written `?`.
    Unknown,
}

impl Hint {
    /// `holders` are the cells that have the letter, and `copies` is how often the guess has it.
    pub(super) fn of(cell: usize, holders: Cells, line: Line, copies: usize) -> Self {
        let [column, row] =
            sight_lines(cell, line, copies).map(|(cells, most)| most.min((holders & cells).count_ones() as u8));
        match holders {
            0 => Self::Black,
            _ if holders >> cell & 1 == 1 => Self::Green,
            _ if column + row == 0 => Self::White,
            _ => Self::Arrows { column, row },
        }
    }
}

/// A cell's column and its row, each with the most arrows that it can show.
pub(super) fn sight_lines(cell: usize, line: Line, copies: usize) -> [(Cells, u8); 2] {
    let most = |index: usize| if index == line.index() { copies as u8 } else { 1 };
    [(board::column(cell % SIDE), most(cell % SIDE)), (board::row(cell / SIDE), most(cell / SIDE))]
}

impl FromStr for Hint {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let arrows = |column: u8, row: u8| Ok(Self::Arrows { column: column - b'0', row: row - b'0' });
        match text.to_ascii_uppercase().as_bytes() {
            b"G" => Ok(Self::Green),
            b"W" => Ok(Self::White),
            b"B" | b"." => Ok(Self::Black),
            b"?" => Ok(Self::Unknown),
            b"Y" => arrows(b'0', b'1'),
            b"R" => arrows(b'1', b'0'),
            b"O" => arrows(b'1', b'1'),
            &([b'Y', b'0', row @ b'1'..=b'5'] | [b'Y', row @ b'1'..=b'5']) => arrows(b'0', row),
            &([b'R', column @ b'1'..=b'5', b'0'] | [b'R', column @ b'1'..=b'5']) => arrows(column, b'0'),
            &[b'O', column @ b'1'..=b'5', row @ b'1'..=b'5'] => arrows(column, row),
            _ => Err(ParseError::new(format!(
                "{} is not a hint; write G, W, B, Y, R or O, and any arrows as in Y2 or O21",
                quoted(text)
            ))),
        }
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Green => write!(formatter, "G"),
            Self::White => write!(formatter, "W"),
            Self::Black => write!(formatter, "B"),
            Self::Unknown => write!(formatter, "?"),
            Self::Arrows { column: 0, row } => write!(formatter, "Y0{row}"),
            Self::Arrows { column, row: 0 } => write!(formatter, "R{column}0"),
            Self::Arrows { column, row } => write!(formatter, "O{column}{row}"),
        }
    }
}

/// A guess and its hints.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Turn {
    /// Where it was laid.
    pub line: Line,
    /// It need not be in any list.
    pub guess: Word,
    /// From left to right.
    pub row: [Hint; SIDE],
    /// From top to bottom.
    pub column: [Hint; SIDE],
}

impl Turn {
    /// Each cell with its letter and hint. The cell in both the row and the column comes twice.
    pub(crate) fn hints(&self) -> impl Iterator<Item = (usize, u8, Hint)> {
        let [across, down] = self.line.places();
        itertools::izip!(across, self.guess.0, self.row).chain(itertools::izip!(down, self.guess.0, self.column))
    }
}

impl fmt::Display for Turn {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} {} / {}", self.guess, self.row.iter().join(" "), self.column.iter().join(" "))
    }
}

/// Where a game stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Standing {
    /// Where the next guess goes. `None` once every cell is green.
    pub line: Option<Line>,
    /// Ten at the start, and one more for each of the first five words to turn green.
    pub guesses_left: usize,
    pub(crate) green: Cells,
}

impl Standing {
    /// After these turns.
    pub fn after(turns: &[Turn]) -> Self {
        let greens = turns.iter().flat_map(Turn::hints).filter(|&(.., hint)| hint == Hint::Green);
        Self::with(turns, greens.fold(0, |green, (cell, ..)| green | 1 << cell))
    }

    pub(super) fn with(turns: &[Turn], green: Cells) -> Self {
        let solved = (0..6).filter(|&slot| board::places(slot).iter().all(|cell| green >> cell & 1 == 1)).count();
        let line = turns.last().map_or(Line::ALL[2], |turn| turn.line).next(green);
        Self { line, guesses_left: (10 + solved.min(5)).saturating_sub(turns.len()), green }
    }
}
