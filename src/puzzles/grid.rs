//! The one rectangular container.

use std::ops::{Index, IndexMut, Range};

use itertools::iproduct;

use super::Cell;

/// Rows of equal length. It has at least one cell.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    width: usize,
    /// Kept, since a division would show in inner loops.
    height: usize,
    values: Vec<T>,
}

impl<T> Grid<T> {
    /// `values` go row by row. `None` unless they fill whole rows.
    pub fn new(width: usize, values: Vec<T>) -> Option<Self> {
        (!values.is_empty() && values.len().is_multiple_of(width)).then(|| Self {
            width,
            height: values.len() / width,
            values,
        })
    }

    pub fn from_fn(width: usize, height: usize, value: impl FnMut(Cell) -> T) -> Self {
        Self::new(width, iproduct!(0..height, 0..width).map(value).collect()).expect("a grid has a cell")
    }

    pub fn width(&self) -> usize {
        self.width
    }

    /// Rows and columns.
    pub fn size(&self) -> (usize, usize) {
        (self.height, self.width)
    }

    pub fn height(&self) -> usize {
        self.height
    }

    /// Row by row.
    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// `None` off the grid.
    pub fn get(&self, (row, column): Cell) -> Option<&T> {
        (row < self.height && column < self.width).then(|| &self.values[row * self.width + column])
    }

    /// Row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone + use<T> {
        iproduct!(0..self.height(), 0..self.width)
    }

    pub fn iter(&self) -> impl Iterator<Item = (Cell, &T)> + Clone {
        self.cells().zip(&self.values)
    }

    pub fn rows(&self) -> impl Iterator<Item = &[T]> + Clone {
        self.values.chunks(self.width)
    }

    pub fn map<U>(&self, change: impl FnMut(&T) -> U) -> Grid<U> {
        Grid { width: self.width, height: self.height, values: self.values.iter().map(change).collect() }
    }

    /// With each cell's place.
    pub fn map_cells<U>(&self, mut change: impl FnMut(Cell, &T) -> U) -> Grid<U> {
        Grid::from_fn(self.width, self.height, |cell| change(cell, &self[cell]))
    }

    /// Some of its rows and columns. Neither may be none.
    pub fn block(&self, rows: Range<usize>, columns: Range<usize>) -> Self
    where
        T: Clone,
    {
        Self::from_fn(columns.len(), rows.len(), |(row, column)| {
            self[(rows.start + row, columns.start + column)].clone()
        })
    }

    /// The cells of each row, and then of each column.
    pub fn lines(&self) -> impl Iterator<Item = Vec<Cell>> + use<T> {
        let (width, height) = (self.width, self.height());
        let rows = (0..height).map(move |row| (0..width).map(|column| (row, column)).collect());
        rows.chain((0..width).map(move |column| (0..height).map(|row| (row, column)).collect()))
    }

    /// The cell on one side of another. The sides count from 0, clockwise from the top.
    pub fn beside(&self, cell: Cell, side: usize) -> Option<Cell> {
        self.ray(cell, side).next()
    }

    /// The cells from one to the edge, without that one.
    pub fn ray(&self, cell: Cell, side: usize) -> impl Iterator<Item = Cell> + Clone + use<T> {
        let (width, height) = (self.width, self.height);
        let cells = std::iter::successors(Some(around(cell)[side]), move |&last| Some(around(last)[side]));
        cells.take_while(move |&(row, column)| row < height && column < width)
    }

    /// The cells that share a side with one.
    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> + use<T> {
        let (width, height) = (self.width, self.height());
        around(cell).into_iter().filter(move |&(row, column)| row < height && column < width)
    }

    /// The cells that share a side or a corner with one.
    pub fn touching(&self, (row, column): Cell) -> impl Iterator<Item = Cell> + use<T> {
        let near = |own: usize, end: usize| own.saturating_sub(1)..end.min(own + 2);
        iproduct!(near(row, self.height), near(column, self.width)).filter(move |&other| other != (row, column))
    }

    /// The cells that have a value.
    pub fn cells_with(&self, value: T) -> impl Iterator<Item = Cell> + Clone
    where
        T: PartialEq + Clone,
    {
        self.iter().filter(move |(_, own)| **own == value).map(|(cell, _)| cell)
    }

    /// The groups of cells that are linked through neighbours that `are_joined`. Each is in order, and so are they.
    pub fn regions(&self, are_joined: impl Fn(Cell, Cell) -> bool) -> Vec<Vec<Cell>> {
        let (mut is_taken, mut regions) = (self.map(|_| false), Vec::new());
        for first in self.cells() {
            let (mut region, mut open) = (Vec::new(), vec![first]);
            while let Some(cell) = open.pop() {
                if !std::mem::replace(&mut is_taken[cell], true) {
                    region.push(cell);
                    open.extend(self.neighbours(cell).filter(|&other| are_joined(cell, other)));
                }
            }
            region.sort_unstable();
            regions.extend((!region.is_empty()).then_some(region));
        }
        regions
    }
}

/// Past the top or the left edge, a number wraps round.
fn around((row, column): Cell) -> [Cell; 4] {
    [(-1, 0), (0, 1), (1, 0), (0, -1)]
        .map(|(down, across)| (row.wrapping_add_signed(down), column.wrapping_add_signed(across)))
}

impl Grid<char> {
    /// `None` unless they make a rectangle.
    pub fn of_rows(rows: &[String]) -> Option<Self> {
        Self::new(rows.first()?.chars().count(), rows.concat().chars().collect())
            .filter(|own| own.height() == rows.len())
    }

    pub fn row_texts(&self) -> Vec<String> {
        self.rows().map(String::from_iter).collect()
    }
}

impl<T> Index<Cell> for Grid<T> {
    type Output = T;

    fn index(&self, (row, column): Cell) -> &T {
        &self.values[row * self.width..][..self.width][column]
    }
}

impl<T> IndexMut<Cell> for Grid<T> {
    fn index_mut(&mut self, (row, column): Cell) -> &mut T {
        &mut self.values[row * self.width..][..self.width][column]
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn only_whole_rows_make_a_grid() {
        let shapes = [(2, 4), (3, 4), (0, 4), (2, 0), (0, 0)].map(|(width, count)| Grid::new(width, vec![0; count]));
        assert_eq!(shapes.map(|grid| grid.map(|grid| grid.height())), [Some(2), None, None, None, None]);
    }

    #[test]
    fn lines_cover_each_cell_twice_and_regions_once() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            let grid = Grid::from_fn(rng.usize(1..7), rng.usize(1..7), |_| rng.u8(..3));
            assert!(grid.lines().flatten().sorted().eq(grid.cells().flat_map(|cell| [cell; 2])));
            let regions = grid.regions(|one, other| grid[one] == grid[other]);
            assert!(regions.iter().flatten().copied().sorted().eq(grid.cells()));
            for region in &regions {
                let around = region.iter().flat_map(|&cell| grid.neighbours(cell).chain([cell]));
                assert!(around.into_iter().all(|cell| region.contains(&cell) == (grid[cell] == grid[region[0]])));
            }
        }
    }
}
