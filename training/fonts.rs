//! Outlines from font files, scaled so that a capital is 1 high and stands on y = 0.

use std::{collections::HashMap, path::Path};

use anyhow::{Result, ensure};
use tiny_skia::{PathBuilder, Transform};
use ttf_parser::{Face, OutlineBuilder};
use walkdir::WalkDir;

use crate::alphabet::Alphabet;

/// Fonts with these in their names put other signs in the letters' places, or draw no plain letters.
const UNFIT: [&str; 10] = ["symbol", "d050000", "math", "_i.", "_k.", "z003", "chorus", "keyfont", "cmunu", "hairline"];

pub struct Glyph {
    pub outline: tiny_skia::Path,
    pub advance: f32,
}

pub struct Font {
    pub glyphs: HashMap<char, Glyph>,
    pub is_italic: bool,
    pub alphabet: Alphabet,
}

/// The fonts of one package. Each package is drawn from equally often, however many weights it has.
pub type Family = Vec<Font>;

pub fn load(folder: &Path, alphabet: Alphabet) -> Result<Vec<Family>> {
    let mut families = Vec::new();
    for package in WalkDir::new(folder).min_depth(1).max_depth(1).sort_by_file_name() {
        let mut family = Family::new();
        for file in WalkDir::new(package?.path()).sort_by_file_name() {
            let file = file?;
            let name = file.file_name().to_string_lossy().to_lowercase();
            let is_font = file.file_type().is_file() && (name.ends_with(".ttf") || name.ends_with(".otf"));
            if is_font && !UNFIT.iter().any(|word| name.contains(word)) {
                family.extend(font(&std::fs::read(file.path())?, alphabet));
            }
        }
        families.extend((!family.is_empty()).then_some(family));
    }
    ensure!(!families.is_empty(), "{} has no folders of fonts", folder.display());
    Ok(families)
}

fn font(file: &[u8], alphabet: Alphabet) -> Option<Font> {
    let face = Face::parse(file, 0).ok()?;
    let scale = 1.0 / f32::from(face.glyph_bounding_box(face.glyph_index('H')?)?.y_max);
    let glyph = |character| {
        let (id, mut pen) = (face.glyph_index(character)?, Pen(PathBuilder::new()));
        face.outline_glyph(id, &mut pen)?;
        let outline = pen.0.finish()?.transform(Transform::from_scale(scale, -scale))?;
        Some((character, Glyph { outline, advance: f32::from(face.glyph_hor_advance(id)?) * scale }))
    };
    let glyphs: HashMap<_, _> =
        alphabet.signs().chars().chain(alphabet.marks().chars()).map(glyph).collect::<Option<_>>()?;
    // Old-style digits are as low as small letters, and no game has them.
    let is_old_style = glyphs.get(&'0').is_some_and(|zero| zero.outline.bounds().height() < 0.9);
    (!is_old_style).then(|| Font { glyphs, is_italic: face.is_italic() || face.is_oblique(), alphabet })
}

struct Pen(PathBuilder);

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
