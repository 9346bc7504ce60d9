//! The shape of a game, and the original's 30 levels.

use super::{
    Alphabet, Code, Feedback, LEVELS, Turn,
    code::{MAX_DIGITS, MAX_SYMBOLS},
};
use crate::puzzles::ParseError;

const MAX_CODES: usize = 1_000_000;

/// The length of the code, by a level's place among its ten.
const DIGITS: [usize; 10] = [3, 3, 3, 4, 4, 4, 5, 5, 5, 6];

const BUDGETS: [[usize; 10]; 3] =
    [[12, 11, 10, 12, 11, 10, 12, 11, 10, 11], [11, 10, 9, 11, 10, 9, 11, 10, 9, 9], [9, 8, 7, 9, 8, 7, 9, 8, 7, 8]];

/// In the first ten levels. Each later ten has 30 fewer.
const SECONDS: [u32; 10] = [120, 140, 160, 190, 210, 230, 260, 280, 300, 330];

/// Which codes can be the secret, and how many guesses there are.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rules {
    digits: usize,
    symbols: usize,
    repeats: bool,
    budget: Option<usize>,
    /// Of a history and of the advice on it.
    pub(crate) alphabet: Alphabet,
    /// As in Bulls and Cows, the advice must be a code that could be a secret.
    pub(crate) is_strict: bool,
}

impl Rules {
    /// Refuses a game with no secrets, or with more than a million.
    pub fn new(digits: usize, symbols: usize, repeats: bool, budget: Option<usize>) -> Result<Self, ParseError> {
        let rules = Self { digits, symbols, repeats, budget, alphabet: Alphabet::USUAL, is_strict: false };
        Err(ParseError::new(if !(1..=MAX_DIGITS).contains(&digits) {
            format!("a code may have 1 to {MAX_DIGITS} digits, not {digits}")
        } else if !(1..=MAX_SYMBOLS).contains(&symbols) {
            format!("a game may have 1 to {MAX_SYMBOLS} symbols, not {symbols}")
        } else if !repeats && symbols < digits {
            format!("{digits} digits with no repeats need at least {digits} symbols, not {symbols}")
        } else if rules.count() > MAX_CODES {
            format!("{digits} digits of {symbols} symbols make more than a million codes, which is the limit")
        } else if budget == Some(0) {
            "a game must allow at least one guess".to_owned()
        } else {
            return Ok(rules);
        }))
    }

    /// A level of Operation Gumball, from 1 to 30.
    pub fn level(level: usize) -> Option<Self> {
        let (ten, place) = ten_and_place(level)?;
        Self::new(DIGITS[place], 10, ten > 0, Some(BUDGETS[ten][place])).ok()
    }

    /// The time that a level allows.
    pub fn seconds(level: usize) -> Option<u32> {
        ten_and_place(level).map(|(ten, place)| SECONDS[place] - 30 * ten as u32)
    }

    /// The length of a code.
    pub fn digits(&self) -> usize {
        self.digits
    }

    /// How many symbols there are, counted from 0.
    pub fn symbols(&self) -> usize {
        self.symbols
    }

    /// Whether the secret may repeat a symbol. A guess always may.
    pub fn repeats(&self) -> bool {
        self.repeats
    }

    /// How many guesses the whole game allows.
    pub fn budget(&self) -> Option<usize> {
        self.budget
    }

    /// How many secrets there are.
    pub fn count(&self) -> usize {
        (0..self.digits).map(|place| self.symbols - if self.repeats { 0 } else { place }).fold(1, usize::saturating_mul)
    }

    /// Every secret, in order.
    pub fn codes(&self) -> Vec<Code> {
        let mut codes = Vec::with_capacity(self.count());
        self.complete(&mut Code::zeros(self.digits), 0, &mut codes);
        codes
    }

    /// Every secret is as likely as any other.
    pub fn random_code(&self, seed: u64) -> Code {
        let (mut rng, mut code) = (fastrand::Rng::with_seed(seed), Code::zeros(self.digits));
        let mut pool: Vec<u8> = (0..self.symbols as u8).collect();
        code.symbols_mut().fill_with(|| {
            let index = rng.u8(..pool.len() as u8).into();
            if self.repeats { pool[index] } else { pool.swap_remove(index) }
        });
        code
    }

    /// Whether a code can be the secret.
    pub fn allows(&self, secret: Code) -> bool {
        let set = secret.symbol_set();
        secret.symbols().len() == self.digits
            && set >> self.symbols == 0
            && (self.repeats || set.count_ones() as usize == self.digits)
    }

    /// Refuses a guess of the wrong length or symbols, and feedback that no guess of that length can get.
    pub fn check(&self, turn: &Turn) -> Result<(), ParseError> {
        let Turn { guess, feedback: Feedback { exact, misplaced } } = *turn;
        let (digits, exact, misplaced) = (self.digits, usize::from(exact), usize::from(misplaced));
        Err(ParseError::new(if guess.symbols().len() != digits {
            format!("{guess} has a length of {}, and the code has {digits}", guess.symbols().len())
        } else if self.alphabet.read(guess).symbol_set() >> self.symbols != 0 {
            let signs = self.alphabet.signs(self.symbols);
            let range = format!("0 to {}", &signs[signs.len() - 1..]);
            format!("{guess} has a symbol outside {}", if self.alphabet == Alphabet::USUAL { range } else { signs })
        } else if exact + misplaced > digits {
            format!("{turn} has more greens and reds than digits")
        } else if (exact + 1, misplaced) == (digits, 1) {
            format!("{turn} is impossible: with every other digit green, the last cannot be red")
        } else {
            return Ok(());
        }))
    }

    fn complete(&self, code: &mut Code, place: usize, codes: &mut Vec<Code>) {
        if place == self.digits {
            return codes.push(*code);
        }
        for symbol in 0..self.symbols as u8 {
            if self.repeats || !code.symbols()[..place].contains(&symbol) {
                code.symbols_mut()[place] = symbol;
                self.complete(code, place + 1, codes);
            }
        }
    }
}

fn ten_and_place(level: usize) -> Option<(usize, usize)> {
    (1..=LEVELS).contains(&level).then(|| ((level - 1) / 10, (level - 1) % 10))
}
