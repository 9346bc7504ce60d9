//! Tells the bank of words from titles, buttons and small print: it is the block of text, in one
//! style, whose words are in the grid.

use itertools::{Itertools, iproduct};

use super::{
    LetterGrid,
    lens::{Lens, View, Views},
    matching::{Match, Word},
};
use crate::{
    puzzles::word_search::{Placement, letters},
    vision::{
        Area,
        blobs::marks,
        glyphs::{are_capitals, ink_reach},
        lines::Line,
        plane::Plane,
    },
};

/// A line at the top of a block that has one of these, and is not in the grid, is its heading.
const HEADINGS: [&str; 4] = ["WORD", "FIND", "LIST", "BANK"];

const FAINTEST_PRINT: u8 = 56;

#[derive(Debug, Clone)]
pub struct BankEntry {
    /// In capitals, without its spaces.
    pub word: String,
    pub area: Area,
    /// Its best few places, however poorly they fit.
    pub hunches: Vec<Placement>,
}

pub fn is_heading(capitals: &str) -> bool {
    HEADINGS.iter().any(|heading| capitals.contains(heading))
}

struct Candidate {
    line: Line,
    matches: Vec<Match>,
    are_capitals: bool,
}

impl Candidate {
    /// The whole line, or else the words into which it splits, if any of those is in the grid.
    fn all_in(line: Line, grid: &LetterGrid) -> Vec<Self> {
        let (matches, are_capitals) = (Word::seen(&line.glyphs).find_in(grid), are_capitals(&line.glyphs));
        let whole = Self { line, matches, are_capitals };
        let parts = whole.line.split().filter(|_| !whole.is_in_grid()).into_iter().flatten();
        // A lone letter is a bullet or a tick box.
        let parts =
            parts.filter(|part| part.letters().len() > 1).flat_map(|part| Self::all_in(part, grid)).collect_vec();
        if parts.iter().any(|part| part.is_evidence()) { parts } else { vec![whole] }
    }

    fn is_in_grid(&self) -> bool {
        self.matches.first().is_some_and(Match::is_credible)
    }

    /// A smudge or a very short word fits somewhere in any grid.
    fn is_evidence(&self) -> bool {
        self.is_in_grid() && self.line.is_legible() && self.matches[0].placement.cells().count() > 2
    }

    /// A word of small letters with no tall one is a good deal lower than the rest, and may pass for capitals.
    fn has_style_of(&self, other: &Self) -> bool {
        let (one, another) = (self.line.height, other.line.height);
        let are_both_words = self.is_evidence() && other.is_evidence();
        let most = if self.are_capitals && other.are_capitals && !are_both_words { 1.25 } else { 1.6 };
        (self.are_capitals == other.are_capitals || are_both_words) && one.max(another) <= most * one.min(another)
    }

    fn is_beside(&self, other: &Self, grid: Area) -> bool {
        let (one, another) = (&self.line, &other.line);
        let (drop, height) = ((one.baseline - another.baseline).abs(), one.height.max(another.height));
        let is_in_column =
            one.area.left < another.area.right && another.area.left < one.area.right && drop < 3.6 * height;
        let is_in_row =
            drop < 0.3 * height && (one.area.top >= grid.bottom || one.area.with(another.area).width() < grid.width());
        self.has_style_of(other) && (is_in_column || is_in_row)
    }
}

pub(super) fn read(views: &Views, grid: &mut LetterGrid) -> Vec<BankEntry> {
    // A bank may be in another colour than its grid.
    let order = View::ALL.into_iter().sorted_by_key(|&view| (view == View::Light) != (grid.lens.view == View::Light));
    let evidence = |bank: &[Candidate]| {
        bank.iter().filter(|own| own.is_evidence()).map(|own| own.line.area.width()).sum::<usize>()
    };
    let (mut bank, mut most_print) = (Vec::new(), 0);
    for (view, fewest_words) in order.zip([1, 3, 3]) {
        if !bank.is_empty() && view != View::Coloured {
            continue;
        }
        let (ink, marks) = print_outside(grid, views, Lens { view, ..grid.lens });
        let print = marks.iter().map(|mark| mark.width()).sum::<usize>();
        if bank.is_empty() || print * 100 > most_print * 103 {
            let other = find(&ink, marks, grid);
            // In the wrong view, the gaps in any print can pass for a word or two.
            let words = other.iter().filter(|own| own.is_evidence()).count();
            if words >= fewest_words && evidence(&other) > evidence(&bank) {
                (bank, most_print) = (other, print);
            }
        }
    }
    let entries = bank.into_iter().map(|Candidate { line, matches, .. }| {
        let word = settle(&Word::seen(&line.glyphs), &matches, grid).unwrap_or_else(|| line.letters());
        BankEntry {
            word,
            area: line.area.scaled(grid.lens.shrink),
            hunches: matches.iter().map(|found| found.placement).collect(),
        }
    });
    entries.collect()
}

