//! The words of a corpus that are not yet known to name a label, and the labels that they could name.

use std::ops::Range;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::lessons::Lessons;
use crate::puzzles::logic::{
    Heuristics, Item,
    reader::Study,
    tokens::{Kind, Tokens},
};

/// One for each lesson.
pub(super) struct Unmatched(pub Vec<Sheet>);

pub(super) struct Sheet {
    /// In lower case, category by category.
    pub labels: Vec<String>,
    /// For each category, a name that it shares with those that draw as many of the same labels.
    pub sources: Vec<String>,
    pub clues: Vec<Remainder>,
}

pub(super) struct Remainder {
    /// The runs of words between the mentions and marks, with single spaces.
    runs: Vec<String>,
    /// By their index among the labels.
    pub mentioned: Vec<usize>,
}

/// The index of a lesson, and of a clue in it.
pub(super) type Place = (u32, u32);

impl Unmatched {
    pub fn of(lessons: &Lessons<'_>, heuristics: &Heuristics) -> Self {
        Self(lessons.map("looking for the names of labels", |_, lesson| {
            let (record, study) = (lesson.record, Study::new(&lesson.record.puzzle, heuristics));
            let (size, theme) = (
                record.puzzle.items_per_category(),
                if record.story.is_empty() { String::new() } else { record.theme() },
            );
            let remainder = |clue: &Tokens<'_>| {
                let (taken, items): (Vec<_>, Vec<_>) = study.mentions(clue).into_iter().unzip();
                Remainder {
                    runs: runs(clue, &taken),
                    mentioned: items.iter().map(|item| item.category * size + item.index).collect(),
                }
            };
            Sheet {
                labels: study.labels().map(|(_, label)| label.lower().to_owned()).collect(),
                sources: record
                    .puzzle
                    .categories()
                    .iter()
                    .map(|category| format!("{theme} {size} {}", category.name()))
                    .collect(),
                clues: study.clues().iter().map(remainder).collect(),
            }
        }))
    }

    /// Where each run of up to `most` words is, in the order of the lessons.
    pub fn phrases(&self, most: usize) -> FxHashMap<&str, Vec<Place>> {
        let mut phrases: FxHashMap<&str, Vec<Place>> = FxHashMap::default();
        for (sheet, lesson) in self.0.iter().zip(0..) {
            for (run, clue) in
                sheet.clues.iter().zip(0..).flat_map(|(own, clue)| own.runs.iter().map(move |run| (run, clue)))
            {
                let ends = run.match_indices(' ').map(|(at, _)| at).chain([run.len()]).collect_vec();
                for (first, start) in std::iter::once(0).chain(ends.iter().map(|end| end + 1)).enumerate() {
                    ends[first..]
                        .iter()
                        .take(most)
                        .for_each(|&end| phrases.entry(&run[start..end]).or_default().push((lesson, clue)));
                }
            }
        }
        phrases
    }

    /// The sheets that some places are on.
    pub fn sheets<'a>(&'a self, places: &[Place]) -> Vec<&'a Sheet> {
        places.iter().map(|&(lesson, _)| lesson).dedup().map(|lesson| &self.0[lesson as usize]).collect()
    }

    /// In how many puzzles each label is mentioned.
    pub fn mentions_by_label(&self) -> FxHashMap<String, usize> {
        let mentioned = self.0.iter().flat_map(|sheet| {
            sheet.clues.iter().flat_map(|clue| &clue.mentioned).unique().map(|&index| &sheet.labels[index])
        });
        mentioned.counts().into_iter().map(|(label, count)| (label.clone(), count)).collect()
    }
}

impl Sheet {
    pub fn index_of(&self, label: &str) -> Option<usize> {
        self.labels.iter().position(|own| own == label)
    }

    pub fn item(&self, index: usize) -> Item {
        let size = self.labels.len() / self.sources.len();
        Item::new(index / size, index % size)
    }

    pub fn source_of(&self, index: usize) -> &str {
        &self.sources[index * self.sources.len() / self.labels.len()]
    }
}

fn runs(clue: &Tokens<'_>, taken: &[Range<usize>]) -> Vec<String> {
    let is_free = |index: &usize| clue.is(*index, Kind::Word) && !taken.iter().any(|run| run.contains(index));
    let runs = (0..clue.len()).chunk_by(is_free);
    runs.into_iter().filter(|(is_free, _)| *is_free).map(|(_, run)| run.map(|index| clue.at(index)).join(" ")).collect()
}
