//! The settings of one config file, variable or flag.

use std::path::Path;

use anyhow::{Result, bail};
use itertools::iproduct;
use toml::{Table, Value, de::DeTable};

use crate::files;

pub(super) const MAX_FILE_BYTES: u64 = 1 << 20;
const LONGEST_KEY: usize = 100;

#[derive(Debug, Clone)]
pub(super) struct Layer {
    /// Of its file or variable.
    pub name: String,
    /// By whole keys, though a site's file leaves out their start.
    pub table: Table,
    text: String,
    depth: usize,
}

impl Layer {
    pub fn variable(name: &str, key: &str, value: &str) -> Self {
        let table = Table::from_iter([(key.to_owned(), value.into())]);
        Self { name: name.to_owned(), table, text: String::new(), depth: 0 }
    }

    /// The file fills `section`.
    pub fn read(path: &Path, section: &[&str], known: &[String]) -> Result<Self> {
        let text = files::read_text(path, MAX_FILE_BYTES)?;
        let table: Table = text.parse()?;
        // In a comment, another encoding does no harm.
        if table.to_string().contains(char::REPLACEMENT_CHARACTER) {
            files::check_decoded(&text, 1).map_err(anyhow::Error::msg)?;
        }
        let table = section.iter().rfold(table, |inner, &name| Table::from_iter([(name.to_owned(), inner.into())]));
        let layer = Self { name: path.display().to_string(), table, text, depth: section.len() };
        // A page may have any name.
        let pages = layer.table.get("pages").and_then(Value::as_table).into_iter().flat_map(Table::keys);
        let of_games = known.iter().filter_map(|key| key.strip_prefix("games.default."));
        let of_pages =
            iproduct!(pages, of_games.chain(["url", "game"])).map(|(name, key)| format!("pages.{name}.{key}"));
        let known: Vec<_> = known.iter().cloned().chain(of_pages).collect();
        let is_known = |key: &str| known.iter().any(|known| known == key || known.starts_with(&format!("{key}.")));
        if let Some((unknown, _)) = entries(&layer.table).into_iter().find(|(key, _)| !is_known(key)) {
            let start = unknown.to_lowercase().chars().take(LONGEST_KEY).collect::<String>();
            let nearest = known.iter().min_by_key(|key| strsim::levenshtein(key, &start)).map_or("", String::as_str);
            let line = layer.line_of(&unknown).map(|line| format!("line {line}: ")).unwrap_or_default();
            bail!("{line}unknown key `{unknown}`; the nearest is `{nearest}`");
        }
        Ok(layer)
    }

    /// Where it sets this key, or the list that the key is within.
    pub fn place_of(&self, key: &str) -> Option<String> {
        let key = key.split('[').next()?;
        entries(&self.table).iter().find(|(own, _)| own == key)?;
        Some(self.line_of(key).map_or(self.name.clone(), |line| format!("line {line} of {}", self.name)))
    }

    fn line_of(&self, key: &str) -> Option<usize> {
        let root = DeTable::parse(&self.text).ok()?;
        let (mut table, mut start) = (Some(root.get_ref()), 0);
        for name in key.split('.').skip(self.depth) {
            let (key, value) = table?.iter().find(|(key, _)| key.get_ref() == name)?;
            (table, start) = (value.get_ref().as_table(), key.span().start);
        }
        Some(self.text[..start].matches('\n').count() + 1)
    }
}

/// Every value of a table, and every empty table, by its dotted path.
pub(super) fn entries(table: &Table) -> Vec<(String, &Value)> {
    let entries = table.iter().flat_map(|(name, value)| match value {
        Value::Table(inner) if !inner.is_empty() => {
            entries(inner).into_iter().map(|(key, value)| (format!("{name}.{key}"), value)).collect()
        }
        _ => vec![(name.clone(), value)],
    });
    entries.collect()
}
