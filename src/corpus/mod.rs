//! The collection of logic puzzles that `learn` studies: scraped, imported or met in play.

mod scrape;

use std::path::Path;

use anyhow::{Result, bail};
use serde_json::Value;

pub use self::scrape::Scrape;
use crate::{
    files::{self, Document, PuzzleFile},
    ledger::{CorpusEntry, Ledger, Source},
    puzzles::logic::{Puzzle, Record},
    settings::Settings,
    sites::logic::{Config, PlayPage},
};

fn record(document: &Document<'_>, config: &Config) -> Result<Record> {
    Ok(match document {
        Document::Json(json) => Record::from_json(json)?,
        Document::Html(html) => PlayPage::parse(html, None, config).map_err(anyhow::Error::msg)?.record,
        Document::Plain(text) => Puzzle::parse(text)?.into(),
        Document::Picture(_) => bail!("a corpus has no pictures"),
        Document::Malformed(why) => bail!("{why}"),
    })
}

/// Visits each puzzle of a file, with its JSON if it came as that. Returns a complaint for each bad one.
pub fn read_file(
    file: &PuzzleFile,
    settings: &Settings,
    mut visit: impl FnMut(Record, Option<Value>) -> Result<()>,
) -> Result<Vec<String>> {
    let config = Config::load(settings)?;
    let mut complaints = Vec::new();
    let pieces =
        files::pieces(file.text.as_str().into(), |text| Vec::from_iter((!text.trim().is_empty()).then_some(text)))?;
    for (piece, number) in pieces.zip(1..) {
        let document = piece.document();
        match (record(&document, &config), document) {
            (Ok(record), Document::Json(json)) => visit(record, Some(json))?,
            (Ok(record), _) => visit(record, None)?,
            (Err(why), _) => complaints.push(format!("{}, puzzle {number}: {why}", file.place_of(&piece))),
        }
    }
    Ok(complaints)
}

#[derive(Debug, Default)]
pub struct Imported {
    pub new: usize,
    pub known: usize,
    pub complaints: Vec<String>,
}

/// JSON is kept as it came. A line that names its `source`, as exported ones do, goes back to it.
pub fn import(ledger: &Ledger, path: &Path, settings: &Settings) -> Result<Imported> {
    let (mut imported, file) = (Imported::default(), PuzzleFile::read(path)?);
    imported.complaints = ledger.all_at_once(|| {
        read_file(&file, settings, |record, json| {
            let json = json.unwrap_or_else(|| record.to_json());
            let source = json["source"].as_str().and_then(|name| name.parse().ok()).unwrap_or(Source::Import);
            let is_new = ledger.keep(source, &CorpusEntry { fingerprint: record.fingerprint(), json })?;
            *if is_new { &mut imported.new } else { &mut imported.known } += 1;
            Ok(())
        })
    })?;
    Ok(imported)
}

/// Visits each stored puzzle as a line of JSON, with an id, and its source unless it was imported.
pub fn export(ledger: &Ledger, sources: &[Source], mut visit: impl FnMut(&Value) -> Result<()>) -> Result<()> {
    ledger.for_each_puzzle(sources, |source, CorpusEntry { fingerprint, mut json }| {
        if let Some(fields) = json.as_object_mut() {
            if !fields.contains_key("id") {
                fields.shift_insert(0, "id".into(), format!("{source}-{}", &fingerprint[..12]).into());
            }
            if source != Source::Import {
                fields.insert("source".into(), source.to_string().into());
            }
        }
        visit(&json)
    })
}

pub fn stored(ledger: &Ledger, sources: &[Source]) -> Result<Vec<Record>> {
    let mut records = Vec::new();
    ledger.for_each_puzzle(sources, |_, corpus_entry| {
        records.push(Record::from_json(&corpus_entry.json)?);
        Ok(())
    })?;
    Ok(records)
}

/// Each puzzle once, in an order that does not depend on where they came from.
pub fn distinct<'a>(records: impl IntoIterator<Item = &'a Record>) -> Vec<&'a Record> {
    let mut keyed: Vec<_> = records.into_iter().map(|record| (record.fingerprint(), record)).collect();
    keyed.sort_by_cached_key(|(fingerprint, record)| {
        (fingerprint.clone(), record.hash.is_none() && record.solution.is_none(), record.to_json().to_string())
    });
    keyed.dedup_by(|later, earlier| later.0 == earlier.0);
    keyed.into_iter().map(|(_, record)| record).collect()
}
