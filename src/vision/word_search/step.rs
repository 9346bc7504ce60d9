//! One step along a word that is not read for sure, and the chances by which it is matched with a cell.

use crate::vision::glyphs::Letters;

/// A letter shows at about this many steps, which all tell the same story.
pub(super) const STEPS_PER_LETTER: f32 = 2.5;

/// No letter is ever less likely than this, and an account that is less likely than `HOPELESS` is dropped.
pub(super) const LEAST_CHANCE: f32 = 1e-5;
pub(super) const HOPELESS: f64 = 1e-24;

/// A faint letter that agrees with the next cell is seldom chance. Each letter earns this much, as a natural logarithm.
pub(super) const LETTER_CREDIT: f32 = 0.8;

/// The chance that no gap is seen between two letters.
pub(super) const NO_GAP: f32 = 0.01;

/// The chances of a gap and of each letter, as shares of the greatest of them.
pub(super) type Step = (f32, Letters);

/// By which an account's chance is multiplied at each new letter.
pub(super) fn arrival_credit() -> f32 {
    (LETTER_CREDIT * STEPS_PER_LETTER).exp()
}
