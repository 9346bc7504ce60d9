//! Getting to the board, and getting a word into it.

use std::time::{Duration, Instant};

use tokio::time::sleep;

use super::{
    Config,
    board::{Board, Complaint},
};
use crate::{
    browser::{BACKSPACE, BrowserError, ENTER, Page},
    puzzles::wordle::Word,
    sites::{Halt, Phase, Round},
};

/// A button that does nothing must not be pressed for ever.
const MAX_GATE_PRESSES: usize = 15;
const GATE_PAUSE: Duration = Duration::from_millis(80);

/// How long a page may take to show the keys that it got.
const ECHO: Duration = Duration::from_millis(400);
const LEAST_TRIES: usize = 3;

const STATES: &str = "settings sites.wordle.state_attributes, green, yellow and grey";

pub(super) enum Reply {
    /// The board has another row.
    Moved,
    Complaint(Complaint),
    Silence,
}

pub(super) struct Typist<'a> {
    config: &'a Config,
    page: &'a Page,
    gate_presses: usize,
    setbacks: usize,
    /// It has pressed Enter.
    pub has_entered: bool,
}

impl<'a> Typist<'a> {
    pub fn new(config: &'a Config, page: &'a Page) -> Self {
        Self { config, page, gate_presses: 0, setbacks: 0, has_entered: false }
    }

    /// Until the board shows with nothing over it.
    pub async fn pass_gates(&mut self, round: &Round<'_>) -> Result<(), Halt> {
        let (page, selectors, mut advert) = (self.page, &self.config.selectors, Duration::ZERO);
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
            } else if may_press && page.click_uncovered(&selectors.gates).await? {
                self.gate_presses += 1;
                advert = self.config.options.advert;
                sleep(GATE_PAUSE).await;
            } else if page.is_uncovered(&selectors.tiles).await? {
                return Ok(());
            }
        }
    }

    /// The board once its tiles have stopped turning, or as it is if they never do.
    pub async fn settled(&self) -> Result<Board, Halt> {
        let board = self.board_when(self.page.patience(), |board| board.height > 0 && !board.is_turning).await?;
        self.config.check(&board).map_err(Halt::Page).map(|()| board)
    }

    /// Enters a word on a board that has this many rows.
    pub async fn enter(&mut self, round: &mut Round<'_>, word: Word, rows: usize) -> Result<Reply, Halt> {
        // A second Enter is harmless, and an alert can swallow the first.
        for _ in 0..2 {
            if !self.type_word(round, &word.to_string(), rows).await? {
                return Ok(Reply::Moved);
            }
            // A toast that is still up is about an earlier word.
            let before = self.board_when(self.page.patience(), |board| board.complaint.is_none()).await?;
            let complaint = |board: &Board| board.complaint.filter(|_| before.complaint.is_none());
            (round.progress.submitted, self.has_entered) = (true, true);
            self.page.press_keys(ENTER, Duration::ZERO).await?;
            round.phase(Phase::Wait);
            let stirs = |board: &Board| board.rows.len() != rows || board.is_turning || complaint(board).is_some();
            let mut board = self.board_when(self.page.patience() / 2, stirs).await?;
            if board.is_turning {
                board =
                    self.board_when(round.site.settings.deadlines.verdict, |board| board.rows.len() != rows).await?;
            }
            if board.rows.len() != rows {
                round.progress.submitted = false;
                return Ok(Reply::Moved);
            } else if board.is_turning {
                return Err(Halt::Page(format!("the colours of {word} were not recognised ({STATES})")));
            }
            round.progress.submitted = false;
            round.phase(Phase::Enter);
            if let Some(complaint) = complaint(&board) {
                return Ok(Reply::Complaint(complaint));
            }
        }
        Ok(Reply::Silence)
    }

    /// Says whether the word now stands in its row. If not, the board has moved on.
    async fn type_word(&mut self, round: &Round<'_>, word: &str, rows: usize) -> Result<bool, Halt> {
        let since = Instant::now();
        for tries in 0.. {
            self.pass_gates(round).await?;
            let board = self.settled().await?;
            if board.rows.len() != rows || board.typed == word {
                return Ok(board.rows.len() == rows);
            } else if tries >= LEAST_TRIES && since.elapsed() > self.page.patience() {
                break;
            }
            let kept = board.typed.chars().zip(word.chars()).take_while(|(typed, wanted)| typed == wanted).count();
            let mut keys = BACKSPACE.repeat(board.typed.chars().count() - kept);
            keys.extend(word.chars().skip(kept));
            self.page.press_keys(&keys, Duration::from_millis(self.config.options.paces.after(self.setbacks))).await?;
            let landed = self.board_when(ECHO, |board| board.typed == word).await?;
            if landed.typed == word && landed.rows.len() == rows {
                return Ok(true);
            }
            // A page that took no key at all was busy, which a slower pace would not mend.
            self.setbacks += usize::from(landed.typed != board.typed || tries > 0);
        }
        let tiles = &self.config.selectors.tiles;
        let doubt = if self.has_entered {
            format!("; were the last word's colours not recognised ({STATES})?")
        } else {
            String::new()
        };
        Err(Halt::Page(format!("{word} was typed, but does not show in {tiles}{doubt}")))
    }

    /// The first board that passes a test, or the last one seen.
    async fn board_when(&self, patience: Duration, test: impl Fn(&Board) -> bool) -> Result<Board, BrowserError> {
        let passing = || async { Ok(Some(self.config.read(self.page).await?).filter(&test)) };
        match self.page.poll(patience, passing).await? {
            Some(board) => Ok(board),
            None => self.config.read(self.page).await,
        }
    }
}
