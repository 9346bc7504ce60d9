//! The fields of a puzzle's JSON.

use serde_json::Value;

use super::ParseError;

/// A field that lists texts. A row may also be a list of its letters or numbers.
pub fn texts(json: &Value, field: &str) -> Result<Vec<String>, ParseError> {
    let sign = |sign: &Value| sign.as_str().map(str::to_owned).or_else(|| Some(sign.as_u64()?.to_string()));
    let text = |item: &Value| match item {
        Value::Array(signs) => Some(signs.iter().map(sign).collect::<Option<Vec<_>>>()?.join(" ")),
        _ => item.as_str().map(str::to_owned),
    };
    let all = json[field].as_array().and_then(|items| items.iter().map(text).collect());
    all.ok_or_else(|| must_be(field, "a list of texts"))
}

/// A number or a text as a person would write it. Null is empty.
pub fn plain(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.trim().to_owned(),
        other => other.as_f64().map_or_else(|| other.to_string(), |number| number.to_string()),
    }
}

/// A field that lists anything.
pub fn list<'a>(json: &'a Value, field: &str) -> Result<&'a [Value], ParseError> {
    json[field].as_array().map(Vec::as_slice).ok_or_else(|| must_be(field, "a list"))
}

/// A field that may be absent. Scripts and spreadsheets also write 8 as `8.0` or `"8"`.
pub fn count(json: &Value, field: &str) -> Result<Option<usize>, ParseError> {
    let count = match &json[field] {
        Value::Null => return Ok(None),
        Value::String(text) => text.trim().parse().ok(),
        other => other.as_f64().filter(|number| *number >= 0.0 && number.fract() == 0.0).map(|number| number as usize),
    };
    count.map(Some).ok_or_else(|| must_be(field, "a whole number"))
}

/// A field that may be absent. They also write `true` as `1`, `"TRUE"` or `"yes"`.
pub fn switch(json: &Value, field: &str) -> Result<Option<bool>, ParseError> {
    match json[field].to_string().trim_matches(['"', ' ']).to_lowercase().as_str() {
        "null" | "" => Ok(None),
        "true" | "yes" | "1" => Ok(Some(true)),
        "false" | "no" | "0" => Ok(Some(false)),
        _ => Err(must_be(field, "true or false")),
    }
}

/// A field that lists texts, or is absent.
pub fn texts_or_none(json: &Value, field: &str) -> Result<Vec<String>, ParseError> {
    if json[field].is_null() { Ok(Vec::new()) } else { texts(json, field) }
}

/// Gives the rows of the field `grid` to a reader of the plain form.
pub fn grid<T>(json: &Value, parse: impl FnOnce(&str) -> Result<T, ParseError>) -> Result<T, ParseError> {
    parse(&texts(json, "grid")?.join("\n")).map_err(|why| why.with_lines_as("`grid` row"))
}

/// Reads each entry of a list. A fault names its entry, as in "row 2".
pub fn entries<Entry, T>(
    noun: &'static str,
    list: impl IntoIterator<Item = Entry>,
    mut read: impl FnMut(Entry) -> Result<T, ParseError>,
) -> Result<Vec<T>, ParseError> {
    list.into_iter().zip(1..).map(|(entry, number)| read(entry).map_err(|why| why.in_entry(noun, number))).collect()
}

pub fn must_be(field: &str, what: &str) -> ParseError {
    ParseError::new(format!("`{field}` must be {what}"))
}

/// The cells that a field lists. None if it has anything else.
pub fn cells(json: &Value, field: &str) -> Vec<super::Cell> {
    serde_json::from_value(json[field].clone()).unwrap_or_default()
}

/// A field that has rows of signs.
pub fn signs(json: &Value, field: &str) -> Option<super::Grid<char>> {
    super::Grid::of_rows(&texts(json, field).ok()?)
}
