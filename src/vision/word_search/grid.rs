//! The grid of letters in a picture.

use itertools::{Itertools, iproduct};

use super::{
    lens::{Lens, View, Views},
    slope::slope_of,
};
use crate::{
    puzzles::{Cell, word_search::Placement},
    vision::{
        Area, Board, Spot,
        blobs::marks,
        board::Lattice,
        glyphs::{self, Glyph, Letters, STEPS_PER_HEIGHT, capital, ink_reach, likeliest},
        plane::Plane,
    },
};

/// In radians. A grid that slopes more is straightened, and its bank with it.
const TOLERATED_SLOPE: f32 = 0.012;

/// A lattice is found whole up to this slope.
const FOUND_AT_SLOPE: f32 = 0.08;

/// A letter that is less sure than this gets a second look.
const SURE: f32 = 0.9;

/// A lattice of things that are on average less like letters than this is no word search.
const LETTER_LIKE: f32 = 0.7;

#[derive(Debug)]
pub struct LetterGrid {
    pub(super) columns: usize,
    /// Row by row. A cell with nothing in it has no chance of any letter.
    pub(super) letters: Vec<Letters>,
    pub(super) lens: Lens,
    /// Of a capital, through the lens.
    pub(super) letter_height: f32,
    /// Of all its cells, through the lens.
    pub(super) bounds: Area,
    /// In the picture.
    pub cells: Board,
}

impl LetterGrid {
    pub(super) fn read(views: &Views) -> Option<Self> {
        let found = views.distinct().flat_map(|view| lattices(views, view));
        let mut best: Option<(f32, Self)> = None;
        for (lattice, lens) in found.sorted_by_key(|(lattice, _)| std::cmp::Reverse(lattice.score())) {
            let cells = lattice.rows() * lattice.columns();
            if best.as_ref().is_some_and(|(sureness, _)| sureness + 1.0 > cells as f32) {
                continue;
            }
            let straight = (lattice.slope().abs() > TOLERATED_SLOPE)
                .then(|| find_lattice(views, Lens { slope: lens.slope + lattice.slope(), ..lens }));
            let straight = straight.flatten().filter(|(lattice, _)| lattice.rows() * lattice.columns() >= cells);
            let (lattice, lens) = straight.unwrap_or((lattice, lens));
            let Some(grid) = Self::read_cells(&lattice, views, lens) else { continue };
            let sureness = grid.letters.iter().map(|letters| likeliest(letters).1).sum();
            if best.as_ref().is_none_or(|(most, _)| sureness > *most) {
                best = Some((sureness, grid));
            }
        }
        best.map(|(_, grid)| grid)
    }

    fn read_cells(lattice: &Lattice, views: &Views, lens: Lens) -> Option<Self> {
        let (height, cells) = (lattice.mark_height(), lattice.cells().collect_vec());
        let ink = views.ink(lens, ink_reach(height));
        let spots = cells.iter().map(|&(middle, mark)| mark.map_or(middle, Area::middle)).collect_vec();
        let glyphs = glyphs::read_at(&ink, &spots, height);
        let sureness = |glyph: &Glyph| likeliest(&glyph.in_either_case()).1;
        if glyphs.iter().map(sureness).sum::<f32>() < LETTER_LIKE * glyphs.len() as f32 {
            return None;
        }
        let are_capitals = glyphs::are_capitals(&glyphs);
        let letters = glyphs.iter().zip(&cells).map(|(glyph, &(middle, mark))| match mark {
            Some(_) if sureness(glyph) >= SURE => weigh(&[*glyph], are_capitals),
            None if is_empty(&ink, middle, height) => Letters::default(),
            _ => {
                let nudges = [-1.5, 0.0, 1.5].map(|steps| steps * height / STEPS_PER_HEIGHT);
                let spots = iproduct!(nudges, nudges).map(|(x, y)| (middle.0 + x, middle.1 + y)).collect_vec();
                weigh(&[glyphs::read_at(&ink, &spots, height), vec![*glyph; 3]].concat(), are_capitals)
            }
        });
        let board = lattice.board();
        Some(Self {
            columns: lattice.columns(),
            letters: favour_unseen(letters.collect()),
            lens,
            letter_height: height,
            bounds: bounds(&board),
            cells: Board::of_rects(&board.map(|cell| views.in_picture(lens, cell.area()).rect())),
        })
    }

    #[cfg(test)]
    pub(super) fn of_letters(columns: usize, letters: Vec<Letters>) -> Self {
        let lens = Lens { view: View::Dark, slope: 0.0 };
        let cells = Board::of_rects(&crate::puzzles::Grid::from_fn(columns, letters.len() / columns, |_| [0.0; 4]));
        Self { columns, letters, lens, letter_height: 0.0, bounds: bounds(&cells), cells }
    }

