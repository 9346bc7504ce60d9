//! Which plain letter each letter of a cipher stands for. Letters are counted from 0.

const UNKNOWN: u8 = u8::MAX;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Key {
    plain: [u8; 26],
    /// A bit for each plain letter that is taken.
    used: u32,
}

impl Key {
    pub const EMPTY: Self = Self { plain: [UNKNOWN; 26], used: 0 };

    pub fn get(&self, cipher: u8) -> Option<u8> {
        Some(self.plain[usize::from(cipher)]).filter(|&plain| plain != UNKNOWN)
    }

    pub fn uses(&self, plain: u8) -> bool {
        self.used >> plain & 1 == 1
    }

    /// `None` if either letter is paired with another.
    pub fn with(mut self, cipher: u8, plain: u8) -> Option<Self> {
        self.get(cipher).map_or(!self.uses(plain), |own| own == plain).then_some(())?;
        (self.plain[usize::from(cipher)], self.used) = (plain, self.used | 1 << plain);
        Some(self)
    }

    /// A letter that is paired already takes another plain one, and gives its own to whichever had that.
    pub fn exchanged(mut self, cipher: u8, plain: u8) -> Self {
        let old = self.plain[usize::from(cipher)];
        match self.plain.iter_mut().find(|own| **own == plain) {
            Some(other) => *other = old,
            None => self.used ^= 1 << old | 1 << plain,
        }
        self.plain[usize::from(cipher)] = plain;
        self
    }

    /// The cipher letters that it has.
    pub fn letters(self) -> impl Iterator<Item = u8> + Clone {
        (0..26).filter(move |&cipher| self.get(cipher).is_some())
    }

    /// A letter keeps its case, and any other sign stays as it is.
    pub fn apply(&self, sign: char) -> char {
        let first = if sign.is_ascii_uppercase() { b'A' } else { b'a' };
        let plain = sign.is_ascii_alphabetic().then(|| self.get(sign as u8 - first)).flatten();
        plain.map_or(sign, |plain| char::from(first + plain))
    }
}
