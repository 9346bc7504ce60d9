//! A map for looking up every word of a text, when few of them are in it.

use rustc_hash::FxHashMap;

const SLOTS: usize = 4096;

#[derive(Debug)]
pub(super) struct WordMap<T> {
    /// Turns most other words away before they are hashed.
    is_taken: Box<[bool; SLOTS]>,
    meanings: FxHashMap<Vec<u8>, T>,
}

impl<T> WordMap<T> {
    #[inline(always)]
    pub fn get(&self, word: &[u8]) -> Option<&T> {
        if self.is_taken[slot(word)] { self.look_up(word) } else { None }
    }

    #[inline(never)]
    fn look_up(&self, word: &[u8]) -> Option<&T> {
        self.meanings.get(word)
    }
}

impl<'a, T> FromIterator<(&'a [u8], T)> for WordMap<T> {
    fn from_iter<I: IntoIterator<Item = (&'a [u8], T)>>(entries: I) -> Self {
        let meanings: FxHashMap<_, _> = entries.into_iter().map(|(word, meaning)| (word.to_vec(), meaning)).collect();
        let mut is_taken = Box::new([false; SLOTS]);
        meanings.keys().for_each(|word| is_taken[slot(word)] = true);
        Self { is_taken, meanings }
    }
}

#[inline]
fn slot(word: &[u8]) -> usize {
    let &[first, second, ..] = word else { return word.first().map_or(0, |&only| only.into()) };
    let [first, second, last] = [first, second, word[word.len() - 1]].map(usize::from);
    (((first * 31 + second) * 31 + last) * 9 + word.len()) % SLOTS
}
