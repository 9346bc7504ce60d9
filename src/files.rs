//! Users' files as text, and the puzzles in that text.

use std::{
    fs::{File, Permissions},
    io::{Read, Write},
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

/// The most that a file of puzzles may hold: room for 100,000 of Puzzle Baron's largest.
pub const MAX_PUZZLE_FILE_BYTES: u64 = 256 << 20;

/// The path `-` is standard input.
pub fn read_text(path: &Path, limit: u64) -> Result<String> {
    Ok(text(&read(path, limit)?))
}

/// UTF-8, or UTF-16 with a byte-order mark.
pub fn text(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}

pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let too_large = || format!("larger than the limit of {} MiB", limit >> 20);
    let source: Box<dyn Read> = if path == Path::new("-") {
        Box::new(std::io::stdin())
    } else {
        let file = File::open(path)?;
        ensure!(file.metadata()?.len() <= limit, too_large());
        Box::new(file)
    };
    let mut bytes = Vec::new();
    source.take(limit + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= limit, too_large());
    Ok(bytes)
}

/// A file of puzzles, read once, since a pipe cannot be read again.
#[derive(Debug)]
pub struct PuzzleFile {
    pub path: PathBuf,
    pub text: String,
}

impl PuzzleFile {
    pub fn read(path: &Path) -> Result<Self> {
        let text = read_text(path, MAX_PUZZLE_FILE_BYTES).with_context(|| format!("cannot read {}", path.display()))?;
        Ok(Self { path: path.to_owned(), text })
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

/// One puzzle's worth of a file.
#[derive(Debug, PartialEq)]
pub enum Document<'a> {
    Json(Value),
    Html(&'a str),
    Plain(&'a str),
    /// Not yet decoded.
    Picture(&'a [u8]),
    /// Says what is wrong, and where.
    Malformed(String),
}

impl Document<'_> {
    /// For a reader that does not take its kind.
    pub fn why_unfit(&self) -> String {
        match self {
            Self::Malformed(why) => why.clone(),
            Self::Picture(_) => "this game is not read from pictures; give it as text or JSON".into(),
            _ => "this game is not read from saved pages; give it as text, JSON or a picture".into(),
        }
    }
}

/// Splits JSON Lines and JSON lists into their puzzles. Anything else is one puzzle.
pub fn documents(text: &str) -> Box<dyn Iterator<Item = Document<'_>> + '_> {
    let mut lines = text.lines().map(str::trim).zip(1..).filter(|(line, _)| !line.is_empty()).peekable();
    let Some(&(first, _)) = lines.peek() else {
        return Box::new(std::iter::once(Document::Malformed("there is nothing in it".into())));
    };
    let is_object = |line: &str| line.starts_with('{') && line.ends_with('}');
    let one_per_line = first != "{"
        && !first.starts_with(['[', '<'])
        && lines.clone().any(|(line, _)| is_object(line) && serde_json::from_str::<Value>(line).is_ok());
    let is_json = first.starts_with('{')
        || first.strip_prefix('[').is_some_and(|rest| rest.trim().is_empty() || rest.trim().starts_with('{'));
    if one_per_line && (is_object(first) || json_values(text).is_err()) {
        return Box::new(lines.map(|(line, number)| json_line(line, number)));
    }
    let whole = match undecodable_line(text) {
        // Only the labels and clues of a page matter, and its reader looks at those.
        _ if first.starts_with('<') => Document::Html(text),
        Some(number) => not_utf8(number),
        None if !is_json => Document::Plain(text),
        None => match json_values(text) {
            Ok(values) => return Box::new(values.into_iter().map(Document::Json)),
            Err(error) => Document::Malformed(format!("not valid JSON: {error}")),
        },
    };
    Box::new(std::iter::once(whole))
}

fn json_line(line: &str, number: usize) -> Document<'static> {
    match serde_json::from_str(line) {
        _ if undecodable_line(line).is_some() => not_utf8(number),
        Ok(value) => Document::Json(value),
        Err(error) => {
            let reason = error.to_string().replace("at line 1 column", "at column");
            Document::Malformed(format!("line {number} is not valid JSON: {reason}"))
        }
    }
}

fn json_values(text: &str) -> serde_json::Result<Vec<Value>> {
    let mut values = Vec::new();
    for value in serde_json::Deserializer::from_str(text).into_iter() {
        match value? {
            Value::Array(list) => values.extend(list),
            single => values.push(single),
        }
    }
    Ok(values)
}

fn undecodable_line(text: &str) -> Option<usize> {
    text.find([char::REPLACEMENT_CHARACTER, '\0']).map(|at| text[..at].matches('\n').count() + 1)
}

fn not_utf8(line: usize) -> Document<'static> {
    Document::Malformed(format!("line {line} is not UTF-8 text; save the file as UTF-8"))
}
