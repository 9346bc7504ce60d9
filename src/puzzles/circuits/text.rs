//! Net game IDs, and boards drawn with box-drawing characters.

use std::{
    fmt::{self, Write},
    sync::LazyLock,
};

use itertools::Itertools;
use regex::Regex;

use super::{Board, Side, Tile};
use crate::puzzles::{ParseError, typed::check_size, typed_lines};

const MOST_TILES: usize = 250_000;

/// Each at the number of its tile.
const DRAWN: [char; 16] = ['·', '╶', '╵', '└', '╴', '─', '┘', '┴', '╷', '┌', '│', '├', '┐', '┬', '┤', '┼'];

/// After the size come parameters, of which only `w` matters once a board is dealt.
static HEADER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"([0-9]+) *[xX×] *([0-9]+)([wWaAbB.0-9]*) *:").expect("valid pattern"));

static SEED: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"[0-9] *[xX×] *[0-9]+[wWaAbB.0-9]* *#").expect("valid pattern"));

/// A long run of hex digits that is neither a word nor a number.
fn has_tiles(line: &str) -> bool {
    let is_mixed = |run: &str| run.contains(char::is_alphabetic) && run.contains(char::is_numeric);
    line.split(|sign: char| !sign.is_ascii_hexdigit()).any(|run| run.len() > 8 && is_mixed(run))
}

impl Board {
    /// Reads a Net game ID: `WxH:` or `WxHw:` for edges that join, then a hex digit for each tile, row
    /// by row. Its bits are right 1, up 2, left 4 and down 8. A `v` or an `h` after it is a barrier on
    /// its right or below it. Also reads rows drawn with `╶╵╴╷─│┌┐└┘├┤┬┴┼`.
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        check_size(text)?;
        let Some(header) = HEADER.captures(text) else { return Self::parse_drawing(text) };
        let [width, height] = [1, 2].map(|part| header[part].parse().unwrap_or(usize::MAX));
        let mut board = Self { wraps: header[3].contains(['w', 'W']), ..Self::plain(width, Vec::new()) };
        let count = checked_count(width, height)?;
        for sign in
            typed_lines(&text[header.get_match().end()..]).flat_map(str::chars).filter(|sign| !sign.is_whitespace())
        {
            match (sign.to_ascii_lowercase(), sign.to_digit(16), board.barriers.last_mut()) {
                ('v', _, Some(barriers)) => *barriers |= Side::Right.bit(),
                ('h', _, Some(barriers)) => *barriers |= Side::Down.bit(),
                (_, Some(_), _) if board.tiles.len() == count => {
                    return Err(ParseError::new(format!(
                        "a {width}x{height} board has {count} tiles, but this has more"
                    )));
                }
                (_, Some(wires), _) => {
                    board.tiles.push(Tile(wires as u8));
                    board.barriers.push(0);
                }
                _ => {
                    return Err(ParseError::new(format!(
                        "tile {} is {sign:?}, and not a hex digit",
                        board.tiles.len() + 1
                    )));
                }
            }
        }
        match board.tiles.len() {
            own if own == count => Ok(board),
            own => Err(ParseError::new(format!("a {width}x{height} board has {count} tiles, but this has {own}"))),
        }
    }

    fn parse_drawing(text: &str) -> Result<Self, ParseError> {
        let tile = |sign| DRAWN.iter().position(|&drawn| drawn == sign).map(|wires| Tile(wires as u8));
        let lines = typed_lines(text).filter(|line| line.contains(DRAWN)).collect_vec();
        let rows = lines.iter().map(|line| line.chars().filter_map(tile).collect_vec()).collect_vec();
        let advice = match SEED.is_match(text) {
            true => {
                "this is a random seed of Net, which only Net can deal; copy the game ID from Game, Specific instead"
            }
            false => "this is neither a Net game ID, such as 3x1:2a2, nor a board drawn with ┌─┐",
        };
        let width = rows.first().ok_or_else(|| ParseError::new(advice))?.len();
        if let Some((odd, row)) = rows.iter().find_position(|row| row.len() != width) {
            let (number, own) = (odd + 1, row.len());
            let why = format!("the board is ragged: row {number} has {own} tiles, and row 1 has {width}");
            return Err(ParseError::new(why).at_line(text, lines[odd]));
        }
        checked_count(width, rows.len()).map(|_| Self::plain(width, rows.concat()))
    }

    /// Each game ID of a text that may hold many. A line that does not carry an ID on is a piece of its own.
    pub(crate) fn split_ids(text: &str) -> Vec<&str> {
        let (mut starts, mut offset) = (Vec::new(), 0);
        for line in text.split_inclusive(['\n', '\r']) {
            let mut signs = typed_lines(line).flat_map(str::chars);
            let carries_on = signs.all(|sign| sign.is_ascii_hexdigit() || "vhVH ".contains(sign));
            // Above the first ID is a title, unless it has the tiles of an ID whose start has a slip.
            let is_own = if starts.is_empty() { has_tiles(line) } else { !carries_on };
            starts.extend((HEADER.is_match(line) || is_own).then_some(offset));
            offset += line.len();
        }
        let pieces = starts.iter().copied().chain([text.len()]).tuple_windows().map(|(start, end)| &text[start..end]);
        if !HEADER.is_match(text) { vec![text] } else { pieces.collect() }
    }

    /// The wires alone, with no barriers.
    pub(crate) fn drawing(&self) -> Vec<String> {
        self.tiles.chunks(self.width).map(|row| row.iter().map(|tile| DRAWN[usize::from(tile.0)]).collect()).collect()
    }
}

fn checked_count(width: usize, height: usize) -> Result<usize, ParseError> {
    let count = Some(width.saturating_mul(height)).filter(|count| (1..=MOST_TILES).contains(count));
    count.ok_or_else(|| ParseError::new(format!("a board must have from 1 to {MOST_TILES} tiles")))
}

impl fmt::Display for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{}:", self.size(), if self.wraps { "w" } else { "" })?;
        for (tile, barriers) in self.tiles.iter().zip(&self.barriers) {
            write!(formatter, "{:x}", tile.0)?;
            let marks =
                [(Side::Right, 'v'), (Side::Down, 'h')].into_iter().filter(|(side, _)| barriers & side.bit() != 0);
            marks.into_iter().try_for_each(|(_, mark)| formatter.write_char(mark))?;
        }
        Ok(())
    }
}
