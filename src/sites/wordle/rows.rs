//! Seeing the board: getting past what stands before it, and reading its rows.

use std::time::{Duration, Instant};

use async_trait::async_trait;
use serde_json::json;

use super::{Config, Mode};
use crate::{
    browser::{Action, BrowserError, Detail, Pace, Page, poll},
    puzzles::wordle::{Colour, Colours, Row},
    settings::Deadlines,
    sites::{
        Halt, PageError, Round,
        round::{Said, Sight, Signs, View},
        saved,
    },
    vision::Element,
};

/// A button that does nothing must not be pressed for ever.
const MAX_GATE_PRESSES: usize = 15;
const GATE_PAUSE: Duration = Duration::from_millis(80);

pub(super) const STATES: &str = "settings sites.wordle.state_attributes, green, yellow and grey";

const WIDTH: usize = 5;

/// The board at one moment.
#[derive(Debug, Default)]
pub(super) struct Rows {
    /// Those that have all their colours.
    pub rows: Vec<Row>,
    /// How many it has room for.
    height: usize,
    /// The letters in the next row.
    pub typed: String,
    /// A row is getting its colours.
    is_turning: bool,
    pub complaint: Option<Complaint>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Complaint {
    UnknownWord,
    HardMode,
}

impl Rows {
    fn green_row(&self) -> Option<usize> {
        self.rows.iter().position(|row| row.colours == Colours::WON)
    }

    pub fn is_over(&self) -> bool {
        self.green_row().is_some() || self.height > 0 && self.rows.len() == self.height
    }
}

pub(super) struct RowsView<'a> {
    config: &'a Config,
    gate_presses: usize,
    /// A toast that is still up is about an earlier word.
    has_old_toast: bool,
    /// The word that was getting its colours at the last look.
    turning: Option<String>,
}

impl<'a> RowsView<'a> {
    pub fn new(config: &'a Config) -> Self {
        Self { config, gate_presses: 0, has_old_toast: false, turning: None }
    }

    /// Until the board shows with nothing over it.
    pub async fn pass_gates(&mut self, round: &Round<'_>) -> Result<(), Halt> {
        let (page, selectors, mut advert) = (round.site.page, &self.config.selectors, Duration::ZERO);
        loop {
            let (may_press, since) = (self.gate_presses < MAX_GATE_PRESSES, Instant::now());
            let is_ready = || async {
                Ok(page.is_uncovered(&selectors.tiles).await?
                    || may_press && page.is_uncovered(&selectors.gates).await?
                    || page.shows(&selectors.played).await?)
            };
            round.allow(advert);
            page.wait_until(&selectors.tiles, advert, is_ready).await?;
            round.give_back(advert.saturating_sub(since.elapsed()));
            if page.shows(&selectors.played).await? {
                return Err(Halt::AlreadyPlayed);
            } else if may_press && let Some(gate) = page.uncovered(&selectors.gates).await? {
                match page.perform(&[Action::click(gate), Action::Pause(GATE_PAUSE)], Pace::default()).await {
                    // It may have gone by itself.
                    Err(error) if !error.is_missed_target() => return Err(error.into()),
                    _ => (self.gate_presses, advert) = (self.gate_presses + 1, self.config.options.advert),
                }
            } else if page.is_uncovered(&selectors.tiles).await? {
                return Ok(());
            }
        }
    }
}

