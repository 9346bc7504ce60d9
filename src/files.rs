//! Users' files as text, and the puzzles in that text.

mod json;
mod lines;
mod parts;
mod pieces;
#[cfg(test)]
mod tests;

use std::{
    fs::{File, Permissions},
    io::{Read, Write},
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};

pub use self::{
    parts::excess_of_tags,
    pieces::{Document, Piece, Pieces, pieces},
};

/// The most that a file of puzzles may hold, unless it is streamed: room for 100,000 of Puzzle Baron's largest.
pub const MAX_PUZZLE_FILE_BYTES: u64 = 256 << 20;

/// A file, or standard input.
pub struct Source<'a> {
    pub bytes: Box<dyn Read + Send + 'a>,
    /// 0 for a pipe.
    pub known_length: u64,
}

impl Source<'_> {
    /// The path `-` is standard input.
    pub fn open(path: &Path) -> Result<Self> {
        if path == Path::new("-") {
            return Ok(Self { bytes: Box::new(std::io::stdin()), known_length: 0 });
        }
        let file = File::open(path)?;
        Ok(Self { known_length: file.metadata()?.len(), bytes: Box::new(file) })
    }

    pub fn read_all(self, limit: u64) -> Result<Vec<u8>> {
        ensure!(self.known_length <= limit, too_large(limit));
        let mut bytes = Vec::new();
        self.bytes.take(limit + 1).read_to_end(&mut bytes)?;
        ensure!(bytes.len() as u64 <= limit, too_large(limit));
        Ok(bytes)
    }
}

impl<'a> From<&'a str> for Source<'a> {
    fn from(text: &'a str) -> Self {
        Self { bytes: Box::new(text.as_bytes()), known_length: text.len() as u64 }
    }
}

fn too_large(limit: u64) -> String {
    format!("larger than the limit of {} MiB", limit >> 20)
}

pub fn read_text(path: &Path, limit: u64) -> Result<String> {
    Ok(text(&Source::open(path)?.read_all(limit)?))
}

/// From UTF-8, or UTF-16 with a byte-order mark. Every line end becomes a line feed.
pub fn text(bytes: &[u8]) -> String {
    let text = encoding_rs::UTF_8.decode(bytes).0;
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into_owned() }
}

#[derive(Debug, thiserror::Error)]
#[error("line {line} is not UTF-8 text; save the file as UTF-8")]
pub struct NotUtf8 {
    line: usize,
}

/// Refuses what `text` could not decode.
pub fn check_decoded(text: &str, first_line: usize) -> Result<(), NotUtf8> {
    let Some(at) = [char::REPLACEMENT_CHARACTER, '\0'].into_iter().filter_map(|sign| text.find(sign)).min() else {
        return Ok(());
    };
    Err(NotUtf8 { line: first_line + text[..at].matches('\n').count() })
}

/// A file of puzzles, read once, since a pipe cannot be read again.
#[derive(Debug, PartialEq)]
pub struct PuzzleFile {
    pub path: PathBuf,
    pub text: String,
}

impl PuzzleFile {
    pub fn read(path: &Path) -> Result<Self> {
        let text = read_text(path, MAX_PUZZLE_FILE_BYTES).with_context(|| format!("cannot read {}", path.display()))?;
        Ok(Self { path: path.to_owned(), text })
    }

    /// For a message about one of its puzzles.
    pub fn place_of(&self, piece: &Piece) -> String {
        format!("{}{}", self.path.display(), piece.line.map(|line| format!(":{line}")).unwrap_or_default())
    }
}

/// Writes a whole file or none of it, making its folder if need be.
pub fn replace(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    let write = || -> Result<()> {
        let folder = std::path::absolute(path)?.with_file_name("");
        std::fs::create_dir_all(&folder)?;
        let mut draft = tempfile::Builder::new().permissions(Permissions::from_mode(0o666)).tempfile_in(folder)?;
        draft.write_all(content.as_ref())?;
        draft.as_file().sync_all()?;
        draft.persist(path)?;
        Ok(())
    };
    // A device such as /dev/stdout must be written to, not replaced.
    let is_special = path.symlink_metadata().is_ok_and(|file| !file.is_file());
    if is_special { std::fs::write(path, &content).map_err(Into::into) } else { write() }
        .with_context(|| format!("cannot write {}", path.display()))
}
