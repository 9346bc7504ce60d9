//! How likely English words are, alone and after one another. A cost is the negative natural logarithm of a chance.
//!
//! `make word-pairs` derives `english.bin`. For each word, from the commonest, it has: the word's length, its cost, the
//! extra cost of a follower that is not listed, and the number of its followers; its letters; and then each follower's
//! number and cost, in order. Numbers take two bytes, the low one first, and the rest one. Word 0 is a sentence's edge.

use std::sync::LazyLock;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::puzzles::Dictionary;

const STEPS_PER_COST: f32 = 8.0;

/// For a word that only the dictionary has.
const RARE: f32 = 18.5;

/// The letters, and a word's edge.
const SIGNS: usize = 27;

pub(super) static ENGLISH: LazyLock<English> = LazyLock::new(|| English::load(include_bytes!("english.bin")));

#[derive(Debug, Clone, Copy)]
pub(super) struct Word {
    /// In the table, if it is there.
    pub number: Option<u16>,
    pub cost: f32,
}

struct Entry {
    letters: &'static [u8],
    cost: f32,
    unlisted_cost: f32,
    followers: &'static [[u8; 3]],
}

pub(super) struct English {
    entries: Vec<Entry>,
    /// The cost of each letter after each two.
    spelling: Vec<[f32; SIGNS]>,
}

fn cost(steps: u8) -> f32 {
    f32::from(steps) / STEPS_PER_COST
}

/// For each letter of a word, and for its end: the number of the two before it, and its own.
fn triples(letters: &[u8]) -> impl Iterator<Item = (usize, usize)> {
    let signs = letters.iter().filter(|sign| sign.is_ascii_lowercase()).map(|letter| usize::from(letter - b'a'));
    let signs = [SIGNS - 1; 2].into_iter().chain(signs).chain([SIGNS - 1]);
    signs.tuple_windows().map(|(first, second, third)| (first * SIGNS + second, third))
}

impl English {
    fn load(mut table: &'static [u8]) -> Self {
        let (mut entries, mut counts) = (Vec::new(), vec![[0.1_f32; SIGNS]; SIGNS * SIGNS]);
        while let Some((&[length, own, unlisted, low, high], rest)) = table.split_first_chunk() {
            let (letters, rest) = rest.split_at(length.into());
            let (followers, rest) = rest.split_at(3 * usize::from(u16::from_le_bytes([low, high])));
            let followers = followers.as_chunks().0;
            entries.push(Entry { letters, cost: cost(own), unlisted_cost: cost(unlisted), followers });
            triples(letters).for_each(|(before, next)| counts[before][next] += 1.0);
            table = rest;
        }
        let spelling = counts.iter().map(|own| own.map(|count| (own.iter().sum::<f32>() / count).ln())).collect();
        Self { entries, spelling }
    }

    pub fn edge(&self) -> Word {
        Word { number: Some(0), cost: self.entries[0].cost }
    }

    /// Those that have so many signs, with any apostrophe among them, from the likeliest.
    pub fn words(&self, length: usize) -> Vec<(Vec<u8>, Word)> {
        let listed = self.entries.iter().zip(0..).filter(|(entry, _)| entry.letters.len() == length);
        let seen: FxHashSet<_> = listed.clone().map(|(entry, _)| entry.letters).collect();
        // The dictionary's short words are those of word games, and would fit anywhere.
        let rare = if length > 3 { Dictionary::english().words_of_length(length) } else { Vec::new() };
        let rare = rare.into_iter().map(String::into_bytes).filter(|letters| !seen.contains(&letters[..]));
        let listed =
            listed.map(|(entry, number)| (entry.letters.to_vec(), Word { number: Some(number), cost: entry.cost }));
        listed.chain(rare.map(|letters| (letters, Word { number: None, cost: RARE }))).collect()
    }

    pub fn cost_after(&self, before: Word, word: Word) -> f32 {
        let Some(before) = before.number.map(|number| &self.entries[usize::from(number)]) else { return word.cost };
        let place = word.number.and_then(|number| {
            before.followers.binary_search_by_key(&number, |&[low, high, _]| u16::from_le_bytes([low, high])).ok()
        });
        place.map_or(before.unlisted_cost + word.cost, |place| cost(before.followers[place][2]))
    }

    /// For a word that no list has, such as a name.
    pub fn cost_of_spelling(&self, letters: &[u8]) -> f32 {
        triples(letters).map(|(before, next)| self.spelling[before][next]).sum()
    }
}
