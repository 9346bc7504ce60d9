//! Sorts clues with the same mentions and numbers into heaps, by the words that best tell their meanings apart.

use std::{cmp::Reverse, collections::HashMap};

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{
    examples::{Example, Word, count_themes, is_mark},
    is_nearly_all,
    tally::{Candidate, Tally},
};

/// What a cue must gain, in bits, to be more than the luckiest of some thousands.
const PRICE_OF_A_WORD: f64 = 18.0;
const PRICE_OF_TWO_WORDS: f64 = 28.0;

/// Fewer clues than this cannot gain that much.
const FEWEST_CLUES: usize = 3;

/// How many clues must have a cue, for it to count as one heap's own.
const CLUES_OF_AN_OWN_CUE: usize = 8;

/// What fewer themes do may be an accident of their wording.
pub(super) const THEMES_OF_A_HABIT: usize = 4;

/// A word, or two in a row, at one place among a clue's mentions and numbers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Cue {
    pub marks_before: usize,
    pub word: Word,
    pub next: Option<Word>,
}

impl Cue {
    /// Each with the index of its first word.
    pub fn all(words: &[Word]) -> impl Iterator<Item = (usize, Self)> {
        let mut marks = 0;
        words.iter().enumerate().flat_map(move |(index, &word)| {
            let cue = Self { marks_before: marks, word, next: None };
            marks += usize::from(is_mark(word));
            let pair = words.get(index + 1).map(|&next| Self { next: Some(next), ..cue });
            (!is_mark(word)).then_some(cue).into_iter().chain(pair).map(move |cue| (index, cue))
        })
    }

    pub fn words(self) -> impl Iterator<Item = Word> {
        std::iter::once(self.word).chain(self.next).filter(|&word| !is_mark(word))
    }
}

/// The clues that have some cues, and none of those of an earlier heap.
pub(super) struct Heap<'a> {
    pub cues: Vec<Cue>,
    pub examples: Vec<&'a Example<'a>>,
}

impl<'a> Heap<'a> {
    /// Those of some clues that have all of some cues.
    pub fn among(examples: &[&'a Example<'a>], cues: Vec<Cue>) -> Self {
        let has_all = |example: &&Example<'_>| cues.iter().all(|&cue| has(example, cue));
        Self { examples: examples.iter().copied().filter(has_all).collect(), cues }
    }

    /// Those with a cue, and those without.
    fn divided_by(&self, cue: Cue) -> (Self, Self) {
        let (with, without) = self.examples.iter().partition(|example| has(example, cue));
        (
            Self { cues: [&self.cues[..], &[cue]].concat(), examples: with },
            Self { cues: self.cues.clone(), examples: without },
        )
    }
}

pub(super) fn has(example: &Example<'_>, cue: Cue) -> bool {
    example.words.contains(&cue.word) && Cue::all(&example.words).any(|(_, own)| own == cue)
}

/// An example, and its cues by their index.
type Row<'a> = (&'a Example<'a>, Vec<u32>);

