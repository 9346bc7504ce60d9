//! The questions that people put at the end of a puzzle: "Who keeps the fish?"

use itertools::Itertools;

use super::{Reader, label::related, mentions::Spots, rank, tokens::Tokens};
use crate::puzzles::logic::{Heuristics, Item, Puzzle};

#[derive(Debug)]
pub(crate) struct Question {
    pub text: String,
    pub about: Item,
    /// The category that it asks for, if that is clear.
    pub wanted: Option<usize>,
}

/// Those that name one item.
pub(crate) fn questions(puzzle: &Puzzle, heuristics: &Heuristics) -> Vec<Question> {
    let reader = Reader::new(puzzle, heuristics);
    let sentences = puzzle.clues().iter().flat_map(|clue| clue.split_inclusive('?')).filter(|text| text.ends_with('?'));
    let question = |sentences: &str| {
        let opens = |start: &usize| sentences[..*start].split(' ').nth_back(1).is_some_and(|word| word.len() > 4);
        let starts = sentences.match_indices(". ").chain(sentences.match_indices(": ")).map(|(at, _)| at + 2);
        let text = sentences[starts.filter(opens).max().unwrap_or(0)..].trim();
        let clue = reader.tokens(text);
        let matcher = reader.matcher(&clue);
        let skeleton = Spots::new(&matcher, [matcher.matches(), rank::matches(&reader, &clue)].concat()).likeliest();
        let about = skeleton.items.into_iter().exactly_one().ok()?;
        Some(Question { text: text.to_owned(), about, wanted: wanted(&reader, &skeleton.text, about) })
    };
    sentences.filter_map(question).collect()
}

fn wanted(reader: &Reader<'_>, skeleton: &str, about: Item) -> Option<usize> {
    let (patterns, tokens) = (&reader.heuristics.grammar.questions, Tokens::of_skeleton(skeleton));
    let others = || (0..reader.columns.len()).filter(|&category| category != about.category);
    if patterns.person.is_match(skeleton) {
        let has_names = |&category: &usize| {
            reader.columns[category].labels.iter().all(|label| label.figure.is_none() && label.tokens.is_capitalised(0))
        };
        let named_so = others().find(|&category| patterns.people.is_match(reader.columns[category].name.lower()));
        return named_so.or_else(|| others().filter(has_names).exactly_one().ok());
    }
    let names =
        |word: &str| others().find(|&category| reader.columns[category].name.words().any(|own| related(own, word)));
    let position = || reader.scales().iter().find(|scale| scale.is_position).map(|scale| scale.category);
    tokens.words().find_map(names).or_else(|| position().filter(|_| patterns.place.is_match(skeleton)))
}
