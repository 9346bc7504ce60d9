//! Lines of text.

use std::ops::Range;

use itertools::Itertools;

use super::{
    Area, Colour, Picture,
    blobs::{bounds, marks},
    glyphs::{self, Glyph, STEPS_PER_HEIGHT, capital, likeliest},
    plane::Plane,
    quantile,
};

/// In letters' heights. A wider gap is between two columns.
const WIDEST_SPACE: f32 = 1.4;
const NARROWEST_SPACE: f32 = 0.28;

/// The widest tick box or number before a word, in letters' heights, and the least gap after it.
const WIDEST_TICK: f32 = 1.9;
const NARROWEST_TICK_GAP: f32 = 0.15;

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
    /// Where the first step is, across.
    start: f32,
    /// From the left.
    marks: Vec<Area>,
}

impl Line {
    /// Reads all the text that some marks make up, from the top.
    pub fn read_all(ink: &Plane, marks: Vec<Area>) -> Vec<Self> {
        rows(marks).into_iter().map(|marks| Self::read(ink, marks)).collect()
    }

    /// There must be a mark.
    pub fn read(ink: &Plane, marks: Vec<Area>) -> Self {
        let tallest = marks.iter().map(|mark| mark.height()).max().unwrap_or(0);
        let letters = marks.iter().filter(|mark| mark.height() * 2 > tallest);
        // Some letters hang below the line, and none stands above it.
        let baseline = quantile(letters.map(|mark| mark.bottom as f32), 0.25);
        let height = baseline - bounds(&marks).top as f32;
        Self::read_on(ink, marks, baseline, height)
    }

    /// Where more is known of the line than its own marks show.
    pub fn read_on(ink: &Plane, marks: Vec<Area>, baseline: f32, height: f32) -> Self {
        let area = bounds(&marks);
        let glyphs = glyphs::read_along(ink, (area.left as f32, baseline - height / 2.0), area.width() as f32, height);
        Self { area, height, baseline, glyphs, start: area.left as f32, marks }
    }

    /// Its likeliest letters, as capitals and with nothing between them.
    pub fn letters(&self) -> String {
        let letter =
            |glyph: &Glyph| Some(likeliest(&glyph.in_either_case())).filter(|&(_, chance)| chance > glyph.no_letter);
        let runs = self.glyphs.iter().map(|glyph| letter(glyph).map(|(letter, _)| capital(letter))).dedup_with_count();
        let runs = runs.collect_vec();
        // A stroke of one letter can pass for another letter, for a single step at its side.
        let is_stray = |at: usize| {
            let is_longer = |other: usize| runs.get(other).is_some_and(|&(steps, own)| steps > 1 && own.is_some());
            runs[at].0 == 1 && (is_longer(at + 1) || is_longer(at.wrapping_sub(1)))
        };
        (0..runs.len()).filter(|&at| !is_stray(at)).filter_map(|at| runs[at].1).collect()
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
        let (at, gap) = self.gaps().max_by_key(|(_, gap)| gap.len())?;
        let step = (((gap.start + gap.end) as f32 / 2.0 - self.start) / self.height * STEPS_PER_HEIGHT) as usize;
        let part = |marks: &[Area], glyphs: &[Glyph], start| Self {
            area: bounds(marks),
            glyphs: glyphs.to_vec(),
            marks: marks.to_vec(),
            start,
            ..*self
        };
        (gap.len() as f32 >= NARROWEST_SPACE * self.height).then(|| {
            let later = self.start + step as f32 * self.height / STEPS_PER_HEIGHT;
            let (before, after) = self.glyphs.split_at(step.min(self.glyphs.len()));
            [part(&self.marks[..at], before, self.start), part(&self.marks[at..], after, later)]
        })
    }

    /// Without any bullet, dash or stop that stands apart at an end.
    pub fn trimmed(mut self) -> Self {
        for end in [End::Left, End::Right] {
            if let Some(rest) = self.without_tick(end) {
                let step = |x: usize| {
                    (((x as f32 - self.start) / self.height * STEPS_PER_HEIGHT) as usize).min(self.glyphs.len())
                };
                let (kept, all) = (bounds(&rest), self.area);
                let tick =
                    if end == End::Left { step(all.left)..step(kept.left) } else { step(kept.right)..step(all.right) };
                if self.glyphs[tick].iter().all(|glyph| glyph.no_letter > 0.5) {
                    (self.area, self.marks) = (kept, rest);
                }
            }
        }
        self
    }

    /// Its marks without what stands apart at one end, as a tick box, a bullet or a number does.
    pub fn without_tick(&self, end: End) -> Option<Vec<Area>> {
        let usual = quantile(self.gaps().map(|(_, gap)| gap.len() as f32).chain([0.0]), 0.5);
        let is_after_tick = |gap: &Range<usize>| {
            let width = if end == End::Left { gap.start - self.area.left } else { self.area.right - gap.end };
            width as f32 <= WIDEST_TICK * self.height
                && gap.len() as f32 >= (NARROWEST_TICK_GAP * self.height).max(1.5 * usual + 1.0)
        };
        self.cut_at(self.gaps().filter(|(_, gap)| is_after_tick(gap)).max_by_key(|(_, gap)| gap.len())?.0, end)
    }

    /// The same for a box or a circle that is as close as a letter.
    pub fn without_square(&self, end: End) -> Option<Vec<Area>> {
        let last = self.marks.len() - 1;
        let (outer, at) = if end == End::Left { (self.marks[0], 1) } else { (self.marks[last], last) };
        self.cut_at(at, end).filter(|_| outer.width().abs_diff(outer.height()) * 6 <= outer.height())
    }

    fn cut_at(&self, mark: usize, end: End) -> Option<Vec<Area>> {
        let rest = if end == End::Left { &self.marks[mark..] } else { &self.marks[..mark] };
        (!rest.is_empty() && bounds(rest).width() as f32 > self.height).then(|| rest.to_vec())
    }

    /// Each with the place of the mark after it.
    fn gaps(&self) -> impl Iterator<Item = (usize, Range<usize>)> {
        let gaps = self.marks.iter().scan(0, |end, mark| Some(std::mem::replace(end, mark.right.max(*end))..mark.left));
        gaps.enumerate().skip(1)
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum End {
    Left,
    Right,
}

/// The marks of each line, from the top and from the left.
pub(super) fn rows(mut marks: Vec<Area>) -> Vec<Vec<Area>> {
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
    rows.into_iter().sorted_by_key(|(row, _)| row.top).map(|(_, members)| members).collect()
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
