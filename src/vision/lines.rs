//! Lines of text.

use itertools::Itertools;

use super::{
    Area, Colour, Picture,
    blobs::marks,
    glyphs::{self, Glyph, STEPS_PER_HEIGHT, capital, likeliest},
    plane::Plane,
    quantile,
};

/// In letters' heights. A wider gap is between two columns.
const WIDEST_SPACE: f32 = 1.4;
const NARROWEST_SPACE: f32 = 0.28;

/// A page of prose is no puzzle, and is not worth reading to the end.
const MOST_MARKS: usize = 3000;

#[derive(Debug, Clone)]
pub(super) struct Line {
    pub area: Area,
    /// Of its capitals.
    pub height: f32,
    pub baseline: f32,
    /// At each step along it.
    pub glyphs: Vec<Glyph>,
    /// The step at the middle of each space, and its width in pixels.
    spaces: Vec<(usize, usize)>,
}

impl Line {
    /// Reads all the text that some marks make up, from the top.
    pub fn read_all(ink: &Plane, mut marks: Vec<Area>) -> Vec<Self> {
        marks.retain(|mark| mark.height() >= 4 && mark.width() <= 15 * mark.height());
        marks.sort_by_key(|mark| mark.left);
        let mut rows: Vec<(Area, Vec<Area>)> = Vec::new();
        for mark in marks.into_iter().take(MOST_MARKS) {
            match rows.iter_mut().filter(|(row, _)| continues(*row, mark)).max_by_key(|(row, _)| row.right) {
                Some((row, members)) => {
                    *row = row.with(mark);
                    members.push(mark);
                }
                None => rows.push((mark, vec![mark])),
            }
        }
        rows.retain(|(row, _)| row.height() >= 5 && row.width() > row.height());
        rows.sort_by_key(|(row, _)| row.top);
        rows.iter().map(|(row, members)| Self::read(ink, *row, members)).collect()
    }

    fn read(ink: &Plane, area: Area, marks: &[Area]) -> Self {
        let tallest = marks.iter().map(|mark| mark.height()).max().unwrap_or(0);
        let letters = marks.iter().filter(|mark| mark.height() * 2 > tallest);
        // Some letters hang below the line, and none stands above it.
        let baseline = quantile(letters.map(|mark| mark.bottom as f32), 0.25);
        let height = baseline - area.top as f32;
        let glyphs = glyphs::read_along(ink, (area.left as f32, baseline - height / 2.0), area.width() as f32, height);
        let ends = marks.iter().scan(0, |end, mark| Some((std::mem::replace(end, mark.right.max(*end)), mark.left)));
        let spaces = ends.skip(1).filter(|&(end, next)| next as f32 - end as f32 >= NARROWEST_SPACE * height);
        let step = |x: usize| ((x - area.left) as f32 / height * STEPS_PER_HEIGHT) as usize;
        Self {
            area,
            height,
            baseline,
            glyphs,
            spaces: spaces.map(|(end, next)| (step((end + next) / 2), next - end)).collect(),
        }
    }

    /// Its likeliest letters, as capitals and with nothing between them.
    pub fn letters(&self) -> String {
        let letter =
            |glyph: &Glyph| Some(likeliest(&glyph.in_either_case())).filter(|&(_, chance)| chance > glyph.no_letter);
        self.glyphs.iter().map(|glyph| letter(glyph).map(|(letter, _)| capital(letter))).dedup().flatten().collect()
    }

    /// Whether it is print, and not a picture or the gaps in lighter print.
    pub fn is_legible(&self) -> bool {
        let peaks =
            self.glyphs.iter().filter(|glyph| glyph.no_letter < 0.3).map(|glyph| likeliest(&glyph.in_either_case()).1);
        let (peaks, widths) = (peaks.collect_vec(), self.area.width() as f32 / self.height);
        peaks.len() as f32 >= 1.2 * widths && peaks.iter().sum::<f32>() >= 0.75 * peaks.len() as f32
    }

    /// At its widest space.
    pub fn split(&self) -> Option<[Self; 2]> {
        let widest = self.spaces.iter().position_max_by_key(|(_, width)| width)?;
        let (step, area) = (self.spaces[widest].0, self.area);
        let x = (area.left + (step as f32 * self.height / STEPS_PER_HEIGHT) as usize).min(area.right);
        let part = |area, glyphs: &[Glyph], spaces| Self { area, glyphs: glyphs.to_vec(), spaces, ..*self };
        let later = self.spaces[widest + 1..].iter().map(|&(own, width)| (own - step, width)).collect();
        Some([
            part(Area { right: x, ..area }, &self.glyphs[..step], self.spaces[..widest].to_vec()),
            part(Area { left: x, ..area }, &self.glyphs[step..], later),
        ])
    }
}

fn continues(row: Area, mark: Area) -> bool {
    let (shorter, taller) = (row.height().min(mark.height()), row.height().max(mark.height()));
    let overlap = row.bottom.min(mark.bottom).saturating_sub(row.top.max(mark.top));
    overlap * 2 > shorter
        && mark.height() <= 2 * row.height()
        && mark.left.saturating_sub(row.right) as f32 <= WIDEST_SPACE * taller as f32
}

/// The letters of each line of dark text, as capitals.
pub fn read_text(picture: &Picture) -> Vec<String> {
    let reach = (picture.area().height() / 8).max(2);
    let ink = picture.plane(Colour::luma).ink(reach);
    Line::read_all(&ink, marks(&ink, reach)).iter().map(Line::letters).filter(|letters| !letters.is_empty()).collect()
}
