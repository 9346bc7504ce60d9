//! The puzzles in what users give the solvers.

use std::{
    io::{BufRead, BufReader, Cursor, Read},
    path::Path,
};

use anyhow::Result;

use super::Solvable;
use crate::{
    files::{self, MAX_PUZZLE_FILE_BYTES, Piece, Pieces, Source},
    vision::Picture,
};

/// The longest mark that a picture starts with, which is WebP's.
const MARK_BYTES: u64 = 12;

/// What a file of one puzzle holds.
pub enum Content {
    Text(String),
    Picture(Vec<u8>),
}

impl Content {
    pub fn read(path: &Path) -> Result<Self> {
        let bytes = Source::open(path)?.read_all(MAX_PUZZLE_FILE_BYTES)?;
        Ok(if Picture::is_one(&bytes) { Self::Picture(bytes) } else { Self::Text(files::text(&bytes)) })
    }
}

/// One for each puzzle.
pub fn pieces<'a>(game: &dyn Solvable, Source { bytes, known_length }: Source<'a>) -> Result<Pieces<'a>> {
    let (mut bytes, mut mark) = (BufReader::new(bytes), Vec::new());
    // A line of JSON may be shorter than a mark, and its writer may be waiting.
    let is_text = matches!(bytes.fill_buf()?, [] | [b'{', ..]);
    bytes.by_ref().take(if is_text { 0 } else { MARK_BYTES }).read_to_end(&mut mark)?;
    let is_picture = Picture::is_one(&mark);
    let source = Source { bytes: Box::new(Cursor::new(mark).chain(bytes)), known_length };
    if is_picture {
        return Ok(Box::new(std::iter::once(Piece::picture(source.read_all(MAX_PUZZLE_FILE_BYTES)?))));
    }
    files::pieces(source, |text| match text.trim() {
        // No turn has been played yet.
        "" if game.guessing().is_some() => vec![text],
        "" => Vec::new(),
        _ => game.split(text),
    })
}
