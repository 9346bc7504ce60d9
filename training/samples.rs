//! Made-up patches: a letter in a grid or in a word, as a screen, a printer or a scanner would leave it.

use std::ops::Range;

use fastrand::Rng;
use tiny_skia::{FillRule, Mask, Path, PathBuilder, PathSegment, Point, Rect, Stroke, Transform};

use crate::{
    alphabet::Alphabet,
    fonts::{Family, Font},
    vision::{
        network::{CAPITAL, add_patch, ink_reach, strip},
        plane::Plane,
    },
};

/// One pixel of a patch, in capitals' heights.
const PIXEL: f32 = 1.0 / CAPITAL;

pub struct Batch {
    pub patches: Vec<f32>,
    pub classes: Vec<usize>,
}

impl Batch {
    pub fn draw(families: &[Family], size: usize, rng: &mut Rng) -> Self {
        let mut batch = Self { patches: Vec::new(), classes: Vec::new() };
        while batch.classes.len() < size {
            let family = &families[rng.usize(..families.len())];
            let font = &family[rng.usize(..family.len())];
            if font.is_italic && !chance(rng, 0.15) {
                continue;
            }
            let mut scene = if chance(rng, 0.4) { Scene::cell(font, rng) } else { Scene::word(font, rng) };
            scene.clutter(rng);
            let height = between(rng, 7.5_f32.ln()..26.0_f32.ln()).exp();
            let picture = scene.print(height, rng);
            let (middle, guessed) = (picture.width as f32 / 2.0, height * between(rng, 0.86..1.2));
            add_patch(&strip(&picture.ink(ink_reach(guessed)), (middle, middle), guessed, 0), 0, &mut batch.patches);
            batch.classes.push(scene.class);
        }
        batch
    }
}

/// Outlines around the point (0, 0), at which the network looks.
struct Scene {
    letters: Vec<Path>,
    lines: Vec<Path>,
    class: usize,
}

impl Scene {
    /// A reader centres a grid's letter by its own outline.
    fn cell(font: &Font, rng: &mut Rng) -> Self {
        let is_capital = chance(rng, 0.75);
        let own = if chance(rng, 0.04) { font.alphabet.any_mark(rng) } else { font.alphabet.any_sign(is_capital, rng) };
        let (across, down) = (between(rng, 1.15..2.4), between(rng, 1.3..2.4));
        let (x, y) = (jitter(rng, 1.6 * PIXEL), jitter(rng, 1.6 * PIXEL));
        let mut letters = Vec::new();
        for (column, row) in [(0, 0), (-1, 0), (1, 0), (0, -1), (0, 1)] {
            let glyph = &font.glyphs[&if letters.is_empty() { own } else { font.alphabet.any_sign(is_capital, rng) }];
            let outline = bent(&glyph.outline, rng);
            let (middle_x, middle_y) = middle(&outline);
            letters.extend(moved(&outline, x + column as f32 * across - middle_x, y + row as f32 * down - middle_y));
        }
        let border = Rect::from_xywh(jitter(rng, 0.15) - across / 2.0, jitter(rng, 0.15) - down / 2.0, across, down);
        let lines = border.filter(|_| across > 1.4 && chance(rng, 0.3)).map(PathBuilder::from_rect);
        Self { letters, lines: Vec::from_iter(lines), class: font.alphabet.class_of(own) }
    }

