//! An element of a page as plain data, so that one reader serves a live page and a saved one.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;

use super::Rect;

/// What was not asked for, or what a saved page cannot tell, is empty.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct Element {
    /// Trimmed, and whether it shows or not.
    pub text: String,
    pub attributes: BTreeMap<String, String>,
    /// With its own tag.
    pub html: String,
    /// Its text, and each tag and each word of an attribute in it and in a holder that has nothing else. However a page
    /// marks a cell, some of these change.
    pub traits: BTreeSet<String>,

    /// Laid out, opaque and not hidden. It may still be covered.
    pub is_shown: bool,
    /// The lines that a person could read in it.
    pub shown_text: String,
    /// Whether it has any, shown or not.
    pub has_text: bool,
    /// The same for elements that have the same job, such as the cells of one board.
    pub kind: String,
    /// In the window, in CSS pixels.
    pub rect: Rect,
    pub background: Option<[u8; 3]>,
    /// Their widths, from the left one clockwise.
    pub borders: [f32; 4],
}
