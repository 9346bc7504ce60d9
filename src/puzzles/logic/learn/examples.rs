//! Each clue of the corpus as its skeleton's words, with the meanings that are true of its mentions.

use std::collections::BTreeMap;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{lessons::Lessons, tally::MAX_MEANINGS};
use crate::puzzles::logic::{
    Heuristics,
    heuristics::{
        forms::{self, MENTION, Marks, NUMBER},
        template::Template,
    },
    reader::{Family, Sample, Study},
};

/// A word, by its place in [`Examples::spellings`].
pub(super) type Word = usize;

/// How many bits a clue of each pattern says.
pub(super) type Strengths = FxHashMap<String, f64>;

pub(super) struct Example<'a> {
    pub clue: &'a str,
    pub words: Vec<Word>,
    pub theme: usize,
    pub family: Family,
    /// Bit `n` is set if the nth meaning holds in the answer.
    pub holds: u32,
    /// For each meaning, in how many of the controls it holds.
    pub by_chance: [u8; MAX_MEANINGS],
}

pub(super) struct Examples<'a> {
    pub by_marks: BTreeMap<Marks, Vec<Example<'a>>>,
    pub spellings: Vec<String>,
}

/// Whether it stands for a mention or a number. Those two are spelled first.
pub(super) fn is_mark(word: Word) -> bool {
    word < 2
}

impl<'a> Examples<'a> {
    /// With the `strengths` of the forms that the heuristics have, each clue is masked in one way, and else in all.
    pub fn of(lessons: &Lessons<'a>, heuristics: &Heuristics, strengths: Option<&Strengths>) -> Self {
        let found = lessons.map("trying what clues could mean", |_, lesson| {
            let Some(answers) = lesson.answers() else { return Vec::new() };
            let (study, puzzle) = (Study::new(&lesson.record.puzzle, heuristics), &lesson.record.puzzle);
            let samples = study.clues().iter().zip(puzzle.clues()).flat_map(|(tokens, clue)| {
                let samples = study.samples(tokens, &answers);
                let kept =
                    if let Some(strengths) = strengths { strongest(samples, heuristics, strengths) } else { samples };
                kept.into_iter().map(move |sample| (sample, clue))
            });
            let examples = samples.map(|(Sample { words, holds }, clue)| {
                let by_chance =
                    std::array::from_fn(|bit| holds[1..].iter().map(|holds| (holds >> bit & 1) as u8).sum());
                let (theme, family) = (lesson.theme, study.family());
                (words, Example { clue, words: Vec::new(), theme, family, holds: holds[0], by_chance })
            });
            examples.collect_vec()
        });
        let mut examples = Self { by_marks: BTreeMap::new(), spellings: [MENTION, NUMBER].map(str::to_owned).to_vec() };
        let mut ids: FxHashMap<String, Word> = examples.spellings.iter().cloned().zip(0..).collect();
        for (text, mut example) in found.into_iter().flatten() {
            for word in text.split(' ') {
                example.words.push(ids.get(word).copied().unwrap_or_else(|| {
                    examples.spellings.push(word.to_owned());
                    *ids.entry(word.to_owned()).or_insert(examples.spellings.len() - 1)
                }));
            }
            if example.words.len() <= Template::<Word>::MAX_WORDS {
                examples.by_marks.entry(forms::marks(text.split(' '))).or_default().push(example);
            }
        }
        examples
    }
}

/// The one that says most by a form, or the first if no other says clearly more.
fn strongest(samples: Vec<Sample>, heuristics: &Heuristics, strengths: &Strengths) -> Vec<Sample> {
    let strength = |sample: &Sample| {
        let words = sample.words.split(' ').collect_vec();
        let fitting = heuristics.forms[0].fitting(&words).find(|fitting| fitting.telling == 0);
        fitting.map_or(0.0, |fitting| strengths[&fitting.entry.pattern])
    };
    Vec::from_iter(
        samples.into_iter().reduce(|best, next| if strength(&next) > strength(&best) * 1.2 { next } else { best }),
    )
}

pub(super) fn count_themes<'a>(examples: impl IntoIterator<Item = &'a &'a Example<'a>>) -> usize {
    // They are in the order of their themes.
    examples.into_iter().map(|example| example.theme).dedup().count()
}
