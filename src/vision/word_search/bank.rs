//! Tells the bank of words from titles, buttons and small print: it is the block of text, in one
//! style, whose words are in the grid.

use itertools::{Itertools, iproduct};

use super::{
    LetterGrid,
    candidate::{Candidate, Reader, SHORT},
    columns::{WIDEST_LEADING, look_again},
    lens::{Lens, View, Views},
    matching::{Match, Word},
};
use crate::{
    puzzles::word_search::{Placement, letters},
    vision::{Area, blobs::marks, glyphs::ink_reach, lines::Line, plane::Plane},
};

/// A line that has one of these, and is not in the grid, is no word of the bank.
const HEADINGS: [&str; 6] = ["WORD", "FIND", "LIST", "BANK", "NAME", "DATE"];

/// Compression leaves fainter fringes around bright things.
pub(super) const FAINTEST_PRINT: u8 = 56;

#[derive(Debug, Clone)]
pub struct BankEntry {
    /// In capitals, without its spaces.
    pub word: String,
    pub area: Area,
    /// Its best few places, however poorly they fit.
    pub hunches: Vec<Placement>,
    /// It is in the grid, but the bank may say something else.
    pub is_doubtful: bool,
}

pub fn is_heading(capitals: &str) -> bool {
    HEADINGS.iter().any(|heading| capitals.contains(heading))
}

pub(super) fn read(views: &Views, grid: &mut LetterGrid) -> Vec<BankEntry> {
    // A bank may be in another colour than its grid.
    let order = View::ALL.into_iter().sorted_by_key(|&view| (view == View::Light) != (grid.lens.view == View::Light));
    let (mut bank, mut most_print) = (Vec::new(), 0);
    for (view, fewest_words) in order.zip([1, 3, 3]) {
        if !bank.is_empty() && view != View::Coloured {
            continue;
        }
        let (ink, marks) = print_outside(grid, views, Lens { view, ..grid.lens });
        let print = marks.iter().map(|mark| mark.width()).sum::<usize>();
        let is_sure = bank.iter().any(Candidate::is_proof) && bank.iter().all(|own| own.is_plain() && !own.is_doubtful);
        if !is_sure || print * 100 > most_print * 103 {
            let other = find(&ink, marks, grid);
            // In the wrong view, the gaps in any print can pass for a word or two.
            let words = other.iter().filter(|own| own.is_evidence()).count();
            if words >= fewest_words && evidence(&other) > evidence(&bank) {
                (bank, most_print) = (other, print);
            }
        }
    }
    let entries = bank.into_iter().map(|Candidate { line, seen, matches, word, is_doubtful, .. }| BankEntry {
        word: settle(&seen, &matches, grid).unwrap_or(word),
        area: views.in_picture(grid.lens, line.area),
        hunches: matches.iter().map(|found| found.placement).collect(),
        is_doubtful,
    });
    entries.collect()
}

/// A long word counts for more than a short one, and a sure one for more than a doubtful one.
fn evidence(bank: &[Candidate]) -> usize {
    let weight = |own: &Candidate| {
        let signs = [(own.is_plain(), 1), (own.is_english(), 2), (!own.is_doubtful, 2)];
        4 * own.word.len() + signs.into_iter().filter_map(|(holds, weight)| holds.then_some(weight)).sum::<usize>()
    };
    bank.iter().filter(|own| own.is_evidence()).map(weight).sum()
}

pub(super) fn given(words: &[String], grid: &mut LetterGrid) -> Vec<BankEntry> {
    let entry = |word: &String| {
        let typed = Word::typed(&String::from_iter(letters(word)));
        settle(&typed, &typed.find_in(grid, letters(word).len()), grid);
        BankEntry { word: word.clone(), area: grid.area(), hunches: Vec::new(), is_doubtful: false }
    };
    words.iter().map(entry).collect()
}

fn settle(word: &Word, matches: &[Match], grid: &mut LetterGrid) -> Option<String> {
    matches.first().filter(|best| best.is_credible()).map(|best| word.settle(best.placement, grid))
}

fn print_outside(grid: &LetterGrid, views: &Views, lens: Lens) -> (Plane, Vec<Area>) {
    let reach = ink_reach(1.2 * grid.letter_height);
    let ink = views.ink(lens, reach);
    let mut marks = marks(&ink, reach);
    marks.retain(|mark| {
        let is_low = mark.height() as f32 <= 2.5 * grid.letter_height;
        is_low && !grid.bounds.contains(mark.middle()) && ink.darkest_in(*mark) >= FAINTEST_PRINT
    });
    (ink, marks)
}

