//! The fingerprint of the right answer that a play page carries, and finding the answer by it.
//!
//! It is the MD5 of one digit for each cell in the first category's rows (1 for O, else 0), block by
//! block and row by row, followed by the digits of the page's `magic` number.

use std::ops::ControlFlow;

use itertools::Itertools;
use serde_json::{Value, json};

use super::{
    Assignment, Heuristics, Puzzle, Size,
    doubt::{Readings, constraints},
    proof::Basis,
    reader::Trust,
};
use crate::puzzles::{Budget, Cancelled};

/// As many answers as a 4x5 has. The next size has 200 times more.
const MAX_ANSWERS: u64 = 120 * 120 * 120;

/// How many guesses the referee may spend on listing the answers that the readable clues allow.
const REFEREE_GUESSES: usize = 1_000_000;

#[derive(Debug, PartialEq, thiserror::Error)]
#[error("a {0} puzzle has too many answers to try against the hash; that strategy reaches up to 4x5")]
pub(crate) struct OutOfReach(Size);

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct PageHash {
    digest: [u8; 16],
    magic: String,
}

impl PageHash {
    pub fn new(hex: &str, magic: &str) -> Option<Self> {
        let digest = u128::from_str_radix(hex, 16).ok().filter(|_| hex.len() == 32)?;
        Some(Self { digest: digest.to_be_bytes(), magic: magic.to_owned() })
    }

    pub fn from_json(json: &Value) -> Option<Self> {
        Self::new(json["md5"].as_str()?, json["magic"].as_str()?)
    }

    pub fn to_json(&self) -> Value {
        json!({ "md5": format!("{:032x}", u128::from_be_bytes(self.digest)), "magic": self.magic })
    }

    pub fn matches(&self, answer: &Assignment) -> bool {
        let rows = answer.rows();
        let blocks = (1..rows[0].len()).map(|category| block(rows.iter().map(|row| row[category])));
        md5::compute([blocks.concat(), self.magic.clone().into_bytes()].concat()).0 == self.digest
    }

    /// Refuses a size with too many answers to try.
    pub fn check_reach(size: Size) -> Result<(), OutOfReach> {
        let orders = (1..=size.items as u64).fold(1, u64::saturating_mul);
        if orders.saturating_pow(size.categories as u32 - 1) <= MAX_ANSWERS {
            return Ok(());
        }
        Err(OutOfReach(size))
    }

    /// Tries every answer, using no clue. `None` if none matches, or the size is out of reach.
    pub fn crack(&self, size: Size, budget: &Budget) -> Result<Option<Assignment>, Cancelled> {
        if Self::check_reach(size).is_err() {
            return budget.unless_spent(None);
        }
        let orders = (0..size.items).permutations(size.items).collect_vec();
        let blocks = orders.iter().map(|order| block(order.iter().copied())).collect_vec();
        let answer = self.extend(&md5::Context::new(), &blocks, size.categories - 1, budget).map(|chosen| {
            let row = |row| std::iter::once(row).chain(chosen.iter().rev().map(|&order| orders[order][row])).collect();
            Assignment::new((0..size.items).map(row).collect())
        });
        budget.unless_spent(answer)
    }

    /// The blocks, last first, that complete what has been hashed so far.
    fn extend(
        &self,
        so_far: &md5::Context,
        blocks: &[Vec<u8>],
        blocks_left: usize,
        budget: &Budget,
    ) -> Option<Vec<usize>> {
        if budget.is_spent() {
            return None;
        }
        blocks.iter().enumerate().find_map(|(index, block)| {
            let mut context = so_far.clone();
            context.consume(block);
            let mut chosen = if blocks_left > 1 {
                self.extend(&context, blocks, blocks_left - 1, budget)?
            } else {
                context.consume(&self.magic);
                (context.finalize().0 == self.digest).then(Vec::new)?
            };
            chosen.push(index);
            Some(chosen)
        })
    }

    /// Tries the answers that the readable clues allow, and then every answer if the size permits.
    pub fn referee(
        &self,
        puzzle: &Puzzle,
        heuristics: &Heuristics,
        budget: &Budget,
    ) -> Result<Option<Assignment>, Cancelled> {
        let (readings, size) = (Readings::new(puzzle, heuristics), Size::of(puzzle));
        let in_reach = Self::check_reach(size).is_ok();
        let mut solver =
            readings.solver().within(budget).limited_to(if in_reach { REFEREE_GUESSES / 50 } else { REFEREE_GUESSES });
        let mut found = None;
        let stop_if = |is_found| if is_found { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
        let tried = readings.for_each_way(&mut solver, Basis::Part(Trust::Guessed), |solver, way| {
            solver.for_each_solution(&constraints(way), |answer| {
                found = Some(answer.first_categories(size.categories)).filter(|answer| self.matches(answer));
                stop_if(found.is_some())
            })?;
            Ok(stop_if(found.is_some()))
        });
        match tried.ok().and(found) {
            None => self.crack(size, budget),
            found => budget.unless_spent(found),
        }
    }
}

/// The digits of a block whose rows have their O in these columns.
fn block(columns: impl ExactSizeIterator<Item = usize>) -> Vec<u8> {
    let size = columns.len();
    columns.flat_map(|marked| (0..size).map(move |column| b'0' + u8::from(column == marked))).collect()
}
