//! Weighing guesses.
//!
//! Even a board that is known takes some guesses to turn green, and a guess is judged first by how many it leaves.
//! From that is taken a little for each bit that it tells, since whatever stays unknown costs guesses too.

use std::array;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{
    Hint, Line, Turn, Word,
    board::{ALL, Cells, SIDE},
    boards::Boards,
    finish::{Finish, Spellings},
};
use crate::puzzles::Budget;

/// In these turns the boards are so many that any guess tells a whole sample apart.
const EARLY_TURNS: usize = 2;

/// What a bit is worth, in guesses: when added up letter by letter, early and later, and when measured on whole hints.
const EARLY_LETTER_BIT: f32 = 0.05;
const LATER_LETTER_BIT: f32 = 0.03;
const WHOLE_BIT: f32 = 0.1;

/// A letter's second copy tells this share of what it would alone.
const REPEAT_SHARE: f32 = 0.4;

/// Breaks ties in favour of more greens.
const OPEN_CELL: f32 = 0.002;

/// How many guesses are measured on whole hints, and on how many boards each measure is taken.
const SHORTLIST: usize = 200;
const BOARDS_FOR_BITS: usize = 1000;
const BOARDS_FOR_FINISH: usize = 400;

/// A board as the cells that hold each letter, and its chance.
type Holders = ([Cells; 26], f32);

pub(super) struct Outlook<'a> {
    pub boards: &'a Boards,
    pub turns: &'a [Turn],
    pub line: Line,
    /// There is at least one.
    pub guesses: &'a [Word],
    pub spellings: &'a Spellings,
    /// Once it is spent, any guess may come out.
    pub budget: &'a Budget,
}

impl Outlook<'_> {
    pub fn best(&self) -> Word {
        let sample = self.boards.at_most(BOARDS_FOR_BITS).into_iter();
        let sample: Vec<Holders> = sample
            .map(|(board, chance)| (array::from_fn(|letter| board.cells_with(b'a' + letter as u8)), chance))
            .collect();
        let (is_early, told) = (self.turns.len() < EARLY_TURNS, self.bits_of_letters(&sample));
        let rough = |(&guess, to_finish): (&Word, f32)| {
            let Word(letters) = guess;
            let share = |at: usize| if letters[..at].contains(&letters[at]) { REPEAT_SHARE } else { 1.0 };
            let bits: f32 = (0..SIDE).map(|at| told[at][usize::from(letters[at] - b'a')] * share(at)).sum();
            (to_finish - bits * if is_early { EARLY_LETTER_BIT } else { LATER_LETTER_BIT }, to_finish, guess)
        };
        let room = if is_early || sample.len() == 1 { 1 } else { SHORTLIST };
        let scored = self.guesses.iter().zip(self.guesses_to_finish()).map(rough);
        let shortlist = scored.k_smallest_by(room, |one, other| one.0.total_cmp(&other.0).then(one.2.cmp(&other.2)));
        let fine = shortlist.map(|(_, to_finish, guess)| (to_finish - WHOLE_BIT * self.bits_of(guess, &sample), guess));
        fine.min_by(|one, other| one.0.total_cmp(&other.0)).map_or(self.guesses[0], |(_, guess)| guess)
    }

    /// For each guess, how many more would be needed on average if the board were then known.
    fn guesses_to_finish(&self) -> Vec<f32> {
        let letters: [Vec<u8>; SIDE] = array::from_fn(|at| self.guesses.iter().map(|guess| guess.0[at]).collect());
        let (mut means, mut kinds) = (vec![0.0; self.guesses.len()], vec![0u8; self.guesses.len()]);
        for (board, chance) in
            self.boards.at_most(BOARDS_FOR_FINISH).into_iter().take_while(|_| !self.budget.is_spent())
        {
            let open = self.turns.iter().fold(ALL, |open, turn| open & !board.hits(turn.line, turn.guess));
            let [across, down] = self.line.places().map(|cells| cells.map(|cell| board.letters[cell]));
            // Each letter suits the row, the column or neither. Guesses that are alike in that have one cost.
            kinds.fill(0);
            for at in 0..SIDE {
                for (kind, &letter) in kinds.iter_mut().zip(&letters[at]) {
                    let suits = if letter == across[at] { 1 } else { 2 * u8::from(letter == down[at]) };
                    *kind = kind.wrapping_mul(3).wrapping_add(suits);
                }
            }
            let (mut finish, mut costs) = (Finish::new(&board, self.spellings), [None; 256]);
            for ((mean, &kind), &guess) in means.iter_mut().zip(&kinds).zip(self.guesses) {
                *mean += *costs[usize::from(kind)].get_or_insert_with(|| {
                    let rest = open & !board.hits(self.line, guess);
                    chance * (f32::from(finish.guesses(rest, self.line)) + OPEN_CELL * rest.count_ones() as f32)
                });
            }
        }
        means
    }

    /// What each letter would tell by itself, at each place of a guess.
    fn bits_of_letters(&self, sample: &[Holders]) -> [[f32; 26]; SIDE] {
        let places = self.line.places();
        array::from_fn(|at| {
            array::from_fn(|letter| {
                bits(sample, |holders| places.map(|cells| Hint::of(cells[at], holders[letter], self.line, 1)))
            })
        })
    }

    fn bits_of(&self, guess: Word, sample: &[Holders]) -> f32 {
        let (places, letters) = (self.line.places(), guess.0.map(|letter| (letter - b'a', guess.count(letter))));
        bits(sample, |holders| {
            array::from_fn::<_, SIDE, _>(|at| {
                let (letter, copies) = letters[at];
                places.map(|cells| Hint::of(cells[at], holders[usize::from(letter)], self.line, copies))
            })
        })
    }
}

/// The entropy of what would be seen.
fn bits<Seen: Eq + std::hash::Hash>(sample: &[Holders], see: impl Fn(&[Cells; 26]) -> Seen) -> f32 {
    let mut classes = FxHashMap::<_, f32>::default();
    sample.iter().for_each(|(holders, chance)| *classes.entry(see(holders)).or_default() += chance);
    classes.into_values().map(|chance| -chance * chance.log2()).sum()
}
