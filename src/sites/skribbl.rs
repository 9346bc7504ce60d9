//! The hints in a saved skribbl.io page. Its games are against people, so there is no player.

use super::{PageError, saved};
use crate::browser::Selector;

pub fn read_saved_page(html: &str) -> Result<String, PageError> {
    let hints = Selector::of(".hints .container div.hint");
    let signs =
        saved::select(html, &hints, |hint| hint.text().flat_map(str::chars).find(|sign| !sign.is_whitespace()))?;
    Ok(signs.into_iter().map(|sign| sign.unwrap_or(' ')).collect())
}
