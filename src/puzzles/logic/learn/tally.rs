//! How often each meaning holds over some clues, and how unlikely that is by chance.

use strum::EnumCount;

use super::{examples::Example, is_nearly_all, lessons::CONTROLS};
use crate::puzzles::logic::{
    heuristics::meaning::{Kind, Meaning},
    reader::Family,
};

pub(super) const MAX_MEANINGS: usize = u32::BITS as usize;
pub(super) const TWO_MENTIONS: [bool; 2] = [true; 2];

/// A meaning, and its place among all that are tried. One that has a direction stands for its reverse too, which is next.
#[derive(Clone)]
pub(super) struct Candidate {
    pub meaning: Meaning,
    pub bit: usize,
}

impl Candidate {
    pub fn all(marks: &[bool]) -> Vec<Self> {
        let meanings = Meaning::all(marks.iter().filter(|&&is_mention| is_mention).count(), marks.contains(&false));
        let candidates = meanings.into_iter().enumerate().map(|(bit, meaning)| Self { meaning, bit });
        candidates.filter(|Self { meaning, .. }| !meaning.has_direction() || meaning.mentions[0] == 1).collect()
    }

    /// For a clue with two mentions and no number.
    pub fn of_two(kind: Kind, steps: Option<usize>) -> Self {
        let is_it = |own: &Self| own.meaning.kind == kind && own.meaning.steps == steps;
        Self::all(&TWO_MENTIONS).into_iter().find(is_it).expect("two mentions are tried for it")
    }

    /// In either direction.
    pub fn is_true_of(&self, example: &Example<'_>) -> bool {
        example.holds >> self.bit & if self.meaning.has_direction() { 0b11 } else { 0b1 } != 0
    }
}

#[derive(Clone, Default)]
pub(super) struct Tally {
    clues: [u32; Family::COUNT],
    held: [[u32; MAX_MEANINGS]; Family::COUNT],
    by_chance: [u32; MAX_MEANINGS],
}

impl Tally {
    pub fn of<'a>(examples: impl IntoIterator<Item = &'a &'a Example<'a>>) -> Self {
        let mut tally = Self::default();
        examples.into_iter().for_each(|example| tally.add(example));
        tally
    }

    pub fn add(&mut self, example: &Example<'_>) {
        let family = example.family as usize;
        self.clues[family] += 1;
        for bit in 0..MAX_MEANINGS {
            self.held[family][bit] += u32::from(example.holds & 1 << bit != 0);
            self.by_chance[bit] += u32::from(example.by_chance[bit]);
        }
    }

    pub fn without(&self, part: &Self) -> Self {
        use std::array::from_fn;
        Self {
            clues: from_fn(|family| self.clues[family] - part.clues[family]),
            held: from_fn(|family| from_fn(|bit| self.held[family][bit] - part.held[family][bit])),
            by_chance: from_fn(|bit| self.by_chance[bit] - part.by_chance[bit]),
        }
    }

    pub fn clues(&self) -> usize {
        self.clues.iter().sum::<u32>() as usize
    }

    /// How often it holds on each family as it stands, and how often reversed.
    fn both_ways(&self, candidate: &Candidate) -> impl Iterator<Item = [u32; 2]> {
        let (bit, has_direction) = (candidate.bit, candidate.meaning.has_direction());
        self.held.iter().map(move |held| [held[bit], if has_direction { held[bit + 1] } else { 0 }])
    }

    /// In either direction.
    pub fn bears_out(&self, candidate: &Candidate) -> bool {
        self.is_nearly_always(candidate, |[upright, reversed]| upright + reversed)
    }

    /// That a list of words is what its clues compare is only a guess, so a few clues on such lists may fail.
    fn is_nearly_always(&self, candidate: &Candidate, hits: fn([u32; 2]) -> u32) -> bool {
        let hits = self.both_ways(candidate).map(|ways| hits(ways) as usize).collect::<Vec<_>>();
        let (all, words) = (hits.iter().sum(), Family::Words as usize);
        let on_words = self.clues[words] as usize;
        is_nearly_all(all, self.clues())
            || candidate.meaning.has_direction()
                && on_words * 10 <= self.clues()
                && is_nearly_all(all - hits[words], self.clues() - on_words)
    }

    /// For part of a heap, where the few mistaken clues may all have fallen.
    pub fn mostly_bears_out(&self, candidate: &Candidate) -> bool {
        self.either_way(candidate) * 10 >= self.clues() * 9
    }

    fn either_way(&self, candidate: &Candidate) -> usize {
        self.both_ways(candidate).flatten().sum::<u32>() as usize
    }

    /// On each family, that is.
    pub fn has_one_direction(&self, candidate: &Candidate) -> bool {
        self.is_nearly_always(candidate, |[upright, reversed]| upright.max(reversed))
    }

    /// Whether it holds in one direction much more than in the other.
    pub fn leans(&self, candidate: &Candidate) -> bool {
        self.hits(candidate) as usize * 10 >= self.either_way(candidate) * 9
    }

    fn hits(&self, candidate: &Candidate) -> u32 {
        self.both_ways(candidate).map(|[upright, reversed]| upright.max(reversed)).sum()
    }

    /// How often a meaning holds in the controls.
    pub fn chance(&self, candidate: &Candidate) -> f64 {
        let ways = &self.by_chance[candidate.bit..=candidate.bit + usize::from(candidate.meaning.has_direction())];
        (f64::from(ways.iter().sum::<u32>()) / ways.len() as f64 + 1.0) / (self.clues() * CONTROLS + 2) as f64
    }

    /// How surprising it is that a meaning holds so often, if each family has its own direction.
    pub fn bits(&self, candidate: &Candidate) -> f64 {
        self.bits_at(candidate, self.chance(candidate))
    }

    pub fn bits_at(&self, candidate: &Candidate, chance: f64) -> f64 {
        surprise(self.hits(candidate).into(), self.clues() as f64, chance)
    }
}

/// In bits, and 0 for no more hits than chance gives.
pub(super) fn surprise(hits: f64, tries: f64, chance: f64) -> f64 {
    let side = |count: f64, chance: f64| if count > 0.0 { count * (count / tries / chance).log2() } else { 0.0 };
    if hits > chance * tries { side(hits, chance) + side(tries - hits, 1.0 - chance) } else { 0.0 }
}
