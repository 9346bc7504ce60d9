//! Finds what clues call a label when they do not spell it: "Dane" for Denmark.

use std::cmp::Reverse;

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{
    is_nearly_all,
    lessons::{CONTROLS, Lessons},
    tally::surprise,
    unmatched::{Place, Sheet, Unmatched},
};
use crate::puzzles::logic::{
    Heuristics, Item,
    heuristics::file::AliasEntry,
    reader::{self, Clue, Study},
};

const MOST_WORDS: usize = 3;
const FEWEST_PUZZLES: usize = 4;

/// There are thousands of words, so one must be this much more than luck.
const ENOUGH_BITS: f64 = 18.0;

/// How many clues a word is tried in, at most.
const MAX_TRIALS: usize = 150;

/// Of the unread clues that have a name, at least one in this many must then be read. "Is" is in far more.
const SHARE_BORNE_OUT: usize = 5;

/// The labels that nearly all of some puzzles have.
fn shared_labels<'a>(sheets: &[&'a Sheet]) -> Vec<&'a str> {
    let labels = sheets.iter().take(2).flat_map(|sheet| &sheet.labels).map(String::as_str).unique();
    let is_shared = |label: &&str| {
        let lacking = sheets.iter().filter(|sheet| sheet.index_of(label).is_none()).take(sheets.len() / 25 + 1).count();
        is_nearly_all(sheets.len() - lacking, sheets.len())
    };
    if sheets.len() < FEWEST_PUZZLES { Vec::new() } else { labels.filter(is_shared).collect() }
}

/// For each label that clues seldom spell out, the phrase that turns up just where the label does. This needs no forms.
pub(super) fn by_company(unmatched: &Unmatched, spelled_out: &FxHashMap<String, usize>) -> Vec<AliasEntry> {
    let sources = unmatched.0.iter().flat_map(|sheet| sheet.sources.iter().map(String::as_str)).counts();
    let drawn = unmatched
        .0
        .iter()
        .flat_map(|sheet| {
            sheet.labels.iter().enumerate().map(|(index, label)| (sheet.source_of(index), label.as_str()))
        })
        .counts();
    let best_label = |(phrase, places): (&str, Vec<Place>)| {
        let sheets = unmatched.sheets(&places);
        let bits = |label: &str| {
            let keys = sheets.iter().filter_map(|sheet| Some(sheet.source_of(sheet.index_of(label)?)));
            keys.map(|source| (sources[source] as f64 / drawn[&(source, label)] as f64).max(1.0).log2()).sum::<f64>()
        };
        // A word that goes with a mention, as "novels" does with "romance", is not another one.
        let stands_alone = |label: &str| {
            let beside = places.iter().filter(|&&(lesson, clue)| {
                let sheet = &unmatched.0[lesson as usize];
                sheet.clues[clue as usize].mentioned.iter().any(|&index| sheet.labels[index] == label)
            });
            beside.count() * 4 < places.len()
        };
        let is_wanted = |label: &&str| spelled_out.get(*label).is_none_or(|&puzzles| puzzles * 2 < sheets.len());
        let labels = shared_labels(&sheets).into_iter().filter(is_wanted).filter(|label| bits(label) >= ENOUGH_BITS);
        let label = labels.exactly_one().ok().filter(|label| stands_alone(label))?;
        Some((places.len(), AliasEntry { label: label.to_owned(), clue: phrase.to_owned(), evidence: sheets.len() }))
    };
    let found: Vec<_> = unmatched.phrases(MOST_WORDS).into_par_iter().filter_map(best_label).collect();
    let ranked = found.into_iter().sorted_by_cached_key(|(clues, AliasEntry { label, clue, .. })| {
        (Reverse(*clues), strsim::levenshtein(label, clue), clue.clone())
    });
    ranked.map(|(_, alias)| alias).unique_by(|alias| alias.label.clone()).collect()
}

