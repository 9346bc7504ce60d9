//! How few guesses a board needs once it is known. Typing its six words is seldom the quickest way, since one word
//! can serve the row in some cells and the column in others.

use std::array;

use rustc_hash::FxHashMap;

use super::{
    Board, Line, Word,
    board::{Cells, SIDE, places},
};

/// Which letters can stand together in a legal guess.
pub(super) struct Spellings {
    /// A bit for each word with any of its letters left out, at five bits a letter.
    bits: Vec<u64>,
}

impl Spellings {
    pub fn new(guesses: &[Word]) -> Self {
        let mut bits = vec![0; 1 << (5 * SIDE - 6)];
        for word in guesses {
            for kept in 0..1 << SIDE {
                let key = (0..SIDE).filter(|at| kept >> at & 1 == 1).fold(0, |key, at| with(key, at, word.0[at]));
                bits[key / 64] |= 1 << (key % 64);
            }
        }
        Self { bits }
    }

    fn has(&self, key: usize) -> bool {
        self.bits[key / 64] >> (key % 64) & 1 == 1
    }

    /// The largest sets of cells that one guess can turn green.
    fn reach(&self, board: &Board, line: Line) -> Vec<Cells> {
        let [across, down] = line.places();
        let mut partial = vec![(0, 0)];
        for at in 0..SIDE {
            let (one, other) = (across[at], down[at]);
            let same = Cells::from(board.letters[one] == board.letters[other]);
            let choices = [(one, 1 << one | same << other), (other, 1 << other)];
            for index in 0..partial.len() {
                let (key, cells) = partial[index];
                let longer = choices[..2 - same as usize]
                    .iter()
                    .map(|&(cell, hits)| (with(key, at, board.letters[cell]), cells | hits));
                partial.extend(longer.filter(|&(key, _)| self.has(key)));
            }
        }
        // The board's own words are legal, even if our list lacks them.
        let words = [across, down].map(|cells| board.hits(line, Word(cells.map(|cell| board.letters[cell]))));
        largest(partial.into_iter().map(|(_, cells)| cells).chain(words).collect())
    }
}

fn with(key: usize, at: usize, letter: u8) -> usize {
    key | usize::from(letter & 31) << (5 * at)
}

/// Without the sets that lie within others.
fn largest(mut sets: Vec<Cells>) -> Vec<Cells> {
    sets.sort_unstable_by_key(|cells| cells.count_zeros());
    let mut kept: Vec<Cells> = Vec::new();
    for cells in sets {
        if kept.iter().all(|&larger| cells & !larger != 0) {
            kept.push(cells);
        }
    }
    kept
}

pub(super) struct Finish {
    /// For each line.
    reach: [Vec<Cells>; 3],
    known: FxHashMap<(Cells, Line), u8>,
}

impl Finish {
    pub fn new(board: &Board, spellings: &Spellings) -> Self {
        Self { reach: Line::ALL.map(|line| spellings.reach(board, line)), known: FxHashMap::default() }
    }

    /// The fewest guesses that turn the `open` cells green, when the last guess was in this line.
    pub fn guesses(&mut self, open: Cells, last: Line) -> u8 {
        if let Some(&guesses) = self.known.get(&(open, last)) {
            return guesses;
        }
        let words = (0..6).filter(|&slot| places(slot).iter().any(|cell| open >> cell & 1 == 1)).count() as u8;
        let visits = array::from_fn(|index| self.visits(index, open));
        let guesses =
            (visits.iter().sum()..words).find(|&guesses| self.can_finish(open, last, visits, guesses)).unwrap_or(words);
        self.known.insert((open, last), guesses);
        guesses
    }

    /// How many guesses a line needs for the cells that no other line reaches.
    fn visits(&self, index: usize, open: Cells) -> u8 {
        let [own, next, last] = [0, 1, 2].map(|step| Line::ALL[(index + step) % 3].cells());
        match open & own & !next & !last {
            0 => 0,
            cells if self.reach[index].iter().any(|hits| cells & !hits == 0) => 1,
            _ => 2,
        }
    }

    fn can_finish(&self, open: Cells, last: Line, mut visits: [u8; 3], guesses: u8) -> bool {
        let Some(line) = last.next(!open) else { return true };
        let (index, mut tried) = (line.index() / 2, Vec::new());
        guesses > 0
            && self.reach[index].iter().any(|hits| {
                let rest = open & !hits;
                visits[index] = self.visits(index, rest);
                if visits.iter().sum::<u8>() >= guesses || tried.iter().any(|&less: &Cells| less & !rest == 0) {
                    return false;
                }
                tried.push(rest);
                self.can_finish(rest, line, visits, guesses - 1)
            })
    }
}
