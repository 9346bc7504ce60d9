//! Reading the board off a page.

use super::Config;
use crate::{
    browser::{BrowserError, Element, Page},
    puzzles::wordle::{Colour, Colours, Row},
    sites::saved,
};

const WIDTH: usize = 5;

/// The board at one moment.
#[derive(Debug, Default)]
pub(super) struct Board {
    /// Those that have all their colours.
    pub rows: Vec<Row>,
    /// How many it has room for.
    pub height: usize,
    /// The letters in the next row.
    pub typed: String,
    /// A row is getting its colours.
    pub is_turning: bool,
    pub complaint: Option<Complaint>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Complaint {
    UnknownWord,
    HardMode,
}

impl Board {
    pub fn is_won(&self) -> bool {
        self.rows.iter().any(|row| row.colours == Colours::WON)
    }

    pub fn is_over(&self) -> bool {
        self.is_won() || self.height > 0 && self.rows.len() == self.height
    }
}

impl Config {
    pub(super) async fn read(&self, page: &Page) -> Result<Board, BrowserError> {
        let (selectors, patterns) = (&self.selectors, &self.options.patterns);
        let [tiles, turning, toasts] = page.elements([&selectors.tiles, &selectors.turning, &selectors.toasts]).await?;
        let complaints = [(&patterns.unknown_word, Complaint::UnknownWord), (&patterns.hard_mode, Complaint::HardMode)];
        let said = complaints.into_iter().find(|(pattern, _)| toasts.iter().any(|toast| pattern.is_match(&toast.text)));
        let board = self.board(&tiles);
        Ok(Board {
            is_turning: board.is_turning || !turning.is_empty(),
            complaint: said.map(|(_, said)| said),
            ..board
        })
    }

    pub fn read_saved_page(&self, html: &str) -> Result<Vec<Row>, String> {
        let [tiles] = saved::elements(html, [&self.selectors.tiles]);
        let board = self.board(&tiles);
        self.check(&board).map(|()| board.rows)
    }

    pub(super) fn check(&self, board: &Board) -> Result<(), String> {
        let fault = || format!("there are no rows of five tiles in {}", self.selectors.tiles);
        (board.height > 0).then_some(()).ok_or_else(fault)
    }

    fn board(&self, tiles: &[Element]) -> Board {
        let (rows, []) = tiles.as_chunks::<WIDTH>() else { return Board::default() };
        let mut board = Board { height: rows.len(), ..Board::default() };
        for tiles in rows {
            let letters: String = tiles.iter().map(|tile| self.letter(tile)).collect();
            let colours: Vec<_> = tiles.iter().filter_map(|tile| self.colour(tile)).collect();
            match (letters.parse(), colours[..].try_into()) {
                (Ok(guess), Ok(colours)) => board.rows.push(Row { guess, colours: Colours(colours) }),
                _ => return Board { typed: letters, is_turning: !colours.is_empty(), ..board },
            }
        }
        board
    }

    fn letter(&self, tile: &Element) -> String {
        // A saved shadow root's style would count as text.
        let text = Some(&tile.text).filter(|text| text.chars().count() == 1);
        tile.attributes
            .get(&self.options.letter_attribute)
            .or(text)
            .map(|letter| letter.to_lowercase())
            .unwrap_or_default()
    }

    fn colour(&self, tile: &Element) -> Option<Colour> {
        let options = &self.options;
        let names = [(&options.green, Colour::Green), (&options.yellow, Colour::Yellow), (&options.grey, Colour::Grey)];
        let values = options.state_attributes.iter().filter_map(|name| tile.attributes.get(name));
        values.flat_map(|value| value.split_whitespace()).find_map(|value| {
            names.iter().find(|(names, _)| names.iter().any(|name| name == value)).map(|&(_, colour)| colour)
        })
    }
}
