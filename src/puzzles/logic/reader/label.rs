//! A puzzle's labels, taken apart once for all its clues.

use std::ops::Range;

use super::{quantity::Quantity, respelling, tokens::Tokens};
use crate::puzzles::logic::{Category, Heuristics, Item, Puzzle, heuristics::Unit};

pub(crate) struct Label<'a> {
    pub item: Item,
    pub tokens: Tokens<'a>,
    pub aliases: Vec<Tokens<'a>>,
    /// Set only if every label of the category has one, so "Viking 5" among names has none.
    pub figure: Option<Figure>,
}

/// The quantity in a label such as "Chapter 2" or "650 ft".
pub(crate) struct Figure {
    pub quantity: Quantity,
    pub run: Range<usize>,
    pub unit: Option<Unit>,
}

impl<'a> Label<'a> {
    /// Its own words, and then each alias.
    pub fn spellings(&self) -> impl Iterator<Item = &Tokens<'a>> {
        std::iter::once(&self.tokens).chain(&self.aliases)
    }

    /// The text after the label's quantity.
    pub fn suffix(&self) -> &str {
        self.figure.as_ref().map_or("", |figure| self.tokens.rest(figure.run.end))
    }

    /// The text before the label's quantity.
    pub fn prefix(&self) -> &str {
        self.figure.as_ref().map_or("", |figure| &self.tokens.lower()[..self.tokens.span(&figure.run).start])
    }
}

/// A category's name and labels.
pub(crate) struct Column<'a> {
    pub name: Tokens<'a>,
    pub labels: Vec<Label<'a>>,
}

impl<'a> Column<'a> {
    pub fn all(puzzle: &'a Puzzle, heuristics: &'a Heuristics) -> Vec<Self> {
        let columns = puzzle.categories().iter().enumerate().map(|(position, category)| {
            let labels = category.items().iter().enumerate().map(|(index, text)| {
                let tokens = respelling::tokens(text, puzzle, heuristics);
                let aliases = heuristics.vocabulary.names.aliases(tokens.lower()).iter().map(Tokens::new).collect();
                Label { item: Item::new(position, index), tokens, aliases, figure: None }
            });
            let mut labels: Vec<_> = labels.collect();
            let all_have_one = labels.iter_mut().all(|label| {
                label.figure = figure(&label.tokens, heuristics);
                label.figure.is_some()
            });
            if !all_have_one {
                labels.iter_mut().for_each(|label| label.figure = None);
            }
            Self { name: Tokens::new(category.name()), labels }
        });
        let mut columns: Vec<_> = columns.collect();
        // "Football player" is no name for soccer where football is a label too.
        let texts = puzzle.categories().iter().flat_map(Category::items);
        for label in columns.iter_mut().flat_map(|column| &mut column.labels) {
            let is_another =
                |word: &str| word != label.tokens.lower() && texts.clone().any(|text| text.eq_ignore_ascii_case(word));
            label.aliases.retain(|alias| !is_another(alias.lower()) && !alias.words().any(is_another));
        }
        columns
    }

    pub fn has_digits(&self) -> bool {
        self.labels.iter().any(|label| label.tokens.lower().contains(|letter: char| letter.is_ascii_digit()))
    }

    /// The words that a clue would use for what this category counts: its name and its labels' unit.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        let around = self.labels.last().into_iter().flat_map(|label| [label.prefix(), label.suffix()]);
        let around = around.flat_map(|text| text.split(|letter: char| !letter.is_alphabetic()));
        self.name.words().chain(around).filter(|word| word.len() > 1)
    }
}

fn figure(tokens: &Tokens, heuristics: &Heuristics) -> Option<Figure> {
    let (start, (quantity, end)) =
        (0..tokens.len()).find_map(|start| Some((start, Quantity::at(tokens, start, &heuristics.grammar)?)))?;
    let unit = heuristics.vocabulary.unit_at(tokens.rest(end), usize::from(tokens.at(end) == "-"));
    Some(Figure { quantity, run: start..end, unit: unit.cloned() })
}

/// Whether two words look like forms of one: "scored" and "scores", "mile" and "miles".
pub(crate) fn related(left: &str, right: &str) -> bool {
    let shared = left.bytes().zip(right.bytes()).take_while(|(left, right)| left == right).count();
    shared == left.len().max(right.len())
        || shared >= 3
            && shared + 1 >= left.len().min(right.len()).min(6)
            && shared + 3 >= left.len().max(right.len()).min(8)
}