/// A heap with more cues comes before one with fewer of them.
pub(super) fn heaps<'a>(examples: &'a [Example<'a>], candidates: &[Candidate]) -> Vec<Heap<'a>> {
    let mut ids: FxHashMap<Cue, u32> = FxHashMap::default();
    let mut row = |example: &'a Example<'a>| {
        let own = Cue::all(&example.words).map(|(_, cue)| {
            let next = ids.len() as u32;
            *ids.entry(cue).or_insert(next)
        });
        (example, own.sorted_unstable().dedup().collect())
    };
    let rows = examples.iter().map(&mut row).collect_vec();
    let cues = ids.into_iter().sorted_unstable_by_key(|&(_, id)| id).map(|(cue, _)| cue).collect_vec();

    // With one chance for all, a word gains nothing by marking a theme whose puzzles are larger.
    let all = Tally::of(rows.iter().map(|(example, _)| example));
    let chances = candidates.iter().map(|candidate| all.chance(candidate)).collect_vec();
    let score = |tally: &Tally| {
        // Any word of a theme would gain something by tilting a mix of both directions.
        let fair = candidates.iter().zip(&chances).filter(|(own, _)| !own.meaning.has_direction() || tally.leans(own));
        fair.map(|(candidate, &chance)| tally.bits_at(candidate, chance)).fold(0.0, f64::max)
    };

    let (mut heaps, mut waiting) = (Vec::new(), vec![(Vec::new(), rows)]);
    while let Some((path, rows)) = waiting.pop() {
        let Some(best) = best_cue(&rows, &cues, score) else {
            heaps.push(Heap { cues: path, examples: rows.into_iter().map(|(example, _)| example).collect() });
            continue;
        };
        let (with, without) = rows.into_iter().partition(|(_, own): &Row<'_>| own.contains(&best));
        waiting.push((path.clone(), without));
        waiting.push(([path, vec![cues[best as usize]]].concat(), with));
    }
    heaps
}

/// A cue of one theme alone could never be tried on another, and is passed over.
fn best_cue(rows: &[Row<'_>], cues: &[Cue], score: impl Fn(&Tally) -> f64) -> Option<u32> {
    let mut with_each = vec![Vec::new(); cues.len()];
    for (example, own) in rows {
        own.iter().for_each(|&cue| with_each[cue as usize].push(*example));
    }
    let whole = Tally::of(rows.iter().map(|(example, _)| example));
    let before = score(&whole);
    let gains = with_each.iter().zip(cues).zip(0..).filter_map(|((examples, cue), id)| {
        let is_general = examples.len() >= FEWEST_CLUES && examples[0].theme != examples[examples.len() - 1].theme;
        let part = is_general.then(|| Tally::of(examples))?;
        let price = if cue.next.is_some() { PRICE_OF_TWO_WORDS } else { PRICE_OF_A_WORD };
        Some((score(&part) + score(&whole.without(&part)) - before - price, id))
    });
    gains.filter(|&(gain, _)| gain > 0.0).max_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, id)| id)
}

/// How many clues have each.
pub(super) fn count_cues<'a>(examples: impl Iterator<Item = &'a Example<'a>>) -> HashMap<Cue, usize> {
    examples.flat_map(|example| Cue::all(&example.words).map(|(_, cue)| cue).sorted_unstable().dedup()).counts()
}

/// Takes a part off a heap for each cue that next to no other clue has, the commonest first. Returns them and the rest.
pub(super) fn peeled<'a>(
    mut heap: Heap<'a>,
    all: &'a [Example<'a>],
    is_wanted: impl Fn(&Heap<'a>) -> bool,
) -> (Vec<Heap<'a>>, Heap<'a>) {
    let (overall, mut parts) = (count_cues(all.iter()), Vec::new());
    let own = count_cues(heap.examples.iter().copied()).into_iter();
    let own = own.filter(|&(cue, count)| count >= CLUES_OF_AN_OWN_CUE && is_nearly_all(count, overall[&cue]));
    for (cue, count) in own.sorted_by_key(|&(cue, count)| (Reverse(count), cue.next.is_some(), cue)) {
        let (part, rest) = heap.divided_by(cue);
        if part.examples.len() * 2 > count && count_themes(&part.examples) > 1 && is_wanted(&part) {
            parts.push(part);
            heap = rest;
        }
    }
    (parts, heap)
}

/// "Higher up than" need not mean what "higher than" does. Where a heap's last cue mostly comes right before a word
/// that they all have, and only a few themes put anything between, this is the part that does not.
pub(super) fn with_usual_sequel<'a>(heap: &Heap<'a>) -> Option<Heap<'a>> {
    let last = heap.cues.last().filter(|cue| cue.next.is_none())?;
    let (counts, size) = (count_cues(heap.examples.iter().copied()), heap.examples.len());
    let (&usual, _) =
        counts.iter().find(|&(&cue, count)| cue != *last && Cue { next: None, ..cue } == *last && count * 2 > size)?;
    counts.get(&Cue { word: usual.next?, ..*last }).filter(|&&count| is_nearly_all(count, size))?;
    let (part, rest) = heap.divided_by(usual);
    (count_themes(&rest.examples) < THEMES_OF_A_HABIT && count_themes(&part.examples) > 1).then_some(part)
}