/// The words for numbers, as in "lives in the second house". In the clues that have one and a single mention, that item
/// has the number far more often than chance gives, even if half of them say "not".
pub(super) fn by_place(lessons: &Lessons<'_>, unmatched: &Unmatched) -> Vec<AliasEntry> {
    let alias = |(word, places): (&str, Vec<Place>)| {
        let alone = places.iter().filter_map(|&(lesson, clue)| {
            let (sheet, answer) = (&unmatched.0[lesson as usize], lessons.all[lesson as usize].answer.as_ref()?);
            Some((sheet, answer, *sheet.clues[clue as usize].mentioned.iter().exactly_one().ok()?))
        });
        let alone = Some(alone.collect_vec()).filter(|alone| alone.len() * 4 >= places.len() * 3)?;
        let chance =
            alone.iter().map(|(_, answer, _)| 1.0 / answer.rows().len() as f64).sum::<f64>() / alone.len() as f64;
        // `place` is given the label's own place in its category, and the category's size.
        let bits_at = |label: &str, place: fn(usize, usize) -> usize| {
            let hits = alone.iter().filter(|(sheet, answer, mention)| {
                let Some(Item { category, index }) = sheet.index_of(label).map(|index| sheet.item(index)) else {
                    return false;
                };
                answer.together(sheet.item(*mention), Item::new(category, place(index, answer.rows().len())))
            });
            surprise(hits.count() as f64, alone.len() as f64, chance)
        };
        let bits = |label: &&str| bits_at(label, |own, _| own);
        let numbers =
            shared_labels(&unmatched.sheets(&places)).into_iter().filter(|label| label.parse::<u32>().is_ok());
        let label = numbers.filter(|label| bits(label) >= ENOUGH_BITS / 3.0).exactly_one().ok()?;
        // "Middle" and "last" are one number in a row of three, and another in a row of five.
        if bits_at(label, |_, size| size / 2).max(bits_at(label, |_, size| size - 1)) > bits(&label) * 0.6 {
            return None;
        }
        let alias = AliasEntry { label: label.to_owned(), clue: word.to_owned(), evidence: alone.len() };
        Some((bits(&label), alias)).filter(|(bits, _)| *bits >= ENOUGH_BITS / 2.0)
    };
    let found: Vec<_> = unmatched.phrases(1).into_par_iter().filter_map(alias).collect();
    let ranked =
        found.into_iter().sorted_by(|one, other| other.0.total_cmp(&one.0).then(one.1.clue.cmp(&other.1.clue)));
    ranked.map(|(_, alias)| alias).unique_by(|alias| alias.label.clone()).collect()
}

fn some_of<T>(all: &[T]) -> impl ExactSizeIterator<Item = &T> + Clone {
    all.iter().step_by(all.len().div_ceil(MAX_TRIALS).max(1))
}

/// How a word does as the name of one label.
struct Trial<'a> {
    label: &'a str,
    bits: f64,
    borne_out: usize,
    refuted: usize,
}

/// Each word that makes its clues true when it is taken for a label.
pub(super) fn by_truth(lessons: &Lessons<'_>, unmatched: &Unmatched, heuristics: &Heuristics) -> Vec<AliasEntry> {
    let are_read = lessons.map("looking for clues that lack a mention", |_, lesson| {
        reader::read(&lesson.record.puzzle, heuristics, false).iter().map(Clue::is_whole).collect_vec()
    });
    let alias = |(word, places): (&str, Vec<Place>)| {
        // It has to show its worth in clues that cannot be read without it, and then do no harm in the others.
        let (read, unread): (Vec<Place>, Vec<Place>) =
            places.iter().partition(|&&(lesson, clue)| are_read[lesson as usize][clue as usize]);
        let sheets = unmatched.sheets(&unread);
        let sample = some_of(&sheets);
        let counts = sample.clone().flat_map(|sheet| &sheet.labels).counts();
        let usual = counts.into_iter().filter(|&(_, count)| count >= FEWEST_PUZZLES && count * 4 >= sample.len());
        let mut trials = usual
            .map(|(label, _)| label.as_str())
            .map(|label| Trial { label, bits: 0.0, borne_out: 0, refuted: 0 })
            .collect_vec();
        for &(lesson, clue) in some_of(&unread).chain(some_of(&read)) {
            if are_read[lesson as usize][clue as usize] {
                trials.retain(|trial| trial.bits >= ENOUGH_BITS);
            }
            let (sheet, lesson) = (&unmatched.0[lesson as usize], &lessons.all[lesson as usize]);
            let is_tried = trials.iter().any(|trial| sheet.index_of(trial.label).is_some());
            let Some(answers) = is_tried.then(|| lesson.answers()).flatten() else { continue };
            let study = Study::new(&lesson.record.puzzle, heuristics);
            for trial in &mut trials {
                let Some(index) = sheet.index_of(trial.label) else { continue };
                match study.read_with(clue as usize, word, sheet.item(index)) {
                    None => {}
                    Some(read) if !answers[0].satisfies(&read) => trial.refuted += 1,
                    Some(read) => {
                        let by_chance = answers.iter().filter(|answer| answer.satisfies(&read)).count();
                        trial.bits += ((CONTROLS + 1) as f64 / by_chance as f64).log2();
                        trial.borne_out += 1;
                    }
                }
            }
            trials.retain(|trial| trial.refuted < 3 + trial.borne_out / 10);
        }
        let proven = trials.iter().filter(|trial| trial.bits >= ENOUGH_BITS && trial.refuted * 10 <= trial.borne_out);
        // A word that serves for several labels names none.
        let trial =
            proven.exactly_one().ok().filter(|trial| trial.borne_out * SHARE_BORNE_OUT >= some_of(&unread).len())?;
        Some(AliasEntry { label: trial.label.to_owned(), clue: word.to_owned(), evidence: trial.borne_out })
    };
    unmatched.phrases(1).into_par_iter().filter_map(alias).collect()
}
