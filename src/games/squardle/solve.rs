//! `solve squardle`: turns from JSON, and advice as an answer.

use serde_json::{Value, json};

use crate::{
    games::{Answer, Paint, Tile},
    human,
    puzzles::{
        ParseError, json,
        squardle::{Advice, Board, Hint, Line, MAX_TURNS, Standing, Turn, parse_hints},
    },
};

pub(super) fn turns_of(json: &Value) -> Result<Vec<Turn>, ParseError> {
    let entries = json["turns"].as_array().ok_or_else(|| json::must_be("turns", "a list"))?;
    if entries.len() > MAX_TURNS {
        return Err(ParseError::new(format!("a game may have up to {MAX_TURNS} turns")));
    }
    let mut turns = Vec::new();
    json::entries("turn", entries, |entry| turn_of(entry, &turns).map(|turn| turns.push(turn)))?;
    Ok(turns)
}

fn turn_of(json: &Value, earlier: &[Turn]) -> Result<Turn, ParseError> {
    let text = |field: &str| json[field].as_str().ok_or_else(|| json::must_be(field, "a text"));
    let line = match &json["line"] {
        Value::Null => Standing::after(earlier).line.ok_or_else(|| ParseError::new("the board was already solved"))?,
        line => line
            .as_u64()
            .and_then(|index| Line::new(index as usize))
            .ok_or_else(|| json::must_be("line", "0, 2 or 4"))?,
    };
    let (row, column) = (parse_hints(text("row")?)?, parse_hints(text("col")?)?);
    if row.len() != column.len() {
        return Err(ParseError::new("`row` and `col` must have five hints each"));
    }
    Turn::new(line, text("guess")?.parse()?, &[row, column].concat())
}

/// Each cell with its own letter once that is found, and until then with its latest hint.
pub(super) fn tiles(turns: &[Turn]) -> Vec<Vec<Tile>> {
    let tile = |cell: usize| {
        let hints = turns.iter().flat_map(Turn::hints).filter(|&(own, _, hint)| own == cell && hint != Hint::Unknown);
        let Some((_, letter, hint)) = hints.max_by_key(|&(.., hint)| hint == Hint::Green) else {
            let is_hole = cell / 5 % 2 == 1 && cell % 5 % 2 == 1;
            return Tile(Paint::Plain, format!("{:^7}", if is_hole { "" } else { "·" }));
        };
        let (letter, arrows) = (char::from(letter), |sign: &str, count: u8| sign.repeat(count.into()));
        let (paint, text) = match hint {
            Hint::Green => (Paint::Green, letter.to_ascii_uppercase().into()),
            Hint::Arrows { column, row } => (
                if column == 0 {
                    Paint::Yellow
                } else if row == 0 {
                    Paint::Red
                } else {
                    Paint::Orange
                },
                format!("{letter}{}{}", arrows("↕", column), arrows("↔", row)),
            ),
            Hint::White => (Paint::White, format!("{letter}?")),
            _ => (Paint::Grey, format!("{letter}×")),
        };
        Tile(paint, format!("{text:^7}"))
    };
    (0..5).map(|row| (0..5).map(|column| tile(row * 5 + column)).collect()).collect()
}

pub(super) fn words(board: &Board) -> [String; 2] {
    let words = board.words().map(|word| word.to_string().to_uppercase());
    [format!("Across: {}", words[..3].join(" ")), format!("Down:   {}", words[3..].join(" "))]
}

pub(super) fn answer(turns: &[Turn], Advice { guess, boards, likeliest, is_beyond_answers }: &Advice) -> Answer {
    let guesses_left = Standing::after(turns).guesses_left;
    let mut lines =
        Vec::from_iter(is_beyond_answers.then(|| "No board of listed answers fits, so other words count.".into()));
    match boards {
        1 => lines.extend(words(likeliest)),
        2..=1000 => lines.push(format!("{boards} boards fit.")),
        _ => lines.push(format!("About {} boards fit.", human::count(*boards))),
    }
    lines.push(guess.map_or(format!("Solved in {}.", turns.len()), |(word, line)| {
        let place = ["top row and left", "middle row and middle", "bottom row and right"][line.index() / 2];
        let left =
            if guesses_left == 0 { "though no guess is left".into() } else { format!("with {guesses_left} left") };
        format!("Guess {}, in the {place} column, {left}", word.to_string().to_uppercase())
    }));
    let fields = json!({
        "guess": guess.map(|(word, _)| word.to_string()), "line": guess.map(|(_, line)| line.index()),
        "boards": boards, "likeliest": likeliest.words().map(|word| word.to_string()),
        "guesses_left": guesses_left, "beyond_answers": is_beyond_answers, "won": guess.is_none(),
    });
    Answer::solved(fields).with_tiles(if turns.is_empty() { Vec::new() } else { tiles(turns) }).with_lines(lines)
}
