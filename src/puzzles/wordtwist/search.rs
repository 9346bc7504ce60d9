//! Walks the board and a dictionary's trie in step.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::{
    Board, Scoring, Word,
    layout::{Layout, Tiles, each},
};
use crate::puzzles::{Budget, Cancelled, Dictionary, dictionary::Prefix};

struct Search<'a> {
    board: &'a Board,
    dictionary: &'a Dictionary,
    budget: &'a Budget,
    scoring: Scoring,
    layout: Layout,
    letters: String,
    path: Vec<usize>,
    seen: FxHashSet<u32>,
    found: Vec<Word>,
}

impl Board {
    /// Every word on the board once, with the most points first, and then in the order of the alphabet.
    pub fn solve(&self, dictionary: &Dictionary, scoring: Scoring) -> Vec<Word> {
        Budget::in_full(|budget| self.solve_within(dictionary, scoring, budget))
    }

    /// A list with a long run of one letter can make the walks too many to finish.
    pub(crate) fn solve_within(
        &self,
        dictionary: &Dictionary,
        scoring: Scoring,
        budget: &Budget,
    ) -> Result<Vec<Word>, Cancelled> {
        let (layout, (letters, path, seen, found)) = (Layout::of(self, scoring), Default::default());
        let mut search = Search { board: self, dictionary, budget, scoring, layout, letters, path, seen, found };
        each(search.layout.continuing(dictionary.root())).for_each(|tile| search.step_on(tile, dictionary.root(), 0));
        rank(&mut search.found);
        budget.unless_spent(search.found)
    }
}

pub(crate) fn rank(words: &mut [Word]) {
    words.sort_by(|one, other| (Reverse(one.points), &one.word).cmp(&(Reverse(other.points), &other.word)));
}

impl Search<'_> {
    fn step_on(&mut self, tile: usize, prefix: Prefix, used: Tiles) {
        let (letter, used) = (self.layout.initials[tile], used | 1 << tile);
        let Some(longer) = self.dictionary.extend(prefix, letter) else { return };
        self.path.push(tile);
        self.letters.push(letter.into());
        if self.layout.singles >> tile & 1 == 1 {
            self.go_on(tile, longer, used);
        }
        if let second @ 1.. = self.layout.seconds[tile]
            && let Some(longer) = self.dictionary.extend(longer.1, second)
        {
            self.letters.push(second.into());
            self.go_on(tile, longer, used);
            self.letters.pop();
        }
        self.letters.pop();
        self.path.pop();
    }

    fn go_on(&mut self, tile: usize, (number, prefix): (u32, Prefix), used: Tiles) {
        if prefix.is_word() {
            let (points, width) =
                (self.scoring.points(self.letters.len(), self.board.tiles.values().len()), self.board.tiles.width());
            if points > 0 && self.seen.insert(number) {
                let path = self.path.iter().map(|tile| (tile / width, tile % width)).collect();
                self.found.push(Word { word: self.letters.clone(), points, path });
            }
        }
        let onward = self.layout.continuing_from(tile, prefix, used);
        if onward != 0 && !self.budget.is_spent() {
            each(onward).for_each(|next| self.step_on(next, prefix, used));
        }
    }
}