fn find(ink: &Plane, marks: Vec<Area>, grid: &LetterGrid) -> Vec<Candidate> {
    let (reader, candidates) = Reader::read(ink, grid, Line::read_all(ink, marks));
    let longest = grid.columns.max(grid.letters.len() / grid.columns);
    let could_be_word =
        |own: &Candidate| own.is_in_grid() || own.line.is_legible() && (3..=longest).contains(&own.word.len());
    let (headings, candidates): (Vec<_>, Vec<_>) = candidates.into_iter().partition(Candidate::is_heading);
    let mut blocks = blocks(candidates.into_iter().filter(could_be_word), grid.bounds);

    let found = |block: &[Candidate]| block.iter().filter(|own| own.is_evidence()).count();
    blocks
        .retain(|block| block.iter().any(Candidate::is_proof) && (found(block) * 2 >= block.len() || found(block) > 2));
    blocks.sort_by_key(|block| std::cmp::Reverse(found(block)));
    let is_like_first =
        |block: &Vec<Candidate>| iproduct!(block, &blocks[0]).any(|(own, first)| own.has_style_of(first));
    let list = blocks.iter().filter(|block| is_like_first(block)).flatten().cloned().chain(headings).collect();

    listed(&look_again(list, &reader, grid.bounds), reader.has_ticks(), grid.bounds)
}

/// Leaves out headings and stray marks, and puts the rest in reading order. `true` goes with a line in a column.
fn listed(list: &[(Candidate, bool)], has_ticks: bool, grid: Area) -> Vec<Candidate> {
    let words = list.iter().map(|(own, _)| own).filter(|own| own.is_evidence()).collect_vec();
    let is_listed = |own: &Candidate, is_in_column: bool| match own.is_in_grid() {
        true => is_in_column || own.is_evidence() || own.line.is_legible() && !has_ticks,
        false => is_in_column || own.word.len() > 1 && words.iter().any(|word| is_in_row(own, word, grid)),
    };
    // Further down, it is a word such as SWORD that is not in the grid.
    let is_on_top =
        |own: &Candidate| !words.iter().any(|word| word.line.baseline < own.line.baseline && is_in_column(own, word));
    let heading = list.iter().map(|(own, _)| own).filter(|own| own.is_heading() && is_on_top(own));
    let heading = heading.map(|own| own.line.baseline).collect_vec();
    let is_in_heading = |own: &Candidate| {
        !own.is_proof() && heading.iter().any(|line| (line - own.line.baseline).abs() < own.line.height / 2.0)
    };
    let list = list.iter().filter(|(own, is_in_column)| is_listed(own, *is_in_column) && !is_in_heading(own));
    let has_columns = list.clone().any(|&(_, is_in_column)| is_in_column);
    let entry = |(own, is_in_column): &(Candidate, bool)| {
        let may_be_drawing = has_columns && !is_in_column && own.is_in_grid() && own.word.len() <= SHORT;
        Candidate { is_doubtful: own.is_doubtful || may_be_drawing, ..own.clone() }
    };
    list.map(entry).sorted_by_key(|own| (own.line.baseline as usize, own.line.area.left)).collect()
}

/// Groups of neighbours.
fn blocks(candidates: impl Iterator<Item = Candidate>, grid: Area) -> Vec<Vec<Candidate>> {
    let mut blocks: Vec<Vec<Candidate>> = Vec::new();
    for own in candidates {
        let is_beside = |other: &Candidate| is_in_column(&own, other) || is_in_row(&own, other, grid);
        let mut joined = blocks.extract_if(.., |block| block.iter().any(is_beside)).flatten().collect_vec();
        joined.push(own);
        blocks.push(joined);
    }
    blocks
}

/// From one baseline to the other, in letters' heights.
fn drop(one: &Line, other: &Line) -> f32 {
    (one.baseline - other.baseline).abs() / one.height.max(other.height)
}

fn is_in_column(own: &Candidate, other: &Candidate) -> bool {
    let (one, another) = (own.line.area, other.line.area);
    one.left < another.right
        && another.left < one.right
        && drop(&own.line, &other.line) < WIDEST_LEADING
        && own.has_style_of(other)
}

fn is_in_row(own: &Candidate, other: &Candidate, grid: Area) -> bool {
    let both = own.line.area.with(other.line.area);
    drop(&own.line, &other.line) < 0.3
        && (both.top >= grid.bottom || both.width() < grid.width())
        && own.has_style_of(other)
}
