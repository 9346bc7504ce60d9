//! Getting a word into its row.

use std::time::Duration;

use super::{
    Config,
    rows::{Rows, STATES},
};
use crate::{
    browser::{Action, BACKSPACE, ENTER},
    sites::{
        Halt,
        round::{ECHO, Goal, Move},
    },
};

/// An alert can swallow an Enter. The row shows whether one was taken, and a word that is refused costs nothing.
const MOST_ENTERS: usize = 2;

pub(super) struct Guess<'a> {
    config: &'a Config,
    word: String,
    /// How many rows were played before it.
    rows: usize,
    /// No word was entered before it.
    is_first: bool,
    enters: usize,
    /// For the reply to an Enter.
    patience: Duration,
}

impl<'a> Guess<'a> {
    pub fn new(config: &'a Config, word: String, rows: usize, is_first: bool, patience: Duration) -> Self {
        Self { config, word, rows, is_first, enters: 0, patience }
    }
}

impl Goal<Rows> for Guess<'_> {
    fn moves(&self, board: &Rows) -> Result<Vec<Move>, Halt> {
        if board.rows.len() != self.rows || self.enters > 0 && board.complaint.is_some() {
            return Ok(Vec::new());
        }
        let kept = board.typed.chars().zip(self.word.chars()).take_while(|(typed, wanted)| typed == wanted).count();
        let keys = format!("{}{}{ENTER}", BACKSPACE.repeat(board.typed.chars().count() - kept), &self.word[kept..]);
        Ok(keys.chars().map(|key| vec![Action::Keys(key.into())]).collect())
    }

    fn note_made(&mut self, board: &Rows, _: usize) {
        self.enters += usize::from(board.typed == self.word);
    }

    fn echo(&self, board: &Rows) -> Duration {
        if board.typed == self.word { self.patience } else { ECHO }
    }

    fn is_given_up(&self) -> bool {
        self.enters == MOST_ENTERS
    }

    fn stuck(&self, _: &Rows, _: usize) -> Result<(), Halt> {
        let (word, tiles) = (&self.word, &self.config.selectors.tiles);
        let doubt = format!("; were the last word's colours not recognised ({STATES})?");
        Err(Halt::Page(format!(
            "{word} was typed, but does not show in {tiles}{}",
            if self.is_first { "" } else { &doubt }
        )))
    }
}
