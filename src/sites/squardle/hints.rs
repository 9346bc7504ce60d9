//! Reading the turns off a page.

use std::collections::BTreeMap;

use async_trait::async_trait;
use itertools::{Itertools, iproduct};
use serde_json::json;

use super::Config;
use crate::{
    browser::{BrowserError, Detail, Selector},
    puzzles::squardle::{Board, Hint, Line, MAX_TURNS, Standing, Turn, Word},
    sites::{
        Halt, PageError, Round,
        round::{Sight, Signs, View},
        saved,
    },
    vision::Element,
};

/// A guess is laid in this many cells.
const CELLS: usize = 9;

/// What the page shows of one guess, by cell.
#[derive(Debug, Default, PartialEq)]
struct Marks {
    hints: BTreeMap<usize, Hint>,
    letters: BTreeMap<usize, String>,
}

impl Marks {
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

/// The game so far.
pub(super) struct Turns {
    pub turns: Vec<Turn>,
    /// The latest has all its hints.
    pub is_revealed: bool,
}

impl Turns {
    pub fn is_all_green(&self) -> bool {
        Standing::after(&self.turns).line.is_none()
    }

    /// With some hints unseen, the guesses that are left cannot be counted.
    pub fn is_spent(&self) -> bool {
        let is_all_seen = self.turns.iter().flat_map(Turn::hints).all(|(.., hint)| hint != Hint::Unknown);
        is_all_seen && !self.is_all_green() && Standing::after(&self.turns).guesses_left == 0
    }
}

pub(super) struct HintsView<'a> {
    config: &'a Config,
    /// Our own guesses, by their number.
    pub typed: BTreeMap<usize, Word>,
    was_spent: bool,
}

impl<'a> HintsView<'a> {
    pub fn new(config: &'a Config) -> Self {
        Self { config, typed: BTreeMap::new(), was_spent: false }
    }
}

#[async_trait]
impl View for HintsView<'_> {
    type Board = Turns;

    async fn look(&mut self, round: &mut Round<'_>) -> Result<Sight<Turns>, Halt> {
        let selectors = &self.config.selectors;
        let signs = Signs { won: Some(&selectors.won), lost: Some(&selectors.lost), ..Signs::default() };
        let parts = [
            (&selectors.hints, Detail::Whole),
            (&selectors.letters, Detail::Markup),
            (&selectors.lost, Detail::Presence),
        ];
        let (said, [mut hints, letters, banner]) = signs.look(round.site.page, parts).await?;
        // The page may put a cell's earlier hints away, but the latest guess's must show.
        let latest_shown = hints.iter().filter(|hint| hint.is_shown).filter_map(|hint| self.config.place(hint)).max();
        hints.retain(|hint| self.config.place(hint).zip(latest_shown).is_some_and(|(own, latest)| own.0 <= latest.0));
        let marks = self.config.marks([hints, letters]);
        let is_revealed = marks.last().is_none_or(|latest| latest.hints.len() == CELLS);
        let board = Turns { turns: self.config.turns(&marks, &self.typed)?, is_revealed };

        let turns = board.turns.iter().map(|Turn { line, guess, row, column }| {
            let [row, column] = [row, column].map(|hints| hints.iter().join(" "));
            json!({ "line": line.index(), "guess": guess.to_string(), "row": row, "col": column })
        });
        let notes = round.notes();
        notes.puzzle.get_or_insert_default()["turns"] = turns.collect();
        if let Some(words) = green_words(&board.turns) {
            notes.add_to_puzzle("words", words.to_string());
        }
        notes.add_to_details("guesses", board.turns.len());
        self.was_spent = board.is_spent();
        // A banner that seems to show all along is hidden in some way that we do not see, until the guesses run out.
        let loss = (self.was_spent && banner.iter().any(|own| own.is_shown)).then(|| "game over".to_owned());
        let said = said.with_board_signs(board.is_all_green().then(|| "every cell is green".into()), loss);
        Ok(Sight { board: Some(board), said })
    }

    fn only_surveys(&self) -> bool {
        true
    }

    fn no_board(&self) -> Halt {
        BrowserError::Missing(self.config.selectors.board.clone()).into()
    }

    fn no_verdict(&self) -> Halt {
        let selectors = &self.config.selectors;
        BrowserError::Missing(Selector::clone(if self.was_spent { &selectors.lost } else { &selectors.won })).into()
    }
}

/// The answer, once every cell has had its green hint.
fn green_words(turns: &[Turn]) -> Option<Board> {
    let greens = turns.iter().flat_map(Turn::hints).filter(|&(.., hint)| hint == Hint::Green);
    let letters: BTreeMap<_, _> = greens.map(|(cell, letter, _)| (cell, char::from(letter))).collect();
    let word =
        |side: usize, line: Line| line.places()[side].iter().map(|cell| letters.get(cell)).collect::<Option<String>>();
    let words = iproduct!(0..2, Line::ALL).map(|(side, line)| word(side, line)).collect::<Option<Vec<_>>>()?;
    words.join(" ").parse().ok()
}

impl Config {
    pub fn read_saved_page(&self, html: &str) -> Result<Vec<Turn>, PageError> {
        let marks = self.marks(saved::elements(html, [&self.selectors.hints, &self.selectors.letters]));
        if marks.is_empty() {
            saved::select(html, &self.selectors.board, |_| ())?;
        }
        self.turns(&marks, &BTreeMap::new())
    }

    /// `typed` has our own guesses, by their number.
    fn turns(&self, marks: &[Marks], typed: &BTreeMap<usize, Word>) -> Result<Vec<Turn>, PageError> {
        let mut turns = Vec::new();
        for (index, marks) in marks.iter().enumerate() {
            let unread = || {
                PageError::Unexpected(format!(
                    "guess {} has no row and column of letters in {}",
                    index + 1,
                    self.selectors.letters
                ))
            };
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
