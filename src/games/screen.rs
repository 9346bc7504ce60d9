//! What the screen games share.

use serde_json::{Value, json};

use super::{Answer, json_texts};
use crate::{
    files::Document,
    puzzles::ParseError,
    vision::{Picture, screen::SeenGame},
};

pub(super) const WHY_NOT_LIVE: &str = "the original now runs only in a desktop client, as far as we know";

/// Adds the figures of a picture to the answer that `solve` makes of its board.
pub(super) fn answer_picture<Board>(
    file: &[u8],
    title: &str,
    read: fn(&Picture) -> Option<SeenGame<Board>>,
    solve: impl FnOnce(&SeenGame<Board>) -> Result<Answer, String>,
) -> Answer {
    let answer = Picture::decode(file).and_then(|picture| {
        let reading = read(&picture)
            .ok_or_else(|| format!("there is no board of {title} in this picture; does it show the whole game?"))?;
        let figures = [("score", reading.score), ("level", reading.level), ("seconds", reading.seconds)];
        let shown = figures.into_iter().filter_map(|(name, figure)| Some((name, json!(figure?))));
        Ok(solve(&reading)?.with_fields(Value::from_iter(shown)))
    });
    answer.unwrap_or_else(Answer::Invalid)
}

/// Reads the plain form, or the rows of the field `grid`.
pub(super) fn read_grid<Board>(
    document: &Document<'_>,
    parse: impl FnOnce(&str) -> Result<Board, ParseError>,
) -> Result<Board, String> {
    match document {
        Document::Json(json) => {
            parse(&json_texts(json, "grid")?.join("\n")).map_err(|why| why.to_string().replace("line ", "`grid` row "))
        }
        Document::Plain(text) => parse(text).map_err(|why| why.to_string()),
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