pub(super) fn given(words: &[String], grid: &mut LetterGrid) -> Vec<BankEntry> {
    let entry = |word: &String| {
        let typed = Word::typed(&String::from_iter(letters(word)));
        settle(&typed, &typed.find_in(grid), grid);
        BankEntry { word: word.clone(), area: grid.area(), hunches: Vec::new() }
    };
    words.iter().map(entry).collect()
}

fn settle(word: &Word, matches: &[Match], grid: &mut LetterGrid) -> Option<String> {
    matches.first().filter(|best| best.is_credible()).map(|best| word.settle(best.placement, grid))
}

fn print_outside(grid: &LetterGrid, views: &Views, lens: Lens) -> (Plane, Vec<Area>) {
    let reach = ink_reach(1.2 * grid.letter_height);
    let (ink, whole) = (views.through(lens).ink(reach), grid.area());
    let mut marks = marks(&ink, reach);
    marks.retain(|mark| {
        !whole.contains(mark.scaled(lens.shrink).middle()) && mark.height() as f32 <= 2.5 * grid.letter_height
    });
    // Compression leaves faint fringes around bright things.
    marks.retain(|mark| {
        iproduct!(mark.top..mark.bottom, mark.left..mark.right)
            .any(|(y, x)| ink.at(x as isize, y as isize) >= FAINTEST_PRINT)
    });
    (ink, marks)
}

fn find(ink: &Plane, marks: Vec<Area>, grid: &LetterGrid) -> Vec<Candidate> {
    let whole = grid.area();
    let candidates = Line::read_all(ink, marks).into_iter().flat_map(|line| Candidate::all_in(line, grid));
    let longest = grid.columns.max(grid.letters.len() / grid.columns);
    let could_be_word = |own: &Candidate| own.is_in_grid() || (3..=longest).contains(&own.line.letters().len());
    let [left, top, right, bottom] =
        [whole.left, whole.top, whole.right, whole.bottom].map(|edge| edge / grid.lens.shrink);
    let mut blocks = blocks(candidates.filter(could_be_word), Area { left, top, right, bottom });

    let found = |block: &[Candidate]| block.iter().filter(|own| own.is_evidence()).count();
    blocks.retain(|block| found(block) * 2 >= block.len() || found(block) > 2);
    blocks.sort_by_key(|block| std::cmp::Reverse(found(block)));
    let is_like_first =
        |block: &Vec<Candidate>| iproduct!(block, &blocks[0]).any(|(own, first)| own.has_style_of(first));
    let kept = blocks.iter().map(is_like_first).collect_vec();
    let blocks = blocks.into_iter().zip(kept).filter_map(|(block, is_kept)| is_kept.then_some(block));
    blocks.flat_map(without_heading).collect()
}

/// Groups of neighbours, each in the order of reading.
fn blocks(candidates: impl Iterator<Item = Candidate>, grid: Area) -> Vec<Vec<Candidate>> {
    let mut blocks: Vec<Vec<Candidate>> = Vec::new();
    for own in candidates {
        let touched = blocks.extract_if(.., |block| block.iter().any(|other| own.is_beside(other, grid)));
        let mut joined = touched.flatten().collect_vec();
        joined.push(own);
        joined.sort_by_key(|own| (own.line.baseline as usize, own.line.area.left));
        blocks.push(joined);
    }
    blocks
}

fn without_heading(mut block: Vec<Candidate>) -> Vec<Candidate> {
    let top = block[0].line.baseline + block[0].line.height / 2.0;
    let is_heading = |own: &Candidate| !own.is_in_grid() && is_heading(&own.line.letters());
    if block.iter().any(|own| own.line.baseline < top && is_heading(own)) {
        block.retain(|own| own.line.baseline >= top);
    }
    block
}
