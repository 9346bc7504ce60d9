//! The guesses that are worth telling apart.
//!
//! Symbols that no candidate has are all alike, so one stands for them. Symbols that no guess has had are
//! interchangeable, so a guess takes them up in order.

use std::ops::ControlFlow;

use fastrand::Rng;

use super::{Code, Rules};

pub(super) struct Guesses {
    digits: usize,
    /// In order.
    symbols: Vec<u8>,
    /// A bit for each of them that is interchangeable.
    fresh: u64,
}

impl Guesses {
    /// `played` has a bit for each symbol of the guesses so far.
    pub fn new(rules: &Rules, candidates: &[Code], played: u64) -> Self {
        let present = candidates.iter().fold(0, |set, code| set | code.symbol_set());
        let useful = present | 1 << present.trailing_ones();
        let symbols = (0..rules.symbols() as u8).filter(|symbol| useful >> symbol & 1 == 1).collect();
        Self { digits: rules.digits(), symbols, fresh: present & !played }
    }

    pub fn count(&self) -> usize {
        let fresh = self.fresh.count_ones() as usize;
        // The ways to finish a guess, by how many fresh symbols it has taken up.
        let mut ways = vec![1; fresh + 1];
        for _ in 0..self.digits {
            for taken in 0..=fresh {
                ways[taken] = ways[taken] * (self.symbols.len() - fresh + taken) + ways.get(taken + 1).unwrap_or(&0);
            }
        }
        ways[0]
    }

    /// In order, and each is the lowest of those that it stands for.
    pub fn visit(&self, visit: &mut impl FnMut(&Code) -> ControlFlow<()>) -> ControlFlow<()> {
        self.complete(&mut Code::zeros(self.digits), 0, self.fresh, visit)
    }

    /// With one digit changed, or two swapped.
    pub fn near(&self, mut guess: Code, rng: &mut Rng) -> Code {
        let (digits, symbols) = (self.digits as u8, guess.symbols_mut());
        let place = usize::from(rng.u8(..digits));
        match rng.u8(..3) {
            0 => symbols.swap(place, rng.u8(..digits).into()),
            _ => symbols[place] = self.symbols[usize::from(rng.u8(..self.symbols.len() as u8))],
        }
        guess
    }

    fn complete(
        &self,
        guess: &mut Code,
        place: usize,
        fresh: u64,
        visit: &mut impl FnMut(&Code) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let not_yet = fresh & fresh.wrapping_sub(1);
        for &symbol in self.symbols.iter().filter(|&symbol| not_yet >> symbol & 1 == 0) {
            guess.symbols_mut()[place] = symbol;
            match place + 1 == self.digits {
                true => visit(guess)?,
                false => self.complete(guess, place + 1, fresh & !(1 << symbol), visit)?,
            }
        }
        ControlFlow::Continue(())
    }
}
