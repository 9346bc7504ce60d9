//! Letters and digits from ink, with how sure each is.

mod classifier;
mod columns;
#[allow(dead_code, reason = "the trainer uses the rest")]
mod network;

use std::sync::LazyLock;

pub(super) use self::network::ink_reach;
use self::{
    classifier::Classifier,
    network::{CAPITAL, DIGITS, LETTERS, PATCH, strip},
};
use super::{Spot, plane::Plane};

/// The output of `make glyphs`.
static FOR_LETTERS: LazyLock<Classifier> = LazyLock::new(|| Classifier::load(LETTERS, include_bytes!("letters.bin")));
static FOR_DIGITS: LazyLock<Classifier> = LazyLock::new(|| Classifier::load(DIGITS, include_bytes!("digits.bin")));

/// The chance of each letter from A to Z.
pub(super) type Letters = [f32; 26];

/// What may be at one spot.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Glyph {
    pub capitals: Letters,
    pub small: Letters,
    pub no_letter: f32,
}

impl Glyph {
    pub const BLANK: Self = Self { capitals: [0.0; 26], small: [0.0; 26], no_letter: 1.0 };

    pub fn in_either_case(&self) -> Letters {
        std::array::from_fn(|letter| self.capitals[letter] + self.small[letter])
    }
}

/// The likeliest letter's number, and its chance.
pub(super) fn likeliest(letters: &Letters) -> (usize, f32) {
    peak(letters)
}

fn peak(chances: &[f32]) -> (usize, f32) {
    chances.iter().copied().enumerate().fold((0, 0.0), |best, own| if own.1 > best.1 { own } else { best })
}

pub(super) fn capital(letter: usize) -> char {
    (b'A' + letter as u8).into()
}

/// Whether some glyphs are capitals, on the whole.
pub(super) fn are_capitals(glyphs: &[Glyph]) -> bool {
    glyphs.iter().flat_map(|glyph| glyph.capitals.iter().zip(glyph.small).map(|(big, small)| big - small)).sum::<f32>()
        > 0.0
}

/// What is centred on each spot, where capitals are `height` high.
pub(super) fn read_at(ink: &Plane, spots: &[Spot], height: f32) -> Vec<Glyph> {
    spots.iter().flat_map(|&spot| classify(&strip(ink, spot, height, 0), &[0])).collect()
}

/// What is centred on each point of a line of text, in steps of `height / STEPS_PER_HEIGHT` from `start`.
/// So letters that touch need not be cut apart.
pub(super) fn read_along(ink: &Plane, start: Spot, length: f32, height: f32) -> Vec<Glyph> {
    const FAINT: u8 = 12;
    let steps = (length / height * STEPS_PER_HEIGHT) as usize;
    let strip = strip(ink, start, height, steps);
    let has_ink = |step: &usize| strip.values.chunks(strip.width).any(|row| row[step + PATCH / 2] > FAINT);
    let mut glyphs = classify(&strip, &Vec::from_iter((0..=steps).filter(has_ink))).into_iter();
    (0..=steps).map(|step| has_ink(&step).then(|| glyphs.next()).flatten().unwrap_or(Glyph::BLANK)).collect()
}

/// The same for digits: at each point the likeliest digit, with its chance.
pub(super) fn digits_along(ink: &Plane, start: Spot, length: f32, height: f32) -> Vec<(u8, f32)> {
    let steps = (length / height * STEPS_PER_HEIGHT) as usize;
    let chances = FOR_DIGITS.classify(&strip(ink, start, height, steps), &Vec::from_iter(0..=steps));
    let best = chances.chunks(FOR_DIGITS.classes()).map(|chances| peak(&chances[..DIGITS.len()]));
    best.map(|(digit, chance)| (digit as u8, chance)).collect()
}

/// The chance of each digit, for one that is alone in the middle of its ink.
pub(super) fn digit_at(ink: &Plane, height: f32) -> [f32; 10] {
    let middle = (ink.width as f32 / 2.0, ink.height as f32 / 2.0);
    let chances = FOR_DIGITS.classify(&strip(ink, middle, height, 0), &[0]);
    std::array::from_fn(|digit| chances[digit])
}

pub(super) const STEPS_PER_HEIGHT: f32 = CAPITAL;

fn classify(strip: &Plane, offsets: &[usize]) -> Vec<Glyph> {
    let chances = FOR_LETTERS.classify(strip, offsets);
    let glyph = |chances: &[f32]| Glyph {
        capitals: std::array::from_fn(|letter| chances[letter]),
        small: std::array::from_fn(|letter| chances[26 + letter]),
        no_letter: chances[LETTERS.len()],
    };
    chances.chunks(FOR_LETTERS.classes()).map(glyph).collect()
}
