//! A lattice of a scene at one moment, with what its cells and its margins show.

use std::sync::{Arc, OnceLock};

use itertools::Itertools;

use super::{Scene, Word};
use crate::{
    puzzles::{Cell, Grid},
    vision::{Area, Ink, Look, Picture, Rect, Spot, quantile, rect},
};

#[derive(Debug, Clone)]
pub struct SeenBoard {
    pub scene: Arc<Scene>,
    /// The part that takes its clicks, and whose picture has it.
    pub holder: usize,
    pub cells: Grid<Rect>,
    /// Each cell's element. None has one if the board is drawn.
    pub parts: Grid<Option<usize>>,
    /// Of the holder, if one was taken.
    pub picture: Option<Arc<Picture>>,
    /// What its cells show is read from the picture, and not from the scene's words.
    pub is_drawn: bool,
    texts: OnceLock<Grid<String>>,
    looks: OnceLock<Grid<Look>>,
}

impl SeenBoard {
    fn new(scene: Arc<Scene>, holder: usize, cells: Grid<Rect>) -> Self {
        let (parts, texts, looks) = (cells.map(|_| None), OnceLock::new(), OnceLock::new());
        Self { scene, holder, cells, parts, picture: None, is_drawn: false, texts, looks }
    }

    pub(super) fn of_parts(scene: Arc<Scene>, cells: &Grid<(Rect, Option<usize>)>) -> Self {
        let mut board = Self { parts: cells.map(|&(_, part)| part), ..Self::new(scene, 0, cells.map(|&(own, _)| own)) };
        let parts = board.parts.values().iter().flatten().copied().collect_vec();
        let middles = rect::grown(board.bounds(), -0.3 * board.pitch().0.min(board.pitch().1));
        board.holder = parts.first().map_or(0, |&first| board.scene.holder(first, middles, parts.clone()));
        board
    }

    /// `cells` are in the picture.
    pub fn in_picture(scene: Arc<Scene>, holder: usize, picture: Arc<Picture>, cells: &Grid<Rect>) -> Self {
        let [left, top, ..] = scene.parts[holder].extent();
        Self { picture: Some(picture), ..Self::new(scene, holder, cells.map(|&own| rect::moved(own, (left, top)))) }
    }

    pub fn with_picture(self, picture: Arc<Picture>) -> Self {
        Self { picture: Some(picture), looks: OnceLock::new(), ..self }
    }

    /// To be read from its picture.
    pub fn as_drawn(&self) -> Self {
        Self { is_drawn: true, texts: OnceLock::new(), ..self.clone() }
    }

    /// Only these rows and columns.
    pub fn block(&self, rows: std::ops::Range<usize>, columns: std::ops::Range<usize>) -> Self {
        let (cells, parts) = (self.cells.block(rows.clone(), columns.clone()), self.parts.block(rows, columns));
        Self { cells, parts, texts: OnceLock::new(), looks: OnceLock::new(), ..self.clone() }
    }

    /// The same board in a later scene, without a picture. One that `may_grow` can have gained rows.
    pub fn again(&self, scene: &Arc<Scene>, may_grow: bool) -> Option<Self> {
        let holder = scene.counterpart(&self.scene, self.holder).filter(|_| scene.document == self.scene.document);
        let holder = holder.filter(|&holder| holder == 0 || scene.parts[holder].is_shown);
        let [now, then] = [holder.map(|holder| &scene.parts[holder]), Some(&self.scene.parts[self.holder])];
        let [now, then] = [now?.extent(), then?.extent()];
        let moved = self.cells.map(|&own| rect::moved(own, (now[0] - then[0], now[1] - then[1])));
        let is_ours = |board: &Self| {
            let (size, own) = (board.cells.size(), self.cells.size());
            (size == own || may_grow && size.1 == own.1 && size.0 > own.0)
                && rect::overlap(board.bounds(), rect::grown(bounds(&moved), 200.0))
        };
        // Cells of a table can change their sizes as they fill, and a tile that swells hides its lattice for a moment.
        let found = if self.is_of_elements() || may_grow { scene.boards() } else { Vec::new() };
        let distance = |board: &Self| rect::distance(board.cells[(0, 0)], moved[(0, 0)]);
        let found = found.into_iter().filter(is_ours).min_by(|one, other| distance(one).total_cmp(&distance(other)));
        let board = found.or_else(|| Some(Self::new(Arc::clone(scene), holder?, moved.clone())))?;
        Some(Self { is_drawn: self.is_drawn, ..board })
    }

    /// The same without its elements, so that it is looked for just where it is now.
    pub fn pinned(self) -> Self {
        Self { parts: self.cells.map(|_| None), ..self }
    }

    pub fn is_of_elements(&self) -> bool {
        self.parts.values().iter().any(Option::is_some)
    }

    pub fn bounds(&self) -> Rect {
        bounds(&self.cells)
    }

    /// From one cell to the next, across and down.
    pub fn pitch(&self) -> Spot {
        let steps = |axis: usize, line: Vec<Rect>| {
            let steps = line.array_windows().map(|[one, next]| next[axis] - one[axis]).collect_vec();
            if steps.is_empty() { line[0][axis + 2] - line[0][axis] } else { quantile(steps, 0.5) }
        };
        let rows = self.cells.rows();
        (steps(0, self.cells.values()[..self.cells.width()].to_vec()), steps(1, rows.map(|row| row[0]).collect()))
    }