    /// A reader slides along a line of text, so it also sees the gaps between letters.
    fn word(font: &Font, rng: &mut Rng) -> Self {
        let (is_capital, tracking) = (chance(rng, 0.6), between(rng, -0.1..0.0) + rng.f32().powi(3) * 0.5);
        let (mut pen, mut placed) = (0.0, Vec::new());
        let (first, last) = (rng.usize(0..6).saturating_sub(3), 4 - rng.usize(0..6).saturating_sub(3));
        for index in first..=last {
            let is_initial = index == first && first > 0 && rng.bool();
            let character = if chance(rng, 0.04) {
                font.alphabet.any_mark(rng)
            } else {
                font.alphabet.any_sign(is_capital || is_initial, rng)
            };
            let glyph = &font.glyphs[&character];
            placed.push((character, pen, pen + middle(&glyph.outline).0));
            pen += glyph.advance + tracking + jitter(rng, 0.04) + if chance(rng, 0.04) { 0.4 } else { 0.0 };
        }
        let (own, _, own_middle) = placed[2 - first];
        let gap = own_middle + between(rng, 1.7 * PIXEL..0.75) * if rng.bool() { 1.0 } else { -1.0 };
        let is_gap = chance(rng, 0.6) && placed.iter().all(|&(.., middle)| (middle - gap).abs() > 1.7 * PIXEL);
        let x = if is_gap { gap } else { own_middle + between(rng, -PIXEL..PIXEL) };
        // A word with no tall letter is taken for a smaller one that has them.
        let is_short = font.alphabet == Alphabet::Letters && !is_capital && chance(rng, 0.15);
        let (zoom, baseline) = (if is_short { 1.3 } else { 1.0 }, 0.5 + jitter(rng, 1.3 * PIXEL));
        let (leading, mut letters) = (between(rng, 1.4..2.4), Vec::new());
        for &(character, pen, _) in placed.iter().filter(|&&(.., middle)| (middle - x).abs() < 1.6) {
            let other_line = (font.alphabet.any_sign(is_capital, rng), if rng.bool() { leading } else { -leading });
            for (character, drop) in [(character, 0.0), other_line] {
                let place = Transform::from_row(zoom, 0.0, 0.0, zoom, (pen - x) * zoom, baseline + drop * zoom);
                letters.extend(bent(&font.glyphs[&character].outline, rng).transform(place));
            }
        }
        Self {
            letters,
            lines: Vec::new(),
            class: if is_gap { font.alphabet.no_sign() } else { font.alphabet.class_of(own) },
        }
    }

    /// A pen's ring around a found word passes near a letter, and now and then through it.
    fn clutter(&mut self, rng: &mut Rng) {
        while chance(rng, 0.15) {
            let (angle, distance) = (rng.u8(..8) as f32 * 45.0 + jitter(rng, 8.0), between(rng, 0.35..1.0));
            let line = Rect::from_xywh(-2.0, distance, 4.0, 3.0).map(PathBuilder::from_rect);
            self.lines.extend(line.and_then(|line| line.transform(Transform::from_rotate(angle))));
        }
    }

    /// Dark on light, with capitals `height` pixels high.
    fn print(&self, height: f32, rng: &mut Rng) -> Plane {
        let side = (height * 2.3) as u32 + 2;
        let view = Transform::from_translate(side as f32 / 2.0, side as f32 / 2.0)
            .pre_scale(height * (jitter(rng, 0.33) - 0.03).exp(), height)
            .pre_rotate(jitter(rng, 4.0))
            .pre_concat(Transform::from_skew(jitter(rng, 0.08), 0.0));
        let mask = || Mask::new(side, side).expect("not empty");
        let (mut letters, mut lines) = (mask(), mask());
        let stroked = |path: &Path, width| path.stroke(&Stroke { width, ..Stroke::default() }, height);
        let boldening = chance(rng, 0.25).then(|| between(rng, 0.02..0.09));
        for outline in self.letters.iter().filter(|outline| is_in_sight(outline)) {
            letters.fill_path(outline, FillRule::Winding, true, view);
            if let Some(edge) = boldening.and_then(|width| stroked(outline, width)) {
                letters.fill_path(&edge, FillRule::Winding, true, view);
            }
        }
        for line in self.lines.iter().filter_map(|line| stroked(line, between(rng, 0.03..0.12))) {
            lines.fill_path(&line, FillRule::Winding, true, view);
        }
        let line_strength = between(rng, 0.2..1.3).min(1.0);
        let cover = letters.data().iter().zip(lines.data());
        let cover = cover.map(|(&letter, &line)| letter.max((f32::from(line) * line_strength) as u8)).collect();
        spoil(Plane { width: side as usize, height: side as usize, values: cover }, height, rng)
    }
}

