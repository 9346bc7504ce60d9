//! Rules out most of a group of patterns in one pass over a text.
//!
//! `^of .*\b(?:one|either)\b` cannot match a text without "of ", nor one without "one" or "either". Each such
//! need is worked out from the pattern and given a bit. One search for all the needed strings says which needs a text
//! meets, and a pattern is run, and so compiled, only for a text that meets all of its own.

use std::cmp::Reverse;

use aho_corasick::{Anchored, BuildError, automaton::Automaton, dfa::DFA};
use itertools::Itertools;
use regex_syntax::hir::{
    Hir, HirKind,
    literal::{Literal, Seq},
};
use rustc_hash::FxHashMap;

use super::{pattern::Pattern, spellings};

/// Further needs would seldom rule out more, and each slows the search.
const NEEDS_PER_PATTERN: usize = 2;
const MAX_STRINGS_PER_RUN: usize = 32;
/// The start of a long string is as telling as all of it.
const MAX_STRING_BYTES: usize = 8;
/// Bounds the table of strings to a few megabytes. Patterns past it are always run.
const MAX_STRINGS: usize = 2000;

/// Strings of which a text must have at least one.
type Need = Vec<Vec<u8>>;

/// A set of needs. In a large group several share a bit, which only lets more texts through.
type Needs = u128;

#[derive(Debug, Default, Clone)]
pub(super) struct SieveBuilder {
    bits: FxHashMap<Need, Needs>,
    strings: usize,
    added: Vec<(Needs, Pattern)>,
}

impl SieveBuilder {
    pub fn add(&mut self, pattern: &Pattern) -> Guarded {
        Guarded(pattern.alternatives().into_iter().map(|alternative| self.guard(alternative)).collect())
    }

    /// As for one pattern that matches wherever any of these does.
    pub fn add_any<'a>(&mut self, patterns: impl Iterator<Item = &'a Pattern>) -> Guarded {
        Guarded(patterns.flat_map(|pattern| self.add(pattern).0).collect())
    }

    /// Forms share much of their `unless`, which need only be compiled once.
    fn guard(&mut self, pattern: Pattern) -> (Needs, Pattern) {
        if let Some(same) = self.added.iter().find(|(_, added)| added.syntax() == pattern.syntax()) {
            return same.clone();
        }
        let needs =
            needs(pattern.syntax()).into_iter().take(NEEDS_PER_PATTERN).fold(0, |all, need| all | self.bit(need));
        self.added.push((needs, pattern.clone()));
        (needs, pattern)
    }

    fn bit(&mut self, need: Need) -> Needs {
        if let Some(&known) = self.bits.get(&need) {
            return known;
        }
        self.strings += need.len();
        if self.strings > MAX_STRINGS {
            return 0;
        }
        let bit = 1 << (self.bits.len() % Needs::BITS as usize);
        self.bits.insert(need, bit);
        bit
    }

    pub fn build(self) -> Result<Sieve, BuildError> {
        let mut strings: FxHashMap<&[u8], Needs> = FxHashMap::default();
        for (need, bit) in &self.bits {
            need.iter().for_each(|string| *strings.entry(string).or_default() |= bit);
        }
        let (strings, meets): (Vec<_>, Vec<_>) = strings.into_iter().unzip();
        Ok(Sieve { strings: DFA::builder().prefilter(false).build(strings)?, meets })
    }
}

#[derive(Debug)]
pub(super) struct Sieve {
    strings: DFA,
    /// For each string, the needs that it meets.
    meets: Vec<Needs>,
}

impl Sieve {
    pub fn sift<'a>(&self, text: &'a str) -> Sifted<'a> {
        let Self { strings, meets } = self;
        // Stepping by hand costs half as much as an iterator over the matches, which are many.
        let mut state = strings.start_state(Anchored::No).expect("it was built unanchored");
        let mut met = 0;
        for byte in text.bytes() {
            state = strings.next_state(Anchored::No, state, byte);
            if strings.is_match(state) {
                met =
                    (0..strings.match_len(state)).fold(met, |met, nth| met | meets[strings.match_pattern(state, nth)]);
            }
        }
        Sifted { text, met }
    }
}

/// A text, and the needs that it meets.
#[derive(Clone, Copy)]
pub(super) struct Sifted<'a> {
    text: &'a str,
    met: Needs,
}

/// A pattern's alternatives, each with its needs in one sieve.
#[derive(Debug)]
pub(super) struct Guarded(Vec<(Needs, Pattern)>);

impl Guarded {
    pub fn may_match(&self, sifted: Sifted<'_>) -> bool {
        self.candidates(sifted).next().is_some()
    }

    pub fn is_match(&self, sifted: Sifted<'_>) -> bool {
        self.candidates(sifted).any(|pattern| pattern.is_match(sifted.text))
    }

    fn candidates(&self, Sifted { met, .. }: Sifted<'_>) -> impl Iterator<Item = &Pattern> {
        self.0.iter().filter(move |(needs, _)| needs & !met == 0).map(|(_, pattern)| pattern)
    }
}

/// What every match of a pattern holds, the most telling first.
fn needs(syntax: &Hir) -> Vec<Need> {
    let mut needs = match syntax.kind() {
        HirKind::Concat(parts) => needs_in_a_row(parts),
        HirKind::Alternation(sides) => {
            let best: Option<Vec<Need>> = sides.iter().map(|side| needs(side).into_iter().next()).collect();
            best.map(|best| best.concat()).into_iter().collect()
        }
        HirKind::Repetition(repeated) if repeated.min == 0 => Vec::new(),
        HirKind::Repetition(_) | HirKind::Capture(_) => needs(&syntax.kind().subs()[0]),
        _ => spellings::strings(syntax).iter().map(any_of).collect(),
    };
    // A stray letter, a space or a mention is in nearly every clue.
    needs.retain(|need| !need.iter().any(|string| matches!(string[..], [] | [b'a'..=b'z' | b' ' | b'@'])));
    needs.sort_by_key(|need| (Reverse(need.iter().map(Vec::len).min()), need.len()));
    needs.dedup();
    needs
}

/// Neighbouring parts with few spellings make one need: `n?or ` is "nor " or "or ".
fn needs_in_a_row(parts: &[Hir]) -> Vec<Need> {
    let (mut found, mut run) = (Vec::new(), Seq::singleton(Literal::exact([])));
    for part in parts {
        match spellings::strings(part) {
            Some(mut next) if run.max_cross_len(&next) <= Some(MAX_STRINGS_PER_RUN) => run.cross_forward(&mut next),
            _ => {
                found.push(any_of(&std::mem::replace(&mut run, Seq::singleton(Literal::exact([])))));
                found.extend(needs(part));
            }
        }
    }
    found.push(any_of(&run));
    found
}

fn any_of(spellings: &Seq) -> Need {
    let all = spellings.literals().into_iter().flatten().map(Literal::as_bytes);
    all.map(|string| string[..string.len().min(MAX_STRING_BYTES)].to_vec()).sorted().dedup().collect()
}
