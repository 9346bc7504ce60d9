//! Marking cells, and making sure that the marks landed.
//!
//! A click takes a cell from blank to X, to O, to blank. An O also puts X on the blank cells in its
//! row and column of the block, and is refused if one of those has an O.

use std::time::Duration;

use itertools::Itertools;

use super::Config;
use crate::{
    browser::{Clicks, Page, Selector},
    puzzles::logic::{Assignment, Item, Size},
    sites::Halt,
};

/// One quick pass, then slow ones for what the page dropped.
const PASSES: usize = 6;

/// "A2C1" pairs the second item of the first category with the first item of the third.
fn cell_id(row: usize, column: Item) -> String {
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

/// The cells to mark O. Those in the first category's rows are all that the site asks for.
pub(super) fn true_cells(answer: &Assignment) -> Vec<String> {
    let rows = answer.rows().iter().enumerate();
    rows.flat_map(|(row, items)| {
        (1..items.len()).map(move |category| cell_id(row, Item::new(category, items[category])))
    })
    .collect()
}

/// Clicks until exactly the `wanted` cells hold an O.
pub(super) async fn mark(page: &Page, config: &Config, wanted: &[String]) -> Result<(), Halt> {
    let Config { options, selectors, .. } = config;
    let read = || {
        page.run(
            "(...marks) => marks.map((mark) => findAll(mark).map((cell) => cell.id))",
            (&selectors.marked_true, &selectors.marked_false),
        )
    };
    let mut clicks = corrections(wanted, &read().await?);
    for pass in 0..PASSES {
        // A slow pass aims afresh at each cell, in case the page is still shifting.
        let (batch, pause) =
            if pass == 0 { (usize::MAX, options.click_pause_ms) } else { (1, options.slow_click_pause_ms) };
        for clicks in clicks.chunks(batch) {
            page.click_all(clicks, Duration::from_millis(pause)).await?;
        }
        clicks = corrections(wanted, &read().await?);
        if clicks.is_empty() {
            return Ok(());
        }
    }
    let cells = clicks.iter().flat_map(|click| &click.target.choices).join(" ");
    Err(Halt::Page(format!(
        "after {PASSES} tries, these cells are not marked as {} says they should be: {cells}",
        selectors.marked_true
    )))
}

/// Stray Os go first and alone, since they block right ones and clearing them can clear Xs too.
fn corrections(wanted: &[String], (trues, falses): &(Vec<String>, Vec<String>)) -> Vec<Clicks> {
    let click = |cell: &String, times| Clicks { target: Selector::id(cell), times };
    let strays = trues.iter().filter(|cell| !wanted.contains(cell)).map(|cell| click(cell, 1)).collect_vec();
    if !strays.is_empty() {
        return strays;
    }
    let missing = wanted.iter().filter(|cell| !trues.contains(cell));
    missing.map(|cell| click(cell, if falses.contains(cell) { 1 } else { 2 })).collect()
}
