//! What the screen games share.

use serde_json::{Map, Value, json};

use super::{Answer, fields, json_texts};
use crate::{
    files::Document,
    vision::{Picture, screen::Reading},
};

pub(super) const WHY_NOT_LIVE: &str = "the original now runs only in a desktop client, as far as we know";

/// Adds the figures of a picture to the answer that `solve` makes of its board.
pub(super) fn answer_picture<Board>(
    file: &[u8],
    title: &str,
    read: fn(&Picture) -> Option<Reading<Board>>,
    solve: impl FnOnce(&Reading<Board>) -> Result<Answer, String>,
) -> Answer {
    let answer = Picture::decode(file).and_then(|picture| {
        let reading = read(&picture)
            .ok_or_else(|| format!("there is no board of {title} in this picture; does it show the whole game?"))?;
        let figures = fields(json!({ "score": reading.score, "level": reading.level, "seconds": reading.seconds }));
        Ok(with(solve(&reading)?, figures.into_iter().filter(|(_, figure)| !figure.is_null()).collect()))
    });
    answer.unwrap_or_else(Answer::Invalid)
}

pub(super) fn with(mut answer: Answer, more: Map<String, Value>) -> Answer {
    if let Answer::Solved { fields, .. } | Answer::Unsolved { fields, .. } = &mut answer {
        fields.extend(more);
    }
    answer
}

/// The plain form, or the rows of the field `grid`.
pub(super) fn grid_text(document: &Document<'_>) -> Result<String, String> {
    match document {
        Document::Json(json) => Ok(json_texts(json, "grid")?.join("\n")),
        Document::Plain(text) => Ok((*text).to_owned()),
        other => Err(other.why_unfit()),
    }
}

/// With room between the signs, and each of some cells in brackets.
pub(super) fn drawing(rows: &[String], marked: &[(usize, usize)]) -> Vec<String> {
    let sign =
        |row, (column, sign)| if marked.contains(&(row, column)) { format!("[{sign}]") } else { format!(" {sign} ") };
    let line =
        |(row, signs): (usize, &String)| signs.chars().enumerate().map(|cell| sign(row, cell)).collect::<String>();
    rows.iter().enumerate().map(line).map(|line| line.trim_end().to_owned()).collect()
}
