//! The other ways in which a clue may name a label: by an alias, with another ending, or with something joined to it.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::file::{EndingEntry, VocabularyFile};

/// How many letters of a word stay the same, at least, when its ending changes.
pub(crate) const SHORTEST_STEM: usize = 2;

#[derive(Debug)]
pub(crate) struct Names {
    aliases: FxHashMap<String, Vec<String>>,
    endings: Vec<EndingEntry>,
    /// Each list has the empty one too.
    prefixes: Vec<String>,
    suffixes: Vec<String>,
}

impl Names {
    pub(super) fn new<'a>(files: impl Iterator<Item = &'a VocabularyFile> + Clone) -> Self {
        let learned = files.clone().flat_map(|file| &file.alias).map(|alias| (&*alias.label, &*alias.clue));
        let written = files.clone().flat_map(|file| &file.synonyms).flat_map(|group| {
            group.split('|').cartesian_product(group.split('|')).filter(|(label, clue)| label != clue)
        });
        let mut aliases: FxHashMap<String, Vec<String>> = FxHashMap::default();
        for (label, clue) in learned.chain(written) {
            aliases.entry(label.to_owned()).or_default().push(clue.to_owned());
        }
        let affixes = |bare: fn(&str) -> Option<&str>| {
            let spelled = files.clone().flat_map(|file| &file.affix).filter_map(|affix| bare(&affix.spelled));
            std::iter::once("").chain(spelled).map(str::to_owned).collect()
        };
        Self {
            aliases,
            endings: files.clone().flat_map(|file| file.ending.clone()).collect(),
            prefixes: affixes(|affix| affix.strip_suffix('-')),
            suffixes: affixes(|affix| affix.strip_prefix('-')),
        }
    }

    /// For a label in lower case.
    pub fn aliases(&self, label: &str) -> &[String] {
        self.aliases.get(label).map_or(&[], Vec::as_slice)
    }

    /// The first entry by which a clue's word is a label's word with another ending.
    pub fn ending(&self, label_word: &[u8], clue_word: &[u8]) -> Option<&EndingEntry> {
        let shared = label_word.iter().zip(clue_word).take_while(|(left, right)| left == right).count();
        self.endings.iter().take_while(|_| shared >= SHORTEST_STEM).find(|EndingEntry { label, clue, .. }| {
            let stem = label_word.len().saturating_sub(label.len());
            (SHORTEST_STEM..=shared).contains(&stem)
                && stem + clue.len() == clue_word.len()
                && label_word[stem..] == *label.as_bytes()
                && clue_word[stem..] == *clue.as_bytes()
        })
    }

    pub fn has_affixes(&self) -> bool {
        self.prefixes.len() + self.suffixes.len() > 2
    }

    /// The lengths of the prefix and of the longest stem that `is_label`, if a word is made of one and affixes.
    pub fn stem(&self, word: &str, is_label: impl Fn(&str) -> bool) -> Option<(usize, usize)> {
        let ways = self.prefixes.iter().cartesian_product(&self.suffixes).filter_map(|(prefix, suffix)| {
            let stem = word.strip_prefix(prefix.as_str())?.strip_suffix(suffix.as_str())?;
            is_label(stem).then_some((prefix.len(), stem.len()))
        });
        ways.max_by_key(|&(_, stem)| stem)
    }
}
