//! Why a document holds no puzzle.

use std::fmt::Display;

use crate::{files::Piece, puzzles::ParseError};

#[derive(Debug, thiserror::Error)]
pub enum Unreadable {
    #[error("this game is not read from pictures; give it as text or JSON")]
    NoPictureReader,
    #[error("this game is not read from saved pages; give it as text or JSON")]
    NoPageReader,
    /// The file is at fault, whatever the game. The words say where.
    #[error("{0}")]
    Malformed(String),
    #[error(transparent)]
    Puzzle(#[from] ParseError),
}

impl Unreadable {
    /// For a fault of a page or a picture, which has no line.
    pub fn because(why: impl Display) -> Self {
        ParseError::new(why.to_string()).into()
    }

    pub fn names_line(&self) -> bool {
        matches!(self, Self::Malformed(_)) || matches!(self, Self::Puzzle(why) if why.line().is_some())
    }

    /// With any line that it names counted in the piece's file.
    pub(super) fn renumbered(self, piece: &Piece) -> Self {
        match (self, piece.first_line_of_text()) {
            (Self::Puzzle(why), Some(first)) => why.counted_from(first).into(),
            (other, _) => other,
        }
    }
}
