//! The English words that one word of a cryptogram may be.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{
    Key,
    english::{ENGLISH, Word},
};
use crate::puzzles::members;

/// For making a word with `'s` that the table lacks.
const POSSESSIVE: f32 = 6.0;

/// For a word such as "don't" in a text that has lost its punctuation.
const LOST_APOSTROPHE: f32 = 0.7;

/// English words by their length, made when they are first needed.
#[derive(Default)]
pub(super) struct Shelves(FxHashMap<usize, Vec<(Vec<u8>, Word)>>);

impl Shelves {
    fn of_length(&mut self, length: usize) -> impl Iterator<Item = (&[u8], Word)> {
        self.0
            .entry(length)
            .or_insert_with(|| ENGLISH.words(length))
            .iter()
            .map(|(letters, word)| (&letters[..], *word))
    }
}

pub(super) struct Candidate {
    /// For each of the cipher word's different letters, counted from 0.
    pub letters: Vec<u8>,
    pub word: Word,
    /// Besides the word's own.
    pub extra_cost: f32,
}

pub(super) struct Lexicon {
    /// In small letters, with any apostrophe.
    pub cipher: Vec<u8>,
    /// Its different letters, counted from 0.
    pub letters: Vec<u8>,
    /// From the likeliest.
    pub candidates: Vec<Candidate>,
    /// For each of its letters and each plain one, a bit for each candidate that pairs them.
    pairing: Vec<[Vec<u128>; 26]>,
}

impl Lexicon {
    pub fn new(cipher: &[u8], may_lack_apostrophe: bool, shelves: &mut Shelves) -> Self {
        let letters =
            cipher.iter().filter(|sign| sign.is_ascii_lowercase()).map(|own| own - b'a').unique().collect_vec();
        let mut candidates = Vec::new();
        let mut offer = |plain: &mut dyn Iterator<Item = u8>, word, extra_cost| {
            candidates.extend(paired(cipher, plain).map(|letters| Candidate { letters, word, extra_cost }));
        };
        shelves.of_length(cipher.len()).for_each(|(plain, word)| offer(&mut plain.iter().copied(), word, 0.0));
        if let [stem @ .., b'\'', _] = cipher {
            for (plain, word) in shelves.of_length(stem.len()) {
                offer(&mut plain.iter().chain(b"'s").copied(), Word { number: None, ..word }, POSSESSIVE);
            }
        } else if may_lack_apostrophe {
            for (plain, word) in shelves.of_length(cipher.len() + 1).filter(|(plain, _)| plain.contains(&b'\'')) {
                offer(&mut plain.iter().copied().filter(|&sign| sign != b'\''), word, LOST_APOSTROPHE);
            }
        }
        candidates.sort_by(|one, other| one.cost().total_cmp(&other.cost()));

        let empty = vec![0; candidates.len().div_ceil(128)];
        let mut pairing = vec![std::array::from_fn::<_, 26, _>(|_| empty.clone()); letters.len()];
        for (place, candidate) in candidates.iter().enumerate() {
            for (own, &plain) in pairing.iter_mut().zip(&candidate.letters) {
                own[usize::from(plain)][place / 128] |= 1 << (place % 128);
            }
        }
        Self { cipher: cipher.to_vec(), letters, candidates, pairing }
    }

    /// The candidates that agree with a key, from the likeliest.
    pub fn fitting(&self, key: Key) -> impl Iterator<Item = &Candidate> {
        let known =
            self.letters.iter().zip(&self.pairing).filter_map(|(&own, sets)| Some(&sets[usize::from(key.get(own)?)]));
        let known: smallvec::SmallVec<[_; 16]> = known.collect();
        let places = (0..self.candidates.len().div_ceil(128)).flat_map(move |block| {
            members(known.iter().fold(u128::MAX, |all, set| all & set[block])).map(move |bit| block * 128 + bit)
        });
        places.map_while(|place| self.candidates.get(place)).filter(move |candidate| {
            self.letters.iter().zip(&candidate.letters).all(|(&own, &plain)| key.get(own).is_some() || !key.uses(plain))
        })
    }
}

impl Candidate {
    pub fn cost(&self) -> f32 {
        self.word.cost + self.extra_cost
    }
}

/// The plain letter for each different letter of a cipher word, if the two words repeat their letters alike.
fn paired(cipher: &[u8], plain: &mut dyn Iterator<Item = u8>) -> Option<Vec<u8>> {
    let (mut key, mut letters) = (Key::EMPTY, smallvec::SmallVec::<[u8; 32]>::new());
    for (&own, plain) in cipher.iter().zip(plain) {
        if own == b'\'' || plain == b'\'' {
            (own == plain).then_some(())?;
        } else if key.get(own - b'a') != Some(plain - b'a') {
            key = key.with(own - b'a', plain - b'a')?;
            letters.push(plain - b'a');
        }
    }
    Some(letters.to_vec())
}
