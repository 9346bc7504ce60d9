//! Cutting a source into its puzzles. JSON Lines come as they are read; any other text is read whole first.

use std::{iter, ops::Range};

use anyhow::{Result, bail};
use serde::de::IgnoredAny;
use serde_json::{Deserializer, Value, value::RawValue};

use super::{
    MAX_PUZZLE_FILE_BYTES, Source, check_decoded,
    lines::{Line, Lines},
    parts, too_large,
};

/// Room for the largest logic puzzle, with every letter escaped.
pub(super) const MAX_JSON_BYTES: usize = 16 << 20;

/// Room for a page that was saved with its pictures inside it.
const MAX_PAGE_BYTES: usize = 64 << 20;

/// What a chat puts around the text that is copied from it.
const FENCE: &str = "```";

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
                    Ok(Err(error)) => Document::Malformed(not_json(&error, line)),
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
    let (mut lines, mut text, mut layout) = (Lines::new(source.bytes), String::new(), Layout::default());
    while let Some(line) = lines.next(room.saturating_sub(text.len()))? {
        let start = text.len();
        match line {
            Line::Whole(line) if start == 0 => text = line,
            Line::Whole(line) if start < room => text.push_str(&line),
            _ => bail!("{}, which only JSON Lines may be", too_large(MAX_PUZZLE_FILE_BYTES)),
        }
        if layout.is_json_lines(&text, start) {
            return Ok(json_lines(text, Some(lines)));
        }
    }
    if layout.whole_objects == 1 && is_cut_line_and_objects(&text) {
        return Ok(json_lines(text, None));
    }
    Ok(whole(text, split))
}

/// What the lines so far say of a source.
#[derive(Default)]
struct Layout {
    /// Of the first line that has anything.
    first: Option<Range<usize>>,
    whole_objects: usize,
}

impl Layout {
    /// A line with a whole object may be a part of a larger one, but two in a row cannot.
    const TELLING_OBJECTS: usize = 2;

    /// The newest line of `text` begins at `start`.
    fn is_json_lines(&mut self, text: &str, start: usize) -> bool {
        let line = text[start..].trim();
        if line.is_empty() || self.whole_objects == Self::TELLING_OBJECTS {
            return false;
        }
        let is_first = self.first.is_none();
        let first = &text[self.first.get_or_insert_with(|| range_in(text, line)).clone()];
        if first == "{" || first.starts_with(['[', '<']) || !line.starts_with('{') {
            return false;
        }
        let is_broken = |text| json_error(text).is_some_and(|error| !error.is_eof());
        if !is_object(line) {
            let goes_on = line.ends_with([',', '[', '{']);
            return is_first && !goes_on && is_broken(text);
        }
        self.whole_objects += 1;
        let json = if starts_as_json(text) || !has_json_below_title(text) { text } else { below_title(text) };
        json.trim() == line || is_broken(json)
    }
}

fn is_object(line: &str) -> bool {
    line.starts_with('{') && serde_json::from_str::<IgnoredAny>(line).is_ok()
}

fn json_error(text: &str) -> Option<serde_json::Error> {
    Deserializer::from_str(text).into_iter::<IgnoredAny>().find_map(Result::err)
}

/// Such a text is the start of valid JSON, so nothing tells before it ends.
fn is_cut_line_and_objects(text: &str) -> bool {
    filled_lines(text).skip(1).all(is_object) && json_error(text).is_some()
}

fn filled_lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty())
}

fn starts_as_json(text: &str) -> bool {
    let first = filled_lines(text).next().unwrap_or_default();
    first.starts_with('{')
        || first.strip_prefix('[').is_some_and(|rest| rest.is_empty() || rest.trim_start().starts_with('{'))
}

fn below_title(text: &str) -> &str {
    text.trim_start().split_once('\n').map_or("", |(_title, rest)| rest)
}

/// Stricter than [`starts_as_json`], since a typed puzzle may have any brackets in it.
fn has_json_below_title(text: &str) -> bool {
    let rest = below_title(text).trim_start();
    let object = rest.strip_prefix('[').unwrap_or(rest).trim_start().strip_prefix('{');
    object.is_some_and(|fields| fields.trim_start().starts_with('"'))
}

