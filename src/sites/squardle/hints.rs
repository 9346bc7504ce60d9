//! Reading the turns off a page.

use std::collections::BTreeMap;

use super::Config;
use crate::{
    browser::{BrowserError, Element, Page},
    puzzles::squardle::{Hint, Line, MAX_TURNS, Standing, Turn, Word},
    sites::saved,
};

/// A guess is laid in this many cells.
const CELLS: usize = 9;

/// What the page shows of one guess, by cell.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Marks {
    hints: BTreeMap<usize, Hint>,
    letters: BTreeMap<usize, String>,
}

impl Marks {
    pub fn is_whole(&self) -> bool {
        self.hints.len() == CELLS
    }

    /// The page's word for where the guess went and what it was, or else the rules' and ours.
    fn turn(&self, earlier: &[Turn], typed: Option<Word>) -> Option<Turn> {
        let holds_all = |line: &Line| self.hints.keys().all(|cell| line.places().as_flattened().contains(cell));
        let line = Standing::after(earlier).line.into_iter().chain(Line::ALL).find(holds_all)?;
        let [across, down] = line.places();
        let letter = |at: usize| self.letters.get(&across[at]).or(self.letters.get(&down[at])).map(String::as_str);
        let shown = (0..across.len()).map(letter).collect::<Option<String>>().and_then(|word| word.parse().ok());
        let hints =
            [across, down].map(|cells| cells.map(|cell| self.hints.get(&cell).copied().unwrap_or(Hint::Unknown)));
        Turn::new(line, shown.or(typed)?, hints.as_flattened()).ok()
    }
}

impl Config {
    /// For each guess.
    pub(super) async fn read(&self, page: &Page) -> Result<Vec<Marks>, BrowserError> {
        Ok(self.marks(page.elements([&self.selectors.hints, &self.selectors.letters]).await?))
    }

    pub fn read_saved_page(&self, html: &str) -> Result<Vec<Turn>, String> {
        let marks = self.marks(saved::elements(html, [&self.selectors.hints, &self.selectors.letters]));
        if marks.is_empty() {
            saved::select(html, &self.selectors.board, |_| ())?;
        }
        self.turns(&marks, &BTreeMap::new())
    }

    /// `typed` has our own guesses, by their number.
    pub(super) fn turns(&self, marks: &[Marks], typed: &BTreeMap<usize, Word>) -> Result<Vec<Turn>, String> {
        let mut turns = Vec::new();
        for (index, marks) in marks.iter().enumerate() {
            let unread =
                || format!("guess {} has no row and column of letters in {}", index + 1, self.selectors.letters);
            turns.push(marks.turn(&turns, typed.get(&index).copied()).ok_or_else(unread)?);
        }
        Ok(turns)
    }

    fn marks(&self, [hints, letters]: [Vec<Element>; 2]) -> Vec<Marks> {
        let mut marks: Vec<Marks> = Vec::new();
        for ((guess, cell), hint) in hints.iter().filter_map(|element| self.place(element).zip(self.hint(element))) {
            marks.resize_with(marks.len().max(guess + 1), Marks::default);
            marks[guess].hints.insert(cell, hint);
        }
        for element in letters.into_iter().filter(|element| !element.text.is_empty()) {
            if let Some((guess, cell)) = self.place(&element).filter(|&(guess, _)| guess < marks.len()) {
                marks[guess].letters.insert(cell, element.text);
            }
        }
        marks
    }

    /// The number of its guess, and its cell.
    fn place(&self, element: &Element) -> Option<(usize, usize)> {
        let found = self.options.patterns.place.captures(element.attributes.get("id")?)?;
        let number = |group, limit| found.get(group)?.as_str().parse().ok().filter(|&number: &usize| number < limit);
        Some((number(3, MAX_TURNS)?, number(2, 5)? * 5 + number(1, 5)?))
    }

    fn hint(&self, element: &Element) -> Option<Hint> {
        let found = self.options.patterns.picture.captures(&element.html)?;
        let initial = found.get(1)?.as_str().chars().next()?;
        format!("{initial}{}", found.get(2).map_or("", |arrows| arrows.as_str())).parse().ok()
    }
}
