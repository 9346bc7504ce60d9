//! The lattices of a scene that may be boards: of elements, of letters, and of patches in a picture.

use std::{cmp::Reverse, sync::Arc};

use itertools::Itertools;

use super::{Scene, SeenBoard};
use crate::{
    puzzles::Grid,
    vision::{
        Area, Picture, Rect,
        board::{Lattice, lattices, may_be_cell},
        rect,
    },
};

const SMALLEST_PICTURE: f32 = 110.0;

/// How far below their common part the cells of a board may lie, as in tables within a table.
const DEEPEST: usize = 8;

impl Scene {
    /// Those of elements and of letters, with the most cells first.
    pub fn boards(self: &Arc<Self>) -> Vec<SeenBoard> {
        let boxes = self.parts.iter().positions(|part| part.is_shown && may_be_cell(part.rect));
        let families =
            boxes.flat_map(|part| self.lineage(part).zip(0..=DEEPEST).skip(1).map(move |family| (family, part)));
        let families = families.into_group_map().into_values().filter(|members| members.len() > 4).sorted().dedup();
        let of_elements = families.flat_map(|members| {
            let boxes = members.iter().map(|&part| self.parts[part].rect).collect_vec();
            let with_parts = move |cells: Grid<_>| {
                cells.map(|&(own, place): &(Rect, Option<usize>)| (own, place.map(|place| members[place])))
            };
            lattices(&boxes).into_iter().map(with_parts)
        });
        let all = of_elements.chain(self.lattice_of_letters()).sorted_by_key(|cells| Reverse(cells.values().len()));
        // An input in a cell is the same cell.
        let place = |cells: &Grid<(Rect, _)>| {
            let (x, y) = rect::middle(rect::joined(cells[(0, 0)].0, cells[(cells.height() - 1, cells.width() - 1)].0));
            (cells.size(), (x / 8.0) as i32, (y / 8.0) as i32)
        };
        all.unique_by(place)
            .map(|cells| SeenBoard::of_parts(Arc::clone(self), &cells))
            .filter(|board| !self.is_in_button(board.holder))
            .collect()
    }

    fn lattice_of_letters(&self) -> Option<Grid<(Rect, Option<usize>)>> {
        let letters = self.words.iter().filter(|word| word.text.chars().exactly_one().is_ok_and(char::is_alphabetic));
        let marks = letters.map(|word| {
            (Area::of(rect::around(rect::middle(word.rect), (0.6 * word.size, 0.6 * word.size))), word.part)
        });
        let marks = marks.collect_vec();
        let lattice = Lattice::find(marks.iter().map(|&(mark, _)| mark).collect())?;
        let part = |mark: Area| marks.iter().find(|(own, _)| mark.contains(own.middle())).map(|&(_, part)| part);
        let cells = lattice.cells().map(|(middle, mark)| (rect::around(middle, lattice.pitch()), mark.and_then(part)));
        Grid::new(lattice.columns(), cells.collect())
    }

    /// The parts in whose pictures a board may be drawn, from the largest. Several canvases may make one picture.
    pub fn pictures(&self) -> Vec<usize> {
        let size = |part: usize| rect::size(self.parts[part].rect);
        let drawn = self.parts.iter().positions(|part| part.is_shown && part.is_picture());
        // A frame is only a picture if it could not be looked into.
        let drawn = drawn.filter(|&part| {
            self.parts[part].tag != "iframe" || self.parts.iter().all(|other| other.parent != Some(part))
        });
        let large = drawn.filter(|&part| size(part).0.min(size(part).1) >= SMALLEST_PICTURE);
        let ranked =
            large.sorted_by_key(|&part| (self.parts[part].tag == "img", Reverse((size(part).0 * size(part).1) as u32)));
        let canvases = self.parts.iter().positions(|part| part.is_shown && part.tag == "canvas");
        let together = canvases.reduce(|one, other| self.common_part(one, other));
        ranked
            .take(3)
            .chain(together)
            .filter(|&part| !self.is_in_button(part))
            .map(|part| self.holder(part, self.parts[part].rect, [part]))
            .unique()
            .collect()
    }

    /// As the picture of a puzzle in a gallery is.
    fn is_in_button(&self, part: usize) -> bool {
        self.lineage(part)
            .any(|own| matches!(self.parts[own].tag.as_str(), "a" | "button") && self.parts[own].is_pressable)
    }

    /// Those that are drawn in the picture of a part, with the most cells first.
    pub fn drawn_boards(self: &Arc<Self>, holder: usize, picture: &Arc<Picture>) -> Vec<SeenBoard> {
        let found =
            lattices(&picture.flat_patches().into_iter().map(Area::rect).filter(|&own| may_be_cell(own)).collect_vec());
        let found = found.into_iter().sorted_by_key(|cells| Reverse(cells.values().len()));
        found
            .map(|cells| {
                SeenBoard::in_picture(Arc::clone(self), holder, Arc::clone(picture), &cells.map(|&(own, _)| own))
            })
            .collect()
    }

    /// The part that takes the clicks on some others, and whose picture has all of `bounds`.
    pub(super) fn holder(&self, first: usize, bounds: Rect, parts: impl IntoIterator<Item = usize>) -> usize {
        let with_top = |part: usize| {
            let own = &self.parts[part];
            [Some(part), own.top.filter(|_| self.cover(part, own.top, self.largest_tile(part)).is_none())]
        };
        let common =
            parts.into_iter().flat_map(with_top).flatten().fold(first, |one, other| self.common_part(one, other));
        let has_all = |&part: &usize| {
            let (own, extent) = (&self.parts[part], rect::grown(self.parts[part].extent(), 4.0));
            rect::joined(extent, bounds) == extent && (!own.is_inline || own.is_picture())
        };
        self.outside_frames(self.lineage(common).find(has_all).unwrap_or(0))
    }

    /// The area up to which something that lies on a part is a piece of the game, and no cover.
    pub(super) fn largest_tile(&self, part: usize) -> f32 {
        let (width, height) = rect::size(self.parts[part].rect);
        width * height * if width.min(height) >= SMALLEST_PICTURE && self.parts[part].is_picture() { 0.05 } else { 2.5 }
    }
}
