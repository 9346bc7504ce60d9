//! Finds the likeliest keys of a cryptogram.
//!
//! The words are taken one at a time, the most telling first, and only the likeliest partial keys are kept after each. A
//! word may be passed over as one that no list has. The best keys are then made whole, and tried with letters exchanged.

use std::{cmp::Reverse, collections::BinaryHeap};

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{
    Key,
    english::{ENGLISH, Word},
    lexicon::{Lexicon, Shelves},
};
use crate::puzzles::Budget;

/// Of the partial keys that are kept, in a text of a few words. A longer text has fewer, and needs fewer.
const MOST_KEYS: usize = 6000;
const MOST_KEYS_FOR_ALL_WORDS: usize = 120_000;
const MOST_FINISHED: usize = 60;

/// For a word that no list has, besides its spelling; and a guess at that for each letter.
const UNLISTED: f32 = 9.0;
const UNKNOWN_LETTER: f32 = 2.6;

/// A text is likely to use a word again, however rare it is.
const MOST_FOR_REPEAT: f32 = 5.0;

/// The site's letters never stand for themselves, but those of other makers may.
const SAME_LETTER: f32 = 6.0;

/// How much less a word may be expected to cost for each neighbour that is known.
const GAIN_FROM_NEIGHBOUR: f32 = 4.0;

/// A word of the text, or the edge of a sentence.
#[derive(Clone, Copy)]
struct Token {
    /// Its lexicon's place. `None` for an edge.
    lexicon: Option<usize>,
    is_repeat: bool,
}

pub(super) struct Text {
    lexicons: Vec<Lexicon>,
    tokens: Vec<Token>,
    known: Key,
}

#[derive(Clone)]
struct Partial {
    key: Key,
    cost: f32,
    /// For each lexicon.
    words: Vec<Option<Word>>,
}

impl Text {
    /// Each sentence is a list of words in small letters.
    pub fn new(sentences: &[Vec<Vec<u8>>], is_punctuated: bool, known: Key) -> Self {
        let (mut shelves, mut places, edge) =
            (Shelves::default(), FxHashMap::default(), Token { lexicon: None, is_repeat: false });
        let (mut lexicons, mut tokens) = (Vec::new(), vec![edge]);
        for sentence in sentences {
            for word in sentence {
                let (count, lexicon) = (lexicons.len(), *places.entry(word).or_insert(lexicons.len()));
                lexicons.extend((lexicon == count).then(|| Lexicon::new(word, !is_punctuated, &mut shelves)));
                tokens.push(Token { lexicon: Some(lexicon), is_repeat: lexicon < count });
            }
            tokens.push(edge);
        }
        Self { lexicons, tokens, known }
    }

    /// Whole keys with their costs, from the likeliest.
    pub fn keys(&self, budget: &Budget) -> Vec<(Key, f32)> {
        let width = MOST_KEYS.min(MOST_KEYS_FOR_ALL_WORDS / self.lexicons.len());
        let mut partials = vec![Partial { key: self.known, cost: 0.0, words: vec![None; self.lexicons.len()] }];
        for place in self.order().into_iter().take_while(|_| !budget.is_spent()) {
            partials = self.extend(&partials, place, width);
        }
        let finished = partials.iter().map(|own| own.key).unique().take(MOST_FINISHED).map(|key| self.finish(key));
        let mut costs: FxHashMap<_, _> = finished.map(|key| (key, self.cost(key))).collect();
        let (mut tried, free) = (None, self.letters().filter(|&own| self.known.get(own).is_none()).collect_vec());
        loop {
            let keys = costs
                .iter()
                .map(|(&key, &cost)| (key, cost))
                .sorted_by(|one, other| one.1.total_cmp(&other.1))
                .collect_vec();
            if tried.replace(keys[0].0) == Some(keys[0].0) || budget.is_spent() {
                return keys;
            }
            for (&cipher, plain) in free.iter().cartesian_product((0..26).filter(|&plain| !self.known.uses(plain))) {
                costs.entry(keys[0].0.exchanged(cipher, plain)).or_insert_with_key(|&key| self.cost(key));
            }
        }
    }

    /// The share of the letters that a key puts in words that no list has.
    pub fn unlisted_share(&self, key: Key) -> f32 {
        let words = self.tokens.iter().filter_map(|token| Some(&self.lexicons[token.lexicon?]));
        let unlisted = words.clone().filter(|own| own.fitting(key).next().is_none());
        unlisted.map(|own| own.cipher.len()).sum::<usize>() as f32
            / words.map(|own| own.cipher.len()).sum::<usize>() as f32
    }

    pub fn cost_per_letter(&self, cost: f32) -> f32 {
        cost / self.tokens.iter().filter_map(|token| Some(self.lexicons[token.lexicon?].cipher.len())).sum::<usize>()
            as f32
    }

    fn letters(&self) -> impl Iterator<Item = u8> {
        self.lexicons.iter().flat_map(|own| own.letters.iter().copied()).unique()
    }

    /// Next is always the word that seems to have the fewest candidates left, for the letters that it settles.
    fn order(&self) -> Vec<usize> {
        let (mut left, mut order) = ((0..self.lexicons.len()).collect_vec(), Vec::new());
        let mut settled = self.known.letters().collect_vec();
        let choices = |own: &Lexicon, settled: &[u8]| {
            let known = own.letters.iter().filter(|letter| settled.contains(letter)).count();
            (own.candidates.len().max(1) as f32).ln() - 2.2 * known as f32 - 0.35 * own.cipher.len() as f32
        };
        while let Some(at) =
            left.iter().map(|&place| choices(&self.lexicons[place], &settled)).position_min_by(f32::total_cmp)
        {
            let place = left.swap_remove(at);
            settled = settled.into_iter().chain(self.lexicons[place].letters.iter().copied()).unique().collect();
            order.push(place);
        }
        order
    }

