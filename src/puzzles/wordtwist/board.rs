//! A board of letter tiles, and the ways in which people write one.

use itertools::Itertools;

use crate::puzzles::{
    Grid, ParseError,
    typed::{check_size, starts_with_word, without_numbering},
    typed_lines,
};

const LONGEST_SIDE: usize = 8;
const TELLING_LINES: usize = 1000;

/// Those that Boggle's cubes have.
const PAIRS: [&[u8; 2]; 6] = [b"QU", b"AN", b"ER", b"HE", b"IN", b"TH"];
const BLANK: u8 = b'#';

/// Up to 8 by 8 tiles, each a letter, a pair such as Qu, or blank.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Board {
    pub(super) tiles: Grid<Tile>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Tile {
    /// An ASCII capital.
    Letter(u8),
    Pair([u8; 2]),
    Blank,
}

impl Board {
    /// Reads rows on lines of their own or between slashes, or all the letters in one run.
    /// Tiles may have spaces, commas or tabs between them, and a title may come first.
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        let is_rule = |line: &str| !line.contains(char::is_alphanumeric);
        check_size(text)?;
        let rows = typed_lines(text).flat_map(|line| line.split('/')).filter(|row| !is_rule(row));
        let mut rows = without_numbering(rows.take(LONGEST_SIDE + 2).collect());
        // A word that makes the board square is a row.
        let has_word_above = starts_with_word(text, &rows) && rows[0].len() != rows.len();
        if has_word_above || rows.len() > 1 && is_title(rows[0], rows[1]) {
            rows.remove(0);
        }
        // A score may follow the letters.
        let [line] = rows[..] else { return Self::from_rows(&rows).map_err(|why| why.at_row(text, &rows)) };
        let parts =
            parts(line.trim_end_matches(|sign: char| sign.is_ascii_digit() || matches!(sign, ':' | ' ' | '\t')));
        if parts.len() > 1 && parts.iter().any(|part| part.len() > 2) {
            return Self::from_rows(&parts);
        }
        let run = parts.join(" ");
        let shapes = [tiles(&run, false)?, tiles(&run, true)?].map(|tiles| (width_of_run(tiles.len()), tiles));
        let count = shapes[0].1.len();
        let board = shapes.into_iter().find_map(|(width, tiles)| Some(Self { tiles: Grid::new(width?, tiles)? }));
        board
            .ok_or_else(|| ParseError::new(format!("{count} letters make no board; put each row on a line of its own")))
    }

    /// A Qu tile is written `Qu`, or `QU` in a row that would be too long otherwise. In such a row, `An`, `Er`, `He`,
    /// `In` and `Th` are tiles too. A blank is `#`.
    pub fn from_rows(rows: &[impl AsRef<str>]) -> Result<Self, ParseError> {
        if rows.len() > LONGEST_SIDE || rows.iter().any(|row| row.as_ref().len() > 20 * LONGEST_SIDE) {
            return Err(too_large());
        }
        let read = |joins| -> Result<Vec<_>, _> {
            let in_row = |why, number: usize| ParseError::new(format!("{why}, in row {number}")).about_row(number - 1);
            rows.iter()
                .zip(1..)
                .map(|(row, number)| tiles(row.as_ref(), joins).map_err(|why| in_row(why, number)))
                .collect()
        };
        let (apart, joined) = (read(false)?, read(true)?);
        let width = apart.iter().map(Vec::len).min().filter(|&width| width > 0);
        let width = width.ok_or_else(|| ParseError::new("the board has no letters, or an empty row"))?;
        let rows =
            apart.into_iter().zip(joined).map(|(apart, joined)| if apart.len() == width { apart } else { joined });
        let rows = rows.collect_vec();
        if let Some(odd) = rows.iter().position(|row| row.len() != rows[0].len()) {
            let (own, first) = (rows[odd].len(), rows[0].len());
            let why = format!("the board is ragged: row {} has {own} tiles, and row 1 has {first}", odd + 1);
            return Err(ParseError::new(why).about_row(odd));
        }
        let tiles = Grid::new(width, rows.concat()).filter(|_| width <= LONGEST_SIDE);
        Ok(Self { tiles: tiles.ok_or_else(too_large)? })
    }

    /// A board to a line, if most of the first lines are one.
    pub(crate) fn split(text: &str) -> Vec<&str> {
        let is_whole = |line: &str| Self::parse(line).is_ok_and(|board| board.tiles.values().len() > LONGEST_SIDE);
        let lines = text.lines().filter(|line| line.contains(char::is_alphanumeric) && !line.starts_with("```"));
        let first = lines.clone().take(TELLING_LINES).collect_vec();
        if first.len() < 2 || first.iter().filter(|line| is_whole(line)).count() * 2 <= first.len() {
            return vec![text];
        }
        // A title or a header has words, and a board with a slip in it has not.
        let words = first[0].split([' ', ',', ';', '\t']).filter(|word| word.starts_with(char::is_alphabetic)).count();
        let is_title = words > 1 && !first[0].contains('/') && (words == 2 || !is_whole(first[0]));
        lines.skip(is_title.into()).collect()
    }

    /// Each row's tiles, in capitals but for the second letter of a pair.
    pub fn rows(&self) -> Vec<Vec<String>> {
        let text = |tile: &Tile| match *tile {
            Tile::Letter(letter) => char::from(letter).into(),
            Tile::Pair([first, second]) => String::from_iter([first, second.to_ascii_lowercase()].map(char::from)),
            Tile::Blank => char::from(BLANK).into(),
        };
        self.tiles.rows().map(|row| row.iter().map(text).collect()).collect()
    }

    pub(crate) fn size(&self) -> String {
        format!("{}x{}", self.tiles.width(), self.tiles.height())
    }
}

