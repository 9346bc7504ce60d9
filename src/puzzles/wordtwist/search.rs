//! Walks the board and a dictionary's trie in step, and only ever onto a tile that some word goes on with.

use std::cmp::Reverse;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::{Board, Scoring, Word, board::Tile};
use crate::puzzles::{
    Dictionary,
    dictionary::{Prefix, bit},
};

/// A bit for each tile.
type Tiles = u64;

const MOST_TILES: usize = Tiles::BITS as usize;

/// A set of letters is looked up in parts of this many.
const PART: usize = 7;
const PARTS: usize = 26_usize.div_ceil(PART);

/// More than most boards have.
const USUAL_WORDS: usize = 200;

/// Calls `found` once for each word, with its points, its letters and its tiles.
struct Search<'a, Found> {
    board: &'a Board,
    dictionary: &'a Dictionary,
    scoring: Scoring,
    /// Each tile's first letter, and the tiles that it touches.
    initials: [u8; MOST_TILES],
    neighbours: [Tiles; MOST_TILES],
    /// For each part of the alphabet and each set of its letters, the tiles that begin with one.
    bearing: [[Tiles; 1 << PART]; PARTS],
    letters: [u8; 2 * MOST_TILES],
    path: [u8; MOST_TILES],
    seen: FxHashSet<u32>,
    found: Found,
}

/// How far a walk has come.
#[derive(Clone, Copy, Default)]
struct Walk {
    used: Tiles,
    tiles: u8,
    letters: u8,
}

impl Board {
    /// Every word on the board once, with the most points first, and then in the order of the alphabet.
    pub fn solve(&self, dictionary: &Dictionary, scoring: Scoring) -> Vec<Word> {
        let mut words = Vec::new();
        self.search(dictionary, scoring, |points, letters, path| {
            let path = path.iter().map(|&tile| (usize::from(tile) / self.width, usize::from(tile) % self.width));
            words.push(Word { word: letters.iter().copied().map(char::from).collect(), points, path: path.collect() });
        });
        rank(&mut words);
        words
    }

    /// The sum of the points of [`Self::solve`], without the work of listing its words.
    pub fn score(&self, dictionary: &Dictionary, scoring: Scoring) -> u32 {
        let mut total = 0;
        self.search(dictionary, scoring, |points, _, _| total += points);
        total
    }

    fn search(&self, dictionary: &Dictionary, scoring: Scoring, found: impl FnMut(u32, &[u8], &[u8])) {
        let mut initials = [0; MOST_TILES];
        for (initial, tile) in initials.iter_mut().zip(&self.tiles) {
            *initial = if let Tile::Letter(letter) = *tile { letter } else { b'Q' };
        }
        let mut search = Search {
            board: self,
            dictionary,
            scoring,
            initials,
            neighbours: self.neighbours(),
            bearing: bearing(&initials[..self.tiles.len()]),
            letters: [0; 2 * MOST_TILES],
            path: [0; MOST_TILES],
            seen: FxHashSet::with_capacity_and_hasher(USUAL_WORDS, FxBuildHasher),
            found,
        };
        search.step_onto(search.continuing(dictionary.root()), dictionary.root(), Walk::default());
    }

    /// With each tile among its own, and the last row's reaching past the board.
    fn neighbours(&self) -> [Tiles; MOST_TILES] {
        let mut neighbours = [0; MOST_TILES];
        for (tile, column) in (0..self.tiles.len()).zip((0..self.width).cycle()) {
            let own: Tiles = 1 << tile;
            let in_row = own | own >> u8::from(column > 0) | own << u8::from(column + 1 < self.width);
            neighbours[tile] = in_row | in_row >> self.width | in_row << self.width;
        }
        neighbours
    }
}

pub(crate) fn rank(words: &mut [Word]) {
    words.sort_by(|one, other| (Reverse(one.points), &one.word).cmp(&(Reverse(other.points), &other.word)));
}

fn bearing(initials: &[u8]) -> [[Tiles; 1 << PART]; PARTS] {
    let mut by_letter = [0; PARTS * PART];
    for (tile, &letter) in initials.iter().enumerate() {
        by_letter[bit(letter).ilog2() as usize] |= 1 << tile;
    }
    let mut bearing = [[0; 1 << PART]; PARTS];
    for (sets, letters) in bearing.iter_mut().zip(by_letter.as_chunks::<PART>().0) {
        for (letter, tiles) in letters.iter().enumerate() {
            let (without, with) = sets.split_at_mut(1 << letter);
            with.iter_mut().zip(without).for_each(|(with, without)| *with = *without | tiles);
        }
    }
    bearing
}

impl<Found: FnMut(u32, &[u8], &[u8])> Search<'_, Found> {
    /// The tiles, anywhere, whose letter can follow a prefix.
    fn continuing(&self, prefix: Prefix) -> Tiles {
        let letters = prefix.next_letters() as usize;
        (0..PARTS).fold(0, |tiles, part| tiles | self.bearing[part][(letters >> (part * PART)) % (1 << PART)])
    }

    fn step_onto(&mut self, mut tiles: Tiles, prefix: Prefix, walk: Walk) {
        while tiles != 0 {
            let tile = tiles.trailing_zeros() as usize;
            tiles &= tiles - 1;
            let letter = self.initials[tile];
            let Some(longer) = self.dictionary.extend(prefix, letter) else { continue };
            self.path[usize::from(walk.tiles)] = tile as u8;
            self.letters[usize::from(walk.letters)] = letter;
            let walk = Walk { used: walk.used | 1 << tile, tiles: walk.tiles + 1, letters: walk.letters + 1 };
            if letter == b'Q' { self.go_on_from_q(tile, longer, walk) } else { self.go_on(tile, longer, walk) }
        }
    }

    #[cold]
    fn go_on_from_q(&mut self, tile: usize, with_q: (u32, Prefix), walk: Walk) {
        if self.board.tiles[tile] != Tile::Qu && self.scoring == Scoring::Wordtwist {
            self.go_on(tile, with_q, walk);
        }
        if let Some(with_u) = self.dictionary.extend(with_q.1, b'U') {
            self.letters[usize::from(walk.letters)] = b'U';
            self.go_on(tile, with_u, Walk { letters: walk.letters + 1, ..walk });
        }
    }

    #[inline(always)]
    fn go_on(&mut self, tile: usize, (number, prefix): (u32, Prefix), walk: Walk) {
        let next = self.continuing(prefix) & self.neighbours[tile] & !walk.used;
        if prefix.is_word() & (walk.letters > 2) {
            let points = self.scoring.points(walk.letters.into(), self.board.tiles.len());
            if points > 0 && self.seen.insert(number) {
                (self.found)(points, &self.letters[..walk.letters.into()], &self.path[..walk.tiles.into()]);
            }
        }
        if next != 0 {
            self.step_onto(next, prefix, walk);
        }
    }
}
