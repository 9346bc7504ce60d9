//! Users' lists of words.

use std::{borrow::Cow, path::Path};

use anyhow::{Context, Result, ensure};

use crate::{files, puzzles::Dictionary};

const MAX_BYTES: u64 = 64 << 20;

pub(super) fn read_word_list(path: &Path) -> Result<String> {
    let text = files::read_text(path, MAX_BYTES).with_context(|| format!("cannot read {}", path.display()))?;
    if let Err(why) = files::check_decoded(&text, 1) {
        ensure!(!text.contains('\0'), "{}: {why}", path.display());
        tracing::warn!("{}: {why}, or its accented words are lost", path.display());
    }
    Ok(text)
}

/// The built-in one, unless there is a file.
pub(super) fn dictionary(file: Option<&Path>) -> Result<Cow<'static, Dictionary>> {
    let Some(file) = file else { return Ok(Cow::Borrowed(Dictionary::english())) };
    let dictionary = Dictionary::parse(&read_word_list(file)?);
    ensure!(!dictionary.is_empty(), "{} has no words of the letters A to Z", file.display());
    Ok(Cow::Owned(dictionary))
}
