//! The signs that a game's symbols are written with.

use std::array;

use itertools::Itertools;

use super::{
    Code, Turn,
    code::{MAX_SYMBOLS, symbol},
};
use crate::puzzles::ParseError;

/// Red, green, blue, yellow, orange, purple, white and black.
const COLOURS: &str = "rgbyopwk";

/// Every sign once, with the game's own first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Alphabet([u8; MAX_SYMBOLS]);

impl Alphabet {
    pub const USUAL: Self = {
        let (mut signs, mut sign) = ([0; MAX_SYMBOLS], 0);
        while sign < MAX_SYMBOLS {
            signs[sign] = sign as u8;
            sign += 1;
        }
        Self(signs)
    };

    fn beginning(signs: impl Iterator<Item = u8>) -> Self {
        let all = signs.chain(Self::USUAL.0).unique().collect_vec();
        Self(array::from_fn(|place| all[place]))
    }

    /// With how many signs it has.
    pub fn parse(text: &str) -> Result<(Self, usize), ParseError> {
        let signs: Option<Vec<_>> = text.chars().filter(|sign| !" ,".contains(*sign)).map(symbol).collect();
        let signs = signs.filter(|signs| signs.iter().all_unique());
        let signs = signs.ok_or_else(|| ParseError::new("an alphabet is digits or letters, each once, as RGBYOP"))?;
        Ok((Self::beginning(signs.iter().copied()), signs.len()))
    }

    /// The first that has every sign of the turns: that from 0, from 1 or from A, or else the initials of colours.
    pub fn inferred(turns: &[Turn], symbols: usize) -> Self {
        let used = turns.iter().flat_map(|turn| turn.guess.symbols()).copied().unique().collect_vec();
        let mut kinds = [0, 1, 10].map(|first| Self::beginning(first..MAX_SYMBOLS as u8)).to_vec();
        if used.iter().all(|&sign| sign >= 10) {
            let colours = COLOURS.chars().filter_map(symbol);
            kinds.extend([Self::beginning(colours.clone()), Self::beginning(used.iter().copied().chain(colours))]);
        }
        let fits = |kind: &Self| used.iter().all(|sign| kind.0.iter().take(symbols).contains(sign));
        kinds.into_iter().find(fits).unwrap_or(Self::USUAL)
    }

    /// With its symbols counted from 0.
    pub fn read(&self, mut code: Code) -> Code {
        let place = |sign| self.0.iter().position(|&own| own == sign).unwrap_or_default() as u8;
        code.symbols_mut().iter_mut().for_each(|sign| *sign = place(*sign));
        code
    }

    pub fn write(&self, mut code: Code) -> Code {
        code.symbols_mut().iter_mut().for_each(|symbol| *symbol = self.0[usize::from(*symbol)]);
        code
    }

    pub fn signs(&self, symbols: usize) -> String {
        self.0.iter().take(symbols).filter_map(|&sign| char::from_digit(sign.into(), MAX_SYMBOLS as u32)).collect()
    }
}
