//! What a game has to say of a puzzle, to programs and to people.

use serde_json::{Map, Value, json};

use super::Unreadable;
use crate::{
    files::Piece,
    puzzles::drawing::{Drawing, middle},
};

/// The field that holds an answer's drawing, until `solve` saves it.
const SVG: &str = "svg";

/// The result of `solve` for one puzzle.
pub enum Answer {
    Solved {
        /// The game's own fields of the JSON line.
        fields: Map<String, Value>,
        /// The same for people: a board, some lines, then a table whose first row is its header.
        tiles: Vec<Vec<Tile>>,
        lines: Vec<String>,
        table: Vec<Vec<String>>,
    },
    /// With what was read, if the game shows that.
    Unsolved {
        why: String,
        fields: Map<String, Value>,
        lines: Vec<String>,
    },
    Invalid(Unreadable),
}

impl Answer {
    pub(super) fn solved(object: Value) -> Self {
        Self::Solved { fields: fields(object), tiles: Vec::new(), lines: Vec::new(), table: Vec::new() }
    }

    pub fn unsolved(why: impl ToString, object: Value) -> Self {
        Self::Unsolved { why: why.to_string(), fields: fields(object), lines: Vec::new() }
    }

    pub(super) fn with_fields(mut self, object: Value) -> Self {
        if let Self::Solved { fields: own, .. } | Self::Unsolved { fields: own, .. } = &mut self {
            own.extend(fields(object));
        }
        self
    }

    pub(super) fn with_lines(mut self, more: impl IntoIterator<Item = String>) -> Self {
        if let Self::Solved { lines, .. } | Self::Unsolved { lines, .. } = &mut self {
            lines.extend(more);
        }
        self
    }

    pub(super) fn with_tiles(mut self, rows: impl IntoIterator<Item = Vec<Tile>>) -> Self {
        if let Self::Solved { tiles, .. } = &mut self {
            tiles.extend(rows);
        }
        self
    }

    pub(super) fn with_table(mut self, rows: impl IntoIterator<Item = Vec<String>>) -> Self {
        if let Self::Solved { table, .. } = &mut self {
            table.extend(rows);
        }
        self
    }

    pub(super) fn with_svg(self, svg: Option<String>) -> Self {
        self.with_fields(svg.map_or(Value::Null, |svg| json!({ SVG: svg })))
    }

    /// With any line that it names counted in the piece's file.
    pub fn renumbered(self, piece: &Piece) -> Self {
        if let Self::Invalid(why) = self { Self::Invalid(why.renumbered(piece)) } else { self }
    }

    pub fn take_svg(&mut self) -> Option<String> {
        let (Self::Solved { fields, .. } | Self::Unsolved { fields, .. }) = self else { return None };
        serde_json::from_value(fields.shift_remove(SVG)?).ok()
    }
}

fn fields(object: Value) -> Map<String, Value> {
    if let Value::Object(fields) = object { fields } else { Map::new() }
}

/// A puzzle that a round read. In a table, the first row is the header.
#[derive(Debug, Default)]
pub struct PuzzleView {
    pub story: String,
    pub board: Vec<Vec<String>>,
    /// For a font of even width.
    pub drawing: Vec<String>,
    pub tiles: Vec<Vec<Tile>>,
    pub clues: Vec<String>,
    /// The one that the round found. Empty if it found none.
    pub answer: Vec<Vec<String>>,
    pub answer_drawing: Vec<String>,
    /// Each under its heading. They stand for the answer's table beside a picture.
    pub word_lists: Vec<(&'static str, Vec<String>)>,
}

/// A piece of a line, for a font of even width. A board must make sense without its paint too.
#[derive(Debug, Clone)]
pub struct Tile(pub Paint, pub String);

#[derive(Debug, Clone, Copy, PartialEq, strum::Display, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Paint {
    Plain,
    Green,
    Yellow,
    Orange,
    Red,
    White,
    Grey,
}

/// Rows of tiles as shapes. What has no paint is left out.
pub(super) fn tiled(caption: &str, rows: &[Vec<Tile>]) -> Drawing {
    let mut drawing = Drawing::new(caption);
    for (tiles, row) in rows.iter().zip(0..) {
        let painted = tiles.iter().zip(0..).filter(|(Tile(paint, _), _)| *paint != Paint::Plain);
        painted.for_each(|(Tile(paint, text), column)| {
            drawing.tile(middle((row, column)), 1.0, paint.into(), text.trim())
        });
    }
    drawing
}
