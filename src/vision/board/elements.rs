//! Finds a board among a page's elements, by their boxes.

use itertools::Itertools;

use super::{Board, SeenCell};
use crate::{
    puzzles::Grid,
    vision::{Colour, Element},
};

impl Board {
    /// Those of some elements that show, in whatever order. `None` unless they stand in rows and columns.
    pub fn of_elements(elements: &[Element]) -> Option<Self> {
        arrange(elements, (0..elements.len()).collect())
    }

    /// Each board that the elements of one kind make, of those that may be cells.
    pub fn among(elements: &[Element], may_be_cell: impl Fn(&Element) -> bool) -> impl Iterator<Item = Self> {
        let kinds = elements.iter().positions(may_be_cell).into_group_map_by(|&index| &elements[index].kind);
        kinds.into_values().sorted().filter_map(|indices| arrange(elements, indices))
    }
}

fn arrange(elements: &[Element], indices: Vec<usize>) -> Option<Board> {
    let cell = |index: usize| {
        let Element { rect, shown_text, background, .. } = &elements[index];
        let (text, colour) = (shown_text.clone(), background.map(Colour));
        SeenCell { rect: *rect, text, colour, element: Some(index), ..SeenCell::default() }
    };
    let mut cells = indices.into_iter().filter(|&index| elements[index].is_shown).map(cell).collect_vec();
    cells.sort_by(|one, other| one.middle().1.total_cmp(&other.middle().1));
    let is_level =
        |one: &SeenCell, next: &SeenCell| next.middle().1 - one.middle().1 < (one.rect[3] - one.rect[1]) / 2.0;
    let mut rows = cells.chunk_by_mut(is_level).collect_vec();
    rows.iter_mut().for_each(|row| row.sort_by(|one, other| one.middle().0.total_cmp(&other.middle().0)));
    let width = rows.iter().map(|row| row.len()).all_equal_value().ok()?;
    let board = Board(Grid::new(width, cells)?);

    let is_in_column = |((_, column), own): (_, &SeenCell)| {
        let top = &board[(0, column)];
        (own.middle().0 - top.middle().0).abs() < own.side().max(top.side()) / 2.0
    };
    let borders = |cell: &SeenCell| cell.element.map_or([0.0; 4], |index| elements[index].borders);
    board.iter().all(is_in_column).then_some(())?;
    Some(board.with_walls(0.0, |cell, next, axis| {
        borders(cell)[axis + 2] + (next.rect[axis] - cell.rect[axis + 2]) + borders(next)[axis]
    }))
}
