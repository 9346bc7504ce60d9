//! Finds the few labels that a mention starting at some token could be of.

use super::{
    label::Column,
    tokens::{Kind, Tokens},
};
use crate::puzzles::logic::{Item, heuristics::SHORTEST_STEM};

/// A chain of labels for each key. All chains end in the labels whose opening a mention may leave out.
pub(crate) struct Openings {
    chains: [Link; 256],
    labels: Vec<(Item, Link)>,
}

/// An index into the labels, or past them at the end of a chain.
type Link = u32;

impl Openings {
    pub fn of(columns: &[Column<'_>]) -> Self {
        let mut labels = Vec::with_capacity(columns.len() * columns[0].labels.len());
        let mut prepend = |chain: &mut Link, item| {
            labels.push((item, *chain));
            *chain = (labels.len() - 1) as Link;
        };
        let with_loose_opening = |is_loose| {
            let labels = columns.iter().flat_map(|column| &column.labels);
            let spellings = labels.flat_map(|label| label.spellings().map(|spelling| (label.item, spelling)));
            spellings.filter(move |(_, spelling)| may_be_left_out(spelling, 0) == is_loose)
        };
        let mut loose = Link::MAX;
        with_loose_opening(true).for_each(|(item, _)| prepend(&mut loose, item));
        let mut chains = [loose; 256];
        with_loose_opening(false).for_each(|(item, spelling)| prepend(&mut chains[key(spelling, 0)], item));
        Self { chains, labels }
    }

    pub fn candidates(&self, clue: &Tokens<'_>, start: usize) -> impl Iterator<Item = Item> {
        let mut link = self.chains[key(clue, start)];
        std::iter::from_fn(move || {
            let &(item, next) = self.labels.get(link as usize)?;
            link = next;
            Some(item)
        })
    }
}

/// Punctuation that a mention can do without.
pub(super) fn may_be_left_out(label: &Tokens<'_>, index: usize) -> bool {
    label.is(index, Kind::Mark) && !matches!((index, label.at(index)), (_, "+" | "$" | "%") | (0, "-"))
}

/// A hash of what a mention's first token has in common with its label's. Only a word's ending may change.
#[inline]
fn key(tokens: &Tokens<'_>, index: usize) -> usize {
    let hash = |bytes: &[u8]| bytes.iter().fold(0, |hash: u8, &byte| hash.wrapping_mul(27).wrapping_add(byte));
    let token = tokens.bytes(index);
    match token.first_chunk::<SHORTEST_STEM>() {
        Some(stem) if tokens.is(index, Kind::Word) => hash(stem).into(),
        _ => hash(token).into(),
    }
}
