//! What a learned file holds, and how that differs from another.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Serialize;

use crate::puzzles::logic::{VocabularyFile, heuristics::file::SizeEntry};

/// An entry's short name, and what it says, leaving out its evidence.
type Entry = (String, String);

fn entries(file: &VocabularyFile) -> [(&'static str, Vec<Entry>); 9] {
    let named = |name: &str| (name.to_owned(), String::new());
    let sizes = |entries: &[SizeEntry]| {
        entries.iter().map(|entry| (entry.pattern.clone(), format!("{} {}", entry.size, entry.measures))).collect()
    };
    let comparatives = file.comparative.iter().flat_map(|entry| {
        let sides = [(&entry.larger, true), (&entry.smaller, false)].into_iter();
        sides.filter_map(|(word, larger)| Some((word.clone()?, format!("{larger} {:?}", entry.when))))
    });
    [
        (
            "forms",
            file.form
                .iter()
                .map(|form| (form.pattern.clone(), format!("{:?}", (&form.meaning, &form.on, &form.reversed_on))))
                .collect(),
        ),
        ("aliases", file.alias.iter().map(|alias| named(&format!("{} for {}", alias.clue, alias.label))).collect()),
        ("affixes", file.affix.iter().map(|affix| named(&affix.spelled)).collect()),
        ("idle", file.idle.split_whitespace().map(named).collect()),
        ("comparatives", comparatives.collect()),
        ("negations", file.negation.iter().map(|entry| named(&entry.pattern)).collect()),
        ("offsets", sizes(&file.offset)),
        ("units", sizes(&file.unit)),
        ("endings", file.ending.iter().map(|entry| named(&format!("-{} to -{}", entry.label, entry.clue))).collect()),
    ]
}

/// Each kind of learned entry, with a short form of every one.
pub(crate) fn contents(file: &VocabularyFile) -> [(&'static str, Vec<String>); 9] {
    entries(file).map(|(kind, entries)| (kind, entries.into_iter().map(|(name, _)| name).unique().collect()))
}

/// Entries, each as its kind and its short form.
#[derive(Debug, Default, Serialize)]
pub(crate) struct Changes {
    pub gained: Vec<String>,
    pub changed: Vec<String>,
    pub lost: Vec<String>,
}

impl Changes {
    /// Between two stacks of files. An entry has changed if it now says something that it did not, or no longer does.
    pub fn between(old: &[&VocabularyFile], new: &[&VocabularyFile]) -> Self {
        let [old, new] = [old, new].map(|files| {
            let all = files.iter().flat_map(|file| entries(file)).flat_map(|(kind, entries)| {
                entries.into_iter().map(move |(name, says)| (format!("{kind}: {name}"), says))
            });
            all.sorted().dedup().into_group_map().into_iter().collect::<BTreeMap<_, _>>()
        });
        let only_in = |one: &BTreeMap<String, _>, other: &BTreeMap<String, _>| {
            one.keys().filter(|name| !other.contains_key(*name)).cloned().collect()
        };
        let changed = new.iter().filter(|(name, says)| old.get(*name).is_some_and(|said| said != *says));
        Self {
            gained: only_in(&new, &old),
            changed: changed.map(|(name, _)| name.clone()).collect(),
            lost: only_in(&old, &new),
        }
    }
}
