//! How well every cell of a grid would account for each step along a word, and so which lines are worth a close look.

use fearless_simd::{Level, dispatch};

use super::{
    LetterGrid,
    step::{HOPELESS, LEAST_CHANCE, NO_GAP, Step, arrival_credit},
};

/// Cells are worked on this many at a time.
const LANES: usize = 32;

/// More than rounding can lose.
const LENIENCE: f32 = 1.01;

pub(super) struct Fits<'a> {
    steps: &'a [Step],
    columns: usize,
    /// The length of a row of `chances`.
    slots: usize,
    /// A row for each step, with a slot for each cell. Slots of no chance lie all round the grid, and end its lines.
    chances: Vec<f32>,
}

impl<'a> Fits<'a> {
    pub fn new(steps: &'a [Step], grid: &LetterGrid) -> Self {
        let (columns, cells) = (grid.columns, grid.letters.len());
        let slots = (slot(cells - 1, columns) + 1 + margin(columns)).next_multiple_of(LANES);
        // Each block of slots has a row for each letter, and its least chances.
        let mut blocks = vec![([[0.0; LANES]; 26], [0.0; LANES]); slots / LANES];
        for (cell, letters) in grid.letters.iter().enumerate() {
            let slot = slot(cell, columns);
            let (rows, least) = &mut blocks[slot / LANES];
            rows.iter_mut().zip(letters).for_each(|(row, &chance)| row[slot % LANES] = chance);
            least[slot % LANES] = LEAST_CHANCE;
        }
        let mut chances = vec![0.0; steps.len() * slots];
        dispatch!(Level::new(), _ => for ((_, seen), chances) in steps.iter().zip(chances.chunks_mut(slots)) {
            for ((rows, least), chances) in blocks.iter().zip(chances.as_chunks_mut::<LANES>().0) {
                let mut sums = [0.0; LANES];
                for (row, chance) in rows.iter().zip(seen) {
                    for lane in 0..LANES {
                        sums[lane] += chance * row[lane];
                    }
                }
                *chances = std::array::from_fn(|lane| larger(sums[lane], least[lane]));
            }
        });
        Self { steps, columns, slots, chances }
    }

    /// At each step.
    pub fn of(&self, cell: usize) -> Vec<f32> {
        self.chances.chunks(self.slots).map(|row| row[slot(cell, self.columns)]).collect()
    }

    /// For each cell, a chance that no account exceeds which runs in this direction and ends there. It follows the
    /// rules of a close look, but leniently, and without asking where an account began.
    pub fn ceilings(&self, (down, across): (isize, isize)) -> impl Fn(usize) -> f64 + use<> {
        let columns = self.columns;
        let inner = margin(columns)..self.slots - margin(columns);
        let behind = inner.start.wrapping_add_signed(-down * (columns as isize + 1) - across);
        let [mut on, mut past, mut leaving] = [(); 3].map(|()| vec![0.0; self.slots]);
        let (mut before, credit) = (1.0, arrival_credit());
        for (&(gap, _), chances) in self.steps.iter().zip(self.chances.chunks(self.slots)) {
            let (on, past, chances) = (&mut on[inner.clone()], &mut past[inner.clone()], &chances[inner.clone()]);
            dispatch!(Level::new(), _ => {
                advance(on, past, &leaving[behind..], chances, [before, credit, gap]);
                leave(on, past, &mut leaving[inner.start..]);
            });
            before = unless_hopeless(before * gap);
        }
        move |cell| f64::from(larger(on[slot(cell, columns)], past[slot(cell, columns)]) * LENIENCE)
    }
}

/// Takes the best chances of being on each cell's letter, and past it, one step on.
#[inline(always)]
fn advance(on: &mut [f32], past: &mut [f32], arriving: &[f32], chances: &[f32], [before, credit, gap]: [f32; 3]) {
    for ((on, past), (&arriving, &chance)) in on.iter_mut().zip(past).zip(arriving.iter().zip(chances)) {
        *past = unless_hopeless(larger(*past, *on) * gap);
        *on = unless_hopeless(larger(*on, larger(before, arriving) * credit) * chance);
    }
}

#[inline(always)]
fn leave(on: &[f32], past: &[f32], leaving: &mut [f32]) {
    for (leaving, (&on, &past)) in leaving.iter_mut().zip(on.iter().zip(past)) {
        *leaving = larger(past, on * NO_GAP);
    }
}

/// A close look drops an account only at the step after it has become hopeless.
fn unless_hopeless(chance: f32) -> f32 {
    if chance > HOPELESS as f32 * LEAST_CHANCE / LENIENCE { chance } else { 0.0 }
}

/// The slots before the first cell and after the last.
fn margin(columns: usize) -> usize {
    columns + 2
}

fn slot(cell: usize, columns: usize) -> usize {
    margin(columns) + cell + cell / columns
}

/// One instruction, which `f32::max` is not.
fn larger(one: f32, other: f32) -> f32 {
    if one > other { one } else { other }
}
