//! Where the values of a JSON text are, and what is wrong with those that are broken.

use serde_json::{Deserializer, Error, value::RawValue};

/// What a chat puts around the text that is copied from it.
pub(super) const FENCE: &str = "```";

/// Whether the newest line of a text shows that it is JSON Lines, or that it is not. The first bracket tells.
pub(super) fn shows_lines(line: &str, is_first: bool) -> Option<bool> {
    line.trim_start().starts_with(['{', '[', '<']).then(|| {
        let goes_on = line.trim_end().ends_with([',', '[', '{']);
        let is_one_value = match Deserializer::from_str(line).into_iter::<&RawValue>().next() {
            Some(Ok(value)) => value.get() == line.trim(),
            Some(Err(error)) => is_first && !goes_on && !error.is_eof(),
            None => false,
        };
        is_one_value && line.trim_start().starts_with('{')
    })
}

/// Below a title, it must also begin with a field, since a typed puzzle may have any brackets in it.
pub(super) fn is_json(text: &str) -> bool {
    let first = text.trim_start().lines().next().unwrap_or_default().trim_end();
    let has_field = |fields: &str| fields.trim_start().starts_with('"');
    first == "[" || in_object(first).is_some() || in_object(below_first_line(text)).is_some_and(has_field)
}

/// What follows the opening of an object, or of a list of them.
fn in_object(text: &str) -> Option<&str> {
    text.trim_start().strip_prefix('[').unwrap_or(text).trim_start().strip_prefix('{')
}

fn below_first_line(text: &str) -> &str {
    text.trim_start().split_once('\n').map_or("", |(_, rest)| rest)
}

/// Each value in a row of them, or in a list. A broken one comes with its fault.
pub(super) fn values(text: &str) -> Vec<(&str, Option<Error>)> {
    let (mut values, mut rest) = (Vec::new(), text.trim_start());
    while let Some(value) = Deserializer::from_str(rest).into_iter::<&RawValue>().next() {
        rest = match value {
            _ if rest.starts_with(FENCE) => below_first_line(rest),
            Ok(value) => {
                let items = serde_json::from_str(value.get()).unwrap_or_else(|_| vec![value]);
                values.extend(items.into_iter().map(|item| (item.get(), None)));
                rest[value.get().len()..].trim_start_matches(',')
            }
            Err(error) => {
                let after = after_fault(rest, &error);
                let own = rest[..rest.len() - after.len()].trim_end();
                let cut_line = serde_json::from_str::<&RawValue>(own).err().filter(|_| !own.contains('\n'));
                values.push((own, cut_line.or(Some(error))));
                after
            }
        }
        .trim_start();
    }
    values
}

/// From the next value that starts a line. A cut line swallows the one below it, so that may come before the fault.
/// The items of a broken list cannot be told from what is nested in them.
fn after_fault<'a>(text: &'a str, error: &Error) -> &'a str {
    let starts = text.match_indices('\n').map(|(end, _)| &text[end + 1..]);
    let next = starts.skip(error.line().saturating_sub(4)).find(|rest| rest.starts_with(['{', '[']));
    next.filter(|_| !(text.starts_with('[') && is_json(text))).unwrap_or_default()
}

/// The error is of a text that starts on `first_line`.
pub(super) fn fault(error: &Error, first_line: usize) -> String {
    let (reason, column) = (error.to_string(), error.column());
    let reason = reason.rsplit_once(" at line ").map_or(reason.as_str(), |(reason, _)| reason);
    match error.line() {
        ..=1 => format!("line {first_line} is not valid JSON: {reason} at column {column}"),
        own => format!("not valid JSON: {reason} at line {} column {column}", first_line + own - 1),
    }
}
