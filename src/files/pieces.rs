//! Cutting a source into its puzzles. JSON Lines come as they are read; any other text is read whole first.

use std::{iter, ops::Range};

use anyhow::{Result, bail};
use serde_json::Value;

use super::{
    MAX_PUZZLE_FILE_BYTES, Source, check_decoded,
    json::{self, FENCE},
    lines::{Line, Lines},
    parts, too_large,
};

/// Room for the largest logic puzzle, with every letter escaped.
pub(super) const MAX_JSON_BYTES: usize = 16 << 20;

/// Room for a page that was saved with its pictures inside it.
const MAX_PAGE_BYTES: usize = 64 << 20;

const LINE_BREAKS: [char; 3] = ['\u{b}', '\u{2028}', '\u{2029}'];

/// One puzzle, ready for a solver.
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

/// One puzzle's worth of a source. Its JSON is not parsed yet, so that any thread can do that.
#[derive(Debug, PartialEq)]
pub struct Piece {
    /// The number of its first line, unless it is the whole of a text, a page or a picture.
    pub line: Option<usize>,
    body: Body,
}

#[derive(Debug, PartialEq)]
enum Body {
    Json(String),
    Html(String),
    Plain(String),
    Picture(Vec<u8>),
    Malformed(String),
}

pub type Pieces<'a> = Box<dyn Iterator<Item = Piece> + Send + 'a>;

impl Piece {
    pub fn picture(file: Vec<u8>) -> Self {
        Self { line: None, body: Body::Picture(file) }
    }

    pub fn document(&self) -> Document<'_> {
        match &self.body {
            Body::Json(text) => {
                let line = self.line.unwrap_or(1);
                match check_decoded(text, line).map(|()| serde_json::from_str(text)) {
                    Ok(Ok(json)) => Document::Json(json),
                    Ok(Err(error)) => Document::Malformed(json::fault(&error, line)),
                    Err(why) => Document::Malformed(why.to_string()),
                }
            }
            Body::Html(text) => Document::Html(text),
            Body::Plain(text) => Document::Plain(text),
            Body::Picture(file) => Document::Picture(file),
            Body::Malformed(why) => Document::Malformed(why.clone()),
        }
    }

    /// A reader of plain text counts lines from the start of its piece, and a person from that of the file.
    pub fn first_line_of_text(&self) -> Option<usize> {
        self.line.filter(|_| matches!(self.body, Body::Plain(_)))
    }

    fn json(text: &str, line: usize) -> Self {
        match text.len() {
            ..=MAX_JSON_BYTES if let Some(why) = parts::excess_of_values(text) => Self::malformed(Some(line), why),
            ..=MAX_JSON_BYTES => Self { line: Some(line), body: Body::Json(text.to_owned()) },
            _ => Self::too_long(line),
        }
    }

    fn broken_json(text: &str, error: &serde_json::Error, line: usize) -> Self {
        let below = error.line().saturating_sub(1);
        let undecoded = check_decoded(text.lines().nth(below).unwrap_or_default(), line + below).err();
        Self::malformed(Some(line), undecoded.map_or_else(|| json::fault(error, line), |why| why.to_string()))
    }

    fn too_long(line: usize) -> Self {
        Self::malformed(Some(line), format!("the puzzle at line {line} is {}", too_large(MAX_JSON_BYTES as u64)))
    }

    fn malformed(line: Option<usize>, why: String) -> Self {
        Self { line, body: Body::Malformed(why) }
    }
}