/// Turns how much ink covers each pixel into brightness, with blur, thresholding, a highlight and noise.
fn spoil(cover: Plane, height: f32, rng: &mut Rng) -> Plane {
    let blur = if chance(rng, 0.4) { between(rng, 0.2..0.45 + height * 0.03) } else { 0.0 };
    let (gamma, noise) = (between(rng, -0.5..0.5).exp(), rng.f32().powi(3) * 0.2);
    let strongest = f32::from(cover.values.iter().copied().max().unwrap_or(0).max(1));
    let threshold = (height > 11.0 && chance(rng, 0.15)).then(|| between(rng, 0.25..0.5));
    let (ink, highlight) =
        (between(rng, 0.0..130.0), if chance(rng, 0.25) { between(rng, 170.0..250.0) } else { 250.0 });
    let (slope, edge) = (between(rng, 0.0..std::f32::consts::TAU).sin_cos(), between(rng, -0.8..0.8) * height);
    let half = cover.width as f32 / 2.0;
    let brightness = |at: usize| {
        let (x, y) = ((at % cover.width) as f32 + 0.5, (at / cover.width) as f32 + 0.5);
        let around = [(-blur, -blur), (blur, -blur), (-blur, blur), (blur, blur)];
        let mut share = match blur {
            0.0 => f32::from(cover.values[at]) / strongest,
            _ => around.iter().map(|(across, down)| cover.between(x + across, y + down)).sum::<f32>() / 4.0 / strongest,
        };
        share = share.powf(gamma) + jitter(rng, noise);
        share = threshold.map_or(share, |threshold| f32::from(share > threshold));
        let paper = if (x - half) * slope.0 + (y - half) * slope.1 > edge { highlight } else { 250.0 };
        (paper + (ink - paper) * share) as u8
    };
    Plane { values: (0..cover.values.len()).map(brightness).collect(), ..cover }
}

/// As another designer might have drawn it: with its bars, bowls and tails a little elsewhere.
fn bent(outline: &Path, rng: &mut Rng) -> Path {
    let (bounds, (middle_x, middle_y)) = (outline.bounds(), middle(outline));
    let shares: [f32; 6] = std::array::from_fn(|_| jitter(rng, 0.1));
    let bend = |point: Point| {
        let (x, y) = (2.0 * (point.x - middle_x) / bounds.width(), 2.0 * (point.y - middle_y) / bounds.height());
        let across = shares[0] * x * y + shares[1] * (1.0 - x * x) + shares[2] * y * (1.0 - x * x);
        let down = shares[3] * x * y / 2.0 + shares[4] * (1.0 - y * y) + shares[5] * x * (1.0 - y * y);
        (point.x + across * bounds.width(), point.y + down * bounds.height())
    };
    let mut pen = PathBuilder::new();
    for segment in outline.segments() {
        match segment {
            PathSegment::MoveTo(end) => pen.move_to(bend(end).0, bend(end).1),
            PathSegment::LineTo(end) => pen.line_to(bend(end).0, bend(end).1),
            PathSegment::QuadTo(pull, end) => pen.quad_to(bend(pull).0, bend(pull).1, bend(end).0, bend(end).1),
            PathSegment::CubicTo(first, second, end) => {
                let [first, second, end] = [first, second, end].map(bend);
                pen.cubic_to(first.0, first.1, second.0, second.1, end.0, end.1);
            }
            PathSegment::Close => pen.close(),
        }
    }
    pen.finish().unwrap_or_else(|| outline.clone())
}

fn middle(outline: &Path) -> (f32, f32) {
    let bounds = outline.bounds();
    (bounds.left() + bounds.width() / 2.0, bounds.top() + bounds.height() / 2.0)
}

fn is_in_sight(outline: &Path) -> bool {
    let bounds = outline.bounds();
    bounds.left().max(bounds.top()).max(-bounds.right()).max(-bounds.bottom()) < 1.15
}

fn moved(outline: &Path, x: f32, y: f32) -> Option<Path> {
    outline.clone().transform(Transform::from_translate(x, y))
}

fn chance(rng: &mut Rng, chance: f32) -> bool {
    rng.f32() < chance
}

fn between(rng: &mut Rng, range: Range<f32>) -> f32 {
    range.start + rng.f32() * (range.end - range.start)
}

/// Up to `most` either way, and mostly less.
fn jitter(rng: &mut Rng, most: f32) -> f32 {
    (rng.f32() - rng.f32()) * most
}