    pub fn cell_at(&self, (x, y): Spot) -> Option<Cell> {
        let row = self.cells.rows().position(|row| (row[0][1] - 1.0..row[0][3] + 1.0).contains(&y))?;
        Some((
            row,
            (0..self.cells.width())
                .find(|&column| rect::contains(rect::grown(self.cells[(row, column)], 1.0), (x, y)))?,
        ))
    }

    /// The layer that lies over a cell.
    pub fn cover_of(&self, cell: Cell) -> Option<usize> {
        let part = self.parts[cell].or_else(|| Some(self.holder).filter(|&own| self.scene.parts[own].is_picture()))?;
        self.scene.cover(part, self.scene.parts[part].top, self.scene.largest_tile(part))
    }

    /// The layer that lies over a good part of it.
    pub fn cover(&self) -> Option<usize> {
        let covers = self.cells.cells().filter_map(|cell| self.cover_of(cell)).collect_vec();
        if covers.len() * 5 > self.cells.values().len() {
            return Some(covers[covers.len() / 2]);
        }
        if self.is_of_elements() {
            return None;
        }
        // A pinned board has no cells of its own to be covered, so its holder stands for them.
        let (top, (width, height)) = (self.scene.parts[self.holder].top, rect::size(self.bounds()));
        self.scene.cover(self.holder, top, width * height / 2.0)
    }

    /// The scene's words in each cell, but for those that a lid of the cell's size hides.
    pub fn words(&self) -> Grid<Vec<&Word>> {
        let (mut words, scene, (across, down)) = (self.cells.map(|_| Vec::new()), &self.scene, self.pitch());
        let is_ours = |word: &&Word| {
            let has_lid = !scene.is_clear(word) && scene.cover(word.part, word.top, 2.5 * across * down).is_none();
            !has_lid
                && rect::size(word.rect).0 < 1.5 * across
                && (scene.is_within(word.part, self.holder) || self.cover().is_none())
        };
        let placed = scene.words.iter().filter_map(|word| Some((self.cell_at(rect::middle(word.rect))?, word)));
        placed.filter(|(_, word)| is_ours(word)).for_each(|(cell, word)| words[cell].push(word));
        words
    }

    /// What stands in the middle of each cell, which leaves out notes and a clue in a corner. Of a drawn board only
    /// digits are read, and anything else is a question mark.
    pub fn texts(&self) -> &Grid<String> {
        self.texts.get_or_init(|| match self.is_drawn {
            true => self
                .cells
                .map(|&own| self.ink(rect::scaled(own, 0.92)).map(|ink| ink.middle_number()).unwrap_or_default()),
            false => self.words().map_cells(|cell, words| {
                main_word(words, self.cells[cell]).map(|word| word.text.clone()).unwrap_or_default()
            }),
        })
    }

    /// Blank without a picture.
    pub fn looks(&self) -> &Grid<Look> {
        self.looks.get_or_init(|| {
            let pitch = self.pitch();
            let look = |own: Rect| {
                // A patch of a picture is only the flat middle of its cell.
                let whole =
                    if self.is_of_elements() { own } else { rect::grown(rect::around(rect::middle(own), pitch), -1.0) };
                Some(Look::of(self.picture.as_ref()?, self.area(whole), self.area(rect::scaled(own, 0.8))))
            };
            self.cells.map(|&own| look(own).unwrap_or_default())
        })
    }

    /// Where a rectangle of the scene is in the picture.
    pub fn area(&self, own: Rect) -> Area {
        let [left, top, ..] = self.scene.parts[self.holder].extent();
        Area::of(rect::moved(own, (-left, -top)))
    }

    /// The reverse.
    pub fn rect(&self, area: Area) -> Rect {
        let [left, top, ..] = self.scene.parts[self.holder].extent();
        rect::moved(area.rect(), (left, top))
    }

    pub fn ink(&self, own: Rect) -> Option<Ink> {
        Ink::of(self.picture.as_ref()?, self.area(own))
    }
}

fn bounds(cells: &Grid<Rect>) -> Rect {
    rect::joined(cells[(0, 0)], cells[(cells.height() - 1, cells.width() - 1)])
}

/// The largest near the middle, unless it is one of several notes of its size. Of tiles that lie on each other, the last.
fn main_word<'w>(words: &[&'w Word], cell: Rect) -> Option<&'w Word> {
    let is_central = |word: &&&Word| rect::contains(rect::scaled(cell, 0.52), rect::middle(word.rect));
    let is_corner_clue = |word: &Word| {
        word.size < 0.3 * rect::size(cell).1 && rect::middle(word.rect).1 < cell[1] + 0.36 * rect::size(cell).1
    };
    // A digit that a page does not bother to centre is still the cell's.
    let is_lone = words.len() == 1 && words[0].size >= 0.33 * rect::size(cell).1;
    let main = words.iter().rfind(|word| is_lone || is_central(word) && !is_corner_clue(word))?;
    let is_fellow_note =
        |other: &&Word| other.size == main.size && !rect::overlap(rect::scaled(other.rect, 0.5), main.rect);
    (main.size >= 0.33 * rect::size(cell).1 || !words.iter().any(is_fellow_note)).then_some(main)
}
