//! What the games share in which a secret is found by guesses and their feedback.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use serde_json::json;

use super::{Answer, Options, Tile, read_word_list};
use crate::{
    puzzles::{
        Conflict,
        wordle::{Lists, Word},
    },
    settings::Settings,
    sites::ListFiles,
};

/// Its plain form has a turn on each line: a guess, and then its feedback. Its answers have `guess` and `won`.
pub trait Guessing {
    /// How a person is to type the feedback.
    fn legend(&self) -> &'static str;

    fn demonstrate(&self, settings: &Settings, options: &Options, secret: &str) -> Result<Demonstration>;

    /// Plays against each secret of a text, or else against the game's usual ones.
    fn survey(&self, settings: &Settings, options: &Options, secrets: Option<&str>) -> Result<Survey>;
}

/// One game against a known secret.
pub struct Demonstration {
    /// Each guess, and what to draw for it.
    pub turns: Vec<(String, Vec<Vec<Tile>>)>,
    pub is_won: bool,
}

pub struct Survey {
    pub strategy: &'static str,
    /// How many games found the secret in each number of guesses, even past the game's limit.
    pub lengths: BTreeMap<usize, usize>,
    pub games: usize,
    pub won: usize,
}

pub(super) fn conflict(conflict: &Conflict) -> Answer {
    Answer::unsolved(conflict, json!({ "conflict": conflict.turns() }))
}

/// A file of words. It may be a pipe, so it is read once.
pub(super) struct List {
    path: PathBuf,
    pub text: String,
}

impl List {
    fn read(path: &Path) -> Result<Self> {
        Ok(Self { path: path.to_owned(), text: read_word_list(path)? })
    }

    pub fn of_flag(path: Option<&Path>) -> Result<Option<Self>> {
        path.map(Self::read).transpose()
    }

    fn words(&self) -> Result<Vec<Word>> {
        let words = Lists::words_in(&self.text);
        ensure!(!words.is_empty(), "{} has no words of five letters", self.path.display());
        Ok(words)
    }
}

/// The files that flags name, or else those of the site config, or else the original Wordle's lists.
pub(super) fn lists(game: &str, settings: &Settings, answers: Option<&List>, guesses: Option<&Path>) -> Result<Lists> {
    let read = |path: &Path| List::read(path)?.words();
    let (files, original): (ListFiles, _) = (settings.site(game)?, Lists::original());
    let answers = answers.map(List::words).or_else(|| files.answers.as_deref().map(read)).transpose()?;
    let guesses = guesses.or(files.guesses.as_deref()).map(read).transpose()?;
    Ok(match (answers, guesses) {
        (None, None) => original.clone(),
        (Some(answers), guesses) => Lists::new(answers, guesses.unwrap_or_else(|| original.guesses().to_vec()))?,
        (None, Some(guesses)) => {
            let usual = guesses.iter().copied().filter(|word| original.answers().binary_search(word).is_ok());
            // A list that lacks most of the usual answers is another game's, and any of its words may be one.
            let usual = Some(usual.collect_vec()).filter(|usual| usual.len() * 2 > original.answers().len());
            Lists::new(usual.unwrap_or_else(|| guesses.clone()), guesses)?
        }
    })
}

pub(super) fn opener(flag: Option<&str>, lists: &Lists) -> Result<Option<Word>> {
    let Some(text) = flag else { return Ok(None) };
    let word = text.parse().context("--opener")?;
    ensure!(lists.takes(word), "--opener: {word} is not in the list of guesses");
    Ok(Some(word))
}
