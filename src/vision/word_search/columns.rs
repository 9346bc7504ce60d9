//! A second look at a list, once its layout is known.
//!
//! The words that are in the grid show where each column begins, how high its letters are, and where its other lines
//! must be. So a word that a drawing touches is still read, and one that cannot be read is still noticed.

use std::ops::Range;

use itertools::Itertools;

use super::{
    bank::FAINTEST_PRINT,
    candidate::{Candidate, Reader},
    lens::FULL_INK,
};
use crate::vision::{
    Area,
    blobs::{bounds, marks},
    glyphs::ink_reach,
    lines::{Line, rows},
    quantile,
};

/// In letters' heights: how far a word may begin from its column's edge.
const ON_EDGE: f32 = 0.35;

/// In letters' heights: how far above and below its baseline a line is looked for.
const BAND: (f32, f32) = (1.3, 0.3);

/// A list's lines are at most this many letters' heights apart.
pub(super) const WIDEST_LEADING: f32 = 3.6;

struct Column {
    /// What most of its words cover, across.
    core: Range<usize>,
    /// Where all its words begin, if they begin alike.
    edge: Option<f32>,
    baselines: Vec<f32>,
    /// Of the whole list's tall letters.
    height: f32,
    /// What brings the list's ink to full strength.
    gain: f32,
}

/// Mends the words of a list, and adds the lines that were missed. Each line in a column comes with `true`.
pub(super) fn look_again(list: Vec<Candidate>, reader: &Reader<'_>, grid: Area) -> Vec<(Candidate, bool)> {
    let columns =
        Column::all_of(&list.iter().filter(|own| own.is_evidence()).map(|own| &own.line).collect_vec(), reader);
    let mut list = list.into_iter().map(|own| (own, false)).collect_vec();
    let drops = columns.iter().flat_map(|column| column.baselines.iter().tuple_windows().map(|(one, next)| next - one));
    let leading = drops.filter(|&drop| drop > 1.2 * columns[0].height).reduce(f32::min);
    for column in &columns {
        let mut look = |baseline: f32| {
            let is_free = !grid.contains((column.core.start as f32, baseline - column.height / 2.0));
            is_free.then(|| column.look_at(baseline, &mut list, reader)).flatten()
        };
        column.baselines.iter().for_each(|&baseline| _ = look(baseline));
        let Some(leading) = leading else { continue };
        let is_new = |baseline: &f32| column.baselines.iter().all(|own| (own - baseline).abs() > 0.6 * leading);
        for (mut baseline, step) in
            [(column.baselines[0], -leading)].into_iter().chain(column.baselines.iter().map(|&own| (own, leading)))
        {
            while let Some(next) = Some(baseline + step).filter(is_new).and_then(&mut look) {
                baseline = next;
            }
        }
    }
    list
}

impl Column {
    fn all_of(lines: &[&Line], reader: &Reader<'_>) -> Vec<Self> {
        let has_ticks = reader.has_ticks();
        let mut groups: Vec<Vec<&Line>> = Vec::new();
        for &line in lines.iter().sorted_by(|one, other| one.baseline.total_cmp(&other.baseline)) {
            let is_above = |last: &&Line| {
                let drop = (line.baseline - last.baseline) / line.height.max(last.height);
                (0.8..2.0 * WIDEST_LEADING).contains(&drop) && overlap(line.area, last.area.left..last.area.right)
            };
            match groups.iter_mut().find(|group| group.last().is_some_and(is_above)) {
                Some(group) => group.push(line),
                None => groups.push(vec![line]),
            }
        }
        let column = |group: &Vec<&Line>| {
            let height = quantile(lines.iter().map(|line| line.height), 0.7);
            let darkest = quantile(lines.iter().map(|line| reader.ink.darkest_in(line.area).into()), 0.5);
            let lefts = group.iter().map(|line| line.area.left as f32);
            // Some ticks are taken for letters.
            let [left, right] = [
                quantile(lefts.clone(), if has_ticks { 0.7 } else { 0.5 }),
                quantile(group.iter().map(|line| line.area.right as f32), 0.5),
            ];
            let on_edge = lefts.filter(|own| (own - left).abs() <= ON_EDGE * height).count();
            // Words of one length begin alike in a centred list too.
            let middles = group.iter().map(|line| line.area.middle().0);
            let middle = quantile(middles.clone(), 0.5);
            let centred = middles.filter(|own| (own - middle).abs() <= ON_EDGE * height).count();
            let has_edge = on_edge > 1 && (has_ticks || on_edge > centred && on_edge * 10 >= group.len() * 6);
            let baselines = group.iter().map(|line| line.baseline).collect();
            Self {
                core: left as usize..right as usize,
                edge: has_edge.then_some(left),
                baselines,
                height,
                gain: (FULL_INK / darkest).max(1.0),
            }
        };
        groups.iter().map(column).collect()
    }