    /// The likeliest ways to go on from some partial keys with one more word, from the likeliest.
    fn extend(&self, partials: &[Partial], place: usize, width: usize) -> Vec<Partial> {
        let lexicon = &self.lexicons[place];
        let spots = self.tokens.iter().positions(|token| token.lexicon == Some(place)).collect_vec();
        // Costs are positive, so their bits have their order.
        let (mut dearest, mut options) = (BinaryHeap::new(), Vec::new());
        for partial in partials {
            let word_at =
                |spot: usize| self.tokens[spot].lexicon.map_or(Some(ENGLISH.edge()), |own| partial.words[own]);
            let neighbours = spots.iter().flat_map(|&spot| [word_at(spot - 1), word_at(spot + 1)]).flatten().count();
            let unlisted = (self.unlisted(lexicon, partial.key), None);
            let fitting = lexicon.fitting(partial.key).map(|own| (own.word, Some(own)));
            for (word, candidate) in [unlisted].into_iter().chain(fitting) {
                let limit =
                    dearest.peek().filter(|_| dearest.len() == width).map_or(f32::MAX, |&bits| f32::from_bits(bits));
                if candidate.is_some() && partial.cost + word.cost - GAIN_FROM_NEIGHBOUR * neighbours as f32 > limit {
                    break;
                }
                let mut cost = partial.cost + candidate.map_or(0.0, |own| own.extra_cost);
                for &spot in &spots {
                    cost += self.cost_at(spot, word_at(spot - 1), word);
                    cost += word_at(spot + 1).map_or(0.0, |next| {
                        self.cost_at(spot + 1, Some(word), next) - self.cost_at(spot + 1, None, next)
                    });
                }
                let pairs = lexicon.letters.iter().zip(candidate.map_or(&[][..], |own| &own.letters));
                cost += SAME_LETTER
                    * pairs.clone().filter(|&(own, plain)| own == plain && partial.key.get(*own).is_none()).count()
                        as f32;
                if cost < limit {
                    options.push((cost, partial, word, pairs));
                    dearest.push(cost.max(0.0).to_bits());
                    (dearest.len() > width).then(|| dearest.pop());
                }
            }
        }
        let best = options.into_iter().k_largest_by_key(width, |own| Reverse(own.0.max(0.0).to_bits()));
        let extended = best.filter_map(|(cost, partial, word, mut pairs)| {
            let (key, mut words) =
                (pairs.try_fold(partial.key, |key, (&own, &plain)| key.with(own, plain))?, partial.words.clone());
            words[place] = Some(word);
            Some(Partial { key, cost, words })
        });
        extended.collect()
    }

    fn unlisted(&self, lexicon: &Lexicon, key: Key) -> Word {
        let spelling = if lexicon.letters.iter().all(|&own| key.get(own).is_some()) {
            let plain: smallvec::SmallVec<[u8; 32]> =
                lexicon.cipher.iter().map(|&sign| key.apply(sign.into()) as u8).collect();
            ENGLISH.cost_of_spelling(&plain)
        } else {
            UNKNOWN_LETTER * (lexicon.cipher.len() + 1) as f32
        };
        Word { number: None, cost: UNLISTED + spelling }
    }

    fn cost_at(&self, spot: usize, before: Option<Word>, word: Word) -> f32 {
        let cost = before.map_or(word.cost, |before| ENGLISH.cost_after(before, word));
        if self.tokens[spot].is_repeat && word.cost > MOST_FOR_REPEAT {
            cost.min(MOST_FOR_REPEAT + 0.2 * word.cost)
        } else {
            cost
        }
    }

    /// Gives each letter that is only in unlisted words the likeliest plain letter that is left.
    fn finish(&self, key: Key) -> Key {
        let open = self.letters().filter(|&own| key.get(own).is_none()).collect_vec();
        let whole = open.iter().fold(key, |key, &own| {
            b"etaoinsrhldcumfpgwybvkxjqz".iter().find_map(|plain| key.with(own, plain - b'a')).unwrap_or(key)
        });
        open.iter().fold(whole, |whole, &own| {
            let others = (0..26).filter(|&plain| !key.uses(plain)).map(|plain| whole.exchanged(own, plain));
            others
                .map(|other| (other, self.cost(other)))
                .min_by(|one, other| one.1.total_cmp(&other.1))
                .map_or(whole, |best| best.0)
        })
    }

    /// Of a whole key.
    fn cost(&self, key: Key) -> f32 {
        let read = |own: &Lexicon| {
            own.fitting(key).next().map_or_else(|| (self.unlisted(own, key), 0.0), |own| (own.word, own.extra_cost))
        };
        let words = self.lexicons.iter().map(read).collect_vec();
        let word_at = |spot: usize| self.tokens[spot].lexicon.map_or(ENGLISH.edge(), |own| words[own].0);
        (1..self.tokens.len()).map(|spot| self.cost_at(spot, Some(word_at(spot - 1)), word_at(spot))).sum::<f32>()
            + words.iter().map(|own| own.1).sum::<f32>()
            + SAME_LETTER * key.letters().filter(|&own| key.get(own) == Some(own)).count() as f32
    }
}
