//! The fields of a puzzle's JSON.

use serde_json::Value;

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

/// A field that may be absent. Scripts and spreadsheets also write 8 as `8.0` or `"8"`.
pub(super) fn json_count(json: &Value, field: &str) -> Result<Option<usize>, String> {
    let count = match &json[field] {
        Value::Null => return Ok(None),
        Value::String(text) => text.trim().parse().ok(),
        other => other.as_f64().filter(|number| *number >= 0.0 && number.fract() == 0.0).map(|number| number as usize),
    };
    count.map(Some).ok_or_else(|| format!("`{field}` must be a whole number"))
}

/// A field that may be absent. They also write `true` as `1`, `"TRUE"` or `"yes"`.
pub(super) fn json_switch(json: &Value, field: &str) -> Result<Option<bool>, String> {
    match json[field].to_string().trim_matches(['"', ' ']).to_lowercase().as_str() {
        "null" | "" => Ok(None),
        "true" | "yes" | "1" => Ok(Some(true)),
        "false" | "no" | "0" => Ok(Some(false)),
        _ => Err(format!("`{field}` must be true or false")),
    }
}

/// A field that lists texts, or is absent.
pub(super) fn json_texts_or_none(json: &Value, field: &str) -> Result<Vec<String>, String> {
    if json[field].is_null() { Ok(Vec::new()) } else { json_texts(json, field) }
}
