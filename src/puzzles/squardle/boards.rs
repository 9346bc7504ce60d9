//! The boards that fit a history: all of them if they are few, and otherwise a fair sample.

use std::array;

use fastrand::Rng;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{
    Board, Hint, Turn, Word,
    board::{ALL, Cells, SIDE, each, places},
    sample::{Draft, Sample},
    turn::sight_lines,
};
use crate::puzzles::Budget;

/// The slots in the order that they are filled, so that each crosses as many earlier ones as can be.
const ORDER: [usize; 6] = [0, 3, 4, 1, 5, 2];

/// A word, and how much it adds to the odds of a board.
pub(super) type Entry = (Word, f32);

/// The game draws the nine crossing letters, and then any words that fit them. So words that share their first,
/// third and fifth letters also share their odds.
pub(super) fn entries(words: &[Word]) -> Vec<Entry> {
    let words = words.iter().filter(|word| word.0.is_ascii());
    let frame = |word: &Word| [word.0[0], word.0[2], word.0[4]];
    let rivals = words.clone().map(frame).counts();
    words.map(|word| (*word, 1.0 / rivals[&frame(word)] as f32)).collect()
}

pub(super) struct Boards {
    /// Each with its chance, the likeliest first.
    pub sample: Vec<(Board, f32)>,
    /// How many there are, which is an estimate unless the sample is complete.
    pub count: f64,
    pub is_complete: bool,
}

/// A letter is in some cells at least and at most so often.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Quota {
    letter: u8,
    cells: Cells,
    least: u8,
    most: u8,
}

fn quotas(turn: &Turn) -> Vec<Quota> {
    let of_hint = |(cell, letter, hint): (usize, u8, Hint)| {
        let some = |cells| Quota { letter, cells, least: 1, most: u8::MAX };
        let none = |cells| Quota { letter, cells, least: 0, most: 0 };
        let [down, across] = sight_lines(cell, turn.line, turn.guess.count(letter));
        // Fewer arrows than there could be are an exact count, and more are a mistake.
        let shown = |(cells, limit), arrows: u8| match arrows.cmp(&limit) {
            std::cmp::Ordering::Less => Quota { letter, cells, least: arrows, most: arrows },
            std::cmp::Ordering::Equal => Quota { least: arrows, ..some(cells) },
            std::cmp::Ordering::Greater => some(0),
        };
        match hint {
            Hint::Green => vec![some(1 << cell)],
            Hint::Arrows { column, row } => vec![none(1 << cell), shown(down, column), shown(across, row)],
            Hint::White => vec![none(down.0 | across.0), some(ALL)],
            Hint::Black => vec![none(ALL)],
            Hint::Unknown => Vec::new(),
        }
    };
    turn.hints().flat_map(of_hint).collect()
}

/// The words that each slot can still hold, and the cells that can still hold each letter.
struct Options {
    slots: [Vec<Entry>; 6],
    homes: [Cells; 256],
}

impl Options {
    fn new(entries: &[Entry], quotas: &[Quota]) -> Self {
        let mut options = Self { slots: array::from_fn(|_| entries.to_vec()), homes: [ALL; 256] };
        quotas
            .iter()
            .filter(|quota| quota.most == 0)
            .for_each(|quota| options.homes[usize::from(quota.letter)] &= !quota.cells);
        loop {
            let before = options.homes;
            (0..6).for_each(|slot| options.narrow(slot, quotas));
            if options.homes == before {
                return options;
            }
        }
    }

    fn narrow(&mut self, slot: usize, quotas: &[Quota]) {
        let (cells, own) = (places(slot), cells_of(slot));
        let checks = Check::all(quotas, own, own, &self.homes);
        let (mut board, mut seen) = (Board { letters: [0; SIDE * SIDE] }, [0; 256]);
        self.slots[slot].retain(|&(word, _)| {
            board.lay(slot, word);
            let mut laid = cells.iter().zip(word.0).map(|(cell, letter)| (1 << cell, usize::from(letter)));
            let fits = laid.clone().all(|(cell, letter)| self.homes[letter] & cell != 0)
                && checks.iter().all(|check| check.passes(&board));
            laid.by_ref().filter(|_| fits).for_each(|(cell, letter)| seen[letter] |= cell);
            fits
        });
        self.homes.iter_mut().zip(seen).for_each(|(homes, seen)| *homes &= seen | !own);
    }
}

fn cells_of(slot: usize) -> Cells {
    places(slot).iter().fold(0, |cells, cell| cells | 1 << cell)
}

