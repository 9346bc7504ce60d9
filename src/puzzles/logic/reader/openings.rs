//! Finds the few labels that a mention starting at some token could be of.

use super::{
    label::Column,
    matching::may_be_left_out,
    tokens::{Kind, Tokens},
};
use crate::puzzles::logic::{Item, heuristics::SHORTEST_STEM};

/// What a mention's first token has in common with its label's, as a hash.
type Key = u8;

pub(crate) struct Openings {
    /// Without a key if a mention need not open as the label does.
    labels: Vec<(Option<Key>, Item)>,
    is_used: [bool; 256],
}

impl Openings {
    pub fn of(columns: &[Column<'_>]) -> Self {
        let mut openings =
            Self { labels: Vec::with_capacity(columns.len() * columns[0].labels.len()), is_used: [false; 256] };
        for label in columns.iter().flat_map(|column| &column.labels) {
            let key = (!may_be_left_out(&label.tokens, 0)).then(|| key(&label.tokens, 0));
            match key {
                Some(key) => openings.is_used[usize::from(key)] = true,
                None => openings.is_used.fill(true),
            }
            openings.labels.push((key, label.item));
        }
        openings
    }

    pub fn candidates(&self, clue: &Tokens<'_>, start: usize) -> impl Iterator<Item = Item> {
        let key = key(clue, start);
        let labels = if self.is_used[usize::from(key)] { &self.labels[..] } else { &[] };
        labels.iter().filter(move |(own, _)| own.is_none_or(|own| own == key)).map(|&(_, item)| item)
    }
}

/// A word may change its ending, and nothing else may change.
fn key(tokens: &Tokens<'_>, index: usize) -> Key {
    let token = tokens.bytes(index);
    let fixed = if tokens.is(index, Kind::Word) { &token[..token.len().min(SHORTEST_STEM)] } else { token };
    fixed.iter().fold(0, |key: Key, &byte| key.wrapping_mul(27).wrapping_add(byte))
}