/// `split` gives the parts of a plain text, in order. If it gives none, the text is reported as empty.
pub fn pieces<'a>(source: Source<'a>, split: impl FnOnce(&str) -> Vec<&str>) -> Result<Pieces<'a>> {
    // A file that is too large to hold has only its start in which to prove itself JSON Lines.
    let room =
        if source.known_length > MAX_PUZZLE_FILE_BYTES { MAX_JSON_BYTES } else { MAX_PUZZLE_FILE_BYTES as usize };
    let (mut lines, mut text, mut is_json_lines) = (Lines::new(source.bytes), String::new(), None);
    let mut is_first = true;
    while let Some(line) = lines.next(room.saturating_sub(text.len()))? {
        let start = text.len();
        match line {
            Line::Whole(line) if start == 0 => text = line,
            Line::Whole(line) if start < room => text.push_str(&line),
            _ => bail!("{}, which only JSON Lines may be", too_large(MAX_PUZZLE_FILE_BYTES)),
        }
        is_json_lines = is_json_lines.or_else(|| json::shows_lines(&text[start..], is_first));
        is_first &= text[start..].trim().is_empty();
        if is_json_lines == Some(true) {
            return Ok(json_lines(text, lines));
        }
    }
    Ok(whole(text, split))
}

/// `head` holds the lines that have been read already.
fn json_lines(head: String, rest: Lines<'_>) -> Pieces<'_> {
    let (mut at, mut rest) = (0, Some(rest));
    let head = iter::from_fn(move || {
        let line = head[at..].split_inclusive('\n').next()?;
        at += line.len();
        Some(Ok(Line::Whole(line.to_owned())))
    });
    let rest = iter::from_fn(move || {
        let line = rest.as_mut()?.next(MAX_JSON_BYTES).transpose();
        // A read that failed would fail again.
        rest.take_if(|_| !matches!(line, Some(Ok(_))));
        line
    });
    Box::new(head.chain(rest).zip(1..).filter_map(|(line, number)| match line {
        Ok(Line::Whole(line)) if line.trim().is_empty() || line.starts_with(FENCE) => None,
        Ok(Line::Whole(line)) => Some(Piece::json(line.trim().trim_end_matches(','), number)),
        Ok(Line::TooLong) => Some(Piece::too_long(number)),
        Err(error) => Some(Piece::malformed(Some(number), format!("line {number} cannot be read: {error}"))),
    }))
}

fn whole(text: String, split: impl FnOnce(&str) -> Vec<&str>) -> Pieces<'static> {
    let only = |body| Box::new(iter::once(Piece { line: None, body }));
    if text.trim_start().starts_with('<') {
        // Only the labels and clues of a page need to be UTF-8, and its reader looks at those.
        return only(match text.len() {
            ..=MAX_PAGE_BYTES => parts::excess_of_tags(&text).map_or(Body::Html(text), Body::Malformed),
            _ => Body::Malformed(format!("the page is {}", too_large(MAX_PAGE_BYTES as u64))),
        });
    } else if json::is_json(&text) {
        let parts = json::values(&text).into_iter().map(|(part, fault)| (range_in(&text, part), fault)).collect();
        return cut(text, parts, |part, fault, line| match fault {
            None => Piece::json(part, line),
            Some(error) => Piece::broken_json(part, &error, line),
        });
    } else if let Err(why) = check_decoded(&text, 1) {
        return only(Body::Malformed(why.to_string()));
    }
    // As word processors and notes end a line.
    let text = if text.contains(LINE_BREAKS) { text.replace(LINE_BREAKS, "\n") } else { text };
    match &split(&text)[..] {
        [] => only(Body::Malformed("there is nothing in it".into())),
        [part] if part.len() == text.len() => only(Body::Plain(text)),
        parts => {
            let parts = parts.iter().map(|part| (range_in(&text, part), ())).collect();
            cut(text, parts, |part, (), line| Piece { line: Some(line), body: Body::Plain(part.to_owned()) })
        }
    }
}

/// Makes each piece only when it is asked for, from its text, what is known of it, and its line.
fn cut<T: Send + 'static>(
    text: String,
    parts: Vec<(Range<usize>, T)>,
    piece: fn(&str, T, usize) -> Piece,
) -> Pieces<'static> {
    let (mut counted, mut line) = (0, 1);
    Box::new(parts.into_iter().map(move |(range, known)| {
        line += text[counted..range.start].matches('\n').count();
        counted = range.start;
        piece(&text[range], known, line)
    }))
}

/// Where a slice of `text` lies in it.
fn range_in(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}
