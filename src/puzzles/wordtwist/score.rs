//! A board's total, without its words.
//!
//! Whether a walk spells a word, and whether it can go on, are branches that a processor cannot guess. So walks are
//! taken on in batches, and every step is written down, to be kept or written over.

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::{
    Board, Scoring,
    layout::{Layout, Tiles, each},
};
use crate::puzzles::{Dictionary, dictionary::Prefix};

const BATCH: usize = 128;

/// From one walk: onto every tile of the largest board, as Q and as QU.
const MOST_STEPS: usize = 2 * Tiles::BITS as usize;

#[derive(Clone, Copy, Default)]
struct Walk {
    prefix: Prefix,
    letters: u32,
    used: Tiles,
    next: Tiles,
}

impl Board {
    /// The sum of the points of [`Self::solve`], several times sooner.
    pub fn score(&self, dictionary: &Dictionary, scoring: Scoring) -> u32 {
        let (layout, root) = (Layout::of(self, scoring), dictionary.root());
        let mut waiting = Vec::with_capacity(2 * BATCH);
        waiting.push(Walk { prefix: root, next: layout.continuing(root), ..Walk::default() });
        let (mut walks, mut words) = ([Walk::default(); BATCH + MOST_STEPS], [(0, 0); BATCH + MOST_STEPS]);
        let (mut seen, mut total) = (FxHashSet::with_capacity_and_hasher(BATCH, FxBuildHasher), 0);
        while !waiting.is_empty() {
            let (mut walks_kept, mut words_kept) = (0, 0);
            while walks_kept.max(words_kept) < BATCH
                && let Some(walk) = waiting.pop()
            {
                for tile in each(walk.next) {
                    let (letter, used) = (layout.initials[tile], walk.used | 1 << tile);
                    let mut note = |(number, prefix): (u32, Prefix), letters: u32| {
                        let next = layout.continuing_from(tile, prefix, used);
                        (walks[walks_kept], words[words_kept]) =
                            (Walk { prefix, letters, used, next }, (number, letters));
                        walks_kept += usize::from(next != 0);
                        words_kept += usize::from(prefix.is_word() & (letters > 2));
                    };
                    let Some(longer) = dictionary.extend(walk.prefix, letter) else { continue };
                    if layout.singles >> tile & 1 == 1 {
                        note(longer, walk.letters + 1);
                    }
                    if let second @ 1.. = layout.seconds[tile]
                        && let Some(with_both) = dictionary.extend(longer.1, second)
                    {
                        note(with_both, walk.letters + 2);
                    }
                }
            }
            waiting.extend_from_slice(&walks[..walks_kept]);
            let fresh = words[..words_kept].iter().filter(|&&(number, _)| seen.insert(number));
            total +=
                fresh.map(|&(_, letters)| scoring.points(letters as usize, self.tiles.values().len())).sum::<u32>();
        }
        total
    }
}
