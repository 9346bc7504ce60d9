//! The verdict in a heading that was read from pixels.

use super::Verdict;
use crate::puzzles::word_search::letters;

pub(super) fn verdict(lines: &[String], won_words: &[String], lost_words: &[String]) -> Option<Verdict> {
    let says =
        |phrases: &[String]| phrases.iter().find(|phrase| lines.iter().any(|line| reads_as(line, phrase))).cloned();
    says(lost_words).map(Verdict::Lost).or(says(won_words).map(|_| Verdict::Won))
}

/// Allows for l and I, which look alike, and for an exclamation mark that was read as one of them.
fn reads_as(line: &str, phrase: &str) -> bool {
    let [line, phrase] = [line, phrase].map(|text| String::from_iter(letters(text)).replace('L', "I"));
    !phrase.is_empty()
        && strsim::levenshtein(line.trim_end_matches('I'), phrase.trim_end_matches('I')) <= phrase.len() / 6
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_heading_may_be_misread_a_little_but_not_negated() {
        let read =
            ["SOLVED", "SOIVEDI", "SOLVEO", "UNSOLVED", "NOTSOLVED", ""].map(|line| super::reads_as(line, "Solved!"));
        assert_eq!(read, [true, true, true, false, false, false]);
    }
}
