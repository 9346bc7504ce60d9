//! Deductions from the fact that each block of the grid pairs two categories one to one.
//!
//! If three kites can only have the same three colours, no other kite has any of those. All such
//! cases are found at once: take any one-to-one pairing, and another pair is possible only if it
//! lies on a cycle of swaps (Régin, 1994).

use super::pairings::{Contradiction, Deduction, Pairings};
use crate::puzzles::logic::constraint::{Item, Mask, members};

const MAX_SIZE: usize = Mask::BITS as usize;

pub(super) fn prune(grid: &mut Pairings, side: usize, top: usize) -> Deduction {
    let size = grid.size();
    grid.work += 100 + 2 * size * size;
    let mut options = [0; MAX_SIZE];
    for (row, options) in options[..size].iter_mut().enumerate() {
        *options = grid.options(Item::new(side, row), top);
    }
    let mut row_of = [None; MAX_SIZE];
    for row in 0..size {
        if !place(row, &options, &mut row_of, &mut 0) {
            return Err(Contradiction(Item::new(side, row)));
        }
    }
    // The columns that each column's row could move to, directly or by pushing others along.
    let mut reach = row_of.map(|row| row.map_or(0, |row| options[row]));
    for via in 0..size {
        for column in 0..size {
            reach[column] |= reach[via] * (reach[column] >> via & 1);
        }
    }
    for (column, row) in row_of.iter().enumerate().filter_map(|(column, row)| Some((column, (*row)?))) {
        let on_cycles = members(options[row]).filter(|&other| reach[other] >> column & 1 == 1);
        grid.restrict(Item::new(side, row), top, on_cycles.map(|other| 1 << other).sum())?;
    }
    Ok(())
}

/// Finds a column for `row`, moving other rows if need be.
fn place(row: usize, options: &[Mask], row_of: &mut [Option<usize>], tried: &mut Mask) -> bool {
    let free = members(options[row]).find(|&column| row_of[column].is_none());
    let column = free.or_else(|| {
        members(options[row]).find(|&column| {
            let is_new = *tried >> column & 1 == 0;
            *tried |= 1 << column;
            is_new && row_of[column].is_some_and(|holder| place(holder, options, row_of, tried))
        })
    });
    column.inspect(|&column| row_of[column] = Some(row)).is_some()
}
