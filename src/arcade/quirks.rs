//! Ways for the arcade to prove our guesses about the real pages false.

use anyhow::{Context, Result};
use itertools::Itertools;
use strum::IntoEnumIterator;

use crate::settings::ArcadeSettings;

#[derive(Debug, Clone, Copy, PartialEq, strum::Display, strum::EnumString, strum::EnumIter)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub(super) enum Quirk {
    OtherIds,
    OtherFrame,
    SlowInput,
    UnknownResults,
    /// Wordtwist replies in words that we do not know.
    OtherReplies,
    /// Circuits turns its tiles the other way.
    Anticlockwise,
    /// Circuits is drawn only in the ways that are named, and not in each by turns.
    Images,
    Rotated,
    Canvas,
}

#[derive(Debug, Clone)]
pub struct Quirks(Vec<Quirk>);

impl Quirks {
    pub fn new(settings: &ArcadeSettings) -> Result<Self> {
        let parse = |name: &String| {
            let unknown = || format!("arcade.quirks has {name:?}; choose from {}", Quirk::iter().join(", "));
            name.parse().ok().with_context(unknown)
        };
        settings.quirks.iter().map(parse).try_collect().map(Self)
    }

    pub(super) fn has(&self, quirk: Quirk) -> bool {
        self.0.contains(&quirk)
    }

    /// The name that we expect, or with `other-ids` another.
    pub(super) fn name(&self, expected: &str) -> String {
        if self.has(Quirk::OtherIds) { format!("new-{expected}") } else { expected.to_owned() }
    }

    /// For a page's script.
    pub(super) fn names(&self) -> String {
        self.0.iter().join(" ")
    }
}