#[async_trait]
impl View for RowsView<'_> {
    type Board = Rows;

    async fn look(&mut self, round: &mut Round<'_>) -> Result<Sight<Rows>, Halt> {
        let (said, mut board) = self.config.read(round.site.page).await?;
        board.complaint.take_if(|_| self.has_old_toast);
        let word = || board.rows.last().filter(|_| board.typed.is_empty()).map(|row| row.guess.to_string());
        self.turning = board.is_turning.then(|| word().unwrap_or(board.typed.clone()));
        if board.height == 0 || board.is_turning {
            return Ok(Sight { board: None, said });
        }
        let (notes, history) =
            (round.notes(), board.rows.iter().map(|row| [row.guess.to_string(), row.colours.to_string()]));
        let is_hard = notes.variant == Mode::Hard.to_string();
        notes.puzzle = Some(json!({ "history": Vec::from_iter(history), "hard": is_hard }));
        notes.add_to_details("guesses", board.rows.len());
        let win = board.green_row().map(|row| format!("row {} is green", row + 1));
        let loss = (board.is_over() && win.is_none()).then(|| format!("all {} rows are used", board.height));
        Ok(Sight { board: Some(board), said: said.with_board_signs(win, loss) })
    }

    async fn prepare(&mut self, round: &mut Round<'_>) -> Result<(), Halt> {
        let (page, config) = (round.site.page, self.config);
        self.pass_gates(round).await?;
        let is_quiet = || async { Ok(config.read(page).await?.1.complaint.is_none().then_some(())) };
        self.has_old_toast = poll(page.patience(), is_quiet).await?.is_none();
        Ok(())
    }

    fn patience(&self, deadlines: &Deadlines) -> Duration {
        if self.turning.is_some() { deadlines.verdict } else { deadlines.element }
    }

    fn only_surveys(&self) -> bool {
        true
    }

    fn no_board(&self) -> Halt {
        match &self.turning {
            Some(word) => Halt::Page(format!("the colours of {word} were not recognised ({STATES})")),
            None => self.config.no_rows().into(),
        }
    }

    fn no_verdict(&self) -> Halt {
        Halt::Page(format!("the board is finished, but not by the last guess ({STATES})"))
    }
}

impl Config {
    async fn read(&self, page: &Page) -> Result<(Said, Rows), BrowserError> {
        let (selectors, patterns) = (&self.selectors, &self.options.patterns);
        let parts = [
            (&selectors.tiles, Detail::Whole),
            (&selectors.turning, Detail::Presence),
            (&selectors.toasts, Detail::Markup),
        ];
        let (said, [tiles, turning, toasts]) = Signs::default().look(page, parts).await?;
        let complaints = [(&patterns.unknown_word, Complaint::UnknownWord), (&patterns.hard_mode, Complaint::HardMode)];
        let toast =
            complaints.into_iter().find(|(pattern, _)| toasts.iter().any(|toast| pattern.is_match(&toast.text)));
        let board = self.board(&tiles);
        let is_turning = board.is_turning || !turning.is_empty();
        Ok((said, Rows { is_turning, complaint: toast.map(|(_, complaint)| complaint), ..board }))
    }

    pub fn read_saved_page(&self, html: &str) -> Result<Vec<Row>, PageError> {
        let [tiles] = saved::elements(html, [&self.selectors.tiles]);
        let board = self.board(&tiles);
        if board.height > 0 { Ok(board.rows) } else { Err(self.no_rows()) }
    }

    fn no_rows(&self) -> PageError {
        PageError::Unexpected(format!("there are no rows of five tiles in {}", self.selectors.tiles))
    }

    fn board(&self, tiles: &[Element]) -> Rows {
        let (rows, []) = tiles.as_chunks::<WIDTH>() else { return Rows::default() };
        // A tile that is turning has no height for a moment, so it takes a whole row to be hidden.
        let rows: Vec<_> = rows.iter().filter(|row| row.iter().any(|tile| tile.is_shown)).collect();
        let mut board = Rows { height: rows.len(), ..Rows::default() };
        for tiles in rows {
            let letters: String = tiles.iter().map(|tile| self.letter(tile)).collect();
            let colours: Vec<_> = tiles.iter().filter_map(|tile| self.colour(tile)).collect();
            match (letters.parse(), colours[..].try_into()) {
                (Ok(guess), Ok(colours)) => board.rows.push(Row { guess, colours: Colours(colours) }),
                _ => return Rows { typed: letters, is_turning: !colours.is_empty(), ..board },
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
