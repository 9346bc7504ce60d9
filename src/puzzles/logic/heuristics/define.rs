//! The `[define]` table that any heuristics file may have.

use serde::de::Error;
use toml::{Table, Value};

/// Definitions that use each other can double a pattern at every step.
const MAX_DEFINITIONS: usize = 200;
const MAX_ADDED_BYTES: usize = 1 << 20;

/// A heuristics file with each entry of its `[define]` table put where `{name}` stands.
pub(super) fn expanded(mut table: Table) -> Result<Table, toml::de::Error> {
    let definitions: Table = table.remove("define").map_or_else(|| Ok(Table::new()), Value::try_into)?;
    let mut room = MAX_ADDED_BYTES;
    let mut values = table.iter_mut().map(|(_, value)| value);
    if definitions.len() > MAX_DEFINITIONS
        || values.try_for_each(|value| expand(value, &definitions, &mut room)).is_none()
    {
        let added = MAX_ADDED_BYTES >> 20;
        return Err(Error::custom(format!("[define] may have {MAX_DEFINITIONS} entries, which add up to {added} MiB")));
    }
    Ok(table)
}

/// `None` if it needs more room.
fn expand(value: &mut Value, definitions: &Table, room: &mut usize) -> Option<()> {
    match value {
        // Twice, so that a definition may use others.
        Value::String(text) => {
            for (name, meaning) in definitions.iter().chain(definitions) {
                let may_be_used = || text.split('{').skip(1).any(|rest| rest.starts_with(name));
                if let Some(meaning) = meaning.as_str().filter(|_| may_be_used()) {
                    let (name, meaning) = (format!("{{{name}}}"), format!("(?:{meaning})"));
                    *room = room.checked_sub(text.matches(&name).count() * meaning.len())?;
                    *text = text.replace(&name, &meaning);
                }
            }
            Some(())
        }
        Value::Array(values) => values.iter_mut().try_for_each(|value| expand(value, definitions, room)),
        Value::Table(table) => table.iter_mut().try_for_each(|(_, value)| expand(value, definitions, room)),
        _ => Some(()),
    }
}