/// `head` holds the lines that have been read already.
fn json_lines(head: String, mut rest: Option<Lines<'_>>) -> Pieces<'_> {
    let mut at = 0;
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
    } else if starts_as_json(&text) || has_json_below_title(&text) {
        let parts = json_parts(&text);
        return cut(text, parts, Piece::json);
    } else if let Err(why) = check_decoded(&text, 1) {
        return only(Body::Malformed(why.to_string()));
    }
    // As word processors and notes end a line.
    let text = if text.contains(LINE_BREAKS) { text.replace(LINE_BREAKS, "\n") } else { text };
    match &split(&text)[..] {
        [] => only(Body::Malformed("there is nothing in it".into())),
        [part] if part.len() == text.len() => only(Body::Plain(text)),
        parts => {
            let parts = parts.iter().map(|part| Ok(range_in(&text, part))).collect();
            cut(text, parts, |part, line| Piece { line: Some(line), body: Body::Plain(part.to_owned()) })
        }
    }
}

/// Where a puzzle is in a text, or where the JSON that has a fault starts.
type Part = Result<Range<usize>, (usize, Box<serde_json::Error>)>;

/// Each value in a row of them, or in a list.
fn json_parts(text: &str) -> Vec<Part> {
    let (mut parts, mut rest) = (Vec::new(), text.trim_start());
    while let Some(value) = Deserializer::from_str(rest).into_iter::<&RawValue>().next() {
        rest = match value {
            _ if rest.starts_with(FENCE) => below_title(rest),
            Ok(value) => {
                let items = serde_json::from_str(value.get()).unwrap_or_else(|_| vec![value]);
                parts.extend(items.into_iter().map(|item| Ok(range_in(text, item.get()))));
                rest[value.get().len()..].trim_start_matches(',')
            }
            Err(error) => {
                let after = after_fault(rest, &error);
                parts.push(Err((range_in(text, rest).start, Box::new(error))));
                after
            }
        }
        .trim_start();
    }
    parts
}

/// From the next value that starts a line, which may be the very one that showed the fault.
/// The items of a broken list cannot be told from what is nested in them.
fn after_fault<'a>(text: &'a str, error: &serde_json::Error) -> &'a str {
    let is_lost = error.is_eof() || text.starts_with('[') && starts_as_json(text);
    let mut lines = text.split_inclusive('\n').skip(error.line().saturating_sub(1).max(1));
    let next = lines.find(|line| line.starts_with(['{', '['])).filter(|_| !is_lost);
    next.map_or("", |line| &text[range_in(text, line).start..])
}

fn cut(text: String, parts: Vec<Part>, piece: fn(&str, usize) -> Piece) -> Pieces<'static> {
    let (mut counted, mut line) = (0, 1);
    Box::new(parts.into_iter().map(move |part| {
        let start = part.as_ref().map_or_else(|(start, _)| *start, |range| range.start);
        line += text[counted..start].matches('\n').count();
        counted = start;
        match part {
            Ok(range) => piece(&text[range], line),
            Err((_, error)) => {
                let faulty = text[start..].lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
                let undecoded = check_decoded(faulty, line + error.line().saturating_sub(1)).err();
                Piece::malformed(Some(line), undecoded.map_or_else(|| not_json(&error, line), |why| why.to_string()))
            }
        }
    }))
}

/// The error is of a text that starts on `first_line`.
fn not_json(error: &serde_json::Error, first_line: usize) -> String {
    let (reason, column) = (error.to_string(), error.column());
    let reason = reason.rsplit_once(" at line ").map_or(reason.as_str(), |(reason, _)| reason);
    match error.line() {
        ..=1 => format!("line {first_line} is not valid JSON: {reason} at column {column}"),
        own => format!("not valid JSON: {reason} at line {} column {column}", first_line + own - 1),
    }
}

/// Where a slice of `text` lies in it.
fn range_in(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}
