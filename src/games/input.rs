//! What users give the solvers: files of puzzles, fields of JSON, and word lists.

use std::{borrow::Cow, path::Path};

use anyhow::{Context, Result, ensure};
use itertools::Either;
use serde_json::Value;

use super::Solvable;
use crate::{
    files::{self, Document, MAX_PUZZLE_FILE_BYTES},
    puzzles::Dictionary,
    vision::Picture,
};

const MAX_WORD_LIST_BYTES: u64 = 64 << 20;

/// What a file holds.
pub enum Content {
    Text(String),
    Picture(Vec<u8>),
}

impl Content {
    pub fn read(path: &Path) -> Result<Self> {
        let bytes = files::read(path, MAX_PUZZLE_FILE_BYTES)?;
        Ok(if Picture::is_one(&bytes) { Self::Picture(bytes) } else { Self::Text(files::text(&bytes)) })
    }

    /// One for each puzzle.
    pub fn documents<'a>(&'a self, game: &'a dyn Solvable) -> impl Iterator<Item = Document<'a>> {
        let split = |document| match document {
            Document::Plain(text) => game.split(text).into_iter().map(Document::Plain).collect(),
            other => vec![other],
        };
        match self {
            // No turn has been played yet.
            Self::Text(text) if text.trim().is_empty() && game.guessing().is_some() => {
                Either::Right(std::iter::once(Document::Plain("")))
            }
            Self::Text(text) => Either::Left(files::documents(text).flat_map(split)),
            Self::Picture(file) => Either::Right(std::iter::once(Document::Picture(file))),
        }
    }
}

pub(super) fn read_word_list(path: &Path) -> Result<String> {
    let text =
        files::read_text(path, MAX_WORD_LIST_BYTES).with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(!text.contains('\0'), "{} is not UTF-8 text; save it as UTF-8", path.display());
    Ok(text)
}

/// The built-in one, unless there is a file.
pub(super) fn dictionary(file: Option<&Path>) -> Result<Cow<'static, Dictionary>> {
    let Some(file) = file else { return Ok(Cow::Borrowed(Dictionary::english())) };
    let dictionary = Dictionary::parse(&read_word_list(file)?);
    ensure!(!dictionary.is_empty(), "{} has no words of the letters A to Z", file.display());
    Ok(Cow::Owned(dictionary))
}

/// A field that lists texts. A row may also be a list of its letters or numbers.
pub(super) fn json_texts(json: &Value, field: &str) -> Result<Vec<String>, String> {
    let sign = |sign: &Value| sign.as_str().map(str::to_owned).or_else(|| Some(sign.as_u64()?.to_string()));
    let text = |item: &Value| match item {
        Value::Array(signs) => Some(signs.iter().map(sign).collect::<Option<Vec<_>>>()?.join(" ")),
        _ => item.as_str().map(str::to_owned),
    };
    let texts = json[field].as_array().and_then(|items| items.iter().map(text).collect());
    texts.ok_or_else(|| format!("`{field}` must be a list of texts"))
}
