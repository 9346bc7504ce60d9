//! The `[define]` table that any heuristics file may have.

use serde::de::DeserializeOwned;
use toml::{Table, Value};

/// Reads a heuristics file, putting each entry of its `[define]` table where `{name}` stands.
pub(super) fn from_table<T: DeserializeOwned>(mut table: Table) -> Result<T, toml::de::Error> {
    let definitions: Table = table.remove("define").map_or_else(|| Ok(Table::new()), Value::try_into)?;
    let replacements = definitions
        .iter()
        .filter_map(|(name, meaning)| Some((format!("{{{name}}}"), format!("(?:{})", meaning.as_str()?))));
    let mut file = Value::Table(table);
    expand(&mut file, &replacements.collect::<Vec<_>>());
    file.try_into()
}

fn expand(value: &mut Value, replacements: &[(String, String)]) {
    match value {
        // Twice, so that a definition may use others.
        Value::String(text) if text.contains('{') => {
            for (name, meaning) in replacements.iter().chain(replacements) {
                if text.contains(name) {
                    *text = text.replace(name, meaning);
                }
            }
        }
        Value::Array(values) => values.iter_mut().for_each(|value| expand(value, replacements)),
        Value::Table(table) => table.iter_mut().for_each(|(_, value)| expand(value, replacements)),
        _ => {}
    }
}
