//! What is known of a round so far. It outlives a player that is cut off.

use std::sync::Arc;

use serde_json::Value;

use super::{Verdict, stopwatch::Stopwatch};
use crate::{
    ledger::{CorpusEntry, Rulings, Timings},
    vision::{Picture, scene::Survey},
};

/// What a player writes down for the ledger. None of it bears on the outcome.
#[derive(Debug, Default)]
pub struct Notes {
    /// On a page of which that was not known.
    pub game: Option<&'static str>,
    pub variant: String,
    pub strategy: &'static str,
    /// Only if the site gave one.
    pub score: Option<i64>,
    /// The game's own figures.
    pub details: Option<Value>,
    /// The puzzle as read, as a line that `solve` takes, with the answer once there is one.
    pub puzzle: Option<Value>,
    /// The same, if it is one for the corpus.
    pub corpus_entry: Option<CorpusEntry>,
    /// What the site has said of words in this round.
    pub rulings: Rulings,
}

impl Notes {
    pub fn add_to_details(&mut self, field: &str, value: impl Into<Value>) {
        self.details.get_or_insert_default()[field] = value.into();
    }

    pub fn add_to_puzzle(&mut self, field: &str, value: impl Into<Value>) {
        if let Some(puzzle) = &mut self.puzzle {
            puzzle[field] = value.into();
        }
    }
}

/// How far a round has come. Only this module moves it on.
#[derive(Debug, Default, PartialEq)]
pub enum Step {
    /// There is no puzzle yet, so a round that fails can start again.
    #[default]
    Opening,
    Dealt,
    /// An answer may be with the site, so a failure leaves the round unconfirmed.
    Committed,
    Judged(Verdict),
}

#[derive(Debug, Default)]
pub struct Progress {
    pub notes: Notes,
    pub(super) step: Step,
    pub(super) reply: Vec<String>,
    pub(super) stopwatch: Stopwatch,
    pub(super) picture: Option<Arc<Picture>>,
    pub(super) marked: Option<Vec<u8>>,
    pub(super) survey: Option<Survey>,
    pub(super) findings: Option<Picture>,
}

impl Progress {
    pub fn new(variant: String, strategy: &'static str) -> Self {
        Self { notes: Notes { variant, strategy, ..Notes::default() }, ..Self::default() }
    }

    pub fn step(&self) -> &Step {
        &self.step
    }

    /// The first lines that the page has added since the last commit.
    pub fn reply(&self) -> &[String] {
        &self.reply
    }

    /// The one from which the puzzle was read.
    pub fn picture(&self) -> Option<&Picture> {
        self.picture.as_deref()
    }

    /// From a dry run: a screenshot marked with the clicks that it did not make.
    pub fn marked(&self) -> Option<&[u8]> {
        self.marked.as_deref()
    }

    /// The last in which a board was looked for.
    pub fn survey(&self) -> Option<&Survey> {
        self.survey.as_ref()
    }

    /// A picture of the page, marked with what was taken for the board and the controls.
    pub fn findings(&self) -> Option<&Picture> {
        self.findings.as_ref()
    }

    pub fn stop_the_clock(&mut self) -> Timings {
        self.stopwatch.stop()
    }
}
