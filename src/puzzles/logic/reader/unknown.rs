//! The words of a clue that nothing accounts for.

use itertools::Itertools;

use super::{
    Reader,
    label::related,
    mentions::Spots,
    rank,
    tokens::{Kind, Tokens},
};
use crate::puzzles::{
    Dictionary,
    logic::{Heuristics, Item, Puzzle, heuristics::forms::Role},
};

/// A slip in a shorter word could be a slip in too many others.
const SHORTEST_MENDED: usize = 4;

#[derive(Debug, Default)]
pub(super) struct Unknown {
    /// Such a word is unlikely to change a clue's form, or the grammar would list it.
    pub english: Vec<String>,
    /// English too, and only what the items are, as in "Nora's kite".
    pub has_nouns: bool,
    /// Mistyped or foreign.
    pub strange: Vec<String>,
}

impl Unknown {
    pub fn has_english(&self) -> bool {
        self.has_nouns || !self.english.is_empty()
    }
}

/// Of the words of a skeleton that are not telling.
pub(super) fn in_skeleton(reader: &Reader<'_>, clue: &Tokens, skeleton: &str) -> Unknown {
    let (words, telling) = (Tokens::of_skeleton(skeleton), reader.heuristics.telling(skeleton, false));
    let runs = telling.iter().map(|(span, _)| words.run(span)).collect_vec();
    among(reader, clue, &words, (0..words.len()).filter(|index| !runs.iter().any(|run| run.contains(index))))
}

pub(super) fn among(
    reader: &Reader<'_>,
    clue: &Tokens,
    words: &Tokens,
    indices: impl Iterator<Item = usize>,
) -> Unknown {
    let mut unknown = Unknown::default();
    for index in indices.filter(|&index| words.is(index, Kind::Word) && !words.is_glued(index)) {
        let word = words.at(index);
        if is_known(reader, word) {
            continue;
        }
        let is_english = word.len() == 1 || Dictionary::english().contains(word);
        if !is_english && reader.heuristics.grammar.telling_words_like(word).next().is_some() {
            unknown.strange.push(word.to_owned());
        } else if !is_a_name(clue, word, is_english) {
            if is_a_plain_noun(reader, words, index) {
                unknown.has_nouns = true;
            } else if is_english || has_an_english_place(reader, words, index) {
                unknown.english.push(word.to_owned());
            } else {
                unknown.strange.push(word.to_owned());
            }
        }
    }
    unknown
}

fn is_known(reader: &Reader<'_>, word: &str) -> bool {
    let Heuristics { grammar, vocabulary, forms, .. } = reader.heuristics;
    grammar.words.is_grammatical(word)
        || vocabulary.is_plain(word)
        || forms.iter().any(|forms| forms.role(word) == Role::Plain)
        || grammar.words.meaning(word.as_bytes()).is_some()
        || reader.columns.iter().any(|column| column.words().any(|own| related(own, word)))
        || vocabulary.unit(word).is_some()
}

/// A capital inside a sentence marks one, and at its start so does being no English word.
fn is_a_name(clue: &Tokens, word: &str, is_english: bool) -> bool {
    let has_small_letters = clue.text().contains(|letter: char| letter.is_ascii_lowercase());
    has_small_letters
        && (usize::from(is_english)..clue.len()).any(|index| clue.at(index) == word && clue.is_capitalised(index))
}

fn follows_a_determiner(reader: &Reader<'_>, words: &Tokens, index: usize) -> bool {
    let before = &words.lower()[..words.span(&(index..index + 1)).start];
    reader.heuristics.grammar.link.before_noun.is_match(before) && words.at(index + 1) != "to"
}

fn is_a_plain_noun(reader: &Reader<'_>, words: &Tokens, index: usize) -> bool {
    let (link, span) = (&reader.heuristics.grammar.link, words.span(&(index..index + 1)));
    let may_be_a_verb = words.lower()[..span.start].ends_with("@ ");
    follows_a_determiner(reader, words, index)
        && (!may_be_a_verb || link.after_noun.is_match(&words.lower()[span.end..]))
        && !link.relation.is_match(words.at(index))
}

/// The dictionary lacks many nouns and new verbs, and a word in the place or the shape of one is no negation.
fn has_an_english_place(reader: &Reader<'_>, words: &Tokens, index: usize) -> bool {
    let word = words.at(index);
    follows_a_determiner(reader, words, index) || word.len() > 5 && (word.ends_with("ed") || word.ends_with("ing"))
}

/// With each word that is no English one put right, if it is one slip from a single telling word.
pub(super) fn mended(reader: &Reader<'_>, clue: &Tokens) -> Tokens<'static> {
    let (mut text, mut copied) = (String::new(), 0);
    for index in (0..clue.len()).filter(|&index| clue.is(index, Kind::Word) && !clue.is_capitalised(index)) {
        let word = clue.at(index);
        let is_label = || {
            reader.columns.iter().flat_map(|column| &column.labels).any(|label| label.tokens.words().contains(&word))
        };
        if word.len() >= SHORTEST_MENDED
            && !Dictionary::english().contains(word)
            && !is_known(reader, word)
            && let Ok(meant) = reader
                .heuristics
                .grammar
                .telling_words_like(word)
                .map(|like| like.replace("our", "or"))
                .unique()
                .exactly_one()
            && !is_label()
        {
            let span = clue.span(&(index..index + 1));
            text.extend([&clue.text()[copied..span.start], &meant]);
            copied = span.end;
        }
    }
    Tokens::new(text + &clue.text()[copied..])
}

/// What can be said of a clue that was not read.
#[derive(Debug)]
pub(crate) struct Trouble {
    /// The items that it seems to name.
    pub items: Vec<Item>,
    /// Words that are not known at all, or else the telling ones that no form has together.
    pub words: Vec<String>,
    /// The category that it seems to compare.
    pub axis: Option<usize>,
}

/// For some of a puzzle's clues, by index.
pub(crate) fn trouble(puzzle: &Puzzle, heuristics: &Heuristics, indices: &[usize]) -> Vec<Trouble> {
    let reader = Reader::new(puzzle, heuristics);
    let trouble = |&index: &usize| {
        let clue = reader.tokens(&puzzle.clues()[index]);
        let matcher = reader.matcher(&clue);
        let skeleton = Spots::new(&matcher, [matcher.matches(), rank::matches(&reader, &clue)].concat()).likeliest();
        let (tokens, telling) = (Tokens::of_skeleton(&skeleton.text), heuristics.telling(&skeleton.text, true));
        let is_telling =
            |word: &&str| telling.iter().any(|(span, _)| skeleton.text[span.clone()].split(' ').contains(word));
        let is_new = |word: &&str| heuristics.forms.iter().all(|forms| forms.role(word) == Role::New);
        let mut words =
            tokens.words().filter(|word| is_new(word) && !is_telling(word) && !is_known(&reader, word)).collect_vec();
        if words.is_empty() {
            words = telling
                .iter()
                .sorted_by_key(|(span, _)| span.start)
                .map(|(span, _)| skeleton.text[span.clone()].trim())
                .collect();
            words.retain(|words| words.starts_with(char::is_alphabetic));
        }
        let compares =
            telling.iter().any(|(_, sign)| matches!(*sign, "more" | "than" | "reworded" | "beside" | "vague"));
        Trouble {
            items: skeleton.items.iter().copied().unique().collect(),
            words: words.into_iter().unique().map(str::to_owned).collect(),
            axis: reader.usual_axes().first().filter(|_| compares).map(|scale| scale.category),
        }
    };
    indices.iter().map(trouble).collect()
}
