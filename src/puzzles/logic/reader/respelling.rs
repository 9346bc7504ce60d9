//! What is put more plainly before labels are looked for: units that a puzzle declares, and labels with affixes.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::{label::Column, quantity::Quantity, tokens::Tokens};
use crate::puzzles::logic::{Heuristics, Puzzle};

/// Cuts text into tokens, with each amount in a declared unit multiplied out.
pub(super) fn tokens<'a>(text: &'a str, puzzle: &Puzzle, heuristics: &Heuristics) -> Tokens<'a> {
    let tokens = Tokens::new(text);
    if puzzle.units().is_empty() {
        return tokens;
    }
    let (mut plain, mut copied, mut start) = (String::new(), 0, 0);
    while start < tokens.len() {
        let article = matches!(tokens.at(start), "a" | "an").then_some((Quantity::Number(1.0), start + 1));
        let (quantity, end) = Quantity::at(&tokens, start, &heuristics.grammar).or(article).unzip();
        let end = end.unwrap_or(start + 1);
        let singular = |word: &str| word.trim_end_matches('s').to_lowercase();
        let size =
            puzzle.units().iter().find(|(word, _)| singular(word) == singular(tokens.at(end)) && end < tokens.len());
        if let Some((amount, (_, size))) = quantity.and_then(Quantity::amount).zip(size) {
            let (span, sign) = (tokens.span(&(start..end + 1)), if tokens.at(start) == "$" { "$" } else { "" });
            plain += &format!("{}{sign}{}", &tokens.text()[copied..span.start], (amount * size * 1e6).round() / 1e6);
            copied = span.end;
        }
        start = end;
    }
    Tokens::new(plain + &tokens.text()[copied..])
}

/// Sets each known affix apart from the label that it is joined to. It stays in the clue, where it may be telling.
pub(super) fn without_affixes<'a>(clue: Tokens<'a>, columns: &[Column<'_>], heuristics: &Heuristics) -> Tokens<'a> {
    let names = &heuristics.vocabulary.names;
    if !names.has_affixes() {
        return clue;
    }
    let labels = columns.iter().flat_map(|column| &column.labels);
    let label_words: FxHashSet<_> = labels.flat_map(|label| label.tokens.words()).collect();
    let cuts = (0..clue.len()).filter_map(|index| {
        let (word, start) = (clue.at(index), clue.span(&(index..index + 1)).start);
        let (prefix, stem) = names.stem(word, |stem| label_words.contains(stem))?;
        (stem < word.len()).then_some([start + prefix, start + prefix + stem])
    });
    let cuts = [0].into_iter().chain(cuts.flatten()).chain([clue.text().len()]).collect_vec();
    if cuts.len() == 2 {
        return clue;
    }
    Tokens::new(cuts.windows(2).map(|ends| &clue.text()[ends[0]..ends[1]]).join(" "))
}