    /// Puts the line at about this baseline in the list, if there is one, and returns its own baseline.
    fn look_at(&self, baseline: f32, list: &mut Vec<(Candidate, bool)>, reader: &Reader<'_>) -> Option<f32> {
        let mut marks = self.marks_on(baseline, reader)?;
        let (span, slack) = (bounds(&marks), ON_EDGE * self.height);
        let is_mostly_letters = self.is_mostly_letters(&marks, baseline);
        let baseline = self.true_baseline(&marks, baseline);
        let is_here = |(own, _): &mut (Candidate, bool)| {
            (own.line.area.top..own.line.area.bottom).contains(&((baseline - self.height / 3.0) as usize))
                && (own.line.baseline - baseline).abs() < self.height
                && overlap(own.line.area, span.left..span.right)
        };
        let first =
            list.extract_if(.., is_here).map(|(own, _)| own).sorted_by_key(|own| own.line.area.left).collect_vec();
        let is_inside = (self.baselines[0]..self.baselines[self.baselines.len() - 1]).contains(&baseline);
        let is_print = (is_inside || is_mostly_letters)
            && self.edge.is_none_or(|edge| is_inside || (span.left as f32 - edge).abs() <= slack);
        // A first letter that is too faint or too broken to make a mark may still be read.
        let start = self.edge.filter(|edge| (slack..1.5 * self.height).contains(&(span.left as f32 - edge)));
        marks.splice(..0, start.map(|edge| Area { left: edge as usize, right: span.left, ..span }));
        let is_whole = |Candidate { line, .. }: &Candidate| {
            // After the number 9 a word begins sooner than after 10.
            let begins_sooner = line.area.left < span.left && reader.is_after_tick(line);
            let begins_alike = line.area.left.abs_diff(span.left) as f32 <= slack && start.is_none();
            (begins_alike || begins_sooner) && line.area.right.abs_diff(span.right) as f32 <= slack
        };
        let is_indented = start.is_some_and(|edge| span.left as f32 - edge > 0.55 * self.height) && !reader.has_ticks();
        let stump = first.first().filter(|own| is_indented && own.is_in_grid()).map(|own| own.word.clone());
        let mut words = match &first[..] {
            [only] if only.is_plain() && !only.is_doubtful && is_whole(only) => first,
            parts if parts.iter().any(Candidate::is_heading) => first,
            _ => self.choose(first, self.read(marks, baseline, reader), reader),
        };
        words.iter_mut().for_each(|own| own.is_doubtful |= stump.as_ref() == Some(&own.word));
        let is_line = is_print || words.iter().any(|own| own.is_evidence() && own.word.len() > 3);
        list.extend(words.into_iter().map(|own| (own, is_line)));
        is_line.then_some(baseline)
    }

    fn true_baseline(&self, marks: &[Area], expected: f32) -> f32 {
        let bottoms = marks.iter().map(|mark| mark.bottom as f32);
        let near = bottoms.filter(|own| (own - expected).abs() < 0.2 * self.height).collect_vec();
        if near.is_empty() { expected } else { quantile(near, 0.4) }
    }

    fn is_mostly_letters(&self, marks: &[Area], baseline: f32) -> bool {
        // What reaches the top of the band goes on above it.
        let is_letter = |mark: &&Area| {
            let rise = (baseline - mark.top as f32) / self.height;
            (0.45..BAND.0 - 0.05).contains(&rise) && mark.bottom as f32 > baseline - ON_EDGE * self.height
        };
        let letters: usize = marks.iter().filter(is_letter).map(|mark| mark.width()).sum();
        letters * 3 >= marks.iter().map(|mark| mark.width()).sum::<usize>() * 2
    }

