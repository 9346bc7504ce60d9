//! Tests of the whole way from a clue's words to an answer.

mod books;
mod kinds;
mod mangled;

use itertools::Itertools;

use super::{Assignment, Size};

pub(super) fn every_answer(Size { categories, items }: Size) -> impl Iterator<Item = Assignment> {
    let columns = (1..categories).map(move |_| (0..items).permutations(items)).multi_cartesian_product();
    columns.map(move |columns| {
        let row = |row| std::iter::once(row).chain(columns.iter().map(|column| column[row])).collect();
        Assignment::new((0..items).map(row).collect())
    })
}
