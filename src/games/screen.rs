//! What the screen games share.

use serde_json::{Value, json};

use super::{Answer, NoAnswer, Unreadable, flags};
use crate::{
    puzzles::{
        Cell,
        drawing::{Drawing, middle},
    },
    vision::{Picture, screen::SeenGame},
};

pub(super) const WHY_NOT_LIVE: &str = "the original now runs only in a desktop client, as far as we know";

flags! {
    struct LevelFlag { level: Option<usize> = "level" }
}

/// Adds the figures of a picture to the answer that `solve` makes of its board.
pub(super) fn answer_picture<Board>(
    file: &[u8],
    title: &str,
    read: fn(&Picture) -> Option<SeenGame<Board>>,
    solve: impl FnOnce(&SeenGame<Board>) -> Result<Answer, NoAnswer>,
) -> Result<Answer, NoAnswer> {
    let reading = read(&Picture::decode(file).map_err(Unreadable::because)?).ok_or_else(|| {
        Unreadable::because(format!("there is no board of {title} in this picture; does it show the whole game?"))
    })?;
    let figures = [("score", reading.score), ("level", reading.level), ("seconds", reading.seconds)];
    let shown = figures.into_iter().filter_map(|(name, figure)| Some((name, json!(figure?))));
    Ok(solve(&reading)?.with_fields(Value::from_iter(shown)))
}

/// With room between the signs, and each of some cells in brackets.
pub(super) fn drawing(rows: &[String], marked: &[(usize, usize)]) -> Vec<String> {
    let sign =
        |row, (column, sign)| if marked.contains(&(row, column)) { format!("[{sign}]") } else { format!(" {sign} ") };
    let line =
        |(row, signs): (usize, &String)| signs.chars().enumerate().map(|cell| sign(row, cell)).collect::<String>();
    rows.iter().enumerate().map(line).map(|line| line.trim_end().to_owned()).collect()
}

/// `None` if there are no cells.
pub(super) fn ringed(board: &Drawing, caption: &str, cells: &[Cell]) -> Option<Drawing> {
    let mut drawing = board.captioned(caption);
    cells.iter().for_each(|&cell| drawing.block(middle(cell), (0.96, 0.96), 0.2, "ring"));
    (!cells.is_empty()).then_some(drawing)
}
