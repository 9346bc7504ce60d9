//! The marks in the grid, and the clicks that make them.
//!
//! A click takes a cell from blank to X, to O, to blank. An O also puts X on the blank cells in its
//! row and column of the block, and is refused if one of those has an O.

use async_trait::async_trait;
use itertools::Itertools;

use super::Config;
use crate::{
    browser::{Action, BrowserError, Detail, Selector, Target},
    puzzles::logic::{Assignment, Item, Size},
    sites::{
        Halt, Round,
        round::{Goal, Move, Sight, View},
    },
    vision::Element,
};

/// The attribute that is given to a cell whose id is not its name.
pub(super) const NAME: &str = "data-puzzlehand-cell";

pub(super) fn cell(name: &str) -> Selector {
    Selector { choices: vec![format!("#{name}"), format!("[{NAME}={name}]")], setting: None }
}

/// "A2C1" pairs the second item of the first category with the first item of the third.
pub(super) fn cell_id(row: usize, column: Item) -> String {
    format!("A{}{}{}", row + 1, ('A'..).nth(column.category).unwrap_or('?'), column.index + 1)
}

/// The items that a cell's id pairs, if a puzzle of this size has such a cell.
pub(super) fn cell_items(id: &str, size: Size) -> Option<(Item, Item)> {
    let item = |text: &str| {
        let item = Item::new(
            ('A'..='Z').position(|letter| text.starts_with(letter))?,
            text[1..].parse::<usize>().ok()?.checked_sub(1)?,
        );
        (item.category < size.categories && item.index < size.items).then_some(item)
    };
    let (row, column) = id.split_at(id.rfind(|letter: char| letter.is_ascii_uppercase())?);
    item(row).zip(item(column)).filter(|(row, column)| row.category != column.category)
}

fn is_name(id: &str) -> bool {
    cell_items(id, Size { categories: 26, items: 99 }).is_some()
}

/// The cells to mark O. Those in the first category's rows are all that the site asks for.
pub(super) fn true_cells(answer: &Assignment) -> Vec<String> {
    let rows = answer.rows().iter().enumerate();
    rows.flat_map(|(row, items)| {
        (1..items.len()).map(move |category| cell_id(row, Item::new(category, items[category])))
    })
    .collect()
}

/// The ids of the cells that have an O, and of those that have an X.
pub(super) struct Marks {
    trues: Vec<String>,
    falses: Vec<String>,
}

pub(super) struct MarksView<'a>(pub &'a Config);

#[async_trait]
impl View for MarksView<'_> {
    type Board = Marks;

    async fn look(&mut self, round: &mut Round<'_>) -> Result<Sight<Marks>, Halt> {
        let selectors = &self.0.selectors;
        let parts = [
            (&selectors.grid, Detail::Presence),
            (&selectors.marked_true, Detail::Attributes),
            (&selectors.marked_false, Detail::Attributes),
        ];
        let (said, [grid, trues, falses]) = self.0.signs().look(round.site.page, parts).await?;
        let ids = |cells: Vec<Element>| {
            cells
                .into_iter()
                .filter_map(|mut cell| {
                    cell.attributes.remove(NAME).or_else(|| cell.attributes.remove("id").filter(|id| is_name(id)))
                })
                .collect()
        };
        Ok(Sight { board: (!grid.is_empty()).then(|| Marks { trues: ids(trues), falses: ids(falses) }), said })
    }

    fn only_surveys(&self) -> bool {
        true
    }

    fn no_board(&self) -> Halt {
        BrowserError::Missing(self.0.selectors.grid.clone()).into()
    }

    fn no_verdict(&self) -> Halt {
        Halt::Page("the answer went in, but no verdict was recognised".into())
    }
}

/// Exactly these cells are to hold an O.
pub(super) struct TrueCells<'a> {
    pub config: &'a Config,
    pub wanted: Vec<String>,
}

impl TrueCells<'_> {
    fn strays<'m>(&'m self, marks: &'m Marks) -> impl Iterator<Item = &'m String> {
        marks.trues.iter().filter(|cell| !self.wanted.contains(cell))
    }

    /// Each cell that is not as it should be, with the clicks that it needs.
    fn corrections<'m>(&'m self, marks: &'m Marks) -> impl Iterator<Item = (String, usize)> {
        let missing = self.wanted.iter().filter(|cell| !marks.trues.contains(cell));
        let missing = missing.map(|cell| (cell, if marks.falses.contains(cell) { 1 } else { 2 }));
        self.strays(marks).map(|cell| (cell, 1)).chain(missing).map(|(cell, clicks)| (cell.clone(), clicks))
    }
}

impl Goal<Marks> for TrueCells<'_> {
    fn moves(&self, marks: &Marks) -> Result<Vec<Move>, Halt> {
        let clicks = |(name, clicks): (String, _)| vec![Action::click(Target::first(&cell(&name))); clicks];
        Ok(self.corrections(marks).map(clicks).collect())
    }

    /// Stray Os go first and alone, since they block right ones and clearing them can clear Xs too.
    fn at_once(&self, marks: &Marks, _: bool) -> usize {
        Some(self.strays(marks).count()).filter(|&count| count > 0).unwrap_or(usize::MAX)
    }

    fn stuck(&self, marks: &Marks, passes: usize) -> Result<(), Halt> {
        let (cells, mark) =
            (self.corrections(marks).map(|(cell, _)| format!("#{cell}")).join(" "), &self.config.selectors.marked_true);
        Err(Halt::Page(format!(
            "after {passes} tries, these cells are not marked as {mark} says they should be: {cells}"
        )))
    }
}