    /// The likeliest letters, with `?` for an empty cell.
    pub fn rows(&self) -> Vec<String> {
        let letter =
            |letters| Some(likeliest(letters)).filter(|&(_, chance)| chance > 0.0).map_or('?', |(own, _)| capital(own));
        self.letters.chunks(self.columns).map(|row| row.iter().map(letter).collect()).collect()
    }

    /// The likeliest letters along it.
    pub(super) fn spelling(&self, placement: Placement) -> String {
        placement
            .cells()
            .map(|(row, column)| capital(likeliest(&self.letters[row * self.columns + column]).0))
            .collect()
    }

    /// With one more cell after its end, if there is one.
    pub(super) fn lengthened(&self, Placement { from, to }: Placement) -> Option<Placement> {
        let beyond = |from: usize, to: usize| to.checked_add_signed(to.cmp(&from) as isize);
        let to = (beyond(from.0, to.0)?, beyond(from.1, to.1)?);
        (to.0 < self.letters.len() / self.columns && to.1 < self.columns).then_some(Placement { from, to })
    }

    pub fn area(&self) -> Area {
        bounds(&self.cells)
    }

    pub(super) fn cell(&self, index: usize) -> Cell {
        (index / self.columns, index % self.columns)
    }

    pub(super) fn first_gap(&self) -> Option<Cell> {
        self.letters.iter().position(|letters| likeliest(letters).1 == 0.0).map(|index| self.cell(index))
    }
}

fn bounds(board: &Board) -> Area {
    board.values().iter().fold(board[(0, 0)].area(), |area, cell| area.with(cell.area()))
}

/// As the picture is, and also straightened if its print seems turned.
fn lattices(views: &Views, view: View) -> impl Iterator<Item = (Lattice, Lens)> {
    let level = Lens { view, slope: 0.0 };
    let (ink, marks) = all_marks(views, level);
    let slope = slope_of(&ink);
    let straight = (slope.abs() > FOUND_AT_SLOPE).then(|| find_lattice(views, Lens { view, slope }));
    Lattice::find(marks).map(|lattice| (lattice, level)).into_iter().chain(straight.flatten())
}

fn find_lattice(views: &Views, lens: Lens) -> Option<(Lattice, Lens)> {
    Lattice::find(all_marks(views, lens).1).map(|lattice| (lattice, lens))
}

fn all_marks(views: &Views, lens: Lens) -> (Plane, Vec<Area>) {
    let reach = (views.longest_side() / 80).max(4);
    let ink = views.ink(lens, reach);
    let marks = marks(&ink, reach);
    (ink, marks)
}

/// Each letter's chance over several looks. A grid keeps to one case, which is all that tells I from l.
fn weigh(looks: &[Glyph], are_capitals: bool) -> Letters {
    const OTHER_CASE: f32 = 0.05;
    let (capitals, small) = if are_capitals { (1.0, OTHER_CASE) } else { (OTHER_CASE, 1.0) };
    let sums: Letters = std::array::from_fn(|letter| {
        looks.iter().map(|look| look.capitals[letter] * capitals + look.small[letter] * small).sum()
    });
    as_shares(sums)
}

/// In one font a letter has one shape. So where a doubtful shape may be a letter that is plain elsewhere
/// in the grid, or one that is plain nowhere, it is likelier the second: an odd Q, and not an odd O.
fn favour_unseen(cells: Vec<Letters>) -> Vec<Letters> {
    const PLAIN: f32 = 0.97;
    const FAVOUR: f32 = 6.0;
    let is_plain: [bool; 26] = std::array::from_fn(|letter| cells.iter().any(|cell| cell[letter] > PLAIN));
    let favoured =
        |cell: &Letters| std::array::from_fn(|letter| cell[letter] * if is_plain[letter] { 1.0 } else { FAVOUR });
    cells.iter().map(|cell| as_shares(favoured(cell))).collect()
}

fn as_shares(sums: Letters) -> Letters {
    let total = sums.iter().sum::<f32>().max(f32::MIN_POSITIVE);
    sums.map(|sum| sum / total)
}

fn is_empty(ink: &Plane, middle: Spot, height: f32) -> bool {
    const FAINTEST: u8 = 20;
    let Area { left, top, right, bottom } = Area::around(middle, (0.4 * height, 0.4 * height));
    iproduct!(left..right, top..bottom).all(|(x, y)| ink.at(x as isize, y as isize) < FAINTEST)
}
