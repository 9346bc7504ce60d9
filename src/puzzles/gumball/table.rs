//! Secrets laid out so that a guess is judged against many at once.
//!
//! Feedback is a sum over the guess's digits. Each earns a green if the secret has that symbol there, and the k-th
//! copy of a symbol is shared if the secret has k of them. So there is a row of bytes for each place and symbol, and
//! one for each copy and symbol, and a guess adds up two rows a digit.

use super::{
    Code, Feedback, Rules,
    code::{MAX_DIGITS, MAX_SYMBOLS},
};

const LANES: usize = 32;

/// Feedback as one byte. The secrets that share one are a class.
pub(super) fn class_of(rules: &Rules, feedback: Feedback) -> u8 {
    green(rules) * feedback.exact + feedback.misplaced
}

/// The class of a right guess, which is the highest.
pub(super) fn won(rules: &Rules) -> u8 {
    green(rules) * rules.digits() as u8
}

/// Past 12 digits there are at most two symbols, so reds come in pairs, and 13 still keeps the classes apart.
fn green(rules: &Rules) -> u8 {
    rules.digits().min(12) as u8 + 1
}

pub(super) struct Table {
    symbols: usize,
    /// How many rows there are of each of the two kinds.
    half: usize,
    /// All the rows for the first `LANES` secrets, then for the next.
    rows: Vec<[u8; LANES]>,
    classes: Vec<[u8; LANES]>,
    count: usize,
}

impl Table {
    pub fn new(rules: &Rules, secrets: &[Code]) -> Self {
        let (symbols, half, blocks) =
            (rules.symbols(), rules.digits() * rules.symbols(), secrets.len().div_ceil(LANES));
        let (rows, classes) = (vec![[0; LANES]; blocks * 2 * half], vec![[0; LANES]; blocks]);
        let mut table = Self { symbols, half, rows, classes, count: secrets.len() };
        for (index, secret) in secrets.iter().enumerate() {
            let (start, lane) = (index / LANES * 2 * half, index % LANES);
            for &[place, copy] in &table.rows_of(secret)[..rules.digits()] {
                table.rows[start + usize::from(place)][lane] = green(rules) - 1;
                table.rows[start + usize::from(copy)][lane] = 1;
            }
        }
        table
    }

    /// The class that each secret falls in.
    pub fn classes(&mut self, guess: &Code) -> &[u8] {
        let chosen = self.rows_of(guess);
        for (rows, classes) in self.rows.chunks(2 * self.half).zip(&mut self.classes) {
            let mut sum = [0u8; LANES];
            for &[place, copy] in &chosen[..guess.symbols().len()] {
                let (place, copy) = (&rows[usize::from(place)], &rows[usize::from(copy)]);
                for lane in 0..LANES {
                    sum[lane] = sum[lane].wrapping_add(place[lane]).wrapping_add(copy[lane]);
                }
            }
            *classes = sum;
        }
        &self.classes.as_flattened()[..self.count]
    }

    #[inline(always)]
    fn rows_of(&self, code: &Code) -> [[u16; 2]; MAX_DIGITS] {
        let (mut rows, mut copies) = ([[0; 2]; MAX_DIGITS], [0u8; MAX_SYMBOLS]);
        for (place, (&symbol, rows)) in code.symbols().iter().zip(&mut rows).enumerate() {
            let symbol = usize::from(symbol);
            let copy = usize::from(copies[symbol]);
            copies[symbol] += 1;
            *rows = [(place * self.symbols + symbol) as u16, (self.half + copy * self.symbols + symbol) as u16];
        }
        rows
    }
}
