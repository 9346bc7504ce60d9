//! Which heuristics files are in use.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, Result};

use crate::{
    files,
    puzzles::logic::{Grammar, Heuristics, VocabularyFile},
    settings::Settings,
};

const MAX_BYTES: u64 = 4 << 20;

/// Where `learn` leaves its result for later runs.
pub fn adopted_path(settings: &Settings) -> Result<PathBuf> {
    Ok(settings.data_dir()?.join("learned.toml"))
}

/// What the settings name, before it is compiled.
pub struct Files {
    grammar: Arc<Grammar>,
    lexicon: VocabularyFile,
    /// The learned file that the settings name, or else the one that `learn` left.
    pub own: Option<VocabularyFile>,
}

impl Files {
    pub fn read(settings: &Settings) -> Result<Self> {
        let files = &settings.heuristics;
        let adopted = adopted_path(settings).ok().filter(|path| path.exists());
        let own = files.learned.as_deref().or(adopted.as_deref());
        let lexicon = || read(files.lexicon.as_deref(), Heuristics::LEXICON, VocabularyFile::parse);
        Ok(Self {
            own: own.map(|path| read(Some(path), "", VocabularyFile::parse)).transpose()?,
            lexicon: files.use_lexicon.then(lexicon).transpose()?.unwrap_or_default(),
            grammar: read(files.grammar.as_deref(), Heuristics::GRAMMAR, Grammar::parse)?.into(),
        })
    }

    /// With `own` in place of the user's learned file.
    pub fn compile(&self, own: Option<&VocabularyFile>) -> Result<Heuristics> {
        self.compile_with(&over_shipped(own))
    }

    /// With no learned file but this one.
    pub fn compile_alone(&self, learned: &VocabularyFile) -> Result<Heuristics> {
        self.compile_with(&[learned])
    }

    fn compile_with(&self, learned: &[&VocabularyFile]) -> Result<Heuristics> {
        let heuristics = Heuristics::new(Arc::clone(&self.grammar), learned, &self.lexicon);
        heuristics.context("a pattern in the learned heuristics or the lexicon is not valid")
    }
}

/// The learned files that count, the weightier first.
pub fn over_shipped(own: Option<&VocabularyFile>) -> Vec<&VocabularyFile> {
    let stands_alone = own.is_some_and(|file| file.stands_alone);
    own.into_iter().chain((!stands_alone).then(VocabularyFile::shipped)).collect()
}

pub fn load(settings: &Settings) -> Result<Heuristics> {
    let files = Files::read(settings)?;
    files.compile(files.own.as_ref())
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
