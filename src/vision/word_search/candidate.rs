//! A line of print that may be a word of the bank, with its best places in the grid.

use std::ops::Range;

use itertools::Itertools;

use super::{
    LetterGrid,
    bank::is_heading,
    matching::{Match, Word, is_english},
};
use crate::puzzles::word_search::Placement;
use crate::vision::{
    Area,
    glyphs::are_capitals,
    lines::{End, Line},
    plane::Plane,
};

/// A list has ticks if this many of its words show one.
const FEWEST_TICKS: usize = 3;

/// Up to this many letters turn up in a grid by chance.
pub(super) const SHORT: usize = 4;

#[derive(Clone)]
pub(super) struct Candidate {
    pub line: Line,
    pub matches: Vec<Match>,
    /// As the grid spells it, or else as it was read.
    pub word: String,
    pub is_doubtful: bool,
    pub are_capitals: bool,
    pub seen: Word,
}

impl Candidate {
    pub fn is_in_grid(&self) -> bool {
        self.matches.first().is_some_and(Match::is_credible)
    }

    /// A smudge or a very short word fits somewhere in any grid.
    pub fn is_evidence(&self) -> bool {
        self.is_in_grid() && self.line.is_legible() && self.word.len() > 2
    }

    pub fn is_heading(&self) -> bool {
        !self.is_in_grid() && is_heading(&self.word)
    }

    pub fn is_english(&self) -> bool {
        self.is_in_grid() && self.matches[0].is_english
    }

    pub fn is_plain(&self) -> bool {
        self.is_evidence() && self.matches[0].is_plain()
    }

    /// Whether chance could hardly have made it.
    pub fn is_proof(&self) -> bool {
        self.is_evidence()
            && (self.word.len() > SHORT + 1 || self.is_plain() && (self.is_english() || self.word.len() > SHORT))
    }

    /// A word of small letters with no tall one is a good deal lower than the rest, and may pass for capitals.
    pub fn has_style_of(&self, other: &Self) -> bool {
        let (one, another) = (self.line.height, other.line.height);
        let are_both_words = self.is_evidence() && other.is_evidence();
        let most = if self.are_capitals && other.are_capitals && !are_both_words { 1.25 } else { 1.6 };
        (self.are_capitals == other.are_capitals || are_both_words) && one.max(another) <= most * one.min(another)
    }
}

/// Makes candidates of the lines of one picture.
pub(super) struct Reader<'a> {
    pub ink: &'a Plane,
    grid: &'a LetterGrid,
    /// The ends at which words have tick boxes, bullets or numbers.
    ticks: Vec<End>,
    /// Whether most lines have them. Some, such as Owl, then only seem to be all capitals.
    has_small_letters: bool,
}

impl<'a> Reader<'a> {
    /// With all the candidates of some lines.
    pub fn read(ink: &'a Plane, grid: &'a LetterGrid, lines: Vec<Line>) -> (Self, Vec<Candidate>) {
        let has_small_letters = lines.iter().filter(|line| are_capitals(&line.glyphs)).count() * 2 < lines.len();
        let mut reader = Self { ink, grid, ticks: Vec::new(), has_small_letters };
        let wholes = lines.iter().map(|line| reader.whole(line.clone())).collect_vec();
        // The MT of MT FUJI is in the grid, and a tick circle's O is not.
        let has_tick = |line: &Line, whole: &Candidate, end| {
            let marks = line.without_tick(end).or_else(|| line.without_square(end).filter(|_| !whole.is_plain()));
            let bare = marks.map(|marks| reader.whole(Line::read(ink, marks))).filter(Candidate::is_evidence);
            bare.is_some_and(|bare| bare.word == whole.word || !whole.is_plain() && !whole.is_english())
        };
        let is_usual = |&end: &End| {
            lines.iter().zip(&wholes).filter(|(line, whole)| has_tick(line, whole, end)).nth(FEWEST_TICKS - 1).is_some()
        };
        reader.ticks = [End::Left, End::Right].into_iter().filter(is_usual).collect();
        let candidates = wholes.into_iter().flat_map(|whole| reader.all_in(whole)).collect();
        (reader, candidates)
    }

    pub fn has_ticks(&self) -> bool {
        self.ticks.contains(&End::Left)
    }

    pub fn whole(&self, line: Line) -> Candidate {
        let (line, letters) = (line.clone().trimmed(), line.letters());
        let are_capitals = are_capitals(&line.glyphs);
        let seen = Word::seen(&line.glyphs, self.has_small_letters || !are_capitals);
        let matches = seen.find_in(self.grid, letters.len());
        let best = matches.first().filter(|best| best.is_credible());
        let word = best.map_or(letters, |best| self.grid.spelling(best.placement));
        let is_doubtful = best.is_some() && self.is_doubtful(&line, &word, &matches);
        Candidate { are_capitals, seen, line, matches, word, is_doubtful }
    }

