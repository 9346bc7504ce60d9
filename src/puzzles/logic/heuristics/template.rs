//! The regular expression of a learned form, such as `@.*#.*\bmore than\b.*@`.
//!
//! It is matched against a clue's words with a space between each two, `@` for a mention and `#` for a number. What
//! `learn` writes is only runs of words with `.*` between, which is quicker to follow word by word than to compile.

use itertools::Itertools;

/// The words of a clue that a template accounts for: bit `n` is word `n`.
pub(crate) type WordSet = u128;

pub(crate) fn set_of(indices: impl Iterator<Item = usize>) -> WordSet {
    indices.map(|index| 1 << index).sum()
}

/// Runs of words that a clue must have, in this order.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Template<Word>(pub Vec<Vec<Word>>);

impl<Word: PartialEq> Template<Word> {
    pub const MAX_WORDS: usize = WordSet::BITS as usize;

    pub fn find(&self, words: &[Word]) -> Option<WordSet> {
        let (mut from, mut found) = (0, 0);
        for run in &self.0 {
            let start = from + words.get(from..)?.windows(run.len()).position(|there| there.iter().eq(run))?;
            from = start + run.len();
            found |= set_of(start..from);
        }
        Some(found)
    }

    pub fn words(&self) -> impl Iterator<Item = &Word> {
        self.0.iter().flatten()
    }

    pub fn map<'a, Other>(&'a self, mut convert: impl FnMut(&'a Word) -> Other) -> Template<Other> {
        Template(self.0.iter().map(|run| run.iter().map(&mut convert).collect()).collect())
    }
}

impl Template<String> {
    /// `None` unless it is just what [`Self::to_regex`] writes.
    pub fn parse(regex: &str) -> Option<Self> {
        let word = |word: &str| if word.len() == 2 && word.starts_with('\\') { &word[1..] } else { word }.to_owned();
        let run = |run: &str| run.trim_start_matches(r"\b").trim_end_matches(r"\b").split(' ').map(word).collect();
        let template = Self(regex.split(".*").map(run).collect());
        let is_word = |word: &String| {
            word.chars().count() == 1
                || word.chars().all(|sign| sign.is_alphanumeric() || sign == '\'' || !sign.is_ascii())
        };
        let is_plain = template.words().all(|word| !word.is_empty() && is_word(word));
        (is_plain && template.to_regex() == regex).then_some(template)
    }

    pub fn to_regex(&self) -> String {
        let escaped =
            |word: &String| if r"\.+*?()|[]{}^$".contains(word.as_str()) { format!(r"\{word}") } else { word.clone() };
        let edge = |sign: Option<char>| if sign.is_some_and(char::is_alphanumeric) { r"\b" } else { "" };
        let run = |run: &Vec<String>| {
            let text = run.iter().map(escaped).join(" ");
            format!("{}{text}{}", edge(text.chars().next()), edge(text.chars().last()))
        };
        self.0.iter().map(run).join(".*")
    }
}
