//! Which heuristics files are in use.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::{
    files,
    puzzles::logic::{Grammar, Heuristics, VocabularyFile},
    settings::Settings,
};

const MAX_BYTES: u64 = 1 << 20;

/// Where `learn` leaves its result for later runs.
pub fn adopted_path(settings: &Settings) -> Result<PathBuf> {
    Ok(settings.data_dir()?.join("learned.toml"))
}

/// The learned file is the one named in the settings, or else the user's own, or else the shipped one.
pub fn load(settings: &Settings) -> Result<Heuristics> {
    let files = &settings.heuristics;
    let adopted = adopted_path(settings).ok().filter(|path| path.exists());
    let learned = read(files.learned.as_deref().or(adopted.as_deref()), Heuristics::LEARNED, VocabularyFile::parse)?;
    let lexicon = files.use_lexicon.then(|| read(files.lexicon.as_deref(), Heuristics::LEXICON, VocabularyFile::parse));
    let grammar = read(files.grammar.as_deref(), Heuristics::GRAMMAR, Grammar::parse)?;
    let heuristics = Heuristics::new(grammar.into(), &learned, lexicon.transpose()?.unwrap_or_default());
    heuristics.context("a pattern in the learned heuristics or the lexicon is not valid")
}

fn read<T, E: std::error::Error + Send + Sync + 'static>(
    path: Option<&Path>,
    shipped: &str,
    parse: fn(&str) -> Result<T, E>,
) -> Result<T> {
    let Some(path) = path else { return Ok(parse(shipped)?) };
    let parsed = files::read_text(path, MAX_BYTES).and_then(|text| Ok(parse(&text)?));
    parsed.with_context(|| format!("cannot read {} as heuristics", path.display()))
}