    /// Whether a line may say something else than the word of its best match.
    fn is_doubtful(&self, line: &Line, word: &str, matches: &[Match]) -> bool {
        let best = &matches[0];
        let has_rival =
            matches.iter().any(|other| other.is_close_behind(best) && self.grid.spelling(other.placement) != word);
        let may_be_chance = match word.len() + usize::from(best.is_english) {
            ..3 => true,
            3..=SHORT => !best.is_plain() || !line.is_legible(),
            _ => false,
        };
        let [without_first, without_last] = [&word[1..], &word[..word.len() - 1]].map(is_english);
        let may_have_tick = self.has_ticks() && word.len() > SHORT && without_first;
        let may_be_long = may_have_tick || (without_first || without_last) && !(best.has_length && best.is_plain());
        let may_be_cut = |end| {
            let Some(longer) = self.longer(best.placement, end) else { return false };
            let has_ink = self.has_ink_beside(line, end);
            match (best.is_english, is_english(&longer)) {
                (false, true) => has_ink || word.len() < SHORT,
                (true, false) => false,
                _ => has_ink && !self.ticks.contains(&end),
            }
        };
        has_rival || may_be_chance || !best.is_english && may_be_long || may_be_cut(End::Left) || may_be_cut(End::Right)
    }

    /// The grid's letters, with one more at an end.
    fn longer(&self, placement: Placement, end: End) -> Option<String> {
        let facing = |Placement { from, to }| {
            if end == End::Left { Placement { from: to, to: from } } else { Placement { from, to } }
        };
        self.grid.lengthened(facing(placement)).map(|longer| self.grid.spelling(facing(longer)))
    }

    fn has_ink_beside(&self, line: &Line, end: End) -> bool {
        self.has_ink_at(line, end, 0.2..0.7)
    }

    /// Then its own first letter is no tick.
    pub fn is_after_tick(&self, line: &Line) -> bool {
        self.has_ink_at(line, End::Left, 0.5..2.0)
    }

    /// `distance` is from that end of the line, in letters' heights.
    fn has_ink_at(&self, line: &Line, end: End, distance: Range<f32>) -> bool {
        let [near, far] = [distance.start, distance.end].map(|own| own * line.height);
        let (area, middle) = (line.area, (near + far) / 2.0);
        let x = if end == End::Left { area.left as f32 - middle } else { area.right as f32 + middle };
        let beside = Area::around((x, line.baseline - line.height / 2.0), (far - middle, line.height / 2.0));
        let beside = beside.within(Area { left: 0, top: 0, right: self.ink.width, bottom: self.ink.height });
        self.ink.darkest_in(beside) > self.ink.darkest_in(area) / 4
    }

    /// Without its ticks, unless what seemed one is the word's own letter.
    pub fn unticked(&self, whole: Candidate) -> Candidate {
        self.ticks.iter().fold(whole, |whole, &end| {
            let read = |marks: Option<Vec<Area>>| marks.map(|marks| self.whole(Line::read(self.ink, marks)));
            let merit = |own: &Candidate| (own.is_english(), own.is_in_grid());
            let bare = read(whole.line.without_tick(end)).filter(|bare| merit(bare) >= merit(&whole));
            let bare = bare.or_else(|| read(whole.line.without_square(end)).filter(|bare| merit(bare) > merit(&whole)));
            bare.filter(|_| !whole.is_heading()).unwrap_or(whole)
        })
    }

    /// The whole line, or else the words into which it splits, if enough of those are in the grid.
    pub fn all_in(&self, whole: Candidate) -> Vec<Candidate> {
        let whole = self.unticked(whole);
        let parts = whole.line.split().filter(|_| !whole.is_in_grid()).into_iter().flatten();
        // A lone letter is a bullet or a tick box.
        let parts =
            parts.filter(|part| part.letters().len() > 1).flat_map(|part| self.all_in(self.whole(part))).collect_vec();
        // Some short word of a sentence is in any grid.
        let found = parts.iter().filter(|part| part.is_evidence());
        let is_list =
            found.clone().map(|part| part.line.area.width()).sum::<usize>() * 5 >= whole.line.area.width() * 2;
        if is_list || found.clone().any(|part| part.word.len() > SHORT) { parts } else { vec![whole] }
    }
}