fn too_large() -> ParseError {
    ParseError::new(format!("a board may have up to {LONGEST_SIDE} rows of {LONGEST_SIDE} tiles"))
}

/// Squares, and three rows of four.
fn width_of_run(tiles: usize) -> Option<usize> {
    if tiles == 12 { Some(4) } else { (2..=LONGEST_SIDE).find(|side| side * side == tiles) }
}

fn parts(row: &str) -> Vec<&str> {
    let is_separator = |sign: char| sign.is_whitespace() || matches!(sign, ',' | ';' | '|' | '"' | '\u{200b}');
    row.split(is_separator).filter(|part| !part.is_empty()).collect()
}

/// A row that is merely a tile or two out is a slip, and must not pass for a title.
fn is_title(line: &str, next: &str) -> bool {
    let count = |row| tiles(row, true).map(|tiles| tiles.len());
    let has_words = parts(line).len() > 1 && parts(line).iter().any(|part| part.len() > 2);
    let is_unlike = count(line).ok().zip(count(next).ok()).is_some_and(|(own, next)| own.abs_diff(next) > 2);
    // A row may begin with a blank.
    let is_small = |row: &str| row.matches(char::is_lowercase).count() > 1;
    let is_heading =
        line.starts_with('#') && (has_words || count(line) != count(next) || is_small(line) != is_small(next));
    has_words && parts(line).len() != parts(next).len() || is_unlike || is_heading || line.ends_with(':')
}

fn tiles(row: &str, joins: bool) -> Result<Vec<Tile>, ParseError> {
    let (parts, mut tiles) = (parts(row), Vec::new());
    for part in &parts {
        if let Some(sign) = part.chars().find(|&sign| !sign.is_ascii_alphabetic() && sign != char::from(BLANK)) {
            return Err(ParseError::new(format!("{sign:?} is not a letter from A to Z")));
        }
        let mut rest = part.as_bytes();
        while let [letter, after @ ..] = rest {
            let is_marked = letter.is_ascii_uppercase()
                && after.first().is_some_and(u8::is_ascii_lowercase)
                && (rest.len() < part.len() || !after[1..].iter().any(u8::is_ascii_lowercase));
            let is_apart = is_marked || parts.len() > 1 && part.len() == 2;
            let pair = PAIRS.into_iter().find(|pair| rest.get(..2).is_some_and(|own| own.eq_ignore_ascii_case(*pair)));
            let pair = pair.filter(|&pair| if pair == b"QU" { joins || is_apart } else { joins && is_apart });
            tiles.push(match pair {
                Some(pair) => Tile::Pair(*pair),
                None if *letter == BLANK => Tile::Blank,
                None => Tile::Letter(letter.to_ascii_uppercase()),
            });
            rest = &after[usize::from(pair.is_some())..];
        }
    }
    Ok(tiles)
}
