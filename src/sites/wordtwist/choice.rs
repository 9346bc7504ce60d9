//! Which words to offer.

use std::collections::HashSet;

use itertools::Itertools;

use crate::{
    ledger::Rulings,
    puzzles::{
        Budget, Cancelled, Dictionary,
        wordtwist::{Board, Scoring, Word, rank},
    },
};

/// The board's words, best first. `listed` is the site's own list for it: words, or their MD5s.
pub(super) fn words(
    board: &Board,
    dictionary: &Dictionary,
    known: &Rulings,
    listed: Option<&[String]>,
    budget: &Budget,
) -> Result<Vec<Word>, Cancelled> {
    let taken_before = known.iter().filter(|&(word, &accepted)| accepted && !dictionary.contains(word));
    let extras = Dictionary::new(taken_before.map(|(word, _)| word).chain(listed.into_iter().flatten()));
    let found = [dictionary, &extras].map(|words| board.solve_within(words, Scoring::Wordtwist, budget));
    let found: Vec<_> = found.into_iter().flatten_ok().try_collect()?;
    let listed = listed.map(|keys| keys.iter().map(|key| key.to_uppercase()).collect::<HashSet<_>>());
    let is_wanted = |Word { word, .. }: &Word| match &listed {
        Some(keys) => keys.contains(word) || keys.contains(&format!("{:X}", md5::compute(word))),
        None => known.get(word) != Some(&false),
    };
    let mut words = found.into_iter().filter(is_wanted).unique_by(|found| found.word.clone()).collect_vec();
    rank(&mut words);
    Ok(words)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sites_rulings_and_its_list_overrule_the_dictionary() {
        let (board, dictionary) = (Board::parse("TEA/RSX/XXX").unwrap(), Dictionary::new(["tea", "sea", "rest"]));
        let known = Rulings::from([("SEA".into(), false), ("ERST".into(), true), ("ZOO".into(), true)]);
        let offered = |listed: Option<&[String]>| {
            words(&board, &dictionary, &known, listed, &Budget::full())
                .unwrap()
                .iter()
                .map(|found| &found.word)
                .join(" ")
        };
        assert_eq!(offered(None), "ERST REST TEA");
        assert_eq!(offered(Some(&["TRES".into(), "sea".into()])), "TRES SEA");
        let hashes = ["ERST", "TRES", "TEA"].map(|word| format!("{:x}", md5::compute(word)));
        assert_eq!(offered(Some(&hashes)), "ERST TEA");
    }
}
