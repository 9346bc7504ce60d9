//! Walks the board and a dictionary's trie in step.

use std::{cmp::Reverse, collections::HashSet};

use itertools::iproduct;

use super::{Board, Scoring, Word, board::Tile};
use crate::puzzles::{Dictionary, dictionary::Prefix};

struct Search<'a> {
    board: &'a Board,
    dictionary: &'a Dictionary,
    scoring: Scoring,
    /// For each tile, a bit for each tile that it touches.
    neighbours: Vec<u64>,
    letters: String,
    path: Vec<usize>,
    seen: HashSet<u32>,
    found: Vec<Word>,
}

impl Board {
    /// Every word on the board once, with the most points first, and then in the order of the alphabet.
    pub fn solve(&self, dictionary: &Dictionary, scoring: Scoring) -> Vec<Word> {
        let mut neighbours = vec![0; self.tiles.len()];
        for (one, other) in iproduct!(0..self.tiles.len(), 0..self.tiles.len()) {
            let apart =
                (one / self.width).abs_diff(other / self.width).max((one % self.width).abs_diff(other % self.width));
            neighbours[one] |= u64::from(apart == 1) << other;
        }
        let (letters, path, seen, found) = Default::default();
        let mut search = Search { board: self, dictionary, scoring, neighbours, letters, path, seen, found };
        (0..self.tiles.len()).for_each(|tile| search.step_on(tile, dictionary.root(), 0));
        rank(&mut search.found);
        search.found
    }
}

pub(crate) fn rank(words: &mut [Word]) {
    words.sort_by(|one, other| (Reverse(one.points), &one.word).cmp(&(Reverse(other.points), &other.word)));
}

impl Search<'_> {
    fn step_on(&mut self, tile: usize, prefix: Prefix, used: u64) {
        let (letter, as_itself, with_u) = match self.board.tiles[tile] {
            Tile::Qu => (b'Q', false, true),
            Tile::Letter(b'Q') => (b'Q', self.scoring == Scoring::Wordtwist, true),
            Tile::Letter(letter) => (letter, true, false),
        };
        let Some(longer) = self.dictionary.extend(prefix, letter) else { return };
        self.path.push(tile);
        self.letters.push(letter.into());
        if as_itself {
            self.go_on(tile, longer, used);
        }
        if with_u && let Some(longer) = self.dictionary.extend(longer.1, b'U') {
            self.letters.push('U');
            self.go_on(tile, longer, used);
            self.letters.pop();
        }
        self.letters.pop();
        self.path.pop();
    }

    fn go_on(&mut self, tile: usize, (number, prefix): (u32, Prefix), used: u64) {
        if prefix.is_word() {
            let (points, width) = (self.scoring.points(self.letters.len(), self.board.tiles.len()), self.board.width);
            if points > 0 && self.seen.insert(number) {
                let path = self.path.iter().map(|tile| (tile / width, tile % width)).collect();
                self.found.push(Word { word: self.letters.clone(), points, path });
            }
        }
        let mut free = self.neighbours[tile] & !used;
        while free != 0 {
            self.step_on(free.trailing_zeros() as usize, prefix, used | 1 << tile);
            free &= free - 1;
        }
    }
}
