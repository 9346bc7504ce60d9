//! Mentions that are only like their label. They are looked for when a clue cannot be read without them.

use std::{collections::HashSet, ops::Range};

use itertools::Itertools;

use super::{
    label::{Label, related},
    matching::{Fit, Match, Matcher},
    tokens::{Kind, Tokens},
};

impl Matcher<'_> {
    fn labels(&self) -> impl Iterator<Item = &Label<'_>> {
        self.columns.iter().flat_map(|column| &column.labels)
    }

    /// Matches for labels that a person has shortened, run together or mistyped.
    pub fn approximate_matches(&self, ordinary: &HashSet<&str>) -> Vec<Match> {
        let clue = self.clue;
        let mut matches = Vec::new();
        for label in self.labels().filter(|label| label.figure.is_none() || label.tokens.len() == 1) {
            let squashed = squash(&label.tokens, 0..label.tokens.len());
            let mut own_words = self.words_only_in(label);
            own_words.retain(|word| !ordinary.contains(word));
            for start in (0..clue.len()).filter(|&start| !clue.is(start, Kind::Mark)) {
                let ends = (start + 1..=clue.len().min(start + label.tokens.len() + 3)).rev();
                let mut runs = ends.filter(|end| !clue.is(end - 1, Kind::Mark)).map(|end| start..end);
                let whole = runs.find(|run| {
                    let written = squash(clue, run.clone());
                    written == squashed && !written.is_empty()
                        || is_plural(&squashed, &written)
                        || is_slip(&squashed, &written) && !ordinary.contains(&*written)
                });
                let length = (start..clue.len()).take_while(|&index| own_words.contains(&clue.at(index))).count();
                if let Some(run) = whole.or((length > 0).then_some(start..start + length)) {
                    matches.push(Match { run, item: label.item, fit: Fit::Approximate });
                }
            }
        }
        matches
    }

    /// The words of a longer label that name it on their own, such as a surname.
    fn words_only_in<'a>(&self, label: &'a Label) -> Vec<&'a str> {
        let others = self.labels().filter(|other| other.item != label.item).map(|other| &other.tokens);
        let taken: Vec<_> =
            others.chain(self.columns.iter().map(|column| &column.name)).flat_map(Tokens::words).collect();
        let is_own = |word: &&str| {
            word.len() > 2
                && !self.heuristics.grammar.words.is_grammatical(word)
                && !taken.iter().any(|other| related(word, other))
        };
        label.tokens.words().filter(is_own).collect()
    }
}

fn squash(tokens: &Tokens, run: Range<usize>) -> String {
    run.flat_map(|index| tokens.at(index).chars()).filter(|sign| sign.is_alphanumeric()).collect()
}

fn is_plural(label: &str, written: &str) -> bool {
    label.len() >= 3 && written.strip_prefix(label).is_some_and(|ending| matches!(ending, "s" | "es"))
}

/// One slip of the pen in a label long enough to stay recognisable. Digits must be right.
fn is_slip(label: &str, written: &str) -> bool {
    let digits = |text: &str| text.chars().filter(char::is_ascii_digit).collect_vec();
    label.len().max(written.len()) >= 6
        && label.len().abs_diff(written.len()) <= 1
        && label.chars().next() == written.chars().next()
        && strsim::osa_distance(label, written) == 1
        && digits(label) == digits(written)
}
