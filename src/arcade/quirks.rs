//! Ways for the arcade to prove our guesses about the real pages false.

use anyhow::{Result, ensure};
use itertools::Itertools;

use crate::{human::choices, settings::ArcadeSettings};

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
    /// Wordle has the original game's shadow DOM, and Squardle its markup of 2022.
    OriginalPage,
    /// Wordle's player has switched hard mode on.
    HardMode,
    /// Wordle keeps one game for each browser.
    Daily,
    /// Wordle and Squardle refuse our openers, and Wordle's answers are not in our list.
    OtherWords,
    /// Where's Wacky ends the game when a card that was seen is turned again, and makes no pair.
    Strict,
    /// A grid game waits for a button, and Cryptograms submits itself.
    OtherFinish,
    /// A grid game's marks, lines and walls have other classes.
    OtherMarks,
    /// A grid game's sizes are numbered from the largest.
    OtherSizes,
    /// Numbergrids wants its empty cells marked.
    MarkedEmpties,
    /// Cryptograms does not copy a letter to its other fields.
    SingleLetters,
}

#[derive(Debug, Clone)]
pub struct Quirks {
    chosen: Vec<Quirk>,
    /// What the length of each animation is multiplied by.
    pub(super) delays: f64,
    pub(super) tempo: f64,
    pub(super) is_for_people: bool,
}

impl Quirks {
    pub fn new(settings: &ArcadeSettings) -> Result<Self> {
        ensure!((0.0..=10.0).contains(&settings.delays), "arcade.delays must be from 0 to 10");
        ensure!((0.01..=100.0).contains(&settings.tempo), "arcade.tempo must be from 0.01 to 100");
        let ArcadeSettings { delays, tempo, is_for_people, .. } = *settings;
        Ok(Self { chosen: choices("arcade.quirks", &settings.quirks)?, delays, tempo, is_for_people })
    }

    pub(super) fn has(&self, quirk: Quirk) -> bool {
        self.chosen.contains(&quirk)
    }

    /// The name that we expect, or with `other-ids` another.
    pub(super) fn name(&self, expected: &str) -> String {
        if self.has(Quirk::OtherIds) { format!("new-{expected}") } else { expected.to_owned() }
    }

    /// For a page's script.
    pub(super) fn names(&self) -> String {
        self.chosen.iter().join(" ")
    }
}
