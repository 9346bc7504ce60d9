//! Letters and digits from ink, with how sure each is.

mod network;

use std::sync::LazyLock;

pub(super) use self::network::ink_reach;
use self::network::{CAPITAL, DIGITS, LETTERS, Network, PATCH, WEIGHT_UNIT, add_patch, strip};
use super::{Spot, plane::Plane};

/// Patches are classified this many at a time, which keeps the work in the processor's cache.
const BATCH: usize = 32;

/// The output of `make glyphs`.
static FOR_LETTERS: LazyLock<Network> = LazyLock::new(|| load(LETTERS, include_bytes!("letters.bin")));
static FOR_DIGITS: LazyLock<Network> = LazyLock::new(|| load(DIGITS, include_bytes!("digits.bin")));

fn load(signs: &str, weights: &[u8]) -> Network {
    let mut weights = weights.as_chunks().0.iter();
    Network::fill(signs, |_| f32::from(i16::from_le_bytes(*weights.next().expect("a weight for each"))) * WEIGHT_UNIT)
}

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
    let mut patches = Vec::new();
    spots.iter().for_each(|&spot| add_patch(&strip(ink, spot, height, 0), 0, &mut patches));
    classify(&patches)
}

/// What is centred on each point of a line of text, in steps of `height / STEPS_PER_HEIGHT` from `start`.
/// So letters that touch need not be cut apart.
pub(super) fn read_along(ink: &Plane, start: Spot, length: f32, height: f32) -> Vec<Glyph> {
    const FAINT: u8 = 12;
    let steps = (length / height * STEPS_PER_HEIGHT) as usize;
    let (strip, mut patches) = (strip(ink, start, height, steps), Vec::new());
    let has_ink = |step: &usize| strip.values.chunks(strip.width).any(|row| row[step + PATCH / 2] > FAINT);
    (0..=steps).filter(has_ink).for_each(|step| add_patch(&strip, step, &mut patches));
    let mut glyphs = classify(&patches).into_iter();
    (0..=steps).map(|step| has_ink(&step).then(|| glyphs.next()).flatten().unwrap_or(Glyph::BLANK)).collect()
}

/// The same for digits: at each point the likeliest digit, with its chance.
pub(super) fn digits_along(ink: &Plane, start: Spot, length: f32, height: f32) -> Vec<(u8, f32)> {
    let steps = (length / height * STEPS_PER_HEIGHT) as usize;
    let (strip, mut patches) = (strip(ink, start, height, steps), Vec::new());
    (0..=steps).for_each(|step| add_patch(&strip, step, &mut patches));
    let chances = FOR_DIGITS.classify(&patches);
    let best = chances.chunks(FOR_DIGITS.classes()).map(|chances| peak(&chances[..DIGITS.len()]));
    best.map(|(digit, chance)| (digit as u8, chance)).collect()
}

pub(super) const STEPS_PER_HEIGHT: f32 = CAPITAL;

fn classify(patches: &[f32]) -> Vec<Glyph> {
    let chances: Vec<_> = patches.chunks(BATCH * PATCH * PATCH).flat_map(|batch| FOR_LETTERS.classify(batch)).collect();
    let glyph = |chances: &[f32]| Glyph {
        capitals: std::array::from_fn(|letter| chances[letter]),
        small: std::array::from_fn(|letter| chances[26 + letter]),
        no_letter: chances[LETTERS.len()],
    };
    chances.chunks(FOR_LETTERS.classes()).map(glyph).collect()
}
