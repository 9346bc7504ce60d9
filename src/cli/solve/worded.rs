//! A puzzle's answer, worded by the thread that found it and printed in its turn.

use std::{path::Path, sync::Arc};

use anyhow::Result;
use serde_json::{Map, Value};

use crate::{
    cli::output,
    files::{self, Document, Piece},
    games::{Answer, Solver, Unreadable},
    puzzles::Budget,
};

/// What tells one puzzle of the input from the others.
#[derive(Default)]
pub struct Origin {
    id: Option<Value>,
    /// Only if there are several.
    file: Option<Arc<Path>>,
    line: Option<usize>,
}

pub struct WordedAnswer {
    origin: Origin,
    as_json: bool,
    text: String,
    svg: Option<String>,
    is_solved: bool,
}

impl WordedAnswer {
    pub fn solve(piece: &Piece, file: Option<Arc<Path>>, solver: &Solver, as_json: bool) -> Self {
        let document = piece.document();
        let id = if let Document::Json(json) = &document { json.get("id").cloned() } else { None };
        Self::new(Origin { id, file, line: piece.line }, solver(&document, &Budget::full()).renumbered(piece), as_json)
    }

    pub fn new(origin: Origin, mut answer: Answer, as_json: bool) -> Self {
        let (is_solved, svg) = (matches!(answer, Answer::Solved { .. }), answer.take_svg());
        let text = if as_json { origin.for_programs(answer) } else { origin.for_people(answer) };
        Self { origin, as_json, text, svg, is_solved }
    }

    /// Each puzzle after the first is drawn in a file with its number.
    pub fn save_svg(&self, path: Option<&Path>, number: usize) -> Result<()> {
        let Some((path, svg)) = path.zip(self.svg.as_ref()) else { return Ok(()) };
        let numbered = path.with_file_name(format!("{}-{number}.svg", path.file_stem().unwrap_or_default().display()));
        files::replace(if number == 1 { path } else { &numbered }, svg)
    }

    pub fn spoilt_by(self, error: &anyhow::Error) -> Self {
        Self::new(self.origin, Answer::Invalid(Unreadable::because(format!("{error:#}"))), self.as_json)
    }

    pub fn is_solved(&self) -> bool {
        self.is_solved
    }

    pub fn print(&self) -> std::io::Result<()> {
        if self.as_json { output::plain(&self.text) } else { output::painted(&self.text) }
    }
}

impl Origin {
    fn for_programs(&self, answer: Answer) -> String {
        let is_invalid = matches!(answer, Answer::Invalid(_));
        let mut json = json_line(self.id.clone(), answer);
        if is_invalid {
            json.extend(self.file.as_ref().map(|file| ("input_file".to_owned(), file.to_string_lossy().into())));
            json.extend(self.line.map(|line| ("input_line".to_owned(), line.into())));
        }
        output::json_text(Value::Object(json).to_string())
    }

    fn for_people(&self, mut answer: Answer) -> String {
        if let Answer::Invalid(why) = &mut answer {
            let line = self.line.filter(|_| !why.names_line());
            let place = match (line, self.file.as_deref().map(Path::display)) {
                (Some(line), Some(file)) => format!(" (the puzzle at line {line} of {file})"),
                (Some(line), None) => format!(" (the puzzle at line {line})"),
                (None, Some(file)) => format!(" (in {file})"),
                (None, None) => String::new(),
            };
            *why = Unreadable::because(format!("{why}{place}"));
        }
        let id = self.id.as_ref().map(|id| id.as_str().map_or_else(|| id.to_string(), str::to_owned));
        id.as_deref().map(output::line_text).unwrap_or_default() + &*output::answer_text(&answer)
    }
}

pub fn json_line(id: Option<Value>, answer: Answer) -> Map<String, Value> {
    let error = |why: String| Map::from_iter([("error".to_owned(), why.into())]);
    let (status, fields) = match answer {
        Answer::Solved { fields, .. } => ("solved", fields),
        Answer::Unsolved { why, fields, .. } => ("unsolved", error(why).into_iter().chain(fields).collect()),
        Answer::Invalid(why) => ("invalid", error(why.to_string())),
    };
    id.map(|id| ("id".to_owned(), id)).into_iter().chain([("status".to_owned(), status.into())]).chain(fields).collect()
}