/// What a quota asks of the cells that are filled, if the others do their best.
struct Check {
    letter: u8,
    cells: Vec<usize>,
    allowed: std::ops::RangeInclusive<u8>,
}

impl Check {
    /// Those that can fail now that `fresh` cells have joined the `filled` ones.
    fn all(quotas: &[Quota], filled: Cells, fresh: Cells, homes: &[Cells; 256]) -> Vec<Self> {
        let check = |quota: &Quota| {
            let cells = quota.cells & homes[usize::from(quota.letter)];
            let least = quota.least.saturating_sub((cells & !filled).count_ones() as u8);
            let can_fail = (cells & fresh != 0 || cells.count_ones() < quota.least.into())
                && (least > 0 || (cells & filled).count_ones() > quota.most.into());
            can_fail.then(|| Self {
                letter: quota.letter,
                cells: each(cells & filled).collect(),
                allowed: least..=quota.most,
            })
        };
        quotas.iter().filter_map(check).collect()
    }

    fn passes(&self, board: &Board) -> bool {
        self.allowed.contains(&(self.cells.iter().filter(|&&cell| board.letters[cell] == self.letter).count() as u8))
    }
}

impl Boards {
    /// Fills one slot after another, and keeps at most `room` drafts after each.
    pub fn fitting(turns: &[Turn], entries: &[Entry], room: usize, seed: u64, budget: &Budget) -> Self {
        let quotas = turns.iter().flat_map(quotas).unique().collect_vec();
        let Options { slots, homes } = Options::new(entries, &quotas);
        let mut drafts = vec![Draft { of: Board { letters: [0; SIDE * SIDE] }, odds: 1.0, share: 1.0 }];
        let (mut filled, mut is_complete, mut rng) = (0, true, Rng::with_seed(seed));
        for (step, slot) in ORDER.into_iter().enumerate() {
            let (cells, crossed) = (places(slot), filled & cells_of(slot));
            filled |= cells_of(slot);
            let key = |letters: [u8; SIDE]| -> [u8; SIDE] {
                array::from_fn(|at| letters[at] * (crossed >> cells[at] & 1) as u8)
            };
            let mut by_crossings = FxHashMap::<_, Vec<_>>::default();
            slots[slot].iter().for_each(|entry| by_crossings.entry(key(entry.0.0)).or_default().push(*entry));
            let checks = Check::all(&quotas, filled, cells_of(slot) & !crossed, &homes);

            let mut steps = Sample::new(room, &mut rng);
            for (index, &Draft { of: mut board, odds, share }) in drafts.iter().enumerate() {
                if budget.is_spent() {
                    break;
                }
                let words = board.words();
                let is_new = |word| ORDER[..step].iter().all(|&earlier| words[earlier] != word);
                for &(word, factor) in
                    by_crossings.get(&key(cells.map(|cell| board.letters[cell]))).into_iter().flatten()
                {
                    board.lay(slot, word);
                    if checks.iter().all(|check| check.passes(&board)) && is_new(word) {
                        steps.offer(Draft { of: (index, word), odds: odds * factor, share });
                    }
                }
            }
            let (steps, are_all) = steps.drafts();
            is_complete &= are_all;
            let take = |Draft { of: (index, word), odds, share }: Draft<(usize, Word)>| {
                let mut board = drafts[index].of;
                board.lay(slot, word);
                Draft { of: board, odds, share }
            };
            drafts = steps.into_iter().map(take).collect();
        }
        Self::of(drafts, is_complete)
    }

    /// A smaller sample.
    pub fn at_most(&self, room: usize) -> Vec<(Board, f32)> {
        let mut rng = Rng::with_seed(0);
        let mut smaller = Sample::new(room, &mut rng);
        self.sample.iter().for_each(|&(board, odds)| smaller.offer(Draft { of: board, odds, share: 1.0 }));
        Self::of(smaller.drafts().0, false).sample
    }

    fn of(drafts: Vec<Draft<Board>>, is_complete: bool) -> Self {
        let (count, total) = (
            drafts.iter().map(|draft| f64::from(draft.share)).sum(),
            drafts.iter().map(|draft| draft.odds).sum::<f32>(),
        );
        let sample =
            drafts.iter().map(|draft| (draft.of, draft.odds / total)).sorted_by(|one, other| other.1.total_cmp(&one.1));
        Self { sample: sample.collect(), count, is_complete }
    }
}
