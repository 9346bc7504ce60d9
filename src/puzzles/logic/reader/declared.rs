//! Units that a puzzle declares for itself, such as "grand = 1000".

use super::{quantity::Quantity, tokens::Tokens};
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
