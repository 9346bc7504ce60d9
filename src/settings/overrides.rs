//! Which settings the user has given, beside the shipped ones.

use std::collections::BTreeMap;

use itertools::Itertools;
use toml::{Table, Value};

use super::layer::{Layer, entries};
use crate::address;

#[derive(Debug, Clone, Default)]
pub(super) struct Given {
    pub shipped: Table,
    /// In rising order of precedence.
    pub layers: Vec<Layer>,
    /// These win over all the layers, but last only for one run, and so are no overrides to list.
    pub flags: Vec<Layer>,
}

/// Its values are fit to show: a password is left out, and an address keeps its password, path and query to itself.
#[derive(Debug, PartialEq)]
pub struct Override {
    pub key: String,
    pub value: String,
    /// `None` if it is the same as the value.
    pub shipped: Option<String>,
    pub source: String,
}

impl Given {
    pub fn overrides(&self) -> Vec<Override> {
        let shipped: BTreeMap<_, _> = entries(&self.shipped).into_iter().collect();
        let given = self.layers.iter().flat_map(|Layer { name: source, table, .. }| {
            entries(table)
                .into_iter()
                .filter(|(_, value)| !value.is_table())
                .map(move |(key, value)| (key, (value, source)))
        });
        let describe = |(key, (value, source)): (String, (&Value, &String))| {
            let for_every_game = || shipped.get(&format!("games.default.{}", key.rsplit('.').next()?));
            let usual = shipped.get(&key).or_else(for_every_game).map(|usual| text(usual)).unwrap_or_default();
            let value = text(value);
            let shipped = (usual.replace(", ", ",") != value.replace(", ", ",")).then(|| discreet(usual));
            let value = if key.ends_with(".password") { "…".to_owned() } else { discreet(value) };
            Override { key, value, shipped, source: source.clone() }
        };
        given.collect::<BTreeMap<_, _>>().into_iter().map(describe).collect()
    }
}

/// As a variable would spell it.
fn text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Float(number) => number.to_string(),
        Value::Array(items) if items.iter().all(Value::is_str) => items.iter().map(text).join(", "),
        other => other.to_string(),
    }
}

fn discreet(text: String) -> String {
    let Ok(url) = address::web_url(&text) else { return text };
    let origin = url.origin().ascii_serialization();
    if url.as_str().trim_end_matches('/') == origin { origin } else { format!("{origin}/…") }
}
