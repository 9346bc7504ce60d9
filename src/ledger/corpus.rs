//! The table of collected puzzles. Each source has its own copy of a puzzle, and no more than one.

use anyhow::Result;
use rusqlite::{OptionalExtension, params};
use serde_json::Value;

use super::{BATCH, Ledger, Target};

#[derive(Debug, Clone, Copy, PartialEq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Source {
    Live,
    Import,
    Url,
    Arcade,
}

impl Source {
    pub const ALL: [Self; 4] = [Self::Live, Self::Import, Self::Url, Self::Arcade];
}

impl From<Target> for Source {
    fn from(target: Target) -> Self {
        match target {
            Target::Arcade => Self::Arcade,
            Target::Live => Self::Live,
            Target::Url | Target::Page => Self::Url,
        }
    }
}

/// A puzzle to keep.
#[derive(Debug, Clone)]
pub struct CorpusEntry {
    pub fingerprint: String,
    /// An object.
    pub json: Value,
}

impl Ledger {
    /// Adds a puzzle, or adds what is newly known to the stored one. Says whether it was new.
    pub fn keep(&self, source: Source, CorpusEntry { fingerprint, json }: &CorpusEntry) -> Result<bool> {
        let source = source.to_string();
        let mut find =
            self.connection.prepare_cached("SELECT puzzle FROM corpus WHERE source = ? AND fingerprint = ?")?;
        let stored: Option<String> = find.query_row([&source, fingerprint], |row| row.get(0)).optional()?;
        let puzzle = match &stored {
            Some(stored) => merged(serde_json::from_str(stored)?, json).to_string(),
            None => json.to_string(),
        };
        if stored.as_ref() != Some(&puzzle) {
            let upsert = "INSERT INTO corpus (source, fingerprint, puzzle) VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET puzzle = ?3";
            self.connection.prepare_cached(upsert)?.execute([&source, fingerprint, &puzzle])?;
        }
        Ok(stored.is_none())
    }

    pub fn count_puzzles(&self, source: Source) -> Result<u32> {
        Ok(self
            .connection
            .query_row("SELECT count(*) FROM corpus WHERE source = ?", [source.to_string()], |row| row.get(0))?)
    }

    /// Visits the puzzles of some sources, oldest first.
    pub fn for_each_puzzle(
        &self,
        sources: &[Source],
        mut visit: impl FnMut(Source, CorpusEntry) -> Result<()>,
    ) -> Result<()> {
        let mut batch = self
            .connection
            .prepare("SELECT id, source, fingerprint, puzzle FROM corpus WHERE id > ? ORDER BY id LIMIT ?")?;
        let mut after = 0;
        loop {
            let rows: Vec<(i64, String, String, String)> =
                batch.query_map(params![after, BATCH], |row| row.try_into())?.collect::<Result<_, _>>()?;
            let Some(last) = rows.last() else { return Ok(()) };
            after = last.0;
            for (_, source, fingerprint, puzzle) in rows {
                let source = source.parse()?;
                if sources.contains(&source) {
                    visit(source, CorpusEntry { fingerprint, json: serde_json::from_str(&puzzle)? })?;
                }
            }
        }
    }
}

/// Gaps are filled, and a solution that the site has borne out replaces any other.
fn merged(mut stored: Value, new: &Value) -> Value {
    // A solution and a hash go by the order of the categories and their items.
    let grid = |puzzle: &Value| {
        puzzle["categories"]
            .as_array()
            .map(|categories| categories.iter().map(|category| category["items"].clone()).collect::<Vec<_>>())
    };
    let is_same_grid = grid(&stored) == grid(new);
    let is_borne_out = matches!(new["solution_by"].as_str(), Some("verdict" | "hash"));
    for (field, value) in new.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null()) {
        let takes = match field.as_str() {
            "verdict" => true,
            "solution" | "solution_by" => is_same_grid && (is_borne_out || stored[field].is_null()),
            "hash" => is_same_grid && stored[field].is_null(),
            _ => stored[field].is_null(),
        };
        if takes {
            stored[field] = value.clone();
        }
    }
    stored
}