    /// The first of a few ways to read some marks that is sure, or else the best.
    fn read(&self, marks: Vec<Area>, baseline: f32, reader: &Reader<'_>) -> Candidate {
        let mut looks = Vec::new();
        for (scale, drop) in [(1.0, 0.0), (0.92, 0.0), (1.08, 0.0), (1.0, -0.06), (1.0, 0.06)] {
            let line = Line::read_on(reader.ink, marks.clone(), baseline + drop * self.height, scale * self.height);
            let look = if self.edge.is_some() { reader.whole(line) } else { reader.unticked(reader.whole(line)) };
            if look.is_plain() && look.is_english() && !look.is_doubtful {
                return look;
            }
            looks.push(look);
        }
        let best = looks
            .iter()
            .rev()
            .position_max_by_key(|own| (own.is_english(), own.is_plain(), own.is_in_grid(), !own.is_doubtful));
        looks.swap_remove(looks.len() - 1 - best.unwrap_or(0))
    }

    /// Between the first reading of a line, which may be in parts, and the second.
    fn choose(&self, mut first: Vec<Candidate>, second: Candidate, reader: &Reader<'_>) -> Vec<Candidate> {
        // How far a word begins after the edge, if it is off it.
        let indent = |own: &Candidate| {
            let indent = self.edge.map(|edge| own.line.area.left as f32 - edge);
            indent.filter(|indent| indent.abs() > 1.5 * ON_EDGE * self.height)
        };
        let is_cut_or_ticked = |own: &Candidate| indent(own).is_some_and(|indent| indent > 0.0 || reader.has_ticks());
        let placed = first.iter().filter(|own| own.is_in_grid()).collect_vec();
        if second.is_in_grid() {
            return vec![match placed[..] {
                [only] if only.word != second.word && !is_cut_or_ticked(only) => {
                    let merit = |own: &Candidate| (own.is_english(), own.is_plain(), indent(own).is_some());
                    let best = if merit(only) > merit(&second) { only } else { &second };
                    let is_tie = merit(only) == merit(&second) && !second.word.contains(&only.word);
                    Candidate { is_doubtful: best.is_doubtful || is_tie, ..best.clone() }
                }
                [only] if only.word == second.word && !only.is_doubtful => only.clone(),
                _ => second,
            }];
        } else if placed.is_empty() {
            first = reader.all_in(second);
        }
        first.iter_mut().take(1).for_each(|own| own.is_doubtful |= own.is_in_grid() && is_cut_or_ticked(own));
        first
    }

    /// Those of the print that crosses the column there, cut off from whatever lies above, below or before the edge.
    fn marks_on(&self, baseline: f32, reader: &Reader<'_>) -> Option<Vec<Area>> {
        const WIDEST_WORD: f32 = 20.0;
        let (height, from) = (self.height, self.core.start as f32);
        let left =
            self.edge.map_or(from - WIDEST_WORD / 2.0 * height, |edge| edge - ON_EDGE * height).max(0.0) as usize;
        let top = Some(baseline - BAND.0 * height).filter(|&top| top >= 0.0)? as usize;
        let size = ((from + WIDEST_WORD * height) as usize - left, ((BAND.0 + BAND.1) * height) as usize);
        let mut band = reader.ink.resample((left as f32, top as f32), 1.0, size);
        band.values.iter_mut().for_each(|own| *own = (f32::from(*own) * self.gain) as u8);
        let is_letter = |mark: &Area| {
            let is_rule = mark.height() == band.height && mark.width() * 3 < mark.height();
            let is_cut = mark.left == 0 && (mark.right as f32) < 2.0 * ON_EDGE * height && self.edge.is_some();
            let is_in_line =
                (mark.top as f32) < (BAND.0 - 0.3) * height && mark.bottom as f32 > (BAND.0 - 0.4) * height;
            is_in_line && !is_rule && !is_cut && band.darkest_in(*mark) >= FAINTEST_PRINT
        };
        let in_place = |mark: Area| Area {
            left: mark.left + left,
            top: mark.top + top,
            right: mark.right + left,
            bottom: mark.bottom + top,
        };
        let letters = marks(&band, ink_reach(1.2 * height)).into_iter().filter(is_letter).map(in_place);
        rows(letters.collect())
            .into_iter()
            .filter(|row| overlap(bounds(row), self.core.clone()))
            .max_by_key(|row| bounds(row).width())
    }
}

fn overlap(area: Area, span: Range<usize>) -> bool {
    area.left < span.end && span.start < area.right
}
