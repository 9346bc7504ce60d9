//! A puzzle as the usual grid, in which each category meets every other.

use itertools::{Itertools, iproduct};

use super::{Category, Puzzle};
use crate::puzzles::{
    Grid,
    drawing::{Anchor, Drawing, middle},
};

const LONGEST_LABEL: usize = 18;
const LABEL_SIZE: f32 = 0.56;

impl Puzzle {
    /// The `rows` of a solution, if any, are marked in it.
    pub(crate) fn grid(&self, caption: &str, rows: &[Vec<String>]) -> Drawing {
        let (categories, size, mut drawing) = (self.categories(), self.items_per_category(), Drawing::new(caption));
        // Each category's place among them all, from the left and from the top.
        let across = (1..categories.len()).collect_vec();
        let down = [0].into_iter().chain((2..categories.len()).rev()).collect_vec();
        let side = across.len() * size;
        let blocks = Grid::from_fn(side, side, |(row, column)| (row / size, column / size));
        let is_in_grid = |(band, stack): (usize, usize)| band + stack < across.len();
        let item = |category: usize, place: usize| &categories[category].items()[place % size];

        for (cell @ (row, column), &(band, stack)) in blocks.iter().filter(|&(_, &block)| is_in_grid(block)) {
            let (left, top) = (down[band], across[stack]);
            let pairs =
                |own: &Vec<String>| own.get(left) == Some(item(left, row)) && own.get(top) == Some(item(top, column));
            drawing.square(cell, "paper");
            if rows.iter().any(pairs) {
                drawing.disc(middle(cell), 0.66, "entered");
            }
        }
        for (band, stack) in iproduct!(0..across.len(), 0..across.len()).filter(|&block| is_in_grid(block)) {
            let corners = [(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)];
            drawing.line(corners.map(|(x, y)| (((stack + x) * size) as f32, ((band + y) * size) as f32)), 0.07, "dark");
        }
        let labels =
            |order: &[usize]| order.iter().map(|&own| &categories[own]).flat_map(Category::items).collect_vec();
        for ((left, top), place) in labels(&down).into_iter().zip(labels(&across)).zip(0..) {
            let ((x, y), short) =
                (middle((place, place)), |label: &str| String::from_iter(label.chars().take(LONGEST_LABEL)));
            drawing.text((-0.2, y), LABEL_SIZE, Anchor::Left, "paper", &short(left));
            drawing.text((x, -0.2), LABEL_SIZE, Anchor::Above, "paper", &short(top));
        }
        drawing
    }
}
